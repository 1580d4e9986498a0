//! The unit of the virtual clock.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// An instant or a duration, in flicks.
///
/// A flick is 1/705,600,000 s, which divides exactly into ticks, milliseconds and 44.1 kHz
/// samples. Arithmetic saturates, so that [`Time::NEVER`] stays in the future.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Time(u64);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);
    pub const SECOND: Self = Self(705_600_000);
    pub const MILLISECOND: Self = Self(Self::SECOND.0 / 1000);
    /// A sixtieth of a second: Director's tick and SCUMM's jiffy.
    pub const TICK: Self = Self(Self::SECOND.0 / 60);

    pub const fn from_flicks(flicks: u64) -> Self {
        Self(flicks)
    }

    pub const fn from_micros(micros: u64) -> Self {
        Self(micros.saturating_mul(Self::MILLISECOND.0) / 1000)
    }

    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(Self::MILLISECOND.0))
    }

    pub const fn from_ticks(ticks: u64) -> Self {
        Self(ticks.saturating_mul(Self::TICK.0))
    }

    pub const fn from_seconds(seconds: u64) -> Self {
        Self(seconds.saturating_mul(Self::SECOND.0))
    }

    /// Rounds to the nearest flick. A negative number, or NaN, gives zero.
    pub fn from_seconds_f64(seconds: f64) -> Self {
        Self((seconds * Self::SECOND.0 as f64).round() as u64)
    }

    pub const fn flicks(self) -> u64 {
        self.0
    }

    /// Whole milliseconds, rounded down.
    pub const fn millis(self) -> u64 {
        self.0 / Self::MILLISECOND.0
    }

    /// Whole ticks, rounded down.
    pub const fn ticks(self) -> u64 {
        self.0 / Self::TICK.0
    }

    /// Whole seconds, rounded down.
    pub const fn seconds(self) -> u64 {
        self.0 / Self::SECOND.0
    }

    pub fn seconds_f64(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Self;

    #[inline]
    fn mul(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_divides_a_second_exactly() {
        assert_eq!(Time::from_ticks(60), Time::SECOND);
        assert_eq!(Time::from_millis(1000), Time::SECOND);
        assert_eq!(Time::from_micros(1_000_000), Time::SECOND);
        assert_eq!(Time::SECOND.flicks() % 44_100, 0);
    }

    #[test]
    fn arithmetic_saturates() {
        assert_eq!(Time::NEVER + Time::SECOND, Time::NEVER);
        assert_eq!(Time::TICK - Time::SECOND, Time::ZERO);
        assert_eq!(Time::from_seconds_f64(-1.0), Time::ZERO);
    }
}
