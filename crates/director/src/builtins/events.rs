//! Sending messages, and deciding how far they go.

use lingo::{Args, Error, MANY, Result, Symbol, Value};

use super::{Function, Property, Topic, sprites};
use crate::events::{Dispatch, Event};
use crate::reference::{MOVIE, PLAYER};
use crate::state::PrimaryScript;
use crate::task::run;
use crate::{Flow, Vm};

macro_rules! primary_script {
    ($name:literal, $event:ident) => {
        Property::new($name, |vm, _| Ok(primary_source(vm, Event::$event)))
            .set(|vm, _, source| set_primary(vm, Event::$event, source, concat!("the ", $name)))
    };
}

pub const TOPIC: Topic = Topic {
    name: "Events",
    functions: &[
        Function::flow("pass", 0..=0, |vm, _| {
            Dispatch::pass(vm);
            Ok(Flow::ExitHandler)
        }),
        Function::new("dontPassEvent", 0..=0, stop_event),
        Function::new("stopEvent", 0..=0, stop_event).facade(MOVIE).since(600),
        Function::flow("sendSprite", 2..=MANY, |vm, args| {
            let message = message(vm, &args[1])?;
            let channel = sprites::channel_named(vm, &args[0])?;
            Ok(run(Dispatch::send_sprite(vm, channel, message, &args.after(2))))
        })
        .facade(MOVIE)
        .since(600),
        Function::flow("sendAllSprites", 1..=MANY, |vm, args| {
            let message = message(vm, &args[0])?;
            Ok(run(Dispatch::send_all_sprites(vm, message, &args.after(1))))
        })
        .facade(MOVIE)
        .since(600),
        Function::new("flushInputEvents", 0..=0, |vm, _| {
            vm.host.devices.flush();
            Ok(Value::Void)
        })
        .facade(PLAYER)
        .since(800),
    ],
    properties: &[
        Property::new("currentSpriteNum", |vm, _| Ok(Dispatch::current_sprite(vm).into()))
            .facade(PLAYER)
            .since(600),
        primary_script!("mouseDownScript", MouseDown),
        primary_script!("mouseUpScript", MouseUp),
        primary_script!("keyDownScript", KeyDown),
        primary_script!("keyUpScript", KeyUp),
        primary_script!("timeoutScript", TimeOut),
    ],
};

fn stop_event(vm: &mut Vm, _: Args) -> Result<Value> {
    Dispatch::stop(vm);
    Ok(Value::Void)
}

pub fn message(vm: &mut Vm, name: &Value) -> Result<Symbol> {
    match name {
        Value::Symbol(symbol) => Ok(*symbol),
        Value::Str(name) => Ok(vm.symbol(name)),
        _ => Err(Error::expected("Symbol")),
    }
}

fn primary_source(vm: &Vm, event: Event) -> Value {
    vm.host
        .primary_scripts
        .get(&event)
        .map(|script| script.source.clone())
        .unwrap_or_default()
        .into()
}

/// Anything but a string clears the script: titles use 0 as well as `EMPTY`.
fn set_primary(vm: &mut Vm, event: Event, source: &Value, label: &str) -> Result<()> {
    let source = source.as_str().cloned().unwrap_or_default();
    let is_blank = source.trim().is_empty();
    let handler = (!is_blank).then(|| vm.compile_statements(&source, label)).transpose()?;
    vm.host.primary_scripts.insert(event, PrimaryScript { source, handler });
    Ok(())
}
