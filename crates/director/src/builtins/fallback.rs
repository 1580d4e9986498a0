//! What happens to a name that no table has.
//!
//! If Director knew the name for that owner, it is Footlight that falls short: the use goes to the `unsupported`
//! report, gives void, and the title plays on. Otherwise it is the script's error, as it was then.

use lingo::{Args, Error, HostRef, Result, Symbol, Value};

use super::{animations, flash, members, sprites, video};
use crate::cast::Media;
use crate::dictionary::owner_name;
use crate::events::Dispatch;
use crate::reference::{self, GLOBAL, MEMBER, SPRITE, XTRA, XTRA_INSTANCE};
use crate::{Flow, Vm, dictionary, xtras};

/// Whether Director has this name for this owner, which is `None` for the top level.
fn is_in_dictionary(vm: &Vm, owner: Option<HostRef>, name: &str) -> bool {
    vm.host.dictionary.has(owner.map_or(dictionary::TOP, |owner| owner_name(owner.kind)), name)
}

fn report(vm: &mut Vm, feature: &str) -> Value {
    vm.diagnostics.unsupported(feature);
    Value::Void
}

pub fn function(vm: &mut Vm, symbol: Symbol, args: Args) -> Result<Flow> {
    let name = vm.symbols.name(symbol).clone();
    if args[0]
        .as_host()
        .is_some_and(|it| animations::call(vm, it, &name) || report_if_lacking(vm, it))
    {
        return Ok(Flow::DONE);
    }
    // Whether or not `openXlib` named it: an XObject may be in the projector's own resources.
    if args[0] == Value::Symbol(Symbol::M_NEW) {
        let class = xtras::named(vm, &name, xtras::Generation::XObject);
        let arguments = [&[class], args.after(1).0].concat();
        return Ok(Flow::Call(lingo::Call::method(Symbol::M_NEW, arguments)));
    }
    if let Some(result) = xtras::call_function(vm, &name, args) {
        return result.map(Flow::Value);
    }
    if super::resource_files::is_external_command(vm, &name) {
        return Ok(report(vm, &format!("XCMD {name}")).into());
    }
    if !is_in_dictionary(vm, None, &name) && !is_in_dictionary(vm, args[0].as_host(), &name) {
        return Err(Error::handler_not_defined(&name));
    }
    Ok(report(vm, &name).into())
}

pub fn method(vm: &mut Vm, receiver: HostRef, name: Symbol) -> Result<Value> {
    let name = vm.symbols.name(name).clone();
    if animations::call(vm, receiver, &name) || report_if_lacking(vm, receiver) {
        Ok(Value::Void)
    } else if is_in_dictionary(vm, Some(receiver), &name) {
        Ok(report(vm, &format!("{}.{name}()", owner_name(receiver.kind))))
    } else {
        Err(Error::handler_not_found_in_object(&name))
    }
}

/// A method of a sprite's behaviours, or of what a sprite or member shows. That is `args[0]`.
pub fn own_method(vm: &mut Vm, owner: HostRef, name: Symbol, args: Args) -> Result<Option<Flow>> {
    let behavior = (owner.kind == SPRITE).then(|| behavior_method(vm, owner, name, args.after(1)));
    match behavior.flatten() {
        Some(flow) => Ok(Some(flow)),
        None => {
            Ok(flash::call(vm, &vm.symbols.name(name).clone(), args).transpose()?.map(Flow::Value))
        }
    }
}

/// `sprite(1).jump()` goes to the sprite's behaviours.
pub fn behavior_method(vm: &mut Vm, sprite: HostRef, name: Symbol, args: Args) -> Option<Flow> {
    Dispatch::call_sprite(vm, sprites::number(&sprite.into())?, name, &args).map(Flow::Task)
}

/// The first of a sprite's behaviours that has a property.
fn behavior_with(
    vm: &Vm,
    owner: Option<HostRef>,
    name: Symbol,
) -> Option<lingo::Id<lingo::Object>> {
    let channel = sprites::channel(vm, &owner.filter(|owner| owner.kind == SPRITE)?.into());
    let mut instances = channel.behaviors(&vm.heap).iter().filter_map(Value::as_object);
    instances.find(|&instance| vm.object_property(instance, name).is_some())
}

pub fn property(vm: &mut Vm, owner: Option<HostRef>, name: Symbol) -> Result<Value> {
    if owner.is_some_and(|owner| owner.kind == GLOBAL) {
        return Ok(vm.globals.get(name).clone());
    }
    match behavior_with(vm, owner, name).and_then(|instance| vm.object_property(instance, name)) {
        Some(value) => Ok(value.clone()),
        None => missing_property(vm, owner, name, None),
    }
}

pub fn set_property(
    vm: &mut Vm,
    owner: Option<HostRef>,
    name: Symbol,
    value: &Value,
) -> Result<()> {
    if owner.is_some_and(|owner| owner.kind == GLOBAL) {
        vm.globals.set(name, value.clone());
        return Ok(());
    }
    match behavior_with(vm, owner, name).and_then(|instance| vm.object_property_mut(instance, name))
    {
        Some(property) => *property = value.clone(),
        None => drop(missing_property(vm, owner, name, Some(value))?),
    }
    Ok(())
}

/// With a value, it is being set.
fn missing_property(
    vm: &mut Vm,
    owner: Option<HostRef>,
    name: Symbol,
    value: Option<&Value>,
) -> Result<Value> {
    let name = vm.symbols.name(name).clone();
    if let Some(outcome) = owner.and_then(|owner| of_media(vm, owner, &name, value)) {
        return outcome;
    }
    match owner {
        Some(owner) if report_if_lacking(vm, owner) => Ok(Value::Void),
        Some(owner) if is_in_dictionary(vm, Some(owner), &name) => {
            Ok(report(vm, &format!("{}.{name}", owner_name(owner.kind))))
        }
        None if is_in_dictionary(vm, None, &name) || name.contains(' ') => {
            Ok(report(vm, &format!("the {name}")))
        }
        _ => Err(Error::property_not_found(&name)),
    }
}

/// The properties whose names several kinds of member share.
fn of_media(
    vm: &mut Vm,
    owner: HostRef,
    name: &str,
    value: Option<&Value>,
) -> Option<Result<Value>> {
    animations::access(vm, owner, name, value)
        .or_else(|| video::access(vm, owner, name, value))
        .or_else(|| flash::access(vm, owner, name, value))
}

/// A property that one kind of member has, asked of a member of another kind, or of none.
pub fn of_other_member(vm: &mut Vm, me: &Value, name: &str) -> Result<Value> {
    access_other_member(vm, me, name, None)
}

pub fn set_of_other_member(vm: &mut Vm, me: &Value, name: &str, value: &Value) -> Result<()> {
    access_other_member(vm, me, name, Some(value)).map(drop)
}

fn access_other_member(
    vm: &mut Vm,
    me: &Value,
    name: &str,
    value: Option<&Value>,
) -> Result<Value> {
    if me.as_host().is_some_and(|owner| members::is_forgiving_gap(vm, owner)) {
        return Ok(Value::Void);
    }
    members::existing(vm, me)?;
    if let Some(outcome) = me.as_host().and_then(|owner| of_media(vm, owner, name, value)) {
        return outcome;
    }
    match me.as_host().is_some_and(|owner| report_if_lacking(vm, owner)) {
        true => Ok(Value::Void),
        false => Err(Error::property_not_found(name)),
    }
}

/// Whether this is an Xtra, or shows a member, that Footlight lacks or could not read.
/// Such a thing may have any property or method at all.
fn report_if_lacking(vm: &mut Vm, owner: HostRef) -> bool {
    let id = match owner.kind {
        XTRA | XTRA_INSTANCE => return xtras::report_if_missing(vm, owner),
        SPRITE => sprites::sprite(vm, &owner.into()).member,
        MEMBER => reference::member_id(owner),
        _ => None,
    };
    match id.and_then(|id| vm.host.movie.casts.member(id)).map(|member| &member.media) {
        Some(Media::Unplayable(kind)) => {
            vm.world.diagnostics.unsupported(&format!("{kind} member"))
        }
        Some(Media::Damaged(cause)) => vm.world.diagnostics.warn(cause.clone()),
        _ => return false,
    }
    true
}
