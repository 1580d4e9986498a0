//! Another window's movie, sprites, members and casts: `window("w").movie.sprite(1).locH`.
//!
//! A plain reference means whatever has its number in the movie in force. A foreign one also has
//! its window, in the upper half of its scope, and is used by entering that window.

use lingo::{Args, Call, HostRef, Result, Symbol, Value};

use super::{Visit, WindowId, life, within};
use crate::reference::{
    CAST_LIB, FOREIGN_CAST_LIB, FOREIGN_MEMBER, FOREIGN_MOVIE, FOREIGN_SPRITE, MEMBER, MOVIE,
    SPRITE,
};
use crate::task::Task;
use crate::{Flow, Vm};

/// Each plain kind with its foreign one.
const KINDS: [(u8, u8); 4] = [
    (MOVIE, FOREIGN_MOVIE),
    (SPRITE, FOREIGN_SPRITE),
    (MEMBER, FOREIGN_MEMBER),
    (CAST_LIB, FOREIGN_CAST_LIB),
];

pub fn movie(window: WindowId) -> Value {
    HostRef::new(FOREIGN_MOVIE, 0, i32::from(window) << u16::BITS).into()
}

/// A foreign reference's window, and what it is called there.
pub fn split(reference: HostRef) -> Option<(WindowId, HostRef)> {
    let (plain, _) = KINDS.into_iter().find(|(_, foreign)| *foreign == reference.kind)?;
    let (window, scope) = ((reference.scope >> u16::BITS) as WindowId, reference.scope as u16);
    Some((window, HostRef::new(plain, reference.id, scope.into())))
}

pub fn plain(reference: HostRef) -> HostRef {
    split(reference).map_or(reference, |(_, plain)| plain)
}

pub fn window_of(reference: HostRef) -> Option<WindowId> {
    split(reference).map(|(window, _)| window)
}

/// The plain form of a reference to something of this window's. Any other stays as it is.
pub fn localized(window: WindowId, reference: HostRef) -> HostRef {
    split(reference).filter(|(own, _)| *own == window).map_or(reference, |(_, plain)| plain)
}

fn into_window(window: WindowId, value: &Value) -> Value {
    value.as_host().map_or_else(|| value.clone(), |reference| localized(window, reference).into())
}

/// What a window's movie answered, as the movie in force is to see it.
pub fn from_window(vm: &Vm, window: WindowId, value: Value) -> Value {
    let foreign = |reference: HostRef| {
        let (_, kind) = KINDS.into_iter().find(|(plain, _)| *plain == reference.kind)?;
        let scope = i32::from(window) << u16::BITS | i32::from(reference.scope as u16);
        Some(HostRef::new(kind, reference.id, scope).into())
    };
    let is_elsewhere = window != vm.host.windows.current();
    value.as_host().filter(|_| is_elsewhere).and_then(foreign).unwrap_or(value)
}

pub fn property(vm: &mut Vm, (window, owner): (WindowId, HostRef), name: Symbol) -> Result<Value> {
    let value = within(vm, window, |vm| vm.property(&owner.into(), name))?;
    Ok(from_window(vm, window, value))
}

pub fn set_property(
    vm: &mut Vm,
    (window, owner): (WindowId, HostRef),
    name: Symbol,
    value: &Value,
) -> Result<()> {
    within(vm, window, |vm| vm.set_property(&owner.into(), name, &into_window(window, value)))
}

/// A method of a foreign thing, or `_movie.name()` for a handler in a movie script.
pub fn call(vm: &mut Vm, receiver: HostRef, name: Symbol, args: Args) -> Option<Flow> {
    let Some(window) = window_of(receiver) else {
        let handler = vm.movie_handler(name).filter(|_| receiver.kind == MOVIE)?;
        return Some(Flow::Call(Call::new(handler, args.after(1).to_vec())));
    };
    life::let_play(vm, window);
    let arguments: Vec<_> = args.iter().map(|value| into_window(window, value)).collect();
    Some(Flow::Task(Task::Visit(Visit::Call(window, Call::method(name, arguments)))))
}

/// Uses a reference of either sort in the movie that it belongs to.
pub fn at_home<T>(vm: &mut Vm, owner: HostRef, action: impl FnOnce(&mut Vm, HostRef) -> T) -> T {
    match split(owner) {
        Some((window, owner)) => within(vm, window, |vm| action(vm, owner)),
        None => action(vm, owner),
    }
}
