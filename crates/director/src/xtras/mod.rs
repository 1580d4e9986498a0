//! Xtras and XObjects: the native extensions of Director, written anew. None is ever loaded.
//!
//! An extension is a table of methods in a file of its own, listed in [`EXTENSIONS`].

mod buddy_api;
pub mod computer;
mod file_io;
mod file_xtra;
mod fix_palette;
mod flush;
mod ini;
mod key_poll;
mod label_drive;
mod memory;
mod movie_utilities;
mod mui;
mod multiuser;
mod names;
mod open_file;
mod rear_window;
mod set_mouse;
pub mod table;
mod unit_test;
pub mod xml_parser;
mod xml_tree;

use std::collections::BTreeMap;

use lingo::{Args, Error, HostRef, Result, Symbol, Value};
pub use names::has_xtra;
use serde::{Deserialize, Serialize};

use crate::Vm;
use crate::reference::{XML_NODE, XTRA, XTRA_INSTANCE};
use crate::title::file_name;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Generation {
    /// Up to Director 4: `FileIO(mNew, ...)`.
    XObject,
    Xtra,
}

/// An extension that Footlight has.
struct Extension {
    name: &'static str,
    /// What its files, and its other versions, are called.
    aliases: &'static [&'static str],
    generation: Generation,
    version: &'static str,
    /// Each with its name, and after a space its parameters. A method called `new` or `mNew` is
    /// given the new instance, and answers in its place.
    methods: &'static [(&'static str, Method)],
    /// What it adds to the top level, named in the same way. A title's own handlers come first.
    functions: &'static [(&'static str, Function)],
    /// The original's other methods and functions, parted by white space. Their use is reported.
    lacking: &'static str,
}

/// It is given the instance or the class that it was called on, and the other arguments.
type Method = fn(&mut Vm, HostRef, Args) -> Result<Value>;
type Function = fn(&mut Vm, Args) -> Result<Value>;

const LONGEST_NAME: usize = 255;
const MOST_CLASSES: usize = 1024;

const EXTENSIONS: &[Extension] = &[
    file_io::XTRA,
    file_io::XOBJECT,
    // Its functions are builtins, as every title can call them.
    Extension::xtra("NetLingo", "10.0"),
    unit_test::EXTENSION,
    xml_parser::EXTENSION,
    buddy_api::EXTENSION,
    file_xtra::FIRST,
    file_xtra::THIRD,
    file_xtra::FOURTH,
    key_poll::EXTENSION,
    mui::EXTENSION,
    multiuser::EXTENSION,
    set_mouse::XTRA,
    set_mouse::XOBJECT,
    fix_palette::EXTENSION,
    flush::EXTENSION,
    label_drive::EXTENSION,
    memory::EXTENSION,
    movie_utilities::EXTENSION,
    rear_window::EXTENSION,
];

/// The method of an extension whose work no computer of today needs done.
fn needless(_: &mut Vm, _: HostRef, _: Args) -> Result<Value> {
    Ok(Value::Void)
}

fn entry_named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(own, _)| method_name(own).eq_ignore_ascii_case(name)).map(|entry| entry.1)
}

fn method_name(signature: &str) -> &str {
    signature.split(' ').next().unwrap_or(signature)
}

impl Extension {
    const fn xtra(name: &'static str, version: &'static str) -> Self {
        let generation = Generation::Xtra;
        Self { name, aliases: &[], generation, version, methods: &[], functions: &[], lacking: "" }
    }

    const fn xobject(name: &'static str) -> Self {
        Self { generation: Generation::XObject, ..Self::xtra(name, "1.0") }
    }

    fn of(generation: Generation) -> impl Iterator<Item = &'static Self> {
        EXTENSIONS.iter().filter(move |extension| extension.generation == generation)
    }

    fn is_called(&self, name: &str) -> bool {
        [self.name].iter().chain(self.aliases).any(|own| own.eq_ignore_ascii_case(name))
    }

    fn method(&self, name: &str) -> Option<Method> {
        entry_named(self.methods, name)
    }

    /// Reports a name that the original has and this lacks. False for any other name.
    fn report_if_lacking(&self, vm: &mut Vm, name: &str) -> bool {
        let own = self.lacking.split_whitespace().find(|own| own.eq_ignore_ascii_case(name));
        own.inspect(|own| vm.diagnostics.unsupported(&format!("{}.{own}()", self.name))).is_some()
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
    connections: BTreeMap<i32, multiuser::Connection>,
    file_errors: BTreeMap<i32, i32>,
    event_masks: BTreeMap<i32, i32>,
    computer: computer::Computer,
}

#[derive(Clone, Serialize, Deserialize)]
struct Class {
    name: String,
    generation: Generation,
}

impl Class {
    fn extension(&self) -> Option<&'static Extension> {
        Extension::of(self.generation).find(|own| own.is_called(&self.name))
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
        // Past the limit, one that Footlight lacks stands in for every other that it lacks.
        let class = Class { name: name.to_owned(), generation };
        let is_surplus = self.classes.len() >= MOST_CLASSES && class.extension().is_none();
        let stand_in =
            || self.classes.iter().rposition(|other| is_surplus && other.extension().is_none());
        let index = self.classes.iter().position(is_it).or_else(stand_in).unwrap_or_else(|| {
            self.classes.push(class);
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
        self.connections.retain(|id, _| self.instances.contains_key(id));
        self.file_errors.retain(|id, _| self.instances.contains_key(id));
        self.event_masks.retain(|id, _| self.instances.contains_key(id));
    }

    /// Whether a file is open for writing. Its true path is given in lower case.
    pub fn is_writing(&self, path: &str) -> bool {
        self.files.values().any(|instance| instance.is_writing(path))
    }
}

/// `xtra("name")`. One that Footlight lacks is reported, and stands in as one that does nothing.
pub fn named(vm: &mut Vm, name: &str, generation: Generation) -> Value {
    let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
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
    if let Some(own) =
        Extension::of(Generation::XObject).find(|own| !is_xtra && own.is_called(name))
    {
        let (class, symbol) = (named(vm, own.name, Generation::XObject), vm.symbol(own.name));
        if vm.globals.get(symbol).is_void() {
            vm.globals.set(symbol, class);
        }
    } else if !has_xtra(file) {
        named(vm, name, if is_xtra { Generation::Xtra } else { Generation::XObject });
    }
}

/// `args` begin with the receiver. `None` if it has no such method.
pub fn call(vm: &mut Vm, receiver: HostRef, name: Symbol, args: Args) -> Result<Option<Value>> {
    let Some((index, class)) = vm.host.xtras.class_of(receiver) else {
        return Err(Error::new("The object has been disposed of"));
    };
    let (extension, spelling) = (class.extension(), vm.symbols.name(name).clone());
    let method = extension.and_then(|extension| extension.method(&spelling));
    if matches!(name, Symbol::NEW | Symbol::M_NEW) {
        return construct(vm, index, method, args.after(1)).map(Some);
    }
    match method {
        Some(method) => method(vm, receiver, args.after(1)).map(Some),
        None if spelling.eq_ignore_ascii_case("mDispose") => Ok(Some(Value::Void)),
        None => Ok(extension
            .is_some_and(|own| own.report_if_lacking(vm, &spelling))
            .then_some(Value::Void)),
    }
}

fn construct(vm: &mut Vm, class: usize, method: Option<Method>, args: Args) -> Result<Value> {
    /// About what an instance takes. Making many brings on the collector.
    const INSTANCE_BYTES: usize = 256;
    vm.heap.grow(INSTANCE_BYTES);
    let me = vm.host.xtras.instantiate(class);
    let made = method.map_or(Ok(me.into()), |method| method(vm, me, args));
    // The call will be made again, and must make the same instance.
    if made.as_ref().is_err_and(Error::is_not_yet) {
        vm.host.xtras.instances.remove(&me.id);
        vm.host.xtras.instances_made = me.id.wrapping_sub(1);
    }
    made
}

/// A function that some Xtra adds to the top level. `None` if none does.
pub fn call_function(vm: &mut Vm, name: &str, args: Args) -> Option<Result<Value>> {
    let mut xtras = EXTENSIONS.iter().filter(|extension| !extension.functions.is_empty());
    match xtras.clone().find_map(|xtra| entry_named(xtra.functions, name)) {
        Some(function) => Some(function(vm, args)),
        None => xtras.any(|xtra| xtra.report_if_lacking(vm, name)).then_some(Ok(Value::Void)),
    }
}

/// Reports the use of an extension that Footlight lacks. False if it has this one.
pub fn report_if_missing(vm: &mut Vm, reference: HostRef) -> bool {
    let missing =
        vm.host.xtras.class_of(reference).filter(|(_, class)| class.extension().is_none());
    missing.inspect(|(_, class)| vm.world.diagnostics.unsupported(&class.feature())).is_some()
}
