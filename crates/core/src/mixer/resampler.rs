//! Band-limited conversion of one channel's stream of frames to the rate of the output.
//!
//! The filter looks only at frames that have already been passed, so the output lags by half its
//! length, and a change to what comes next can never be too late. It knows nothing of loops and
//! pieces, which is why they join exactly.

use std::iter::repeat_n;
use std::ops::Range;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::Source;
use super::kernel::{BITS, KERNEL, TAPS, Taps, ZERO_CROSSINGS};
use super::piece::{FASTEST_STEP, FRACTION_BITS, ONE_FRAME};

/// The filter widens for a source that is faster than the output, up to this many times.
const MOST_WIDENING: usize = 8;
const HISTORY: usize = TAPS * MOST_WIDENING;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Resampler {
    /// The last frames of the stream: at least [`HISTORY`] of them.
    stream: Vec<[i16; 2]>,
    /// How many of those are the silence after a sound.
    silence: usize,
    fraction: u32,
    step: u64,
    #[serde(skip)]
    output: Vec<[i32; 2]>,
}

impl Resampler {
    pub fn new() -> Self {
        let (stream, output) = (vec![[0; 2]; HISTORY], Vec::new());
        Self { stream, silence: HISTORY, fraction: 0, step: ONE_FRAME, output }
    }

    pub fn is_coherent(&self) -> bool {
        self.stream.len() >= HISTORY && self.step <= FASTEST_STEP
    }

    /// Adds frames to the stream that no frame of output falls on.
    pub fn feed(&mut self, source: &impl Source, frames: Range<u32>) {
        let width = source.channels();
        let samples = source.samples().get(frames.start as usize * width..).unwrap_or_default();
        let end = self.stream.len() + frames.len();
        let passed = samples.chunks_exact(width).take(frames.len());
        self.stream.extend(passed.map(|frame| [frame[0], frame[1.min(width - 1)]]));
        self.stream.resize(end, [0; 2]);
        self.silence = 0;
    }

    /// Makes `count` frames of output while `passed` goes by, from `fraction` into its first frame.
    pub fn play(
        &mut self,
        source: &impl Source,
        passed: Range<u32>,
        fraction: u32,
        step: u64,
        count: usize,
    ) {
        let start = self.stream.len();
        self.feed(source, passed);
        (self.fraction, self.step) = (fraction, step);
        self.filter(start, count);
    }

    /// Follows the stream with silence. Once the filter is empty this makes no output.
    pub fn ring_out(&mut self, count: usize) {
        if self.silence < HISTORY {
            let start = self.stream.len();
            let passed = (u64::from(self.fraction) + count as u64 * self.step) >> FRACTION_BITS;
            self.stream.extend(repeat_n([0; 2], passed as usize));
            self.silence += passed as usize;
            self.filter(start, count);
        }
    }

    /// What is missing at its end is silence.
    pub fn take(&mut self) -> std::vec::Drain<'_, [i32; 2]> {
        self.stream.drain(..self.stream.len() - HISTORY);
        self.output.drain(..)
    }

    fn filter(&mut self, start: usize, count: usize) {
        let (first, step) = (u64::from(self.fraction), self.step);
        if step > ONE_FRAME {
            self.thin_out(start, count);
        } else if (first, step) == (0, ONE_FRAME) {
            // Every other frame is on a zero crossing.
            let frames = &self.stream[start - ZERO_CROSSINGS - 1..][..count];
            self.output.extend(frames.iter().map(|frame| frame.map(i32::from)));
        } else {
            fill_in(&self.stream[start - TAPS..], (first, step), count, &mut self.output);
        }
        self.fraction = (first + count as u64 * step) as u32;
    }

    fn thin_out(&mut self, start: usize, count: usize) {
        let places = places((self.fraction.into(), self.step), count);
        let widening = self.step.min(ONE_FRAME * MOST_WIDENING as u64);
        let reach = (widening * ZERO_CROSSINGS as u64).div_ceil(ONE_FRAME) as usize;
        let (kernel, narrowing) = (&*KERNEL, (ONE_FRAME << BITS) / widening);
        self.output.extend(places.map(|(whole, fraction)| {
            kernel.apply(
                &self.stream[start + whole - 2 * reach..start + whole],
                fraction,
                narrowing,
            )
        }));
    }
}

/// Each is a number of frames and a fraction.
#[inline(always)]
fn places((first, step): (u64, u64), count: usize) -> impl Iterator<Item = (usize, u32)> {
    let positions = (0..count).map(move |index| first + index as u64 * step);
    positions.map(|position| ((position >> FRACTION_BITS) as usize, position as u32))
}

/// For a source that is no faster than the output.
#[multiversion(targets("x86_64+avx2"))]
fn fill_in(frames: &[[i16; 2]], pace: (u64, u64), count: usize, output: &mut Vec<[i32; 2]>) {
    let [left, right] = [0, 1].map(|side| frames.iter().map(|it| it[side]).collect::<Vec<_>>());
    let is_mono = left == right;
    // The usual rates are a half and a quarter of the output's, so a few fractions recur.
    let mut recent = [Taps::BLANK; 4];
    for (whole, fraction) in places(pace, count) {
        output.push(if fraction == 0 {
            frames[whole + ZERO_CROSSINGS - 1].map(i32::from)
        } else {
            let taps = &mut recent[(fraction >> (FRACTION_BITS - 2)) as usize];
            taps.tune(fraction);
            let first = taps.apply(&left[whole..]);
            [first, if is_mono { first } else { taps.apply(&right[whole..]) }]
        });
    }
}
