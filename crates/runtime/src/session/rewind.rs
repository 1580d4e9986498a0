//! Visiting a session's past.

use std::hash::BuildHasher;
use std::mem::replace;
use std::ops::RangeInclusive;

use footlight_core::{Limit, Stop, Time};
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::Session;
use crate::time_machine::{History, Moment};

/// A step forward ends after this long, if the title enters no frame.
const LONGEST_STEP: Time = Time::SECOND;

/// There is one while the past is on show.
pub(super) struct Visit {
    /// As it was left, with any input that was waiting.
    pub present: Moment,
    /// How many of the journal's inputs and deeds lie behind what is on show.
    inputs: usize,
    deeds: usize,
}

impl Session {
    /// What ten minutes of a game can be rewound smoothly in.
    pub const HISTORY_BUDGET: usize = 96 << 20;

    /// Keeps the past from here on, in about `budget` bytes. One snapshot is kept whatever it takes.
    pub fn keep_history(&mut self, budget: usize) {
        self.branch();
        let (engine, position) = (self.engine.as_ref(), self.agenda.position);
        self.history = Some(History::new(budget, engine, &self.hands, position));
    }

    /// The times that can be sought, up to the present.
    pub fn history(&self) -> Option<RangeInclusive<Time>> {
        let present = self.visit.as_ref().map_or(self.now(), |visit| visit.present.position.time);
        Some(self.history.as_ref()?.start()..=present)
    }

    pub fn history_bytes(&self) -> usize {
        self.history.as_ref().map_or(0, History::bytes)
    }

    pub fn is_in_the_past(&self) -> bool {
        self.visit.is_some()
    }

    /// As [`Engine::picture_revision`](crate::Engine::picture_revision), across loads and seeks.
    pub fn picture_revision(&self) -> u64 {
        Xxh3DefaultBuilder.hash_one((self.jumps, self.engine.picture_revision()))
    }

    /// Shows any time of the history, or its nearer end, without sound or output.
    ///
    /// What came later is kept until the session is advanced or sent input. After
    /// [`Stop::WaitingForFile`] the seek is to be made again.
    pub fn seek(&mut self, time: Time) -> Stop {
        self.travel(time.into())
    }

    /// Goes to the end of the frame before this one.
    pub fn step_back(&mut self) -> Stop {
        self.travel(Limit { time: self.now(), frames: self.engine.frames().saturating_sub(1) })
    }

    /// Goes to the end of the next frame: in the history, or else by playing on.
    pub fn step_forward(&mut self) -> Stop {
        let limit = Limit { time: self.now() + LONGEST_STEP, frames: self.engine.frames() + 1 };
        if self.is_in_the_past() { self.travel(limit) } else { self.advance(limit) }
    }

    fn travel(&mut self, limit: Limit) -> Stop {
        if self.history.is_none() {
            return Stop::Limit;
        }
        let (present, shown) = self.take_moments();
        let end = present.position.time;
        match &mut self.history {
            Some(history) if limit.time < end || limit.frames < present.engine.frames() => {
                let limit = Limit { time: limit.time.min(end), ..limit };
                let (moment, stop) = history.travel(shown, limit);
                self.visit(present, moment);
                stop
            }
            _ => {
                self.show(present);
                Stop::Limit
            }
        }
    }

    /// The present, and what is on show if that is the past. One moment must then be shown.
    pub(super) fn take_moments(&mut self) -> (Moment, Option<Moment>) {
        let journal = self.history.as_ref().map(|history| &history.journal);
        let (inputs, deeds) = journal.map_or((0, 0), |it| (it.inputs.len(), it.deeds.len()));
        let (inputs, deeds) =
            self.visit.as_ref().map_or((inputs, deeds), |it| (it.inputs, it.deeds));
        let (hands, position, has_quit) = (self.hands.clone(), self.agenda.position, self.has_quit);
        // The session cannot be without an engine, so a copy takes the place of the one on show.
        let copy = self.engine.snapshot();
        let engine = replace(&mut self.engine, copy);
        let shown = Moment { engine, hands, position, inputs, deeds, has_quit };
        match self.visit.take() {
            Some(visit) => (visit.present, Some(shown)),
            None => (shown, None),
        }
    }

    pub(super) fn visit(&mut self, present: Moment, moment: Moment) {
        self.visit = Some(Visit { present, inputs: moment.inputs, deeds: moment.deeds });
        self.show(moment);
    }

    pub(super) fn show(&mut self, Moment { engine, hands, position, has_quit, .. }: Moment) {
        (self.engine, self.hands, self.agenda.position) = (engine, hands, position);
        self.has_quit = has_quit;
        self.note_jump();
    }

    pub(super) fn note_jump(&mut self) {
        self.jumps += 1;
        self.debugger.end_step();
        if let Some(camera) = &self.camera {
            self.film(camera.interval);
        }
    }

    /// Makes the time on show the present, which ends any input script or replay.
    pub(super) fn branch(&mut self) {
        let Some(Visit { present, inputs, deeds }) = self.visit.take() else { return };
        let position = self.agenda.position;
        self.history.iter_mut().for_each(|history| history.cut(position.time, inputs, deeds));
        self.agenda.deeds.clear();
        (self.script, self.replay) = (None, None);
        let Some(mut recorder) = self.recorder.take() else { return };
        let was_recording = recorder.start_time().is_none_or(|start| start < position.time);
        match (!was_recording).then(|| self.save_state(&recorder.title)) {
            Some(Ok(start)) => recorder.begin_again(start),
            Some(Err(refusal)) => return self.warn(format!("the recording is lost: {refusal}")),
            None => recorder.cut(position, present.inputs - inputs),
        }
        self.recorder = Some(recorder);
    }
}
