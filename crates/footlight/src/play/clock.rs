//! Ties a title's time to the wall clock.

use std::time::{Duration, Instant};

use footlight_runtime::Time;

/// How many times faster than it played a title first runs backwards, and the gain in each second.
const REWIND_SPEED: f64 = 2.0;
const REWIND_ACCELERATION: f64 = 1.0;

/// The title's time was `start` at the moment `origin`.
#[derive(Clone, Copy)]
pub struct Clock {
    origin: Instant,
    start: Time,
    speed: f64,
}

impl Clock {
    pub fn new(origin: Instant, start: Time, speed: f64) -> Self {
        Self { origin, start, speed }
    }

    pub fn time_at(self, moment: Instant) -> Time {
        self.start + Time::from_seconds_f64((moment - self.origin).as_secs_f64() * self.speed)
    }

    /// The time that a rewind has reached, if it began when this clock did.
    pub fn time_rewound_at(self, moment: Instant) -> Time {
        let held = (moment - self.origin).as_secs_f64();
        let mean_speed = REWIND_SPEED + REWIND_ACCELERATION * held / 2.0;
        self.start - Time::from_seconds_f64(held * mean_speed * self.speed)
    }

    pub fn moment_of(self, time: Time) -> Option<Instant> {
        let seconds = (time - self.start).seconds_f64() / self.speed;
        self.origin.checked_add(Duration::from_secs_f64(seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_runs_at_the_speed_and_back_ever_faster() {
        let origin = Instant::now();
        let after = |seconds| origin + Duration::from_secs(seconds);
        let slow = Clock::new(origin, Time::from_seconds(10), 0.25);
        assert_eq!(slow.time_at(after(8)), Time::from_seconds(12));
        assert_eq!(slow.moment_of(Time::from_seconds(12)), Some(after(8)));
        let usual = Clock::new(origin, Time::from_seconds(20), 1.0);
        let reached = [2, 4, 60].map(|seconds| usual.time_rewound_at(after(seconds)).seconds());
        assert_eq!(reached, [14, 4, 0]);
    }
}
