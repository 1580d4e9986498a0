//! Sample rates, with the fractions that the Macintosh's rates have.

use std::fmt;

use super::{Result, SoundError};

const HIGHEST_HERTZ: u32 = 768_000;
const MILLISECOND_SCALE: u64 = 1000 * SampleRate::UNITS_PER_HERTZ;

/// Frames a second in 65,536ths. The rate of a [`Sound`](super::Sound) is from 1 Hz to 768 kHz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SampleRate(u64);

impl SampleRate {
    pub const UNITS_PER_HERTZ: u64 = 1 << 16;

    pub const fn from_hertz(hertz: u32) -> Self {
        Self(hertz as u64 * Self::UNITS_PER_HERTZ)
    }

    /// From a 16.16 fixed-point number.
    pub const fn from_fixed(fixed: u32) -> Self {
        Self(fixed as u64)
    }

    /// From an 80-bit float. What is negative or huge gives a rate that no sound accepts.
    pub(super) fn from_extended(exponent: u16, mantissa: u64) -> Self {
        const EXPONENT_OF_ONE_UNIT: u32 = 0x3FFF + 63 - 16;
        let shift = EXPONENT_OF_ONE_UNIT.checked_sub(exponent.into());
        Self(shift.and_then(|shift| mantissa.checked_shr(shift)).unwrap_or(0))
    }

    /// The exact rate, in [`UNITS_PER_HERTZ`](Self::UNITS_PER_HERTZ).
    pub const fn units(self) -> u64 {
        self.0
    }

    /// Without the fraction, as `the sampleRate` gives it.
    pub const fn hertz(self) -> u32 {
        (self.0 / Self::UNITS_PER_HERTZ) as u32
    }

    /// The first frame that starts at or after this time.
    pub fn frame_at(self, milliseconds: u32) -> u32 {
        let scaled = u128::from(milliseconds) * u128::from(self.0);
        scaled.div_ceil(MILLISECOND_SCALE.into()).try_into().unwrap_or(u32::MAX)
    }

    /// When a frame starts, rounded down, so that it undoes [`frame_at`](Self::frame_at).
    pub fn milliseconds_at(self, frame: u32) -> u32 {
        (u64::from(frame) * MILLISECOND_SCALE / self.0.max(1)).try_into().unwrap_or(u32::MAX)
    }

    pub(super) fn check(self) -> Result<()> {
        if (Self::from_hertz(1)..=Self::from_hertz(HIGHEST_HERTZ)).contains(&self) {
            return Ok(());
        }
        Err(SoundError::damaged(format_args!("its sample rate is {self}")))
    }
}

impl fmt::Display for SampleRate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hertz = self.0 as f64 / Self::UNITS_PER_HERTZ as f64;
        write!(formatter, "{} Hz", (hertz * 1000.0).round() / 1000.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACINTOSH: SampleRate = SampleRate::from_fixed(0x56EE_8BA3);

    #[test]
    fn the_macintosh_rate_keeps_its_fraction() {
        assert_eq!(SampleRate::from_extended(0x400D, 0xADDD_1746 << 32), MACINTOSH);
        assert_eq!(MACINTOSH.to_string(), "22254.545 Hz");
        assert_eq!((MACINTOSH.hertz(), MACINTOSH.frame_at(10_000)), (22_254, 222_546));
    }

    #[test]
    fn a_time_survives_being_kept_as_a_frame() {
        for rate in [MACINTOSH, SampleRate::from_hertz(8000), SampleRate::from_hertz(44_100)] {
            assert!((0..5000).all(|time| rate.milliseconds_at(rate.frame_at(time)) == time));
        }
    }
}
