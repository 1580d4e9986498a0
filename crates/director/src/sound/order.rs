//! What a script asks a channel to play, kept as data while its files arrive.

use std::rc::Rc;

use footlight_core::mixer::Piece;
use serde::{Deserialize, Serialize};

use super::{Clip, Origin, Starter, Unavailable, channel, open, stream};
use crate::cast::Media;
use crate::task::{Pause, Task};
use crate::{Flow, Vm};

/// A script that queues in every frame must not fill the memory.
const LONGEST_QUEUE: usize = 10_000;

/// An item of a play list. Times are in milliseconds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub origin: Origin,
    pub start_time: Option<f64>,
    pub end_time: Option<f64>,
    /// 0 is for ever.
    pub loop_count: Option<f64>,
    pub loop_start_time: Option<f64>,
    pub loop_end_time: Option<f64>,
    pub preload_time: Option<f64>,
    /// In semitones.
    pub rate_shift: Option<f64>,
}

impl From<Origin> for Entry {
    fn from(origin: Origin) -> Self {
        Self {
            origin,
            start_time: None,
            end_time: None,
            loop_count: None,
            loop_start_time: None,
            loop_end_time: None,
            preload_time: None,
            rate_shift: None,
        }
    }
}

/// A sound's file is on its way.
pub(super) struct NotYet;

impl Entry {
    /// `None` if it cannot be played, which has been reported.
    pub(super) fn piece(&self, vm: &mut Vm) -> Result<Option<Piece<Clip>>, NotYet> {
        let recording = match open(vm, &self.origin) {
            Ok(recording) => recording,
            Err(Unavailable::Never) => return Ok(None),
            Err(Unavailable::NotYet) => return Err(NotYet),
        };
        let start = |time: Option<f64>| time.map(|time| recording.frame_at(time));
        // A member's `duration` is rounded down, and scripts give it to mean the very end.
        let end = |time: Option<f64>| match time.filter(|&time| time > 0.0)? {
            time if time == f64::from(recording.duration()) => Some(u32::MAX),
            time => Some(recording.frame_at(time)),
        };
        let frames = start(self.start_time).unwrap_or(0)..end(self.end_time).unwrap_or(u32::MAX);
        let repeats = match self.loop_count {
            Some(count) => (count as u32).checked_sub(1),
            None => (!self.member_loops(vm)).then_some(0),
        };
        let own_loop = recording.sound.loop_frames().filter(|_| self.member_loops(vm));
        let usual = own_loop.unwrap_or(frames.clone());
        let loop_frames = start(self.loop_start_time).unwrap_or(usual.start)
            ..end(self.loop_end_time).unwrap_or(usual.end);
        let clip = Clip { recording, entry: Some(Rc::new(self.clone())) };
        let piece = Piece::new(clip, frames).looping(loop_frames, repeats);
        Ok(Some(piece.shifted(self.rate_shift.unwrap_or(0.0))))
    }

    fn member_loops(&self, vm: &Vm) -> bool {
        let Origin::Member(id) = self.origin else { return false };
        match vm.host.movie.casts.member(id).map(|member| &member.media) {
            Some(Media::Sound(sound)) => sound.loops,
            Some(Media::Stream(stream)) => stream.loops,
            _ => false,
        }
    }
}

/// Each has the index of its channel.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Action {
    /// In place of the channel's sound and its queue.
    Replace(usize),
    /// In place of the channel's sound, and ahead of its queue.
    Play(usize),
    Queue(usize),
    SetPlayList(usize),
    /// These two are for a streaming member, which chooses its own channel.
    Stream,
    Preload,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    action: Action,
    entries: Vec<Entry>,
}

impl Order {
    pub fn flow(action: Action, entries: impl IntoIterator<Item = Entry>) -> Flow {
        let entries = entries.into_iter().take(LONGEST_QUEUE).collect();
        Flow::Task(Task::Sound(Self { action, entries }))
    }

    pub fn resume(self, vm: &mut Vm) -> Flow {
        let pieces: Result<Vec<_>, _> = self.entries.iter().map(|entry| entry.piece(vm)).collect();
        let Ok(pieces) = pieces else { return Task::Sound(self).suspend(vm, Pause::File) };
        let mut pieces = pieces.into_iter().flatten();
        match (self.action, self.entries.first().map(|entry| &entry.origin)) {
            (Action::Replace(index), _) => super::start(vm, index, Starter::Script, pieces.next()),
            (Action::Play(index), _) => {
                pieces.for_each(|piece| channel(vm, index).queue.push_front(piece));
                super::play_next(vm, index);
            }
            (Action::Queue(index), _) if channel(vm, index).queue.len() >= LONGEST_QUEUE => {
                vm.diagnostics.warn(format!("a channel queues only {LONGEST_QUEUE} sounds"));
            }
            (Action::Queue(index), _) => channel(vm, index).queue.extend(pieces),
            (Action::SetPlayList(index), _) => channel(vm, index).queue = pieces.collect(),
            (Action::Stream, Some(&Origin::Member(id))) => {
                stream::start(vm, id, None, pieces.next())
            }
            (Action::Preload, Some(&Origin::Member(id))) => {
                stream::preload(vm, id, pieces.next().is_some());
            }
            (Action::Stream | Action::Preload, _) => {}
        }
        Flow::DONE
    }
}
