//! How loud a channel is, on each side and over time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Time;

pub const FULL_VOLUME: u8 = u8::MAX;
const FULL_PAN: i8 = 100;
pub(super) const GAIN_BITS: u32 = 16;

/// A volume as a factor, with [`GAIN_BITS`] of fraction.
pub(super) fn gain(volume: u8) -> i64 {
    (i64::from(volume) << GAIN_BITS) / i64::from(FULL_VOLUME)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    pan: i8,
    /// The gain before the fade, which runs over these frames of output.
    from: i64,
    fade: Range<u64>,
    target: u8,
}

impl Default for Level {
    fn default() -> Self {
        Self { pan: 0, from: 0, fade: 0..0, target: FULL_VOLUME }
    }
}

impl Level {
    pub fn volume(&self, now: Time) -> u8 {
        let scaled = self.gain(now.audio_frames()) * i64::from(FULL_VOLUME);
        ((scaled + (1 << (GAIN_BITS - 1))) >> GAIN_BITS) as u8
    }

    /// The volume once any fade has ended.
    pub fn target(&self) -> u8 {
        self.target
    }

    /// Ends any fade.
    pub fn set_volume(&mut self, volume: u8) {
        *self = Self { pan: self.pan, target: volume, ..Self::default() };
    }

    /// Moves evenly from the present volume.
    pub fn fade_to(&mut self, target: u8, duration: Time, now: Time) {
        let start = now.audio_frames();
        let fade = start..start + duration.audio_frames().min(u32::MAX.into());
        *self = Self { pan: self.pan, from: self.gain(start), fade, target };
    }

    pub fn pan(&self) -> i8 {
        self.pan
    }

    /// From -100, which silences the right, to 100. The nearer side stays as loud as it was.
    pub fn set_pan(&mut self, pan: i32) {
        self.pan = pan.clamp((-FULL_PAN).into(), FULL_PAN.into()) as i8;
    }

    pub(super) fn is_coherent(&self) -> bool {
        (-FULL_PAN..=FULL_PAN).contains(&self.pan)
            && (0..=gain(FULL_VOLUME)).contains(&self.from)
            && self.fade.end.saturating_sub(self.fade.start) <= u32::MAX.into()
    }

    pub(super) fn is_steady_from(&self, frame: u64) -> bool {
        frame >= self.fade.end
    }

    /// For the left and the right.
    pub(super) fn gains(&self, frame: u64) -> [i64; 2] {
        let gain = self.gain(frame);
        [self.pan, -self.pan].map(|away| gain - gain * i64::from(away.max(0)) / i64::from(FULL_PAN))
    }

    fn gain(&self, frame: u64) -> i64 {
        if !self.fade.contains(&frame) {
            return gain(self.target);
        }
        let (done, length) = (frame - self.fade.start, self.fade.end - self.fade.start);
        self.from + (gain(self.target) - self.from) * done as i64 / length as i64
    }
}
