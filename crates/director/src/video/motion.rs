//! Where a video is, as a function of the clock.

use footlight_core::Time;
use serde::{Deserialize, Serialize};

/// The speed of a video that plays as it was made.
pub const NORMAL_SPEED: i32 = 1 << 16;

/// Distances are in the video's own time, and count every lap of a loop.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// At this time on the clock, it was at `from`.
    pub since: Time,
    pub from: Time,
    pub speed: i32,
    pub start: Time,
    pub end: Time,
    /// Only if `start` is before `end`.
    pub loops: bool,
}

impl Motion {
    pub fn distance(&self, now: Time) -> Time {
        let scaled = u128::from((now - self.since).flicks()) * self.pace();
        flicks(scaled / NORMAL_SPEED as u128)
    }

    /// The time on the clock at which it has gone a distance.
    pub fn time_after(&self, distance: Time) -> Time {
        let scaled = u128::from(distance.flicks()) * NORMAL_SPEED as u128;
        if self.speed == 0 {
            Time::NEVER
        } else {
            self.since + flicks(scaled.div_ceil(self.pace()))
        }
    }

    fn pace(&self) -> u128 {
        self.speed.unsigned_abs().into()
    }

    /// The distance to where it stops or first turns.
    pub fn first_lap(&self) -> Time {
        if self.speed < 0 { self.from - self.start } else { self.end - self.from }
    }

    /// How many laps it has finished, and how far it is into the next.
    pub fn laps(&self, now: Time) -> (u64, Time) {
        let (distance, lap) = (self.distance(now), (self.end - self.start).flicks());
        match distance.flicks().checked_sub(self.first_lap().flicks()) {
            Some(beyond) if self.loops && self.speed != 0 => {
                (1 + beyond / lap, Time::from_flicks(beyond % lap))
            }
            _ => (0, distance.min(self.first_lap())),
        }
    }

    pub fn position(&self, now: Time) -> Time {
        match (self.laps(now), self.speed < 0) {
            ((0, gone), false) => self.from + gone,
            ((0, gone), true) => self.from - gone,
            ((_, gone), false) => self.start + gone,
            ((_, gone), true) => self.end - gone,
        }
    }

    pub fn has_ended(&self, now: Time) -> bool {
        self.speed != 0 && !self.loops && self.distance(now) >= self.first_lap()
    }

    /// The first distance, from `least` on, at which it passes a place going forwards.
    pub fn distance_to(&self, place: Time, least: Time) -> Option<Time> {
        if self.speed <= 0 || place > self.end {
            return None;
        }
        if place >= self.from + least {
            return Some(place - self.from);
        }
        (self.loops && place >= self.start).then(|| {
            let (second, lap) = (self.first_lap() + (place - self.start), self.end - self.start);
            second + lap * (least - second).flicks().div_ceil(lap.flicks())
        })
    }
}

fn flicks(count: u128) -> Time {
    Time::from_flicks(count.try_into().unwrap_or(u64::MAX))
}
