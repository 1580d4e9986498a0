//! A movie that plays a sine, and an ear for that sine.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

const RATE: u32 = 44_100;
/// In samples: 441 Hz.
const PERIOD: usize = 100;
const AMPLITUDE: f64 = 16_000.0;
/// A second of the tone, in samples.
pub const SECOND: usize = RATE as usize;

/// Writes the movie's description and its sound. Gives the description's path.
pub fn write_movie(folder: &Path) -> PathBuf {
    let sample_format = hound::SampleFormat::Int;
    let format =
        hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut sound = hound::WavWriter::create(folder.join("tone.wav"), format).unwrap();
    for index in 0..SECOND {
        let sample = AMPLITUDE * (TAU * index as f64 / PERIOD as f64).sin();
        sound.write_sample(sample.round() as i16).unwrap();
    }
    sound.finalize().unwrap();
    let description = folder.join("tone.toml");
    std::fs::write(&description, include_str!("tone.toml")).unwrap();
    description
}

/// The length in samples of each stretch of the tone that has no click, gap or change of level.
pub fn stretches(samples: &[i16]) -> Vec<usize> {
    /// A single lost sample is out by up to 1,000.
    const MOST_ERROR: f64 = 30.0;
    const LEVEL_TOLERANCE: f64 = 0.05;
    let (sine, cosine) = (TAU / PERIOD as f64).sin_cos();
    let is_tone = |run: &[i16]| {
        let [before, middle, after] = [run[0], run[1], run[2]].map(f64::from);
        let level = middle.hypot((after - before) / (2.0 * sine)) / AMPLITUDE;
        (before + after - 2.0 * cosine * middle).abs() < MOST_ERROR
            && (level - 1.0).abs() < LEVEL_TOLERANCE
    };
    let verdicts: Vec<bool> = samples.windows(3).map(is_tone).collect();
    verdicts.split(|is_tone| !is_tone).map(<[_]>::len).filter(|&length| length > PERIOD).collect()
}
