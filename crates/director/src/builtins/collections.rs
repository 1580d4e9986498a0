//! What looks like a list in dot syntax without being one: `castLib(1).member[3]`.

use lingo::{HostRef, Result, Symbol, Value};

use super::casts;
use crate::Vm;
use crate::reference::{CAST_LIB, MOVIE, PLAYER, XML_NODE, XTRA_INSTANCE};
use crate::xtras::{self, xml_parser};

pub struct Collection {
    pub owner: u8,
    pub name: &'static str,
    /// Without one, `owner.name[index]` is the top-level `name(index)`.
    element: Option<Element>,
    count: fn(&Vm, HostRef) -> usize,
}

type Element = fn(&mut Vm, HostRef, &Value) -> Result<Value>;

impl Collection {
    const fn new(owner: u8, name: &'static str, count: fn(&Vm, HostRef) -> usize) -> Self {
        Self { owner, name, element: None, count }
    }

    const fn with(self, element: Element) -> Self {
        Self { element: Some(element), ..self }
    }
}

pub const COLLECTIONS: &[Collection] = &[
    Collection::new(CAST_LIB, "member", member_count)
        .with(|vm, owner, index| vm.call_builtin(Symbol::MEMBER, &[index.clone(), owner.into()])),
    Collection::new(MOVIE, "member", member_count),
    Collection::new(MOVIE, "script", member_count),
    Collection::new(MOVIE, "castLib", |vm, _| vm.host.movie.casts.libraries.len()),
    Collection::new(MOVIE, "sprite", |vm, _| vm.host.movie.last_channel().into()),
    Collection::new(PLAYER, "xtra", |_, _| xtras::table::count()),
    Collection::new(PLAYER, "window", |vm, _| crate::windows::life::listed(vm).count()),
    Collection::new(PLAYER, "sound", |_, _| crate::sound::CHANNEL_COUNT),
    Collection::new(XML_NODE, "child", xml_parser::child_count).with(xml_parser::child),
    Collection::new(XTRA_INSTANCE, "child", xml_parser::child_count).with(xml_parser::child),
];

fn member_count(vm: &Vm, owner: HostRef) -> usize {
    vm.host.movie.casts.last_number(casts::number(&owner.into())) as usize
}

fn find(vm: &Vm, owner: HostRef, name: Symbol) -> Option<&'static Collection> {
    let name = vm.symbols.name(name);
    COLLECTIONS.iter().find(|own| own.owner == owner.kind && own.name.eq_ignore_ascii_case(name))
}

pub fn element(vm: &mut Vm, owner: HostRef, name: Symbol, index: &Value) -> Result<Option<Value>> {
    let element = find(vm, owner, name).map(|collection| match collection.element {
        Some(element) => element(vm, owner, index),
        None => vm.call_builtin(name, std::slice::from_ref(index)),
    });
    element.transpose()
}

pub fn count(vm: &Vm, owner: HostRef, name: Symbol) -> Option<usize> {
    find(vm, owner, name).map(|collection| (collection.count)(vm, owner))
}
