//! Macintosh Audio Compression and Expansion, which shrinks 8-bit sound to a third or a sixth.
//!
//! A byte holds codes of three, two and three bits. Each picks a difference from a row of a
//! table, and large differences move to rows of larger ones.

use super::mace_steps::STEPS;
use super::{Output, turns};

pub const PACKET_FRAMES: usize = 6;
pub const THIRD_PACKET_LENGTH: usize = 2;
pub const SIXTH_PACKET_LENGTH: usize = 1;

/// How each column of [`STEPS`] changes the loudness.
const LOUDNESS_CHANGES: [i32; 6] = [-13, 8, 76, 222, -18, 140];
const LOUDNESS_PER_ROW: usize = 16;
const LOUDNESS_DECAY: i32 = 32;
/// At 6:1, the share of a level that carries over grows while the signal keeps its sign.
const FEEDBACK_BITS: u32 = 15;
const FEEDBACK_RISE: i32 = 506;
const FEEDBACK_FALL: i32 = -314;

#[derive(Clone, Copy)]
struct Code {
    column: usize,
    negative: bool,
}

impl Code {
    /// Codes are in ones' complement.
    fn new(bits: u8, width: u8, first_column: usize) -> Self {
        let sign = 1 << (width - 1);
        let negative = bits & sign != 0;
        let size = if negative { !bits } else { bits } & (sign - 1);
        Self { column: first_column + usize::from(size), negative }
    }

    fn all_from_lowest(byte: u8) -> [Self; 3] {
        [Self::new(byte, 3, 0), Self::new(byte >> 3, 2, 4), Self::new(byte >> 5, 3, 0)]
    }
}

#[derive(Default)]
struct Channel {
    loudness: i32,
    carried: i32,
    feedback: i32,
    /// Half of each of the last two levels, the older first.
    halves: [i32; 2],
}

impl Channel {
    fn difference(&mut self, code: Code) -> i32 {
        let row = &STEPS[self.loudness as usize / LOUDNESS_PER_ROW % STEPS.len()];
        let change = LOUDNESS_CHANGES[code.column] - self.loudness / LOUDNESS_DECAY;
        self.loudness = (self.loudness + change).max(0);
        let size = i32::from(row[code.column]);
        if code.negative { !size } else { size }
    }

    fn one_sample(&mut self, code: Code) -> i16 {
        let level = limit(self.difference(code) + self.carried);
        self.carried = level - (level >> 3);
        upper_byte(level)
    }

    /// Levels come at half the sample rate, and samples are interpolated between them.
    fn two_samples(&mut self, code: Code) -> [i16; 2] {
        let [older, newer] = self.halves;
        let keeps_sign = code.negative == (newer < 0);
        self.feedback =
            limit(self.feedback + if keeps_sign { FEEDBACK_RISE } else { FEEDBACK_FALL });
        let level = limit(self.difference(code) + self.carried);
        self.carried = (level * self.feedback) >> FEEDBACK_BITS;
        let newest = level >> 1;
        self.halves = [newer, newest];
        let slope = (older - newest) >> 2;
        [older + newer - slope, newer + newest + slope].map(upper_byte)
    }
}

/// Apple's decoder answers an underflow with one more than the lowest value.
fn limit(value: i32) -> i32 {
    i16::try_from(value).map_or(value.signum() * i32::from(i16::MAX), i32::from)
}

fn upper_byte(level: i32) -> i16 {
    level as i16 & !0xFF
}

pub fn decode_third(data: &[u8], output: Output) {
    let channels = output.channels;
    output.fill(|channel| {
        let mut state = Channel::default();
        let bytes = turns::<THIRD_PACKET_LENGTH>(data, channel, channels).flatten();
        bytes.flat_map(|&byte| Code::all_from_lowest(byte)).map(move |code| state.one_sample(code))
    });
}

pub fn decode_sixth(data: &[u8], output: Output) {
    let channels = output.channels;
    output.fill(|channel| {
        let mut state = Channel::default();
        turns::<SIXTH_PACKET_LENGTH>(data, channel, channels)
            .flat_map(|&[byte]| Code::all_from_lowest(byte).into_iter().rev())
            .flat_map(move |code| state.two_samples(code))
    });
}
