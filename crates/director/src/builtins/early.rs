//! The commands of Director 2 and 3 that became properties of a sprite.

use lingo::{Args, Result, Value};

use super::{Function, Topic, sprites};
use crate::Vm;
use crate::events::Dispatch;
use crate::sprites::{Channel, FRAME_CHANNEL};

pub const TOPIC: Topic = Topic {
    name: "Sprite commands of Director 2 and 3",
    functions: &[
        Function::new("moveableSprite", 0..=0, |vm, _| {
            change(vm, Dispatch::current_sprite(vm), |channel| channel.sprite.moveable = true)
        })
        .since(200),
        Function::new("editableText", 0..=0, |vm, _| {
            change(vm, Dispatch::current_sprite(vm), |channel| channel.sprite.editable = true)
        })
        .since(200),
        Function::new("immediateSprite", 0..=2, immediate_sprite).since(200),
    ],
    properties: &[],
};

/// Without arguments it is about the sprite whose script is running.
fn immediate_sprite(vm: &mut Vm, args: Args) -> Result<Value> {
    let number = match args.given(0) {
        Some(sprite) => sprites::channel_named(vm, sprite)?,
        None => Dispatch::current_sprite(vm),
    };
    let immediate = args.given(1).map_or(Ok(true), |state| vm.truth(state))?;
    change(vm, number, |channel| channel.immediate = immediate)
}

fn change(vm: &mut Vm, number: u16, change: impl FnOnce(&mut Channel)) -> Result<Value> {
    if number != FRAME_CHANNEL {
        change(vm.host.movie.channels.get_mut(number));
    }
    Ok(Value::Void)
}
