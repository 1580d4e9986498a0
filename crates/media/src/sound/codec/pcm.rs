//! Samples that are stored one by one.

use footlight_core::ByteOrder;

use super::fill;
use crate::sound::{Result, SoundError};

const FULL_SCALE: f64 = 32768.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pcm {
    Unsigned8,
    Signed8,
    Signed16(ByteOrder),
    Signed24(ByteOrder),
    Signed32(ByteOrder),
    Float32(ByteOrder),
    Float64(ByteOrder),
    /// The two logarithmic scales of ITU-T G.711.
    ALaw,
    MuLaw,
}

impl Pcm {
    /// Sizes between whole bytes are stored in the upper bits of the next size up.
    pub fn signed(bits: u32, order: ByteOrder) -> Result<Self> {
        Ok(match bits.div_ceil(8) {
            1 => Self::Signed8,
            2 => Self::Signed16(order),
            3 => Self::Signed24(order),
            4 => Self::Signed32(order),
            _ => return Err(SoundError::unsupported(format_args!("{bits}-bit samples"))),
        })
    }

    /// Unsigned in one byte and signed in more, as WAV, the Sound Manager and Director have it.
    pub fn usual(bits: u32, order: ByteOrder) -> Result<Self> {
        Self::signed(bits, order).map(|pcm| if pcm.length() == 1 { Self::Unsigned8 } else { pcm })
    }

    /// Bytes for each sample.
    pub(super) fn length(self) -> usize {
        match self {
            Self::Unsigned8 | Self::Signed8 | Self::ALaw | Self::MuLaw => 1,
            Self::Signed16(_) => 2,
            Self::Signed24(_) => 3,
            Self::Signed32(_) | Self::Float32(_) => 4,
            Self::Float64(_) => 8,
        }
    }

    pub(super) fn bits(self) -> u32 {
        if matches!(self, Self::ALaw | Self::MuLaw) { 16 } else { self.length() as u32 * 8 }
    }

    pub(super) fn decode(self, data: &[u8], output: &mut [i16]) {
        let big = ByteOrder::Big;
        match self {
            Self::Unsigned8 => {
                each(data, output, big, |[byte]| i16::from_be_bytes([byte ^ 0x80, 0]))
            }
            Self::Signed8 => each(data, output, big, |[byte]| i16::from_be_bytes([byte, 0])),
            Self::Signed16(order) => each(data, output, order, upper_bits::<2>),
            Self::Signed24(order) => each(data, output, order, upper_bits::<3>),
            Self::Signed32(order) => each(data, output, order, upper_bits::<4>),
            Self::Float32(order) => {
                each(data, output, order, |bytes| from_float(f32::from_be_bytes(bytes).into()))
            }
            Self::Float64(order) => {
                each(data, output, order, |bytes| from_float(f64::from_be_bytes(bytes)))
            }
            Self::ALaw => each(data, output, big, |[byte]| from_a_law(byte)),
            Self::MuLaw => each(data, output, big, |[byte]| from_mu_law(byte)),
        }
    }
}

/// `convert` is given each sample's bytes with the most significant first.
fn each<const N: usize>(
    data: &[u8],
    output: &mut [i16],
    order: ByteOrder,
    convert: impl Fn([u8; N]) -> i16,
) {
    let sample = |mut bytes: [u8; N]| {
        if order == ByteOrder::Little {
            bytes.reverse();
        }
        convert(bytes)
    };
    fill(output, data.as_chunks().0.iter().copied().map(sample));
}

fn upper_bits<const N: usize>(bytes: [u8; N]) -> i16 {
    i16::from_be_bytes([bytes[0], bytes[1]])
}

fn from_float(sample: f64) -> i16 {
    (sample * FULL_SCALE).round_ties_even() as i16
}

/// The sign bit, the segment and the step within it.
fn split_logarithm(code: u8) -> (bool, u8, i16) {
    (code & 0x80 != 0, code >> 4 & 7, i16::from(code & 15))
}

fn from_a_law(byte: u8) -> i16 {
    const INVERTED_BITS: u8 = 0x55;
    let (positive, segment, step) = split_logarithm(byte ^ INVERTED_BITS);
    let magnitude =
        if segment == 0 { (2 * step + 1) << 3 } else { (2 * step + 33) << (segment + 2) };
    if positive { magnitude } else { -magnitude }
}

fn from_mu_law(byte: u8) -> i16 {
    let (negative, segment, step) = split_logarithm(!byte);
    let magnitude = (((2 * step + 33) << segment) - 33) << 2;
    if negative { -magnitude } else { magnitude }
}
