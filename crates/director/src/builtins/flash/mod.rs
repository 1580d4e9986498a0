//! Flash movies and vector shapes, as members and as sprites.
//!
//! Other kinds of member have properties and methods of the same names, so these are in no topic.

mod controls;
mod movie;
mod settings;
mod vector_shape;
pub mod vertices;

use director_formats::MemberId;
use director_formats::cast::FlashSettings;
use lingo::{Args, Error, HostRef, Result, Value};

use super::{members, sprites};
use crate::Vm;
use crate::flash::{self, FlashMember};
use crate::reference::{self, CURVE, MEMBER, SPRITE, VERTEX};
use crate::sprites::await_link;

type Getter = fn(&mut Vm, Subject) -> Result<Value>;
type Setter = fn(&mut Vm, Subject, &Value) -> Result<()>;
type Method = fn(&mut Vm, Subject, Args) -> Result<Value>;

pub struct FlashProperty {
    pub name: &'static str,
    get: Getter,
    pub set: Option<Setter>,
}

const fn property(name: &'static str, get: Getter) -> FlashProperty {
    FlashProperty { name, get, set: None }
}

impl FlashProperty {
    const fn set(self, set: Setter) -> Self {
        Self { set: Some(set), ..self }
    }
}

pub struct Table {
    pub properties: &'static [FlashProperty],
    methods: &'static [(&'static str, Method)],
    applies: fn(&FlashMember) -> bool,
}

impl Table {
    pub fn method_names(&self) -> impl Iterator<Item = &'static str> {
        self.methods.iter().map(|method| method.0)
    }
}

pub const TABLES: &[Table] = &[settings::TABLE, vector_shape::TABLE, movie::TABLE, controls::TABLE];

/// A member, or a sprite of it.
#[derive(Clone, Copy)]
pub struct Subject {
    id: MemberId,
    sprite: Option<u16>,
}

impl Subject {
    fn of(vm: &mut Vm, owner: HostRef) -> Option<Self> {
        let (id, sprite) = match owner.kind {
            SPRITE => (sprites::sprite(vm, &owner.into()).member?, sprites::number(&owner.into())),
            MEMBER => (reference::member_id(owner)?, None),
            _ => return None,
        };
        flash::member(&vm.host.movie.casts, id)?;
        sprite.into_iter().for_each(|number| flash::follow_sprite(vm, number));
        Some(Self { id, sprite })
    }

    fn member(self, vm: &Vm) -> Result<&FlashMember> {
        flash::member(&vm.host.movie.casts, self.id).ok_or_else(members::not_found)
    }

    fn member_mut(self, vm: &mut Vm) -> Result<&mut FlashMember> {
        flash::member_mut(&mut vm.host.movie.casts, self.id).ok_or_else(members::not_found)
    }

    fn settings(self, vm: &Vm) -> Result<FlashSettings> {
        let own = self.sprite.and_then(|number| vm.host.movie.flashes.sprites.get(&number));
        Ok(own.map_or(self.member(vm)?.settings, |own| own.settings))
    }

    fn change_settings(self, vm: &mut Vm, change: impl Fn(&mut FlashSettings)) -> Result<()> {
        let member = self.member_mut(vm)?;
        let is_shared = self.sprite.is_none() && member.settings.broadcasts;
        if self.sprite.is_none() {
            change(&mut member.settings);
        }
        for (&number, own) in &mut vm.host.movie.flashes.sprites {
            if self.sprite == Some(number) || is_shared && own.member == self.id {
                let pace = |it: &FlashSettings| it.playback_mode;
                let before = pace(&own.settings);
                change(&mut own.settings);
                let has_new_pace = pace(&own.settings) != before;
                own.playback
                    .iter_mut()
                    .filter(|_| has_new_pace)
                    .for_each(|it| it.stepped = vm.world.clock);
            }
        }
        Ok(())
    }

    fn tables(self, vm: &Vm) -> impl Iterator<Item = &'static Table> {
        TABLES.iter().filter(move |table| self.member(vm).is_ok_and(table.applies))
    }
}

/// Reads a property, or with a value sets it. `None` if this is no such thing.
pub fn access(
    vm: &mut Vm,
    owner: HostRef,
    name: &str,
    value: Option<&Value>,
) -> Option<Result<Value>> {
    if matches!(owner.kind, CURVE | VERTEX) {
        return Some(vertices::access(vm, owner, name, value));
    }
    let subject = Subject::of(vm, owner)?;
    let is_named = |it: &&FlashProperty| it.name.eq_ignore_ascii_case(name);
    let property = subject.tables(vm).flat_map(|table| table.properties).find(is_named)?;
    Some(await_link(vm, subject.id).and_then(|()| match (value, property.set) {
        (None, _) => (property.get)(vm, subject),
        (Some(value), Some(set)) => set(vm, subject, value).map(Value::from),
        (Some(_), None) => Err(Error::new("Cannot set this property")),
    }))
}

/// The first argument is the member or sprite. `None` if it has no such method.
pub fn call(vm: &mut Vm, name: &str, args: Args) -> Option<Result<Value>> {
    let subject = Subject::of(vm, args[0].as_host()?)?;
    let is_named = |it: &&(&str, Method)| it.0.eq_ignore_ascii_case(name);
    let (_, method) = subject.tables(vm).flat_map(|table| table.methods).find(is_named)?;
    Some(await_link(vm, subject.id).and_then(|()| method(vm, subject, args.after(1))))
}

/// A field of what `$read` gives and `$change` changes, by the kind of its value.
macro_rules! field {
    ($read:ident, $change:ident, $name:literal, $($field:tt).+, names $names:ident) => {
        field!($read, $change, $name, $($field).+,
            |vm, own| values::symbol(vm, $names.name(own)), |value| $names.parse(vm, value)?)
    };
    ($read:ident, $change:ident, $name:literal, $($field:tt).+, $parse:ident) => {
        field!($read, $change, $name, $($field).+, |vm, own| Ok(own.into()), |value| vm.$parse(value)?)
    };
    ($read:ident, $change:ident, $name:literal, $($field:tt).+,
        |$vm:ident, $own:ident| $show:expr, |$value:ident| $parse:expr) => {
        property($name, |$vm, it| {
            let $own = it.$read($vm)?.$($field).+;
            $show
        })
        .set(|$vm, it, $value| {
            let parsed = $parse;
            it.$change($vm, |own| own.$($field).+ = parsed)
        })
    };
}

use field;
