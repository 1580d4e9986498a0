//! When and by whom a member was made and changed, and the clipboard that carries members.

use lingo::{Args, Date, Result, Value};

use super::members::{self, member};
use super::{Function, Property, Topic};
use crate::cast::Member;
use crate::reference::MEMBERS;
use crate::{Vm, clocks};

pub const TOPIC: Topic = Topic {
    name: "Members' history and the clipboard",
    functions: &[
        Function::new("copyToClipBoard", 1..=1, copy),
        Function::new("copyToClipBoard", 1..=1, copy).of(MEMBERS),
        Function::new("pasteClipBoardInto", 1..=1, paste),
        Function::new("pasteClipBoardInto", 1..=1, paste).of(MEMBERS),
    ],
    properties: &[
        Property::new("creationDate", |vm, me| date(vm, me, |stored| stored.created))
            .of(MEMBERS)
            .since(800),
        Property::new("modifiedDate", |vm, me| date(vm, me, |stored| stored.modified))
            .of(MEMBERS)
            .since(800),
        Property::new("modifiedBy", |vm, me| {
            let stored = member(vm, me).and_then(|member| member.stored.as_ref());
            Ok(stored.map_or("", |stored| &stored.modified_by).into())
        })
        .of(MEMBERS)
        .since(800),
        Property::new("modified", |vm, me| {
            Ok(members::id(me).is_some_and(|id| vm.host.movie.casts.is_modified(id)).into())
        })
        .of(MEMBERS)
        .since(500),
    ],
};

/// A member that a script has made is of today.
fn date(vm: &mut Vm, me: &Value, seconds: fn(&director_formats::Member) -> u32) -> Result<Value> {
    let stored = member(vm, me).ok_or_else(members::not_found)?.stored.as_deref().map(seconds);
    let seconds = stored.map_or_else(|| clocks::read_date(vm), i64::from);
    Ok(vm.heap.date(Date::from_seconds(seconds)))
}

fn copy(vm: &mut Vm, args: Args) -> Result<Value> {
    let member = members::named(vm, &args[0], None)?.and_then(|id| vm.host.movie.casts.member(id));
    vm.host.clipboard = Some(member.ok_or_else(members::not_found)?.clone());
    Ok(Value::Void)
}

/// The clipboard carries media, so a member keeps its name and its script.
fn paste(vm: &mut Vm, args: Args) -> Result<Value> {
    let id = members::named(vm, &args[0], None)?.ok_or_else(members::not_found)?;
    let copied = vm.host.clipboard.clone().filter(|_| !vm.host.options.safe_player);
    let Some(copied) = copied else { return Ok(Value::Void) };
    let library = vm.host.movie.casts.holder_mut(id).ok_or_else(members::not_found)?;
    if !library.has(id.number) {
        library.replace(id.number, Some(Member::new(copied.media.clone())));
    }
    if let Some(member) = library.member_mut(id.number) {
        member.take_media(&copied);
    }
    Ok(Value::Void)
}
