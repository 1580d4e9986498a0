//! The keyboard, and the field that has it.

use footlight_core::Key;
use lingo::{Args, Result, Value};

use super::mouse::poll;
use super::{Function, Property, Topic, option};
use crate::Vm;
use crate::input::{focused_channel, keys};
use crate::reference::{KEY, MOVIE, PLAYER};

pub const TOPIC: Topic = Topic {
    name: "Keyboard",
    functions: &[Function::new("keyPressed", 0..=1, key_pressed).facade(KEY).since(700)],
    properties: &[
        Property::new("key", |vm, _| {
            Ok(String::from_iter(vm.host.heard.key.and_then(|stroke| stroke.character)).into())
        })
        .facade(KEY),
        Property::new("keyCode", |vm, _| {
            Ok(vm.host.heard.key.and_then(|stroke| keys::code(stroke.key)).unwrap_or(0).into())
        })
        .facade(KEY),
        Property::new("keyPressed", |vm, _| key_pressed(vm, Args(&[]))).facade(KEY).since(600),
        Property::new("shiftDown", |vm, _| Ok(poll(vm).is_held(Key::Shift).into())).facade(KEY),
        Property::new("controlDown", |vm, _| Ok(poll(vm).is_held(Key::Control).into())).facade(KEY),
        Property::new("optionDown", |vm, _| Ok(poll(vm).is_held(Key::Alt).into())).facade(KEY),
        // On Windows, Control is the command key.
        Property::new("commandDown", |vm, _| {
            let devices = poll(vm);
            Ok((devices.is_held(Key::Command) || devices.is_held(Key::Control)).into())
        })
        .facade(KEY),
        Property::new("keyboardFocusSprite", |vm, _| {
            Ok(focused_channel(&vm.host.movie).unwrap_or(0).into())
        })
        .set(|vm, _, value| {
            vm.host.movie.editing.focus = vm.integer(value)?.try_into().ok();
            Ok(())
        })
        .facade(MOVIE)
        .since(700),
        Property::new("selStart", |vm, _| Ok(vm.host.movie.editing.selection().start.into())).set(
            |vm, _, value| {
                let (start, end) =
                    (vm.integer(value)?.max(0) as usize, vm.host.movie.editing.selection().end);
                vm.host.movie.editing.select(start..end.max(start));
                Ok(())
            },
        ),
        Property::new("selEnd", |vm, _| Ok(vm.host.movie.editing.selection().end.into())).set(
            |vm, _, value| {
                let (start, end) =
                    (vm.host.movie.editing.selection().start, vm.integer(value)?.max(0) as usize);
                vm.host.movie.editing.select(start.min(end)..end);
                Ok(())
            },
        ),
        Property::new("selection", |vm, _| {
            let movie = &vm.host.movie;
            let member =
                focused_channel(movie).and_then(|number| movie.channels.get(number).sprite.member);
            let text = member.and_then(|id| movie.casts.text(id)).map(|text| text.string());
            Ok(text.map_or("", |text| &text[text.byte_range(movie.editing.selection())]).into())
        }),
        option!("editShortcutsEnabled", edit_shortcuts_enabled).facade(MOVIE).since(800),
        option!("inlineImeEnabled", inline_ime_enabled).facade(PLAYER).since(800),
    ],
};

/// Whether the key with a code or a character is down. Given nothing, the character that is down.
fn key_pressed(vm: &mut Vm, args: Args) -> Result<Value> {
    let pressed = poll(vm).pressed;
    let mut held = vm.host.devices.held_keys();
    Ok(match args.first() {
        None => String::from_iter(pressed.and_then(|stroke| stroke.character)).into(),
        Some(Value::Str(text)) => {
            let wanted = text.chars().next().map(|character| character.to_ascii_lowercase());
            let typed = pressed.and_then(|stroke| stroke.character);
            (wanted.is_some()
                && (typed == wanted || held.any(|key| keys::character(key, None) == wanted)))
            .into()
        }
        Some(code) => {
            let wanted = u8::try_from(vm.integer(code)?).ok();
            (wanted.is_some() && held.any(|key| keys::code(key) == wanted)).into()
        }
    })
}
