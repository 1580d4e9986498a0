//! What a Flash movie says to Lingo, through its `getURL` action.

use footlight_core::Output;

use crate::Vm;
use crate::events::{Dispatch, Event};
use crate::reference::{SPRITE, numbered};
use crate::task::Task;

pub(super) const MOST_WAITING: usize = 256;
const ORIGIN: &str = "Flash movie";

pub(super) fn post(vm: &mut Vm, sprite: u16, address: String) {
    let messages = &mut vm.host.movie.flashes.messages;
    if messages.len() < MOST_WAITING {
        messages.push_back((sprite, address));
    }
}

pub(super) fn deliver(vm: &mut Vm) -> Option<Task> {
    let (sprite, address) = vm.host.movie.flashes.messages.pop_front()?;
    let (scheme, rest) = address.split_once(':').unwrap_or_default();
    let statement = match scheme.trim().to_ascii_lowercase().as_str() {
        "lingo" => rest.to_owned(),
        "event" => as_statement(vm, sprite, rest.trim()),
        "fscommand" => {
            vm.diagnostics.unsupported("ActionScript fscommand");
            return None;
        }
        _ => {
            let me = needs_me(vm, sprite, Event::GetUrl.name()).then(|| numbered(SPRITE, sprite));
            let arguments = me.into_iter().chain([address.as_str().into()]).collect();
            let task = Dispatch::from_sprite(vm, Event::GetUrl, sprite, arguments);
            if task.is_none() && rest.starts_with("//") {
                vm.diagnostics.emit(Output::Link(address));
            }
            return task;
        }
    };
    let compiled = vm.compile_statements(&statement, ORIGIN);
    let complain =
        |error| vm.diagnostics.warn(format!("a Flash movie sent \"{address}\": {error}"));
    compiled.map_err(complain).ok().map(|handler| Task::Snippet(Some(handler)))
}

/// The arguments of an event are Lingo, after its name or in brackets.
fn as_statement(vm: &mut Vm, sprite: u16, event: &str) -> String {
    let end = event.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(event.len());
    let (name, arguments) = (&event[..end], event[end..].trim_start_matches([' ', ',']));
    let bracketed = arguments.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let me = if needs_me(vm, sprite, name) { format!(", sprite({sprite})") } else { String::new() };
    match bracketed.unwrap_or(arguments).trim() {
        "" => format!("sendSprite({sprite}, #{name}{me})"),
        arguments => format!("sendSprite({sprite}, #{name}{me}, {arguments})"),
    }
}

/// Even a movie script's handler takes a `me` first, for which it is given the sprite.
fn needs_me(vm: &mut Vm, sprite: u16, name: &str) -> bool {
    let name = vm.symbol(name);
    vm.movie_handler(name).is_some() && Dispatch::call_sprite(vm, sprite, name, &[]).is_none()
}
