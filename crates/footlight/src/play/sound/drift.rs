//! Finds the speed at which a device must be fed for the sound's delay to stay as it should be.
//!
//! This is a proportional and integral controller, damped so as not to overshoot.

/// Seconds over which the device's uneven requests are averaged, lest they bend the pitch.
const SMOOTHING: f64 = 0.25;
/// The share of an error that is worked off in a second.
const PROPORTIONAL_GAIN: f64 = 0.8;
const INTEGRAL_GAIN: f64 = PROPORTIONAL_GAIN * PROPORTIONAL_GAIN / 4.0;
/// Far more than any real clock is out by.
const LARGEST_CORRECTION: f64 = 0.015;

#[derive(Default)]
pub struct Drift {
    /// How late the sound is, in seconds.
    lateness: f64,
    /// The share by which the device's clock is slow.
    slowness: f64,
}

impl Drift {
    /// The sound was `lateness` seconds late, over a stretch of `seconds`.
    pub fn observe(&mut self, lateness: f64, seconds: f64) {
        self.lateness += (lateness - self.lateness) * (seconds / SMOOTHING).min(1.0);
        self.slowness = limited(self.slowness + self.lateness * INTEGRAL_GAIN * seconds);
    }

    /// The sound has been put on time. What is known of the device's clock still holds.
    pub fn forget_lateness(&mut self) {
        self.lateness = 0.0;
    }

    pub fn speed(&self) -> f64 {
        1.0 + limited(self.slowness + self.lateness * PROPORTIONAL_GAIN)
    }
}

fn limited(correction: f64) -> f64 {
    correction.clamp(-LARGEST_CORRECTION, LARGEST_CORRECTION)
}
