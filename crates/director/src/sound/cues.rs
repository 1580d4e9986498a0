//! Cue points as they pass, and the tempo channel's waits for them.

use director_formats::score::{CuePoint, Tempo, WaitChannel};
use footlight_core::mixer::{Event, EventKind, Source};
use footlight_core::{Time, TraceValue};
use lingo::Value;
use serde::{Deserialize, Serialize};

use super::{CHANNEL_COUNT, Clip, Starter, channel, stream};
use crate::Vm;
use crate::cast::Media;
use crate::events::Dispatch;
use crate::task::Task;
use crate::windows::WindowId;

/// Of the cue points that pass during one handler, scripts hear of this many.
const MOST_PASSED: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Passed {
    time: Time,
    pub owner: WindowId,
    channel: usize,
    /// The sprite whose sound it is.
    sprite: Option<u16>,
    /// Counts from 1.
    number: usize,
    name: String,
}

/// Traces what the channels have done, and keeps their cue points for the scripts.
pub(super) fn collect(vm: &mut Vm) {
    for (index, event) in vm.host.sounds.mixer.take_events(vm.world.clock) {
        trace(vm, index, &event);
        let sounds = &mut vm.host.sounds;
        if let (EventKind::Cue(cue), true) = (event.kind, sounds.passed.len() < MOST_PASSED) {
            let sprite = match sounds.controls[index].starter {
                Starter::Stream { sprite, .. } => sprite,
                Starter::Score | Starter::Script => None,
            };
            let (time, name) = (event.time, cue_name(&event.source, cue));
            let owner = sounds.controls[index].owner;
            sounds.passed.push_back(Passed {
                time,
                owner,
                channel: index,
                sprite,
                number: cue + 1,
                name,
            });
        }
    }
}

fn cue_name(clip: &Clip, index: usize) -> String {
    clip.recording.sound.cue_points().get(index).map(|cue| cue.name.clone()).unwrap_or_default()
}

/// The line has the time at which it is written; `sample` is when the thing happened.
fn trace(vm: &mut Vm, index: usize, Event { time, source, kind }: &Event<Clip>) {
    let name = match kind {
        EventKind::Start if index == CHANNEL_COUNT => "beep",
        EventKind::Start => "soundStart",
        EventKind::Cue(_) => "cuePoint",
    };
    let (now, frame) = (vm.clock, vm.host.movie.playhead.frame);
    vm.diagnostics.trace(now, name, frame, || {
        let mut details = vec![("sample", TraceValue::Number(time.audio_frames() as i64))];
        if index < CHANNEL_COUNT {
            details.push(("channel", TraceValue::Number(index as i64 + 1)));
            details.push(("sound", TraceValue::Text(source.recording.name.clone())));
        }
        if let EventKind::Cue(cue) = *kind {
            details.push(("number", TraceValue::Number(cue as i64 + 1)));
            details.push(("name", TraceValue::Text(cue_name(source, cue))));
        }
        details
    });
}

/// The place of the first that is for the movie in force.
fn first_passed(vm: &Vm) -> Option<usize> {
    vm.host.sounds.passed.iter().position(|passed| passed.owner == vm.host.windows.current())
}

/// When [`run_job`] next may have something to do.
pub fn next_job(vm: &mut Vm) -> Option<Time> {
    collect(vm);
    super::videos::silence_closed_windows(vm);
    vm.host.sounds.passed.retain(|passed| vm.host.windows.get(passed.owner).is_some());
    if let Some(place) = first_passed(vm) {
        return Some(vm.host.sounds.passed[place].time);
    }
    let channels = vm.host.sounds.mixer.advance(vm.world.clock);
    let event = channels.iter().filter_map(|channel| channel.next_event()).min();
    let wait = wait(vm).and_then(|(index, cue)| match index {
        Some(index) if !is_over(vm, index, cue) => channel(vm, index).next_milestone(),
        _ => Some(vm.clock),
    });
    event.into_iter().chain(wait).min()
}

/// Ends the playhead's wait if it is over, and sends one `cuePassed`.
pub fn run_job(vm: &mut Vm) -> Option<Task> {
    let passed = first_passed(vm).and_then(|place| vm.host.sounds.passed.remove(place));
    if let Some((index, cue)) = wait(vm) {
        let is_awaited = |passed: &Passed| {
            let is_numbered =
                matches!(cue, CuePoint::Number(number) if passed.number == usize::from(number));
            Some(passed.channel) == index && (cue == CuePoint::Next || is_numbered)
        };
        let is_over = |vm: &mut Vm| index.is_none_or(|index| is_over(vm, index, cue));
        if passed.as_ref().map_or_else(|| is_over(vm), is_awaited) {
            end_wait(vm);
        }
    }
    let Passed { channel, sprite, number, name, .. } = passed?;
    let source = match sprite {
        Some(sprite) => Value::from(sprite),
        None => vm.symbol(&format!("Sound{}", channel + 1)).into(),
    };
    Dispatch::cue_passed(vm, sprite, vec![source, number.into(), name.into()])
}

/// What the playhead is waiting for, with the channel that plays it if there is one.
fn wait(vm: &Vm) -> Option<(Option<usize>, CuePoint)> {
    let Some(Tempo::WaitForCue(source, cue)) = vm.host.movie.playhead.pace.wait else {
        return None;
    };
    let index = match source {
        WaitChannel::Sound(number) => usize::from(number).checked_sub(1),
        WaitChannel::Sprite(sprite) if vm.host.movie.videos.sprites.contains_key(&sprite) => {
            return None;
        }
        WaitChannel::Sprite(sprite) => stream::channel_of_sprite(vm, sprite),
    };
    Some((index.filter(|&index| index < CHANNEL_COUNT), cue))
}

fn end_wait(vm: &mut Vm) {
    let wait = vm.host.movie.playhead.pace.wait.take();
    if let Some(Tempo::WaitForCue(WaitChannel::Sprite(sprite), _)) = wait {
        let movie = &vm.host.movie;
        let member = movie.channels.get(sprite).sprite.member.and_then(|id| movie.casts.member(id));
        if member.is_some_and(|member| matches!(member.media, Media::Unplayable(_))) {
            vm.diagnostics.unsupported("wait for a member that is not played");
        }
    }
}

/// A wait for what a loop will never reach lasts until it has played through once.
fn is_over(vm: &mut Vm, index: usize, cue: CuePoint) -> bool {
    let Some(playing) = channel(vm, index).playing() else { return true };
    let (source, repeated) = (&playing.piece().source, playing.piece().loop_frames());
    let is_in_loop = |frame: u32| repeated.contains(&frame);
    let comes_again = match cue {
        CuePoint::Number(number) if playing.cues_behind() >= number.into() => return true,
        CuePoint::Number(number) => source.cue(usize::from(number) - 1).is_some_and(is_in_loop),
        CuePoint::Next => (0..).map_while(|index| source.cue(index)).any(is_in_loop),
        CuePoint::End => false,
    };
    playing.repeats_left().is_none() && playing.has_repeated() && !comes_again
}
