//! The Macintosh resources that a movie can reach: those of the files that it has opened, its own,
//! its shared cast's and its projector's.

use std::sync::Arc;

use director_formats::{Resource, ResourceFork};
use lingo::{Args, Result, Value};
use serde::{Deserialize, Serialize};

use super::{Function, Topic};
use crate::storage::optional;
use crate::title::{LinkKind, file_name};
use crate::{Vm, state};

pub const TOPIC: Topic = Topic {
    name: "Resource files",
    functions: &[
        Function::new("openResFile", 1..=1, |vm, args| {
            let link = vm.text(&args[0])?.to_string();
            if open(vm, &link, false)?.is_none() {
                vm.diagnostics.warn(format!("cannot open the resource file \"{link}\""));
            }
            Ok(Value::Void)
        }),
        Function::new("closeResFile", 0..=1, close),
    ],
    properties: &[],
};

#[derive(Clone, Serialize, Deserialize)]
pub struct ResourceFile {
    /// Its true path, in lower case: the same title in another letter case is the same title.
    path: String,
    /// It was opened by `openXlib`, so `closeResFile` leaves it open.
    is_library: bool,
}

/// `None` unless there is such a file, with resources in it.
fn open(vm: &mut Vm, link: &str, is_library: bool) -> Result<Option<Arc<ResourceFork>>> {
    let Some(path) = optional(state::locate(vm, link, LinkKind::Exact))? else { return Ok(None) };
    let path = path.to_lowercase();
    let fork = optional(vm.host.title.resources(&path))?.flatten();
    if fork.is_some() {
        vm.host.resource_files.retain(|open| open.path != path);
        vm.host.resource_files.push(ResourceFile { path, is_library });
    }
    Ok(fork)
}

/// Gives the names of the XObjects in a library, if it is a Macintosh one.
pub fn open_library(vm: &mut Vm, link: &str) -> Result<Option<Vec<String>>> {
    let names = |fork: Arc<ResourceFork>| fork.of_type(b"XCOD").map(|it| it.name.clone()).collect();
    Ok(open(vm, link, true)?.map(names))
}

fn close(vm: &mut Vm, args: Args) -> Result<Value> {
    let link = args.given(0).map(|link| vm.text(link)).transpose()?;
    let name = link.map(|link| file_name(&link).to_lowercase());
    let is_other = |path: &str| name.as_ref().is_some_and(|name| name != file_name(path));
    vm.host.resource_files.retain(|open| open.is_library || is_other(&open.path));
    Ok(Value::Void)
}

/// The first resource that is wanted, from the file that was opened last.
pub fn find(vm: &Vm, is_wanted: impl Fn(&Resource) -> bool) -> Option<Resource> {
    let (host, movie) = (&vm.host, &vm.host.movie);
    let opened =
        host.resource_files.iter().rev().map(|open| host.title.resources(&open.path).ok()?);
    let shared = movie.casts.shared.as_ref().and_then(|library| library.stored.as_ref());
    let own =
        [movie.file.resource_fork.clone(), shared.and_then(|it| it.cast.resource_fork().cloned())];
    let search = |fork: Arc<ResourceFork>| fork.iter().find(|it| is_wanted(it)).cloned();
    let projector = host.title.application().and_then(|path| host.title.resources(&path).ok()?);
    opened.chain(own).chain([projector]).flatten().find_map(search)
}

/// Whether a name is that of a HyperCard command or function, which Director could call too.
pub fn is_external_command(vm: &Vm, name: &str) -> bool {
    let is_it = |it: &Resource| {
        matches!(&it.tag.0, b"XCMD" | b"XFCN") && it.name.eq_ignore_ascii_case(name)
    };
    find(vm, is_it).is_some()
}
