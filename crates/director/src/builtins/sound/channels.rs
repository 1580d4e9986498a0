//! The sound channel object: `sound(1)`.

use footlight_core::mixer::{Channel, Playing, Source};
use footlight_core::{Output, Time};
use lingo::{Args, Kind, Result, Value};

use super::{channel_index, play_file, play_list, volume};
use crate::builtins::{Function, Property, Topic, values};
use crate::reference::{self, SOUND_CHANNEL};
use crate::sound::{self, Action, Clip, Entry, Fade, Order};
use crate::{Flow, Vm, clocks};

const CHANNELS: &[Kind] = &[Kind::Host(SOUND_CHANNEL)];
const USUAL_FADE: Time = Time::SECOND;
const USUAL_PRELOAD_MILLISECONDS: f64 = 1500.0;

/// A method whose `$body` is run with the index of a channel that exists.
macro_rules! method {
    ($name:literal, $count:expr, |$vm:ident, $index:ident, $args:pat_param| $body:expr) => {
        Function::flow($name, $count, |$vm, args| {
            let Some($index) = channel_index($vm, &args[0])? else { return Ok(Flow::DONE) };
            let $args = args.after(1);
            $body
        })
        .of(CHANNELS)
        .since(800)
    };
    ($name:literal, |$vm:ident, $index:ident| $body:expr) => {
        method!($name, 1..=1, |$vm, $index, _| {
            $body;
            Ok(Flow::DONE)
        })
    };
}

/// A property of the sound that is playing or paused. With none it is 0.
macro_rules! of_playing {
    ($name:literal, |$playing:ident| $read:expr) => {
        Property::new($name, |vm, me| {
            ask(vm, me, |channel| channel.playing().map_or(Value::Int(0), |$playing| $read.into()))
        })
        .of(CHANNELS)
        .since(800)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Sound channels",
    functions: &[
        method!("play", 1..=2, |vm, index, args| match args.given(0) {
            Some(item) => Ok(Order::flow(Action::Play(index), play_list::entry(vm, item)?)),
            None => {
                sound::play(vm, index);
                Ok(Flow::DONE)
            }
        }),
        method!("playFile", 2..=2, |vm, index, args| play_file(vm, index, &args[0])),
        method!("queue", 2..=2, |vm, index, args| {
            Ok(Order::flow(Action::Queue(index), play_list::entry(vm, &args[0])?))
        }),
        method!("setPlayList", 2..=2, |vm, index, args| {
            Ok(Order::flow(Action::SetPlayList(index), play_list::entries(vm, &args[0])?))
        }),
        method!("getPlayList", 1..=1, |vm, index, _| get_play_list(vm, index).map(Flow::Value)),
        method!("playNext", |vm, index| sound::play_next(vm, index)),
        method!("pause", |vm, index| sound::channel(vm, index).pause()),
        method!("stop", |vm, index| sound::stop(vm, index)),
        method!("rewind", |vm, index| sound::operate(vm, index, Channel::rewind)),
        method!("breakLoop", |vm, index| sound::channel(vm, index).break_loop()),
        method!("fadeIn", 1..=2, |vm, index, args| fade(vm, index, Fade::In, args)),
        method!("fadeOut", 1..=2, |vm, index, args| fade(vm, index, Fade::Out, args)),
        method!("fadeTo", 2..=3, |vm, index, args| {
            fade(vm, index, Fade::To(volume(vm, &args[0])?), args.after(1))
        }),
        Function::new("isBusy", 1..=1, |vm, args| {
            ask(vm, &args[0], |channel| channel.is_sounding().into())
        })
        .of(CHANNELS)
        .since(800),
        Function::new("isPastCuePoint", 2..=2, |vm, args| is_past_cue(vm, &args[0], &args[1]))
            .of(CHANNELS)
            .since(600),
        Function::new("showProps", 1..=1, show_props).of(CHANNELS).since(800),
    ],
    properties: PROPERTIES,
};

const PROPERTIES: &[Property] = &[
    Property::new("volume", |vm, me| {
        let now = vm.clock;
        ask(vm, me, |channel| channel.level.volume(now).into())
    })
    .set(|vm, me, value| {
        if let Some(index) = channel_index(vm, me)? {
            sound::fade(vm, index, Fade::To(volume(vm, value)?), Time::ZERO);
        }
        Ok(())
    })
    .of(CHANNELS),
    Property::new("pan", |vm, me| ask(vm, me, |channel| i32::from(channel.level.pan()).into()))
        .set(|vm, me, value| {
            if let (Some(index), pan) = (channel_index(vm, me)?, vm.integer(value)?) {
                sound::channel(vm, index).level.set_pan(pan);
            }
            Ok(())
        })
        .of(CHANNELS)
        .since(800),
    Property::new("status", |vm, me| ask(vm, me, |channel| (status(channel) as i32).into()))
        .of(CHANNELS)
        .since(800),
    Property::new("member", |vm, me| {
        ask(vm, me, |channel| {
            let member = channel.playing().and_then(|playing| playing.piece().source.member());
            member.map(reference::member).into()
        })
    })
    .of(CHANNELS)
    .since(800),
    Property::new("mostRecentCuePoint", most_recent_cue).of(CHANNELS).since(600),
    Property::new("currentTime", current_time).set(set_current_time).of(CHANNELS).since(600),
    of_playing!("elapsedTime", |playing| {
        playing.elapsed().flicks() as f64 / Time::MILLISECOND.flicks() as f64
    }),
    of_playing!("startTime", |playing| time_at(playing, playing.piece().frames().start)),
    of_playing!("endTime", |playing| time_at(playing, playing.piece().frames().end)),
    of_playing!("loopStartTime", |playing| time_at(playing, playing.piece().loop_frames().start)),
    of_playing!("loopEndTime", |playing| time_at(playing, playing.piece().loop_frames().end)),
    of_playing!("loopCount", |playing| {
        playing.piece().repeats().map_or(0, |repeats| (repeats as i32).saturating_add(1))
    }),
    of_playing!("loopsRemaining", |playing| playing.repeats_left().unwrap_or(0) as i32),
    of_playing!("preLoadTime", |playing| {
        setting(playing, |entry| entry.preload_time).unwrap_or(USUAL_PRELOAD_MILLISECONDS) as i32
    }),
    of_playing!("rateShift", |playing| setting(playing, |entry| entry.rate_shift).unwrap_or(0.0)),
    of_playing!("channelCount", |playing| playing.piece().source.channels()),
    of_playing!("sampleCount", |playing| playing.piece().source.frames() as i32),
    of_playing!("sampleRate", |playing| playing.piece().source.recording.sound.rate().hertz()
        as i32),
    of_playing!("sampleSize", |playing| playing.piece().source.recording.sound.bits() as i32),
];

/// With the numbers that `status` gives. Loading takes no time, so it is never seen.
enum Status {
    Idle = 0,
    Queued = 2,
    Playing = 3,
    Paused = 4,
}

fn status(channel: &Channel<Clip>) -> Status {
    match channel.playing() {
        Some(_) if channel.is_paused() => Status::Paused,
        Some(_) => Status::Playing,
        None if channel.queue.is_empty() => Status::Idle,
        None => Status::Queued,
    }
}

/// Looks at the channel with a number, as a script may do in a loop until the answer changes.
pub(super) fn ask(
    vm: &mut Vm,
    number: &Value,
    question: impl FnOnce(&Channel<Clip>) -> Value,
) -> Result<Value> {
    let index = channel_index(vm, number)?;
    let answer = index.map_or(Value::Int(0), |index| question(sound::channel(vm, index)));
    clocks::poll_device(vm);
    Ok(answer)
}

fn time_at(playing: &Playing<Clip>, frame: u32) -> f64 {
    playing.piece().source.recording.milliseconds_at(frame)
}

fn setting(playing: &Playing<Clip>, read: fn(&Entry) -> Option<f64>) -> Option<f64> {
    playing.piece().source.entry.as_deref().and_then(read)
}

pub(super) fn current_time(vm: &mut Vm, number: &Value) -> Result<Value> {
    ask(vm, number, |channel| {
        channel.playing().map_or(0, |playing| time_at(playing, playing.frame()) as i32).into()
    })
}

fn set_current_time(vm: &mut Vm, number: &Value, value: &Value) -> Result<()> {
    let (Some(index), time) = (channel_index(vm, number)?, vm.float(value)?) else { return Ok(()) };
    sound::operate(vm, index, |channel| {
        if let Some(playing) = channel.playing() {
            channel.seek(playing.piece().source.recording.frame_at(time));
        }
    });
    Ok(())
}

pub(super) fn most_recent_cue(vm: &mut Vm, number: &Value) -> Result<Value> {
    ask(vm, number, |channel| channel.last_cue().map_or(0, |index| index + 1).into())
}

/// For a name, how many cue points of that name are behind.
pub(super) fn is_past_cue(vm: &mut Vm, number: &Value, cue: &Value) -> Result<Value> {
    let wanted = if cue.as_str().is_some() { 0 } else { vm.integer(cue)? };
    ask(vm, number, |channel| {
        let Some(playing) = channel.latest() else { return Value::FALSE };
        let behind = playing.cues_behind();
        match cue.as_str().map(|name| name.to_lowercase()) {
            Some(name) => {
                let cues = playing.piece().source.recording.sound.cue_points();
                cues.iter()
                    .take(behind)
                    .filter(|cue| cue.name.to_lowercase() == name)
                    .count()
                    .into()
            }
            None => (1..=behind as i32).contains(&wanted).into(),
        }
    })
}

fn fade(vm: &mut Vm, index: usize, fade: Fade, args: Args) -> Result<Flow> {
    let milliseconds = args.given(0).map(|length| vm.integer(length)).transpose()?;
    let length = milliseconds.map_or(USUAL_FADE, |length| Time::from_millis(length.max(0) as u64));
    sound::fade(vm, index, fade, length);
    Ok(Flow::DONE)
}

fn get_play_list(vm: &mut Vm, index: usize) -> Result<Value> {
    let queue = sound::channel(vm, index).queue.iter();
    let entries: Vec<_> =
        queue.filter_map(|piece| piece.source.entry.as_deref().cloned()).collect();
    clocks::poll_device(vm);
    let items = entries.into_iter().map(|entry| play_list::from_entry(vm, entry));
    let items = items.collect::<Result<Vec<_>>>()?;
    values::list(vm, items)
}

fn show_props(vm: &mut Vm, args: Args) -> Result<Value> {
    for Property { name, .. } in PROPERTIES {
        let symbol = vm.symbol(name);
        let value = vm.property(&args[0], symbol)?;
        let line = format!("{name}: {}", vm.literal(&value)?);
        vm.diagnostics.emit(Output::Print(line));
    }
    Ok(Value::Void)
}
