//! Xtras and XObjects: the native extensions of Director, written anew. None is ever loaded.

mod unit_test;

use std::collections::BTreeMap;

use lingo::{Args, Error, HostRef, Result, Symbol, Value};
use serde::Serialize;

use crate::reference::{XTRA, XTRA_INSTANCE};
use crate::title::file_name;
use crate::{Flow, Vm};

/// An extension that Footlight has.
struct Extension {
    name: &'static str,
    methods: &'static [(&'static str, Method)],
}

type Method = fn(&mut Vm, Args) -> Result<Value>;

const EXTENSIONS: &[Extension] = &[unit_test::EXTENSION];

#[derive(Clone, Default, Serialize)]
pub struct Xtras {
    /// Every extension that the title has named, whether or not Footlight has it.
    classes: Vec<Class>,
    /// The class of each instance.
    instances: BTreeMap<i32, usize>,
    instances_made: i32,
}

#[derive(Clone, Serialize)]
struct Class {
    name: String,
    is_xobject: bool,
}

impl Class {
    fn extension(&self) -> Option<&'static Extension> {
        EXTENSIONS.iter().find(|extension| extension.name.eq_ignore_ascii_case(&self.name))
    }

    fn feature(&self) -> String {
        format!("{} {}", if self.is_xobject { "xobject" } else { "xtra" }, self.name)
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

    fn class_named(&mut self, name: &str, is_xobject: bool) -> HostRef {
        let known = self.classes.iter().position(|class| class.name.eq_ignore_ascii_case(name));
        let index = known.unwrap_or_else(|| {
            self.classes.push(Class { name: name.to_owned(), is_xobject });
            self.classes.len() - 1
        });
        HostRef::new(XTRA, index as i32, 0)
    }

    pub fn print(&self, reference: HostRef) -> String {
        let name = self.class_of(reference).map_or("", |(_, class)| &class.name);
        let child = if reference.kind == XTRA { "" } else { " child" };
        format!("<Xtra{child} \"{name}\" {:x}>", reference.id)
    }

    pub fn keep_only(&mut self, reachable: &[HostRef]) {
        self.instances
            .retain(|&id, _| reachable.binary_search(&HostRef::new(XTRA_INSTANCE, id, 0)).is_ok());
    }

    pub fn count() -> usize {
        EXTENSIONS.len()
    }
}

/// `xtra("name")`. One that Footlight lacks is reported, and stands in as one that does nothing.
pub fn named(vm: &mut Vm, name: &str, is_xobject: bool) -> Value {
    let reference = vm.host.xtras.class_named(name, is_xobject);
    if let Some((_, class)) =
        vm.host.xtras.class_of(reference).filter(|(_, class)| class.extension().is_none())
    {
        vm.world.diagnostics.unsupported(&class.feature());
    }
    reference.into()
}

/// `openXlib`. A library is taken to hold an XObject with the name of its file.
pub fn open_library(vm: &mut Vm, path: &str) {
    let file = file_name(path);
    let name = file.split(['.', ' ']).next().unwrap_or(file);
    named(vm, name, true);
}

pub fn call(vm: &mut Vm, receiver: HostRef, method: Symbol, args: Args) -> Result<Option<Flow>> {
    let xtras = &mut vm.host.xtras;
    let Some((index, class)) = xtras.class_of(receiver) else {
        return Err(Error::new("The object has been disposed of"));
    };
    let name = vm.world.symbols.name(method);
    let value = match (method, class.extension()) {
        (Symbol::NEW | Symbol::M_NEW, _) => {
            xtras.instances_made = xtras.instances_made.wrapping_add(1);
            xtras.instances.insert(xtras.instances_made, index);
            HostRef::new(XTRA_INSTANCE, xtras.instances_made, 0).into()
        }
        _ if name.eq_ignore_ascii_case("mDispose") => Value::Void,
        (_, Some(extension)) => {
            let found = extension.methods.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
            let Some((_, run)) = found else { return Ok(None) };
            run(vm, args)?
        }
        (_, None) => return Ok(None),
    };
    Ok(Some(value.into()))
}

/// Reports the use of an extension that Footlight lacks. False if it has this one.
pub fn report_if_missing(vm: &mut Vm, reference: HostRef) -> bool {
    let missing =
        vm.host.xtras.class_of(reference).filter(|(_, class)| class.extension().is_none());
    missing.inspect(|(_, class)| vm.world.diagnostics.unsupported(&class.feature())).is_some()
}
