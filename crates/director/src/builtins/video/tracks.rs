//! A video's tracks, which count from 1, and its cue points.

use ::video::{Track, TrackKind};
use footlight_core::Time;
use lingo::{Args, Kind, Result, Value};

use super::Subject;
use super::properties::poll;
use crate::Vm;
use crate::builtins::{Function, Topic, values};
use crate::reference::{MEMBER, SPRITE, SPRITES};

const EITHER: &[Kind] = &[Kind::Host(MEMBER), Kind::Host(SPRITE)];

macro_rules! of_track {
    ($name:literal, $count:literal, $owners:expr, $body:expr) => {
        Function::new($name, $count..=$count, |vm, args| ask(vm, args, $body))
            .of($owners)
            .since(500)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Video tracks",
    functions: &[
        Function::new("trackCount", 1..=1, |vm, args| {
            let footage = subject(vm, &args[0])?.and_then(|it| it.footage);
            Ok(footage.map_or(0, |footage| footage.video.tracks.len()).into())
        })
        .of(EITHER)
        .since(500),
        of_track!("trackType", 2, EITHER, |vm, it| values::symbol(vm, type_name(it.track))),
        of_track!("trackStartTime", 2, EITHER, |vm, it| Ok(it.subject.units(vm, it.track.start()))),
        of_track!("trackStopTime", 2, EITHER, |vm, it| Ok(it.subject.units(vm, it.track.stop))),
        of_track!("trackNextKeyTime", 2, SPRITES, |vm, it| Ok(it.next(vm, true))),
        of_track!("trackNextSampleTime", 2, SPRITES, |vm, it| Ok(it.next(vm, false))),
        of_track!("trackPreviousKeyTime", 2, SPRITES, |vm, it| Ok(it.previous(vm, true))),
        of_track!("trackPreviousSampleTime", 2, SPRITES, |vm, it| Ok(it.previous(vm, false))),
        of_track!("trackText", 2, SPRITES, |vm, it| {
            let (now, footage) = (it.subject.position(vm), it.subject.footage.as_ref());
            Ok(footage.and_then(|own| own.video.text_at(it.track, now)).unwrap_or_default().into())
        }),
        of_track!("trackEnabled", 2, SPRITES, |vm, it| {
            Ok(it.subject.playback(vm).is_some_and(|own| own.is_track_enabled(it.index)).into())
        }),
        of_track!("setTrackEnabled", 3, SPRITES, |vm, it| {
            let is_enabled = vm.truth(it.argument)?;
            it.subject.change_playback(vm, |own| own.enable_track(it.index, is_enabled));
            Ok(Value::Void)
        }),
    ],
    properties: &[],
};

struct Question<'a> {
    subject: &'a Subject,
    index: usize,
    track: &'a Track,
    argument: &'a Value,
}

fn subject(vm: &mut Vm, owner: &Value) -> Result<Option<Subject>> {
    owner.as_host().map_or(Ok(None), |owner| Subject::of(vm, owner))
}

/// The answer is 0 if there is no such track.
fn ask(vm: &mut Vm, args: Args, answer: fn(&mut Vm, Question) -> Result<Value>) -> Result<Value> {
    let (index, subject) = (values::offset(vm.integer(&args[1])?), subject(vm, &args[0])?);
    let question = subject.as_ref().zip(index).and_then(|(subject, index)| {
        let track = subject.footage.as_ref()?.video.tracks.get(index)?;
        Some(Question { subject, index, track, argument: &args[2] })
    });
    question.map_or(Ok(Value::Int(0)), |question| answer(vm, question))
}

impl Question<'_> {
    fn next(&self, vm: &Vm, only_keys: bool) -> Value {
        let now = self.subject.position(vm);
        let next = self.track.sample_times(only_keys).find(|&time| time > now);
        self.subject.units(vm, next.unwrap_or(self.track.stop))
    }

    fn previous(&self, vm: &Vm, only_keys: bool) -> Value {
        let now = self.subject.position(vm);
        let previous = self.track.sample_times(only_keys).take_while(|&time| time < now).last();
        self.subject.units(vm, previous.unwrap_or(Time::ZERO))
    }
}

fn type_name(track: &Track) -> &'static str {
    match track.kind {
        TrackKind::Video => "video",
        TrackKind::Sound => "sound",
        TrackKind::Text => "text",
        TrackKind::Music => "music",
        TrackKind::Other(_) => "unknown",
    }
}

/// For a name, how many cue points of that name are behind. `None` if the owner is no video.
pub fn is_past_cue(vm: &mut Vm, args: Args) -> Option<Result<Value>> {
    let subject = match subject(vm, &args[0]) {
        Ok(subject) => subject?,
        Err(error) => return Some(Err(error)),
    };
    let now = poll(vm, &subject);
    let cues = subject.footage.iter().flat_map(|footage| &footage.video.cue_points);
    let behind = cues.take_while(|cue| cue.time <= now);
    Some(match args[1].as_str().map(|name| name.to_lowercase()) {
        Some(name) => Ok(behind.filter(|cue| cue.name.to_lowercase() == name).count().into()),
        None => vm.integer(&args[1]).map(|it| (1..=behind.count() as i32).contains(&it).into()),
    })
}
