//! The commands of Director 2 and 3 that became properties of a sprite.

use lingo::{Args, Result, Value};

use super::{Function, Topic, sprites};
use crate::Vm;
use crate::events::Dispatch;
use crate::sprites::{Channel, FRAME_CHANNEL};

pub const TOPIC: Topic = Topic {
    name: "Sprite commands of Director 2 and 3",
    functions: &[
        Function::new("moveableSprite", 0..=2, |vm, args| {
            switch(vm, args, |channel| &mut channel.sprite.moveable)
        })
        .since(200),
        Function::new("editableText", 0..=2, |vm, args| {
            switch(vm, args, |channel| &mut channel.sprite.editable)
        })
        .since(200),
        Function::new("immediateSprite", 0..=2, |vm, args| {
            switch(vm, args, |channel| &mut channel.immediate)
        })
        .since(200),
    ],
    properties: &[],
};

/// Takes a sprite and a state. Without them it switches on the sprite whose script is running.
fn switch(vm: &mut Vm, args: Args, flag: fn(&mut Channel) -> &mut bool) -> Result<Value> {
    let number = match args.given(0) {
        Some(sprite) => sprites::channel_named(vm, sprite)?,
        None => Dispatch::current_sprite(vm),
    };
    let state = args.given(1).map_or(Ok(true), |state| vm.truth(state))?;
    if number != FRAME_CHANNEL {
        *flag(vm.host.movie.channels.get_mut(number)) = state;
    }
    Ok(Value::Void)
}
