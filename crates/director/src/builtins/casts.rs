//! Cast libraries.

use lingo::{Error, Result, Value};

use super::{Function, Property, Topic};
use crate::cast::{self, Library};
use crate::reference::{self, CAST_LIB, CAST_LIBS, MOVIE};
use crate::title::LinkKind;
use crate::{Vm, state, storage};

pub const TOPIC: Topic = Topic {
    name: "Cast libraries",
    functions: &[
        Function::new("saveMovie", 0..=1, |vm, args| {
            let link = args.given(0).map(|link| vm.text(link)).transpose()?;
            storage::save_movie(vm, link.as_deref()).map(Value::from)
        })
        .facade(MOVIE),
        Function::new("save", 1..=2, |vm, args| {
            let link = args.given(1).map(|link| vm.text(link)).transpose()?;
            storage::save_cast(vm, number(&args[0]), link.as_deref()).map(Value::from)
        })
        .of(CAST_LIBS)
        .since(500),
        Function::new("castLib", 1..=1, |vm, args| {
            // Old bytecode writes 0 for "whichever is first".
            let number = named(vm, &args[0])?.unwrap_or(1);
            Ok(reference::numbered(CAST_LIB, number))
        })
        .facade(MOVIE)
        .since(500),
    ],
    properties: &[
        Property::new("number of castLibs", |vm, _| Ok(vm.host.movie.casts.libraries.len().into()))
            .since(500),
        Property::new("number of castMembers", member_count),
        Property::new("number of castMembers", member_count).of(CAST_LIBS).since(500),
        Property::new("number", |_, me| Ok(reference::number_of(me).into()))
            .of(CAST_LIBS)
            .since(500),
        Property::new("name", |vm, me| Ok(library(vm, me)?.name.as_str().into()))
            .set(|vm, me, value| {
                library(vm, me)?.name = vm.text(value)?.to_string();
                Ok(())
            })
            .of(CAST_LIBS)
            .since(500),
        Property::new("fileName", |vm, me| {
            let library = library(vm, me)?;
            let (path, link) =
                (library.stored.as_ref().map(|stored| stored.path.clone()), library.link.clone());
            Ok(path.map(|path| vm.host.path_style.file(&path)).or(link).unwrap_or_default().into())
        })
        .set(relink)
        .of(CAST_LIBS)
        .since(500),
        Property::new("preLoadMode", |vm, me| Ok(library(vm, me)?.preload_mode.into()))
            .set(|vm, me, value| {
                library(vm, me)?.preload_mode = vm.integer(value)? as u16;
                Ok(())
            })
            .of(CAST_LIBS)
            .since(500),
    ],
};

/// A library by number, name or reference. `None` stands for any.
pub fn named(vm: &Vm, value: &Value) -> Result<Option<u16>> {
    match value {
        Value::Str(name) => {
            vm.host.movie.casts.library_named(name).map(Some).ok_or_else(|| not_found(name))
        }
        _ => Ok(u16::try_from(vm.integer(value)?).ok().filter(|&number| number > 0)),
    }
}

fn not_found(name: impl std::fmt::Display) -> Error {
    Error::new(format_args!("Cast not found: {name}"))
}

pub fn number(me: &Value) -> u16 {
    reference::number_of(me).clamp(1, u16::MAX.into()) as u16
}

fn library<'a>(vm: &'a mut Vm, me: &Value) -> Result<&'a mut Library> {
    vm.host.movie.casts.library_mut(number(me)).ok_or_else(|| not_found(number(me)))
}

/// Puts another cast file in a library's place. If that cannot be opened, the old cast stays.
fn relink(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let (link, name) = (vm.text(value)?.to_string(), library(vm, me)?.name.clone());
    let path = state::locate(vm, &link, LinkKind::Cast).map_err(Into::into);
    match path.and_then(|path| vm.host.title.open(&path)) {
        Ok(file) => {
            let mut new = Library::new(file.first_cast());
            let copy = storage::find_copy(vm, &link, LinkKind::Cast).ok().flatten();
            vm.host.storage.restore_members(&vm.host.title, &mut new, copy);
            (new.name, new.link) = (name, Some(link));
            cast::load_library(vm, &mut new);
            *library(vm, me)? = new;
            vm.host.movie.casts = vm.host.movie.casts.clone().with_own_fonts();
            vm.movie_scripts = vm.host.movie.casts.movie_scripts();
        }
        Err(error) if error.is_not_yet() => return Err(Error::not_yet()),
        Err(error) => vm.diagnostics.warn(format!("cannot open the cast \"{link}\": {error}")),
    }
    Ok(())
}

fn member_count(vm: &mut Vm, me: &Value) -> Result<Value> {
    Ok(Value::Int(vm.host.movie.casts.last_number(number(me)) as i32))
}
