//! One sound at a time, with a queue that follows it without a gap.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::piece::FRACTION_BITS;
use super::resampler::Resampler;
use super::{Level, Piece, Playing, Source};
use crate::Time;

/// A short loop with a cue point in it must not fill the memory while nobody takes its events.
const MOST_EVENTS: usize = 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event<S> {
    pub time: Time,
    pub source: S,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    Start,
    /// With the cue point's index.
    Cue(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Channel<S> {
    /// What follows the piece that is playing.
    pub queue: VecDeque<Piece<S>>,
    pub level: Level,
    playing: Option<Playing<S>>,
    /// The last piece, once the queue has run out.
    ended: Option<Playing<S>>,
    is_paused: bool,
    last_cue: Option<usize>,
    events: Vec<Event<S>>,
    /// The frame of output that comes next.
    now: u64,
}

impl<S: Source> Channel<S> {
    pub(super) fn new() -> Self {
        Self {
            queue: VecDeque::new(),
            level: Level::default(),
            playing: None,
            ended: None,
            is_paused: false,
            last_cue: None,
            events: Vec::new(),
            now: 0,
        }
    }

    /// What is sounding or paused.
    pub fn playing(&self) -> Option<&Playing<S>> {
        self.playing.as_ref()
    }

    /// That, or else the piece that played to its end and left the channel silent.
    pub fn latest(&self) -> Option<&Playing<S>> {
        self.playing.as_ref().or(self.ended.as_ref())
    }

    /// For a channel that was saved without its samples.
    pub fn set_source(&mut self, source: S) {
        if let Some(playing) = &mut self.playing {
            *playing.source_mut() = source;
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_sounding(&self) -> bool {
        self.playing.is_some() && !self.is_paused
    }

    /// The index of the cue point that was passed last, in the piece that was begun last.
    pub fn last_cue(&self) -> Option<usize> {
        self.last_cue
    }

    /// Cuts off what is playing, and begins the first piece in the queue, if there is one.
    pub fn play_next(&mut self) {
        self.stop();
        self.begin_next(0);
        self.settle(None);
    }

    /// Ends a pause, or else begins the queue unless something is playing.
    pub fn play(&mut self) {
        self.is_paused = false;
        if self.playing.is_none() {
            self.play_next();
        }
    }

    pub fn pause(&mut self) {
        self.is_paused = self.playing.is_some();
    }

    /// The queue stays.
    pub fn stop(&mut self) {
        (self.playing, self.ended, self.is_paused) = (None, None, false);
    }

    /// Begins the piece that is playing afresh.
    pub fn rewind(&mut self) {
        self.playing = self.playing.take().map(|old| Playing::new(old.piece().clone(), 0));
        self.settle(None);
    }

    /// Goes to a frame of the source, without passing the cue points on the way.
    pub fn seek(&mut self, frame: u32) {
        self.playing.iter_mut().for_each(|playing| playing.seek(frame));
        self.settle(None);
    }

    /// Plays on through the end of the loop.
    pub fn break_loop(&mut self) {
        self.playing.iter_mut().for_each(Playing::break_loop);
    }

    /// When it next reaches a cue point, or the end of a loop or of a piece.
    pub fn next_milestone(&self) -> Option<Time> {
        let playing = self.playing.as_ref().filter(|_| !self.is_paused)?;
        Some(Time::from_audio_frames(self.now + playing.frames_to_milestone()))
    }

    /// No event comes before this time.
    pub fn next_event(&self) -> Option<Time> {
        let playing = self.playing.as_ref()?;
        let is_endless = playing.repeats_left().is_none();
        self.next_milestone().filter(|_| !is_endless || playing.piece().source.cue(0).is_some())
    }

    pub(super) fn is_coherent(&self, now: u64) -> bool {
        self.now == now
            && self.level.is_coherent()
            && self.playing.iter().all(Playing::is_coherent)
            && self.queue.iter().all(Piece::is_coherent)
    }

    pub(super) fn take_events(&mut self) -> impl Iterator<Item = Event<S>> {
        self.events.drain(..)
    }

    pub(super) fn now(&self) -> u64 {
        self.now
    }

    pub(super) fn advance(&mut self, frames: u64, mut listener: Option<&mut Resampler>) {
        let end = self.now + frames;
        while self.now < end && !self.is_paused {
            let Some(playing) = &mut self.playing else { break };
            let frames = playing.frames_to_milestone().min(end - self.now);
            let (from, fraction) = (playing.frame(), playing.fraction());
            playing.step_on(frames);
            self.now += frames;
            if let Some(listener) = &mut listener {
                let (piece, passed) = (playing.piece(), from..playing.frame().min(playing.turn()));
                listener.play(&piece.source, passed, fraction, piece.step(), frames as usize);
            }
            self.settle(listener.as_deref_mut());
        }
        if let Some(listener) = listener {
            listener.ring_out((end - self.now) as usize);
        }
        self.now = end;
    }

    /// Passes every milestone that has been reached. A step can be longer than a loop or a piece.
    fn settle(&mut self, mut listener: Option<&mut Resampler>) {
        while let Some(playing) = &mut self.playing {
            if let Some(index) = playing.pass_cue() {
                self.last_cue = Some(index);
                self.record(EventKind::Cue(index));
                continue;
            }
            let Some(overshoot) = playing.overshoot() else { return };
            if !playing.repeat(overshoot) {
                self.begin_next(overshoot);
            }
            if let (Some(listener), Some(playing)) = (&mut listener, &self.playing) {
                let start = playing.frame() - (overshoot >> FRACTION_BITS) as u32;
                listener.feed(&playing.piece().source, start..playing.frame().min(playing.turn()));
            }
        }
    }

    fn begin_next(&mut self, overshoot: u64) {
        self.ended = self.playing.take().filter(|_| self.queue.is_empty());
        self.playing = self.queue.pop_front().map(|piece| Playing::new(piece, overshoot));
        self.last_cue.take_if(|_| self.playing.is_some());
        self.record(EventKind::Start);
    }

    fn record(&mut self, kind: EventKind) {
        if let Some(playing) = self.playing.as_ref().filter(|_| self.events.len() < MOST_EVENTS) {
            let (time, source) =
                (Time::from_audio_frames(self.now), playing.piece().source.clone());
            self.events.push(Event { time, source, kind });
        }
    }
}
