//! Xtras and XObjects: the native extensions of Director, written anew. None is ever loaded.
//!
//! An extension is a table of methods in a file of its own, listed in [`EXTENSIONS`].

mod file_io;
mod open_file;
pub mod table;
mod unit_test;
pub mod xml_parser;
mod xml_tree;

use std::collections::BTreeMap;

use lingo::{Args, Call, Error, HostRef, Result, Symbol, Value};
use serde::{Deserialize, Serialize};

use crate::reference::{XML_NODE, XTRA, XTRA_INSTANCE};
use crate::storage::{self, Attempt};
use crate::title::file_name;
use crate::{Flow, Vm};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Generation {
    /// Up to Director 4: `FileIO(mNew, ...)`.
    XObject,
    Xtra,
}

/// An extension that Footlight has.
struct Extension {
    name: &'static str,
    generation: Generation,
    version: &'static str,
    /// Each with its name, and after a space its parameters. A method called `new` or `mNew` is
    /// given the new instance, and answers in its place.
    methods: &'static [(&'static str, Method)],
}

/// It is given the instance or the class that it was called on, and the other arguments.
type Method = fn(&mut Vm, HostRef, Args) -> Attempt;

/// Its functions are at the top level, where every title can call them.
const NET_LINGO: Extension =
    Extension { name: "NetLingo", generation: Generation::Xtra, version: "10.0", methods: &[] };

const EXTENSIONS: &[Extension] =
    &[file_io::XTRA, file_io::XOBJECT, NET_LINGO, unit_test::EXTENSION, xml_parser::EXTENSION];

fn method_name(signature: &str) -> &str {
    signature.split(' ').next().unwrap_or(signature)
}

impl Extension {
    fn of(generation: Generation) -> impl Iterator<Item = &'static Self> {
        EXTENSIONS.iter().filter(move |extension| extension.generation == generation)
    }

    fn method(&self, name: &str) -> Option<Method> {
        let found =
            self.methods.iter().find(|(own, _)| method_name(own).eq_ignore_ascii_case(name));
        found.map(|&(_, method)| method)
    }
}

/// The name of every method, after that of its extension.
pub fn methods() -> impl Iterator<Item = (&'static str, &'static str)> {
    EXTENSIONS.iter().flat_map(|extension| {
        extension.methods.iter().map(|(signature, _)| (extension.name, method_name(signature)))
    })
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Xtras {
    /// Every extension that the title has named, whether or not Footlight has it.
    classes: Vec<Class>,
    /// The class of each instance.
    instances: BTreeMap<i32, usize>,
    instances_made: i32,
    /// What each extension keeps for its instances, by their numbers.
    files: BTreeMap<i32, file_io::FileIo>,
    parsers: BTreeMap<i32, xml_parser::Parser>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Class {
    name: String,
    generation: Generation,
}

impl Class {
    fn extension(&self) -> Option<&'static Extension> {
        Extension::of(self.generation).find(|own| own.name.eq_ignore_ascii_case(&self.name))
    }

    fn feature(&self) -> String {
        let generation = if self.generation == Generation::XObject { "xobject" } else { "xtra" };
        format!("{generation} {}", self.name)
    }
}

impl Xtras {
    fn class_of(&self, reference: HostRef) -> Option<(usize, &Class)> {
        let index = match reference.kind {
            XTRA => usize::try_from(reference.id).ok()?,
            _ => *self.instances.get(&reference.id)?,
        };
        Some((index, self.classes.get(index)?))
    }

    fn extension(&self, reference: HostRef) -> Option<&'static Extension> {
        self.class_of(reference)?.1.extension()
    }

    fn class_named(&mut self, name: &str, generation: Generation) -> HostRef {
        let is_it =
            |class: &Class| class.generation == generation && class.name.eq_ignore_ascii_case(name);
        let index = self.classes.iter().position(is_it).unwrap_or_else(|| {
            self.classes.push(Class { name: name.to_owned(), generation });
            self.classes.len() - 1
        });
        HostRef::new(XTRA, index as i32, 0)
    }

    fn instantiate(&mut self, class: usize) -> HostRef {
        self.instances_made = self.instances_made.wrapping_add(1);
        self.instances.insert(self.instances_made, class);
        HostRef::new(XTRA_INSTANCE, self.instances_made, 0)
    }

    pub fn print(&self, reference: HostRef) -> String {
        let name = self.class_of(reference).map_or("", |(_, class)| &class.name);
        let child = if reference.kind == XTRA { "" } else { " child" };
        format!("<Xtra{child} \"{name}\" {:x}>", reference.id)
    }

    /// A node of a document keeps its parser.
    pub fn keep_only(&mut self, reachable: &[HostRef]) {
        let is_reachable = |id: i32, kind: u8| {
            reachable.binary_search_by_key(&(kind, id), |held| (held.kind, held.id)).is_ok()
        };
        self.instances
            .retain(|&id, _| is_reachable(id, XTRA_INSTANCE) || is_reachable(id, XML_NODE));
        self.files.retain(|id, _| self.instances.contains_key(id));
        self.parsers.retain(|id, _| self.instances.contains_key(id));
    }
}

/// `xtra("name")`. One that Footlight lacks is reported, and stands in as one that does nothing.
pub fn named(vm: &mut Vm, name: &str, generation: Generation) -> Value {
    let reference = vm.host.xtras.class_named(name, generation);
    report_if_missing(vm, reference);
    reference.into()
}

/// `openXlib`. A library is taken to hold an XObject with the name of its file, unless that names
/// an Xtra. The XObject becomes a global, as a factory does.
fn open_library(vm: &mut Vm, path: &str) {
    let file = file_name(path);
    let name = file.split(['.', ' ']).next().unwrap_or(file);
    let is_xtra = [".x32", ".x16", " xtra"].iter().any(|end| file.to_lowercase().ends_with(end));
    let class = named(vm, name, if is_xtra { Generation::Xtra } else { Generation::XObject });
    let symbol = vm.symbol(name);
    let is_at_hand = class.as_host().is_some_and(|class| vm.host.xtras.extension(class).is_some());
    if !is_xtra && is_at_hand && vm.globals.get(symbol).is_void() {
        vm.globals.set(symbol, class);
    }
}

/// `args` begin with the receiver. `None` if it has no such method.
pub fn call(vm: &mut Vm, receiver: HostRef, name: Symbol, args: Args) -> Result<Option<Flow>> {
    let xtras = &mut vm.host.xtras;
    let Some((index, class)) = xtras.class_of(receiver) else {
        return Err(Error::new("The object has been disposed of"));
    };
    let spelling = vm.world.symbols.name(name);
    let method = class.extension().and_then(|extension| extension.method(spelling));
    let constructs = matches!(name, Symbol::NEW | Symbol::M_NEW);
    let me = if constructs { xtras.instantiate(index) } else { receiver };
    let attempt = match method {
        Some(method) => method(vm, me, args.after(1)),
        None if constructs => Ok(me.into()),
        None if spelling.eq_ignore_ascii_case("mDispose") => Ok(Value::Void),
        None => return Ok(None),
    };
    storage::settle(vm, attempt, |_| Call::method(name, args.0)).map(Some)
}

/// Reports the use of an extension that Footlight lacks. False if it has this one.
pub fn report_if_missing(vm: &mut Vm, reference: HostRef) -> bool {
    let missing =
        vm.host.xtras.class_of(reference).filter(|(_, class)| class.extension().is_none());
    missing.inspect(|(_, class)| vm.world.diagnostics.unsupported(&class.feature())).is_some()
}
