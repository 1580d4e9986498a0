//! The Lingo that finds extensions, and asks them about themselves.

use footlight_core::Output;
use lingo::{Args, Error, Kind, Result, Value};

use super::{Extension, Generation, computer, named, open_library, report_if_missing};
use crate::Vm;
use crate::builtins::{Function, Property, Topic, values};
use crate::reference::{MOVIE, PLAYER, XTRA, XTRA_INSTANCE};

const EITHER: &[Kind] = &[Kind::Host(XTRA), Kind::Host(XTRA_INSTANCE)];

pub const TOPIC: Topic = Topic {
    name: "Xtras and XObjects",
    functions: &[
        Function::new("xtra", 1..=1, xtra).facade(PLAYER).since(500),
        Function::new("openXlib", 1..=1, |vm, args| {
            let link = vm.text(&args[0])?.to_string();
            let listed = crate::builtins::resource_files::open_library(vm, &link)?;
            listed.unwrap_or_else(|| vec![link]).iter().for_each(|name| open_library(vm, name));
            Ok(Value::Void)
        }),
        // Nothing was loaded, so nothing is left to unload.
        Function::new("closeXlib", 0..=1, |_, _| Ok(Value::Void)),
        Function::new("showXlib", 0..=1, |vm, _| {
            let lines = super::EXTENSIONS.iter().map(|extension| match extension.generation {
                Generation::XObject => format!("XObject: {}\r", extension.name),
                Generation::Xtra => format!("Xtra: {}\r", extension.name),
            });
            show(vm, &lines.collect::<String>())
        }),
        Function::new("xFactoryList", 0..=1, |_, _| {
            let names = Extension::of(Generation::XObject).flat_map(|own| [own.name, "\r"]);
            Ok(names.collect::<String>().into())
        }),
        Function::new("interface", 1..=1, interface).of(EITHER).since(700),
        Function::new("mMessageList", 1..=1, interface).of(EITHER),
        Function::new("mDescribe", 1..=1, |vm, args| {
            let description = interface(vm, args)?;
            show(vm, &vm.text(&description)?)
        })
        .of(EITHER),
        Function::new("mName", 1..=1, |vm, args| name(vm, &args[0])).of(EITHER),
        Function::new("mRespondsTo", 2..=2, responds).of(EITHER),
        Function::new("mInstanceRespondsTo", 2..=2, responds).of(EITHER),
        Function::new("getOSDirectory", 0..=0, |vm, _| Ok(computer::os_directory(vm).into()))
            .since(600),
    ],
    properties: &[
        Property::new("name", name).of(&[Kind::Host(XTRA)]).since(500),
        Property::new("number of xtras", |_, _| Ok(count().into())).since(500),
        Property::new("xtras", |vm, _| {
            let xtras = Extension::of(Generation::Xtra);
            let xtras: Vec<_> = xtras.map(|own| named(vm, own.name, Generation::Xtra)).collect();
            values::list(vm, xtras)
        })
        .since(500),
        Property::new("xtraList", xtra_list).facade(PLAYER).since(700),
        Property::new("movieXtraList", movie_xtra_list).since(700),
        Property::new("xtraList", movie_xtra_list).of(&[Kind::Host(MOVIE)]).since(1000),
        Property::new("scriptingXtraList", |vm, _| {
            values::list(vm, Extension::of(Generation::Xtra).map(|extension| extension.name))
        })
        .facade(PLAYER)
        .since(1000),
        // Media and transitions are part of the player here, and there are no tools.
        Property::new("mediaXtraList", no_xtras).facade(PLAYER).since(1000),
        Property::new("toolXtraList", no_xtras).facade(PLAYER).since(1000),
        Property::new("transitionXtraList", no_xtras).facade(PLAYER).since(1000),
    ],
};

pub fn count() -> usize {
    Extension::of(Generation::Xtra).count()
}

fn xtra(vm: &mut Vm, args: Args) -> Result<Value> {
    let Value::Int(number) = args[0] else {
        return Ok(named(vm, &vm.text(&args[0])?, Generation::Xtra));
    };
    match values::offset(number).and_then(|offset| Extension::of(Generation::Xtra).nth(offset)) {
        Some(extension) => Ok(named(vm, extension.name, Generation::Xtra)),
        None if vm.host.movie.rules.missing_is_void => Ok(Value::Void),
        None => Err(Error::new(format_args!("Xtra not found: {number}"))),
    }
}

/// `None`, and a report, for one that Footlight lacks.
fn extension(vm: &mut Vm, me: &Value) -> Option<&'static Extension> {
    let me = me.as_host().filter(|&me| !report_if_missing(vm, me))?;
    vm.host.xtras.extension(me)
}

fn name(vm: &mut Vm, me: &Value) -> Result<Value> {
    let class = me.as_host().and_then(|me| vm.host.xtras.class_of(me));
    Ok(class.map(|(_, class)| class.extension().map_or(&*class.name, |own| own.name)).into())
}

fn interface(vm: &mut Vm, args: Args) -> Result<Value> {
    let describe = |extension: &Extension| {
        let methods = extension.methods.iter().flat_map(|&(signature, _)| ["", signature, "\r"]);
        let functions = extension.functions.iter().flat_map(|&(own, _)| ["* ", own, "\r"]);
        let lines: String = methods.chain(functions).collect();
        format!("{} {}\r{lines}", extension.name, extension.version)
    };
    Ok(extension(vm, &args[0]).map(describe).into())
}

fn responds(vm: &mut Vm, args: Args) -> Result<Value> {
    let name = vm.text(&args[1])?;
    Ok(extension(vm, &args[0]).and_then(|extension| extension.method(&name)).is_some().into())
}

fn show(vm: &mut Vm, text: &str) -> Result<Value> {
    for line in text.split_terminator('\r') {
        vm.diagnostics.emit(Output::Print(format!("-- {line}")));
    }
    Ok(Value::Void)
}

fn no_xtras(vm: &mut Vm, _: &Value) -> Result<Value> {
    Ok(vm.heap.list(Vec::new()))
}

/// What was `#name` became `#fileName` in MX 2004, and titles look for either.
fn xtra_list(vm: &mut Vm, _: &Value) -> Result<Value> {
    let describe = |&Extension { name, version, .. }: &Extension| {
        let fields = [("name", name), ("fileName", name), ("version", version)];
        values::record(vm, fields.map(|(key, value)| (key, value.into())))
    };
    let records = Extension::of(Generation::Xtra).map(describe).collect::<Result<Vec<_>>>()?;
    values::list(vm, records)
}

fn movie_xtra_list(vm: &mut Vm, _: &Value) -> Result<Value> {
    let file = vm.host.movie.file.clone();
    let describe = |name: &String| {
        values::record(vm, ["name", "fileName"].map(|key| (key, name.as_str().into())))
    };
    let records = file.xtras.iter().map(describe).collect::<Result<Vec<_>>>()?;
    values::list(vm, records)
}
