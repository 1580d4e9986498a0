//! Adds the channels up.

use serde::{Deserialize, Serialize};

use super::level::{GAIN_BITS, gain};
use super::resampler::Resampler;
use super::{Channel, Source};
use crate::AudioFrame;

/// How many frames are mixed at a time.
const BLOCK: u64 = 4096;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Output {
    /// One for each channel.
    resamplers: Vec<Resampler>,
    #[serde(skip)]
    frames: Vec<AudioFrame>,
}

impl Output {
    pub fn new(channel_count: usize) -> Self {
        Self { resamplers: vec![Resampler::new(); channel_count], frames: Vec::new() }
    }

    pub fn is_coherent(&self, channel_count: usize) -> bool {
        self.resamplers.len() == channel_count && self.resamplers.iter().all(Resampler::is_coherent)
    }

    pub fn take(&mut self) -> Vec<AudioFrame> {
        std::mem::take(&mut self.frames)
    }

    pub fn mix<S: Source>(&mut self, channels: &mut [Channel<S>], frames: u64, volume: u8) {
        for done in (0..frames).step_by(BLOCK as usize) {
            let (count, mut sums) = (BLOCK.min(frames - done), Vec::new());
            for (channel, resampler) in channels.iter_mut().zip(&mut self.resamplers) {
                add(channel, resampler, count, &mut sums);
            }
            let (end, gain) = (self.frames.len() + count as usize, gain(volume));
            self.frames.extend(sums.iter().map(|sum| sum.map(|side| clip(side * gain))));
            self.frames.resize(end, [0; 2]);
        }
    }
}

/// `sums` is only as long as the longest sound in it.
fn add<S: Source>(
    channel: &mut Channel<S>,
    resampler: &mut Resampler,
    count: u64,
    sums: &mut Vec<[i64; 2]>,
) {
    let start = channel.now();
    channel.advance(count, Some(resampler));
    let samples = resampler.take();
    sums.resize(sums.len().max(samples.len()), [0; 2]);
    let steady = channel.level.is_steady_from(start).then(|| channel.level.gains(start));
    for ((sum, samples), frame) in sums.iter_mut().zip(samples).zip(start..) {
        let gains = steady.unwrap_or_else(|| channel.level.gains(frame));
        *sum = [0, 1].map(|side| sum[side] + i64::from(samples[side]) * gains[side]);
    }
}

/// Rounds a sample that has been scaled by two gains.
#[inline]
fn clip(scaled: i64) -> i16 {
    const BITS: u32 = 2 * GAIN_BITS;
    ((scaled + (1 << (BITS - 1))) >> BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
