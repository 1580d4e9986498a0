//! The one format in which sound leaves an engine.

use crate::Time;

/// Frames a second.
pub const AUDIO_RATE: u32 = 44_100;

/// A sample for the left and one for the right.
pub type AudioFrame = [i16; 2];

const FRAME_FLICKS: u64 = Time::SECOND.flicks() / AUDIO_RATE as u64;

impl Time {
    pub const fn from_audio_frames(frames: u64) -> Self {
        Self::from_flicks(frames.saturating_mul(FRAME_FLICKS))
    }

    /// Whole frames of sound, rounded down.
    pub const fn audio_frames(self) -> u64 {
        self.flicks() / FRAME_FLICKS
    }
}
