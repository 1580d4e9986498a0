//! Hands the scripts of a cast to the Lingo machine.

use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::{Cast, MemberId, Version};
use lingo::bytecode::{Format, Script, read_scripts};
use lingo::{Result, ScriptId, ScriptKey, compiler};

use super::{Library, source};
use crate::Vm;
use crate::assets::{Assets, Found};

/// Loads every script of a library. A damaged one is reported and left out.
pub fn load_library(vm: &mut Vm, library: &mut Library) {
    let Some(stored) = library.stored.clone() else { return };
    for script in read_scripts_of(&stored.cast) {
        match script {
            Ok((_, script)) if script.is_javascript => vm.diagnostics.unsupported("JavaScript"),
            Ok((number, script)) => {
                let name = library.member(number).map_or("", |member| &member.name);
                let key = ScriptKey { container: stored.identity().into(), number, source: None };
                library.scripts.insert(number, load(vm, script, stored.file_name(), name, key));
            }
            Err(cause) => vm.diagnostics.warn(format!("{}: {cause}", stored.file_name())),
        }
    }
}

type Read<T> = std::result::Result<T, String>;

/// Each script with its member's number, in the order of those.
pub fn read_scripts_of(cast: &Cast) -> Vec<Read<(u32, Script)>> {
    read(cast).unwrap_or_else(|cause| vec![Err(cause)])
}

fn read(cast: &Cast) -> Read<Vec<Read<(u32, Script)>>> {
    if cast.version() < Version::D4 {
        return Ok(source::compile_all(cast));
    }
    let Some(context) = cast.scripts().map_err(|error| error.to_string())? else {
        return Ok(Vec::new());
    };
    let format = Format {
        version: cast.version().0,
        extended: context.is_extended,
        encoding: cast.encoding(),
    };
    let chunks =
        context.scripts.iter().filter_map(|entry| Some((entry.id, &**entry.bytes.as_ref().ok()?)));
    let mut scripts = read_scripts(&context.names, chunks, format)
        .map_err(|error| format!("the names of its scripts are damaged: {error}"))?;
    let owned = context.scripts.iter().filter_map(|entry| {
        let number = entry.member?;
        let script = match &entry.bytes {
            Ok(_) => scripts.remove(&entry.id)?.map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        let damaged = |cause| format!("the script of member {number} is damaged: {cause}");
        Some(script.map(|script| (number, script)).map_err(damaged))
    });
    Ok(owned.collect())
}

/// Compiles a member's `scriptText` in place of whatever script it had.
pub fn compile(vm: &mut Vm, id: MemberId) -> Result<()> {
    let movie = &vm.host.movie;
    let Some(member) = movie.casts.member(id) else { return Ok(()) };
    let script = compiler::compile_script(&member.script_text, vm.rules.version)?;
    let (file, name) = (movie.name().to_owned(), member.name.clone());
    let source = Some((member.script_text.as_str().into(), vm.rules.version));
    let key = ScriptKey { container: id.cast_lib.to_string().into(), number: id.number, source };
    let script = load(vm, script, &file, &name, key);
    if let Some(library) = vm.host.movie.casts.holder_mut(id) {
        library.scripts.insert(id.number, script);
    }
    vm.movie_scripts = vm.host.movie.casts.movie_scripts();
    Ok(())
}

fn load(vm: &mut Vm, script: Script, file: &str, name: &str, key: ScriptKey) -> ScriptId {
    let label = match name {
        _ if key.number > source::MACROS => format!("{file}, text {}", key.number - source::MACROS),
        "" => format!("{file}, script {}", key.number),
        name => format!("{file}, script {} \"{name}\"", key.number),
    };
    vm.load_script(Rc::new(script), name, &label, key)
}

/// Finds the scripts that a saved state names, reading each cast's only once.
#[derive(Default)]
pub struct ScriptFinder(BTreeMap<Rc<str>, BTreeMap<u32, Rc<Script>>>);

impl ScriptFinder {
    pub fn find(&mut self, assets: &Assets, key: &ScriptKey) -> Found<Option<Rc<Script>>> {
        if let Some((text, version)) = &key.source {
            return Ok(compiler::compile_script(text, *version).ok().map(Rc::new));
        }
        if !self.0.contains_key(&key.container) {
            let scripts = read_scripts_of(&assets.cast(&key.container)?.cast).into_iter().flatten();
            let scripts = scripts.map(|(number, script)| (number, Rc::new(script))).collect();
            self.0.insert(key.container.clone(), scripts);
        }
        Ok(self.0[&key.container].get(&key.number).cloned())
    }
}
