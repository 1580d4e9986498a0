//! A stretch of a sound, and the place that a channel has reached in it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{AUDIO_RATE, Time};

/// Places in a source, and steps through it, are frames with this many bits of fraction.
pub(super) const FRACTION_BITS: u32 = 32;
pub(super) const ONE_FRAME: u64 = 1 << FRACTION_BITS;
const RATE_FRACTION_BITS: u32 = 16;
const SEMITONES_IN_OCTAVE: f64 = 12.0;
pub(super) const FASTEST_STEP: u64 = 64 * ONE_FRAME;

/// A handle to sampled sound. A frame is one sample for each channel.
pub trait Source: Clone {
    /// Frames a second, in 65,536ths.
    fn rate(&self) -> u64;

    /// At least one. The first two are left and right.
    fn channels(&self) -> usize;

    /// Less than 2³¹.
    fn frames(&self) -> u32;

    /// Every frame, interleaved.
    fn samples(&self) -> &[i16];

    /// The frame of a cue point. They are in order, and count from 0.
    fn cue(&self, index: usize) -> Option<u32>;
}

/// What to play of a source. It plays from the start of `frames` to the end of the loop, repeats
/// the loop, and plays on to the end of `frames`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece<S> {
    pub source: S,
    frames: Range<u32>,
    loop_frames: Range<u32>,
    repeats: Option<u32>,
    step: u64,
}

impl<S: Source> Piece<S> {
    /// What lies outside the source is left out.
    pub fn new(source: S, frames: Range<u32>) -> Self {
        let end = frames.end.min(source.frames());
        let frames = frames.start.min(end)..end;
        let rate = source.rate().saturating_mul(1 << (FRACTION_BITS - RATE_FRACTION_BITS));
        let step = (rate / u64::from(AUDIO_RATE)).clamp(1, FASTEST_STEP);
        Self { source, loop_frames: frames.clone(), frames, repeats: Some(0), step }
    }

    /// `repeats` does not count the first time through, and `None` is for ever. A loop that is
    /// empty, or would never be reached, is ignored.
    pub fn looping(mut self, frames: Range<u32>, repeats: Option<u32>) -> Self {
        let frames = frames.start..frames.end.min(self.frames.end);
        if !frames.is_empty() && self.frames.start < frames.end {
            (self.loop_frames, self.repeats) = (frames, repeats);
        }
        self
    }

    /// Changes speed and pitch together.
    pub fn shifted(mut self, semitones: f64) -> Self {
        let step = self.step as f64 * libm::exp2(semitones / SEMITONES_IN_OCTAVE);
        self.step = (step as u64).clamp(1, FASTEST_STEP);
        self
    }

    pub fn frames(&self) -> Range<u32> {
        self.frames.clone()
    }

    pub fn loop_frames(&self) -> Range<u32> {
        self.loop_frames.clone()
    }

    pub fn repeats(&self) -> Option<u32> {
        self.repeats
    }

    pub(super) fn is_coherent(&self) -> bool {
        let Self { frames, loop_frames, repeats, step, .. } = self;
        let loop_ends =
            *repeats == Some(0) || !loop_frames.is_empty() && loop_frames.end <= frames.end;
        loop_ends && frames.start <= frames.end && (1..=FASTEST_STEP).contains(step)
    }

    /// How far one frame of output moves through the source.
    pub(super) fn step(&self) -> u64 {
        self.step
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Playing<S> {
    piece: Piece<S>,
    /// Of the next frame of output.
    position: u64,
    repeats_left: Option<u32>,
    has_repeated: bool,
    cues_behind: usize,
    /// In frames of output.
    elapsed: u64,
}

impl<S: Source> Playing<S> {
    /// `overshoot` is how far the piece before was stepped past its end.
    pub(super) fn new(piece: Piece<S>, overshoot: u64) -> Self {
        let (start, repeats_left) = (piece.frames.start, piece.repeats);
        let mut playing = Self {
            piece,
            position: 0,
            repeats_left,
            has_repeated: false,
            cues_behind: 0,
            elapsed: 0,
        };
        playing.jump(start, overshoot);
        playing
    }

    pub fn piece(&self) -> &Piece<S> {
        &self.piece
    }

    pub(super) fn is_coherent(&self) -> bool {
        let may_repeat = self.repeats_left == Some(0) || self.piece.repeats != Some(0);
        self.piece.is_coherent() && may_repeat && self.overshoot().is_none()
    }

    pub(super) fn source_mut(&mut self) -> &mut S {
        &mut self.piece.source
    }

    /// The frame of the source that has been reached.
    pub fn frame(&self) -> u32 {
        (self.position >> FRACTION_BITS) as u32
    }

    /// `None` is for ever.
    pub fn repeats_left(&self) -> Option<u32> {
        self.repeats_left
    }

    pub fn has_repeated(&self) -> bool {
        self.has_repeated
    }

    /// How many of the source's cue points lie before the place that has been reached.
    pub fn cues_behind(&self) -> usize {
        self.cues_behind
    }

    /// How long it has sounded, with repeats and without pauses.
    pub fn elapsed(&self) -> Time {
        Time::from_audio_frames(self.elapsed)
    }

    pub(super) fn break_loop(&mut self) {
        self.repeats_left = Some(0);
    }

    pub(super) fn seek(&mut self, frame: u32) {
        if frame >= self.piece.loop_frames.end {
            self.break_loop();
        }
        self.jump(frame.min(self.piece.frames.end), 0);
    }

    pub(super) fn fraction(&self) -> u32 {
        self.position as u32
    }

    /// The frame at which it next goes back, or ends.
    pub(super) fn turn(&self) -> u32 {
        if self.repeats_left == Some(0) {
            self.piece.frames.end
        } else {
            self.piece.loop_frames.end
        }
    }

    /// How far it has been stepped past its turn, if it has got there.
    pub(super) fn overshoot(&self) -> Option<u64> {
        self.position.checked_sub(u64::from(self.turn()) << FRACTION_BITS)
    }

    /// The frames of output until the next cue point or the turn.
    pub(super) fn frames_to_milestone(&self) -> u64 {
        let milestone = u64::from(self.next_cue().unwrap_or(self.turn())) << FRACTION_BITS;
        milestone.saturating_sub(self.position).div_ceil(self.piece.step)
    }

    pub(super) fn step_on(&mut self, frames: u64) {
        self.position += frames * self.piece.step;
        self.elapsed += frames;
    }

    /// The index of a cue point that has just been reached.
    pub(super) fn pass_cue(&mut self) -> Option<usize> {
        self.next_cue().filter(|&cue| cue <= self.frame())?;
        self.cues_behind += 1;
        Some(self.cues_behind - 1)
    }

    /// Goes back to the start of the loop, unless that was its last time.
    pub(super) fn repeat(&mut self, overshoot: u64) -> bool {
        if self.repeats_left == Some(0) {
            return false;
        }
        self.repeats_left = self.repeats_left.map(|left| left - 1);
        self.has_repeated = true;
        self.jump(self.piece.loop_frames.start, overshoot);
        true
    }

    /// A cue point on a cut belongs to what follows the cut, if anything does.
    fn next_cue(&self) -> Option<u32> {
        let (cue, turn) = (self.piece.source.cue(self.cues_behind)?, self.turn());
        (cue < turn || turn == self.piece.source.frames()).then_some(cue.min(turn))
    }

    fn jump(&mut self, frame: u32, overshoot: u64) {
        self.position = (u64::from(frame) << FRACTION_BITS) + overshoot;
        let cues = (0..).map_while(|index| self.piece.source.cue(index));
        self.cues_behind = cues.take_while(|&cue| cue < frame).count();
    }
}
