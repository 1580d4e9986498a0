//! Reads sound between its frames, through a windowed sinc.

use std::f64::consts::PI;

use footlight_runtime::{AUDIO_RATE, AudioFrame};

/// How many frames make one.
pub const TAPS: usize = 16;
/// How many places between two frames have weights of their own.
const PHASES: usize = 1024;
const FULL_SCALE: f64 = 32_768.0;

pub struct Resampler {
    /// Frames read for each that is given, if the device's clock is true.
    step: f64,
    weights: Vec<[f32; TAPS]>,
}

impl Resampler {
    pub fn new(device_rate: u32) -> Self {
        let step = f64::from(AUDIO_RATE) / f64::from(device_rate.max(1));
        let bandwidth = step.recip().min(1.0);
        let weights = |phase| weights(phase as f64 / PHASES as f64, bandwidth);
        Self { step, weights: (0..PHASES).map(weights).collect() }
    }

    pub fn step(&self) -> f64 {
        self.step
    }

    /// The sound at `fraction` of the way between the two middle frames, from -1 to 1.
    pub fn read(&self, frames: &[AudioFrame; TAPS], fraction: f64) -> [f32; 2] {
        let weights = &self.weights[((fraction * PHASES as f64) as usize).min(PHASES - 1)];
        let [mut left, mut right] = [0.0; 2];
        for (frame, weight) in frames.iter().zip(weights) {
            left += f32::from(frame[0]) * weight;
            right += f32::from(frame[1]) * weight;
        }
        [left, right]
    }
}

fn weights(fraction: f64, bandwidth: f64) -> [f32; TAPS] {
    let reach = (TAPS / 2) as f64;
    let weights: [f64; TAPS] = std::array::from_fn(|tap| {
        let distance = tap as f64 - (reach - 1.0) - fraction;
        sinc(distance * bandwidth) * blackman(distance / reach)
    });
    let scale = weights.iter().sum::<f64>() * FULL_SCALE;
    weights.map(|weight| (weight / scale) as f32)
}

fn sinc(place: f64) -> f64 {
    if place == 0.0 { 1.0 } else { (PI * place).sin() / (PI * place) }
}

/// The window, from -1 to 1.
fn blackman(place: f64) -> f64 {
    0.42 + 0.5 * (PI * place).cos() + 0.08 * (2.0 * PI * place).cos()
}
