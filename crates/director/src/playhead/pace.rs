//! How long the playhead stays in a frame.

use director_formats::score::Tempo;
use footlight_core::Time;
use serde::{Deserialize, Serialize};

use super::Governor;

/// For a movie that was saved without one.
const DEFAULT_TEMPO: u16 = 15;
const FASTEST_TEMPO: u16 = 999;
/// A frame that ends less late than this was on time, so that brief handlers cause no drift.
const PUNCTUAL: Time = Time::MILLISECOND;

#[derive(Clone, Serialize, Deserialize)]
pub struct Pace {
    score_tempo: u16,
    puppet_tempo: Option<u16>,
    /// When the frame's time began to run: at the end of the frame before.
    start: Time,
    /// Set by `delay`, and by a wait in the tempo channel.
    held_until: Time,
    /// A wait in the tempo channel whose end is not known in advance.
    pub wait: Option<Tempo>,
}

impl Pace {
    pub fn new(score_tempo: u16) -> Self {
        let (start, held_until) = (Time::ZERO, Time::ZERO);
        Self { score_tempo, puppet_tempo: None, start, held_until, wait: None }
    }

    /// Frames a second.
    pub fn tempo(&self) -> u16 {
        match self.puppet_tempo.unwrap_or(self.score_tempo) {
            0 => DEFAULT_TEMPO,
            tempo => tempo.min(FASTEST_TEMPO),
        }
    }

    /// Anything below 1 gives the tempo back to the score.
    pub fn puppet(&mut self, tempo: i32) {
        self.puppet_tempo = (tempo > 0).then(|| tempo.min(FASTEST_TEMPO.into()) as u16);
    }

    /// Takes up a frame's tempo. A cell that the playhead has just reached outranks `puppetTempo`.
    pub fn follow_score(&mut self, tempo: u16, cell: Option<Tempo>, reached: bool, now: Time) {
        if tempo != self.score_tempo || reached && matches!(cell, Some(Tempo::Rate(_))) {
            self.puppet_tempo = None;
        }
        self.score_tempo = tempo;
        self.wait = None;
        match cell {
            Some(Tempo::WaitSeconds(seconds)) => self.hold(Time::from_seconds(seconds.into()), now),
            Some(Tempo::WaitForInput | Tempo::WaitForCue(..)) => self.wait = cell,
            Some(Tempo::Rate(_)) | None => {}
        }
    }

    /// A hold that is running is not restarted.
    pub fn hold(&mut self, duration: Time, now: Time) {
        if !self.is_held(now) {
            self.held_until = now + duration;
        }
    }

    /// An effect that began at `start` does not use up a hold.
    pub fn postpone(&mut self, duration: Time, start: Time) {
        if self.is_held(start) {
            self.held_until += duration;
        }
    }

    pub fn is_held(&self, now: Time) -> bool {
        now < self.held_until
    }

    pub fn held_until(&self) -> Time {
        self.held_until
    }

    pub fn release(&mut self) {
        self.held_until = Time::ZERO;
    }

    /// A click or a key ends a wait for one.
    pub fn hear_input(&mut self) {
        self.wait.take_if(|wait| *wait == Tempo::WaitForInput);
    }

    pub fn deadline(&self, governor: &Governor) -> Time {
        let period = governor.period(self.tempo());
        match self.wait {
            Some(_) => Time::NEVER,
            None => (self.start + period).max(self.held_until),
        }
    }

    /// Starts the next frame's time. Time that was lost is never made up.
    pub fn finish_frame(&mut self, deadline: Time, now: Time) {
        self.start = if now - deadline < PUNCTUAL { deadline } else { now };
    }

    /// Starts the frame's time afresh, after a jump or a wait.
    pub fn restart(&mut self, now: Time) {
        self.start = now;
    }

    /// A hold that began in `exitFrame` puts off the start of the next frame.
    pub fn start_after_hold(&mut self) {
        self.start = self.start.max(self.held_until);
    }
}
