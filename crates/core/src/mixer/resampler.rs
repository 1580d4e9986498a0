//! Band-limited conversion of one channel's stream of frames to the rate of the output.
//!
//! The filter looks only at frames that have already been passed, so the output lags by half its
//! length, and a change to what comes next can never be too late. It knows nothing of loops and
//! pieces, which is why they join exactly.

use std::f64::consts::PI;
use std::iter::repeat_n;
use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Source;
use super::piece::{FASTEST_STEP, FRACTION_BITS, ONE_FRAME};

/// On each side of the filter's centre.
const ZERO_CROSSINGS: usize = 16;
/// The filter widens for a source that is faster than the output, up to this many times.
const MOST_WIDENING: usize = 8;
const HISTORY: usize = 2 * ZERO_CROSSINGS * MOST_WIDENING;
/// Of the Kaiser window. This one keeps what is stopped 85 dB down.
const WINDOW_SHAPE: f64 = 8.6;
/// The table has 2⁹ entries from one zero crossing to the next.
const TABLE_BITS: u32 = 9;
/// The bits of fraction in weights and distances.
const BITS: u32 = 24;

/// One side of a windowed sinc.
struct Kernel(Box<[i32]>);

static KERNEL: LazyLock<Kernel> = LazyLock::new(Kernel::new);

impl Kernel {
    fn new() -> Self {
        let entry = |index: usize| {
            let distance = index as f64 / f64::from(1 << TABLE_BITS);
            let sinc = if index == 0 { 1.0 } else { libm::sin(PI * distance) / (PI * distance) };
            let edge = distance / ZERO_CROSSINGS as f64;
            let window =
                bessel(WINDOW_SHAPE * libm::sqrt(1.0 - edge * edge)) / bessel(WINDOW_SHAPE);
            libm::round(sinc * window * f64::from(1 << BITS)) as i32
        };
        Self((0..=ZERO_CROSSINGS << TABLE_BITS).map(entry).collect())
    }

    fn weight(&self, distance: u64) -> i64 {
        const BETWEEN: u32 = BITS - TABLE_BITS;
        let (index, part) = ((distance >> BETWEEN) as usize, distance as i64 % (1 << BETWEEN));
        let Some(&[near, far]) = self.0.get(index..index + 2) else { return 0 };
        i64::from(near) + ((i64::from(far - near) * part) >> BETWEEN)
    }

    /// The value `fraction` past the last frame of the first half of `frames`. `narrowing` is the
    /// part of the source's band to keep.
    fn apply(&self, frames: &[[i16; 2]], fraction: u32, narrowing: u64) -> [i32; 2] {
        let whole = (frames.len() / 2 - 1) as u64;
        let centre = (whole << BITS) + u64::from(fraction >> (FRACTION_BITS - BITS));
        let mut sums = [0; 2];
        for (index, frame) in (0..).zip(frames) {
            let weight = self.weight((centre.abs_diff(index << BITS) * narrowing) >> BITS);
            sums = [0, 1].map(|side| sums[side] + weight * i64::from(frame[side]));
        }
        let round = |value: i64| (value + (1 << (BITS - 1))) >> BITS;
        sums.map(|sum| round(round(sum) * narrowing as i64) as i32)
    }
}

/// The modified Bessel function of the first kind and order zero.
fn bessel(argument: f64) -> f64 {
    const TERMS: u8 = 24;
    let roots = (1..TERMS).scan(1.0, |root, order| {
        *root *= argument / 2.0 / f64::from(order);
        Some(*root)
    });
    1.0 + roots.map(|root| root * root).sum::<f64>()
}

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
        let stereo = samples.chunks_exact(width).map(|frame| [frame[0], frame[1.min(width - 1)]]);
        self.stream.extend(stereo.chain(std::iter::repeat([0; 2])).take(frames.len()));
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
    pub fn take(&mut self) -> impl Iterator<Item = [i32; 2]> {
        self.stream.drain(..self.stream.len() - HISTORY);
        self.output.drain(..)
    }

    fn filter(&mut self, start: usize, count: usize) {
        let widening = self.step.clamp(ONE_FRAME, ONE_FRAME * MOST_WIDENING as u64);
        let reach = (widening * ZERO_CROSSINGS as u64).div_ceil(ONE_FRAME) as usize;
        let narrowing = (ONE_FRAME << BITS) / widening;
        let kernel = &*KERNEL;
        let mut position = u64::from(self.fraction);
        for _ in 0..count {
            let end = start + (position >> FRACTION_BITS) as usize;
            let frames = &self.stream[end - 2 * reach..end];
            self.output.push(match position as u32 {
                // Every other frame is on a zero crossing.
                0 if widening == ONE_FRAME => frames[reach - 1].map(i32::from),
                fraction => kernel.apply(frames, fraction, narrowing),
            });
            position += self.step;
        }
        self.fraction = position as u32;
    }
}
