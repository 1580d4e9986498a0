//! The AdLib's synthesiser, the YM3812 or OPL2, as SCUMM's driver sets it up: nine melodic voices,
//! all four waveforms, and shallow tremolo and vibrato.
//!
//! It runs at its own rate, so that bright instruments alias as they did, and a block at a time.

mod envelope;
mod operator;
mod tables;
mod voice;

use footlight_core::AUDIO_RATE;
use serde::{Deserialize, Serialize};

use operator::BLOCK;
use voice::Voice;

const RATE: u64 = 49_716;
/// How far a frame of output moves among the chip's samples, with 32 bits of fraction.
const STEP: u64 = (RATE << 32) / AUDIO_RATE as u64;
const WEIGHT_BITS: u32 = 12;
const FRACTION_BITS: u32 = 9;

/// Of four samples, for a Catmull-Rom spline at each fraction between the middle two.
static WEIGHTS: [[i32; 4]; 1 << FRACTION_BITS] = {
    let mut weights = [[0; 4]; 1 << FRACTION_BITS];
    let mut index = 0;
    while index < weights.len() {
        let (half, t) = ((1 << (WEIGHT_BITS - 1)) as f64, index as f64 / weights.len() as f64);
        let before = (half * t * (t * (2.0 - t) - 1.0)) as i32;
        let far = (half * t * (t * (4.0 - 3.0 * t) + 1.0)) as i32;
        let after = (half * t * t * (t - 1.0)) as i32;
        weights[index] = [before, (1 << WEIGHT_BITS) - before - far - after, far, after];
        index += 1;
    }
    weights
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chip {
    voices: [Voice; 9],
    /// How many samples have been made.
    clock: u64,
    /// The last of them. The output is `fraction` past the second.
    recent: [i16; 4],
    fraction: u32,
}

impl Chip {
    pub fn is_coherent(&self) -> bool {
        self.voices.iter().all(Voice::is_coherent) && self.clock <= u64::MAX / 2
    }

    pub fn write(&mut self, address: u8, value: u8) {
        let of_voice = matches!(address, 0xA0..0xE0);
        let (row, column) = (usize::from(address % 32 / 8), usize::from(address % 8));
        // Operators lie in rows of eight addresses: the first of three voices, then their second.
        let index = if of_voice { usize::from(address % 16) } else { 3 * row + column % 3 };
        let Some(voice) = self.voices.get_mut(index) else { return };
        voice.settle();
        match (address & 0xF0, voice.operators.get_mut(column / 3)) {
            (0xA0, _) => voice.frequency = value,
            (0xB0, _) => voice.set_key_and_octave(value),
            (0xC0, _) => voice.connection = value,
            (0x20 | 0x30, Some(operator)) => operator.character = value,
            (0x40 | 0x50, Some(operator)) => operator.level = value,
            (0x60 | 0x70, Some(operator)) => operator.attack_and_decay = value,
            (0x80 | 0x90, Some(operator)) => operator.sustain_and_release = value,
            (0xE0 | 0xF0, Some(operator)) => operator.waveform = value,
            _ => {}
        }
    }

    /// The next samples, at the rate of the output.
    pub fn play(&mut self, count: usize) -> Vec<i32> {
        let mut position = u64::from(self.fraction);
        let end = position + count as u64 * STEP;
        let samples = self.synthesise((end >> 32) as usize);
        self.fraction = end as u32;
        if samples.iter().all(|&sample| sample == 0) {
            return vec![0; count];
        }
        let interpolate = |_| {
            position += STEP;
            let weights = &WEIGHTS[(position as u32 >> (32 - FRACTION_BITS)) as usize];
            let near = &samples[(position >> 32) as usize..][..4];
            (0..4).map(|index| near[index] * weights[index]).sum::<i32>() >> WEIGHT_BITS
        };
        (0..count).map(interpolate).collect()
    }

    /// The recent samples, and `count` new ones.
    fn synthesise(&mut self, count: usize) -> Vec<i32> {
        let mut samples = vec![0; self.recent.len() + count];
        let (old, mut left) = samples.split_at_mut(self.recent.len());
        old.copy_from_slice(&self.recent.map(i32::from));
        let mut strands = Vec::with_capacity(self.voices.len());
        while !left.is_empty() {
            let length = (BLOCK - (self.clock % BLOCK as u64) as usize).min(left.len());
            let (block, rest) = left.split_at_mut(length);
            voice::play(&mut self.voices, self.clock, block, &mut strands);
            (self.clock, left) = (self.clock + length as u64, rest);
        }
        samples.iter_mut().for_each(|sum| *sum = (*sum).clamp(i16::MIN.into(), i16::MAX.into()));
        self.recent = std::array::from_fn(|index| samples[count + index] as i16);
        samples
    }
}

#[cfg(test)]
mod tests;
