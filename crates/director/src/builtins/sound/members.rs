//! The properties of sound members, which streaming members have too once they have begun.

use lingo::{Error, Result, Value};
use media::sound::Sound;

use crate::Vm;
use crate::builtins::members::{id, member, member_mut};
use crate::builtins::{Property, Topic, fallback, values};
use crate::cast::Media;
use crate::reference::MEMBERS;
use crate::sound::stream::{self, State};
use crate::sound::{self, Origin, Recording, Unavailable};

/// A number that is 0 for a sound that cannot be read.
macro_rules! number {
    ($name:literal, $read:expr) => {
        Property::new($name, |vm, me| {
            of_recording(vm, me, $name, |_, recording| {
                Ok((recording.map_or(0, $read) as i32).into())
            })
        })
        .of(MEMBERS)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Sound members",
    functions: &[],
    properties: &[
        number!("sampleRate", |it| it.sound.rate().hertz()).since(500),
        number!("sampleSize", |it| it.sound.bits()).since(500),
        number!("bitsPerSample", |it| it.sound.bits()).since(500),
        number!("channelCount", |it| it.sound.channels()).since(500),
        number!("numChannels", |it| it.sound.channels()).since(500),
        number!("sampleCount", |it| it.sound.frames()).since(800),
        number!("bitRate", bit_rate).since(500),
        Property::new("cuePointNames", |vm, me| {
            cue_list(vm, me, "cuePointNames", |_, cue| cue.name.as_str().into())
        })
        .of(MEMBERS)
        .since(600),
        Property::new("cuePointTimes", |vm, me| {
            cue_list(vm, me, "cuePointTimes", |sound, cue| {
                (sound.rate().milliseconds_at(cue.frame) as i32).into()
            })
        })
        .of(MEMBERS)
        .since(600),
        Property::new("duration", duration).set(set_duration).of(MEMBERS),
        Property::new("loop", loops).set(set_loops).of(MEMBERS),
    ],
};

fn of_recording(
    vm: &mut Vm,
    me: &Value,
    name: &str,
    read: impl FnOnce(&mut Vm, Option<&Recording>) -> Result<Value>,
) -> Result<Value> {
    let id = match (id(me), member(vm, me).map(|member| &member.media)) {
        (Some(id), Some(Media::Sound(_))) => id,
        (Some(id), Some(Media::Stream(_))) => match stream::state(vm, id) {
            State::Stopped | State::Failed => return read(vm, None),
            _ => id,
        },
        _ => return fallback::of_other_member(vm, me, name),
    };
    let opened = sound::open(vm, &Origin::Member(id));
    if opened.as_ref().is_err_and(|cause| *cause == Unavailable::NotYet) {
        return Err(Error::not_yet());
    }
    read(vm, opened.ok().as_deref())
}

fn cue_list(
    vm: &mut Vm,
    me: &Value,
    name: &str,
    item: fn(&Sound, &media::sound::CuePoint) -> Value,
) -> Result<Value> {
    of_recording(vm, me, name, |vm, recording| {
        let sounds = recording.iter().map(|recording| &recording.sound);
        values::list(
            vm,
            sounds.flat_map(|sound| sound.cue_points().iter().map(|cue| item(sound, cue))),
        )
    })
}

/// Bits a second: the file's average, to the nearest rate that MPEG audio can have.
fn bit_rate(recording: &Recording) -> u64 {
    const STEP: u64 = 8000;
    let bits = recording.bytes as u64 * u64::from(u8::BITS);
    let rate = bits * 1000 / u64::from(recording.duration().max(1));
    (rate + STEP / 2) / STEP * STEP
}

/// In milliseconds, but for a stream in seconds.
fn duration(vm: &mut Vm, me: &Value) -> Result<Value> {
    let unit = match member(vm, me).map(|member| &member.media) {
        Some(Media::Transition(transition)) => return Ok(transition.milliseconds.into()),
        Some(Media::Stream(_)) => 1000,
        _ => 1,
    };
    of_recording(vm, me, "duration", |_, recording| {
        Ok(((recording.map_or(0, Recording::duration) / unit) as i32).into())
    })
}

fn set_duration(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let milliseconds = vm.integer(value)?.clamp(0, u16::MAX.into()) as u16;
    match &mut member_mut(vm, me)?.media {
        Media::Transition(transition) => transition.milliseconds = milliseconds,
        Media::Sound(_) | Media::Stream(_) => return Err(Error::new("Cannot set this property")),
        _ => fallback::set_of_other_member(vm, me, "duration", value)?,
    }
    Ok(())
}

fn loops(vm: &mut Vm, me: &Value) -> Result<Value> {
    match member(vm, me).map(|member| &member.media) {
        Some(Media::Sound(sound)) => Ok(sound.loops.into()),
        Some(Media::Stream(stream)) => Ok(stream.loops.into()),
        Some(Media::FilmLoop(film)) => Ok(film.loops.into()),
        _ => fallback::of_other_member(vm, me, "loop"),
    }
}

fn set_loops(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let loops = vm.truth(value)?;
    match &mut member_mut(vm, me)?.media {
        Media::Sound(sound) => sound.loops = loops,
        Media::Stream(stream) => stream.loops = loops,
        Media::FilmLoop(film) => film.loops = loops,
        _ => fallback::set_of_other_member(vm, me, "loop", value)?,
    }
    Ok(())
}
