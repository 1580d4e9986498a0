//! Changing the score from Lingo, and channels that Lingo fills.

use director_formats::MemberId;
use director_formats::score::{
    Behavior, DraftFrame, PaletteCell, PaletteEffect, Tempo, TransitionCell,
};
use lingo::{Args, Error, Kind, Result, Value};

use super::{Function, Property, Topic, media, members, sprites, values};
use crate::movie::{Arrival, Movie};
use crate::playhead::{self, Destination, Phase, Sequence};
use crate::reference::{self, CHANNEL, MOVIE, SPRITE, SPRITES};
use crate::{Flow, Vm};

const CHANNELS: &[Kind] = &[Kind::Host(CHANNEL)];

pub const TOPIC: Topic = Topic {
    name: "Score recording and scripted channels",
    functions: &[
        Function::new("beginRecording", 0..=0, begin).facade(MOVIE).since(500),
        Function::flow("endRecording", 0..=0, end).facade(MOVIE).since(500),
        Function::new("updateFrame", 0..=0, |vm, _| record(vm, Movie::record_and_advance))
            .facade(MOVIE)
            .since(500),
        Function::new("insertFrame", 0..=0, |vm, _| record(vm, Movie::record_and_duplicate))
            .facade(MOVIE)
            .since(500),
        Function::new("duplicateFrame", 0..=0, |vm, _| record(vm, Movie::record_and_duplicate))
            .facade(MOVIE)
            .since(500),
        Function::new("deleteFrame", 0..=0, |vm, _| record(vm, Movie::delete_recorded_frame))
            .facade(MOVIE)
            .since(500),
        Function::new("clearFrame", 0..=0, |vm, _| record(vm, Movie::clear_recorded_frame))
            .facade(MOVIE)
            .since(500),
        Function::new("setScriptList", 2..=2, set_script_list).of(SPRITES).since(800),
        Function::new("channel", 1..=1, find_channel).facade(MOVIE).since(1000),
        Function::new("makeScriptedSprite", 1..=3, make_scripted).of(CHANNELS).since(1000),
        Function::new("removeScriptedSprite", 1..=1, |vm, args| {
            sprites::change_channel(vm, &args[0], |channel| {
                channel.release();
                channel.reload();
            })
            .map(Value::from)
        })
        .of(CHANNELS)
        .since(1000),
    ],
    properties: &[
        Property::new("number", |_, me| Ok(reference::number_of(me).into()))
            .of(CHANNELS)
            .since(1000),
        Property::new("sprite", |_, me| Ok(sprite_of(me))).of(CHANNELS).since(1000),
        Property::new("scripted", |vm, me| Ok(sprites::channel(vm, me).puppet.into()))
            .of(CHANNELS)
            .since(1000),
        Property::new("name", |vm, me| Ok(sprites::channel(vm, me).channel_name.as_str().into()))
            .set(|vm, me, value| {
                let name = vm.text(value)?.to_string();
                sprites::change_channel(vm, me, |channel| channel.channel_name = name)
            })
            .of(CHANNELS)
            .since(1000),
    ],
};

fn not_recording() -> Error {
    Error::new("The score can be changed only between beginRecording and endRecording")
}

fn begin(vm: &mut Vm, _: Args) -> Result<Value> {
    let movie = &mut vm.host.movie;
    // In `exitFrame` the playhead is already on its way to the next frame.
    let advances = movie.recording.is_none() && movie.playhead.phase == Phase::Left;
    movie.begin_recording();
    movie.seek_recording(movie.playhead.frame + u32::from(advances));
    Ok(Value::Void)
}

fn end(vm: &mut Vm, _: Args) -> Result<Flow> {
    if vm.host.movie.recording.is_none() {
        return Ok(Flow::DONE);
    }
    vm.host.movie.end_recording();
    let frame = vm.host.movie.playhead.frame;
    if playhead::is_locked(vm) {
        vm.host.movie.follow_score(frame, Arrival::Jump, vm.world.clock);
        return Ok(Flow::DONE);
    }
    Ok(Flow::Task(Sequence::jump(vm, Destination::frame(frame))))
}

fn record(vm: &mut Vm, action: fn(&mut Movie)) -> Result<Value> {
    vm.host.movie.recording.as_ref().ok_or_else(not_recording)?;
    action(&mut vm.host.movie);
    Ok(Value::Void)
}

/// Changes the main channels or the marker of the frame that is being recorded.
fn change_frame(vm: &mut Vm, change: impl FnOnce(&mut DraftFrame)) -> Result<()> {
    let movie = &mut vm.host.movie;
    change(movie.recorded_frame().ok_or_else(not_recording)?);
    movie.record_frame();
    movie.seek_recording(movie.playhead.frame);
    Ok(())
}

fn member(vm: &Vm, value: &Value) -> Result<Option<MemberId>> {
    members::named(vm, value, None)
}

pub fn set_label(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    let label = value.as_str().filter(|label| !label.is_empty()).map(|label| label.to_string());
    change_frame(vm, |frame| frame.label = label)
}

pub fn set_tempo(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    let tempo = u16::try_from(vm.integer(value)?).ok().filter(|&rate| rate > 0).map(Tempo::Rate);
    change_frame(vm, |frame| frame.main.tempo = tempo)
}

pub fn set_script(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    let script = member(vm, value)?;
    let has_behaviors = vm.host.movie.rules.behaviors;
    let span = script.filter(|_| has_behaviors).zip(vm.host.movie.recording.as_mut()).map(
        |(script, draft)| {
            let behaviors = vec![Behavior { script, parameters: String::new() }];
            draft.add_span(director_formats::score::Span { behaviors, ..Default::default() })
        },
    );
    change_frame(vm, |frame| (frame.main.script, frame.main.script_span) = (script, span))
}

pub fn set_sound<const INDEX: usize>(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    let sound = member(vm, value)?;
    change_frame(vm, |frame| frame.main.sounds[INDEX] = sound)
}

pub fn set_transition(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    let transition = member(vm, value)?.map(TransitionCell::Member);
    change_frame(vm, |frame| frame.main.transition = transition)
}

pub fn set_palette(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    const IMMEDIATE: u8 = 30;
    let palette = (*value != Value::Int(0)).then(|| media::palette(vm, value)).transpose()?;
    let effect = PaletteEffect::Transition;
    let cell = |palette| PaletteCell {
        palette,
        effect,
        speed: IMMEDIATE,
        over_time: false,
        frame_count: 1,
    };
    change_frame(vm, |frame| frame.main.palette = palette.map(cell))
}

/// From a list of pairs, each a script member and its parameters.
fn set_script_list(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut behaviors = Vec::new();
    for pair in values::items(vm, &args[1])? {
        let pair = values::items(vm, &pair)?;
        let script = member(vm, &Args(&pair)[0])?.ok_or_else(members::not_found)?;
        behaviors.push(Behavior { script, parameters: vm.text(&Args(&pair)[1])?.to_string() });
    }
    if let Some(number) = sprites::number(&args[0]) {
        vm.host.movie.record_behaviors(number, behaviors);
    }
    Ok(Value::Void)
}

fn sprite_of(channel: &Value) -> Value {
    reference::numbered(SPRITE, reference::number_of(channel))
}

fn find_channel(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(name) = args[0].as_str() else {
        return Ok(reference::numbered(CHANNEL, vm.integer(&args[0])?));
    };
    let channels = &vm.host.movie.channels;
    let found = (1..=channels.last())
        .find(|&number| channels.get(number).channel_name.eq_ignore_ascii_case(name));
    Ok(found.map(|number| reference::numbered(CHANNEL, number)).into())
}

fn make_scripted(vm: &mut Vm, args: Args) -> Result<Value> {
    let sprite = sprite_of(&args[0]);
    sprites::change_channel(vm, &sprite, |channel| channel.puppet = true)?;
    for (index, property) in [(1, "member"), (2, "loc")] {
        if let Some(value) = args.given(index) {
            let property = vm.symbol(property);
            vm.set_property(&sprite, property, value)?;
        }
    }
    Ok(sprite)
}
