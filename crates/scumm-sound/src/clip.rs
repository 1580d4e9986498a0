//! Sampled sounds that are playing.

use std::rc::Rc;

use footlight_core::AUDIO_RATE;
use footlight_core::mixer::{Piece, Source};
use media::sound::SampleRate;
use serde::{Deserialize, Serialize};

use crate::formats::disc::Passage;
use crate::formats::recording::Recording;
use crate::formats::speech::MouthTimes;

pub const CHANNELS: usize = 8;
pub const SPEECH: usize = 0;
pub const DISC: usize = 1;
pub const FIRST_EFFECT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Effect { sound: u16 },
    Disc { sound: u16, passage: Passage },
    SpeechFile { offset: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clip {
    pub origin: Origin,
    /// A frame of the sound's own clock.
    pub start: u64,
}

impl Clip {
    pub fn is_of(&self, wanted: u16) -> bool {
        matches!(self.origin, Origin::Effect { sound } | Origin::Disc { sound, .. } if sound == wanted)
    }
}

/// What a clip plays.
#[derive(Clone)]
pub struct Contents {
    pub piece: Piece<Shared>,
    pub mouth: MouthTimes,
}

impl Contents {
    pub fn whole(recording: Rc<Recording>, mouth: MouthTimes) -> Self {
        let (frames, repeats) = recording.repeat.clone().unwrap_or((0..0, Some(0)));
        Self {
            piece: Piece::new(Shared::of(recording), 0..u32::MAX).looping(frames, repeats),
            mouth,
        }
    }

    pub fn passage(track: Rc<Recording>, passage: Passage) -> Self {
        let frames = passage.frames(track.rate);
        let piece =
            Piece::new(Shared::of(track), frames.clone()).looping(frames, passage.repeats());
        Self { piece, mouth: MouthTimes::default() }
    }

    /// What is left after some frames of output, if anything.
    pub fn after(&self, elapsed: u64) -> Option<Piece<Shared>> {
        let (piece, source) = (&self.piece, self.piece.source.clone());
        let scale = u128::from(SampleRate::UNITS_PER_HERTZ) * u128::from(AUDIO_RATE);
        let passed = (u128::from(elapsed) * u128::from(source.rate()) / scale) as u64;
        let (whole, repeated) = (piece.frames(), piece.loop_frames());
        let unrolled = passed.saturating_add(whole.start.into());
        let length = (repeated.len() as u64).max(1);
        let rounds = unrolled.saturating_sub(repeated.start.into()) / length;
        let rounds = piece.repeats().map_or(rounds, |repeats| rounds.min(repeats.into()));
        let frame = u32::try_from(unrolled - rounds * length).ok().filter(|&it| it < whole.end)?;
        let repeats = piece.repeats().map(|repeats| repeats - rounds as u32);
        Some(Piece::new(source, frame..whole.end).looping(repeated, repeats))
    }
}

/// One that has been loaded from a saved state is silent until it is replaced.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shared {
    #[serde(skip)]
    recording: Option<Rc<Recording>>,
}

impl Shared {
    fn of(recording: Rc<Recording>) -> Self {
        Self { recording: Some(recording) }
    }
}

impl Source for Shared {
    fn rate(&self) -> u64 {
        self.recording.as_ref().map_or(0, |it| it.rate.units())
    }

    fn channels(&self) -> usize {
        self.recording.as_ref().map_or(1, |it| it.channels)
    }

    fn frames(&self) -> u32 {
        self.recording.as_ref().map_or(0, |it| it.frames)
    }

    fn samples(&self) -> &[i16] {
        self.recording.as_ref().map_or(&[], |it| it.samples())
    }

    fn cue(&self, _: usize) -> Option<u32> {
        None
    }
}
