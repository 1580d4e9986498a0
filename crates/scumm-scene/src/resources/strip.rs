//! The codecs of the strips, eight pixels wide, into which images are cut.

use std::iter::repeat_n;

pub const STRIP_WIDTH: i32 = 8;
const WIDTH: usize = STRIP_WIDTH as usize;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecodable {
    #[error("a strip uses the unknown codec {0}")]
    Codec(u8),
    #[error("a strip ends before its last pixel")]
    Short,
}

pub struct Strip {
    pub rows: Vec<[u8; WIDTH]>,
    pub has_transparency: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Raw,
    /// Each pixel is the last one, a new colour, or a step of one from the last.
    StepsDown,
    StepsAcross,
    /// As well as new colours, there are steps of up to four, and runs.
    Runs,
}

/// The tens of a codec's number give its method, and the units the bits in a colour.
fn method(codec: u8) -> Option<(Method, bool)> {
    match (codec / 10, codec % 10) {
        (0, 1) => Some((Method::Raw, false)),
        (tens @ (1 | 3), 4..=8) => Some((Method::StepsDown, tens == 3)),
        (tens @ (2 | 4), 4..=8) => Some((Method::StepsAcross, tens == 4)),
        (6 | 10, 4..=8) => Some((Method::Runs, false)),
        (8 | 12, 4..=8) => Some((Method::Runs, true)),
        _ => None,
    }
}

pub fn decode(data: &[u8], height: usize) -> Result<Strip, Undecodable> {
    let (&codec, data) = data.split_first().ok_or(Undecodable::Short)?;
    let (method, has_transparency) = method(codec).ok_or(Undecodable::Codec(codec))?;
    let (count, depth, bits) = (WIDTH * height, codec % 10, Bits { data, position: 0 });
    let pixels = match method {
        Method::Raw => data.get(..count).ok_or(Undecodable::Short)?.to_vec(),
        Method::StepsDown | Method::StepsAcross => decode_steps(bits, depth, count)?,
        Method::Runs => decode_runs(bits, depth, count)?,
    };
    let (across, down) = if method == Method::StepsDown { (height, 1) } else { (1, WIDTH) };
    let rows = (0..height).map(|y| std::array::from_fn(|x| pixels[x * across + y * down]));
    Ok(Strip { rows: rows.collect(), has_transparency })
}

fn decode_steps(mut bits: Bits, depth: u8, count: usize) -> Result<Vec<u8>, Undecodable> {
    let (mut colour, mut step) = (bits.take(8)?, -1);
    let mut pixels = vec![colour];
    while pixels.len() < count {
        match bits.ones(3)? {
            0 => {}
            1 => (colour, step) = (bits.take(depth)?, -1),
            ones => {
                step = if ones == 3 { -step } else { step };
                colour = colour.wrapping_add_signed(step);
            }
        }
        pixels.push(colour);
    }
    Ok(pixels)
}

fn decode_runs(mut bits: Bits, depth: u8, count: usize) -> Result<Vec<u8>, Undecodable> {
    const NO_STEP: u8 = 4;
    let mut colour = bits.take(8)?;
    let mut pixels = vec![colour];
    while pixels.len() < count {
        let mut length = 1;
        match bits.ones(2)? {
            0 => {}
            1 => colour = bits.take(depth)?,
            _ => match bits.take(3)? {
                NO_STEP => length = run_length(bits.take(8)?),
                step => colour = colour.wrapping_add(step).wrapping_sub(NO_STEP),
            },
        }
        pixels.extend(repeat_n(colour, length));
    }
    Ok(pixels)
}

/// Lengths are counted down in a byte, so 0 is the longest.
pub fn run_length(byte: u8) -> usize {
    usize::from(byte.wrapping_sub(1)) + 1
}

/// A byte for each row of a z-plane's strip, as far as the data goes.
pub fn decode_mask(mut data: &[u8], height: usize) -> Vec<u8> {
    const REPEAT: u8 = 0x80;
    let mut rows = Vec::new();
    while let (true, [code, rest @ ..]) = (rows.len() < height, data) {
        let length = run_length(code & !REPEAT);
        let stored = if code & REPEAT == 0 { length } else { 1 };
        let (bytes, rest) = rest.split_at(stored.min(rest.len()));
        rows.extend(bytes.iter().cycle().take(length));
        data = rest;
    }
    rows
}

/// Reads from the lowest bit of each byte up.
struct Bits<'a> {
    data: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: u8) -> Result<u8, Undecodable> {
        /// An encoder may leave off the last bits when they are zero.
        const SLACK: usize = 2;
        let index = self.position / 8;
        if index >= self.data.len() + SLACK {
            return Err(Undecodable::Short);
        }
        let byte = |index| self.data.get(index).copied().unwrap_or(0);
        let window = u16::from_le_bytes([byte(index), byte(index + 1)]) >> (self.position % 8);
        self.position += usize::from(count);
        Ok((window & ((1 << count) - 1)) as u8)
    }

    /// Counts the ones before a zero, up to `most`.
    fn ones(&mut self, most: u8) -> Result<u8, Undecodable> {
        let mut ones = 0;
        while ones < most && self.take(1)? == 1 {
            ones += 1;
        }
        Ok(ones)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A codec, a first colour, and bits in the order in which they are read.
    fn packed(codec: u8, colour: u8, bits: &str) -> Vec<u8> {
        let bits = bits.replace(' ', "");
        let byte = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | (bit - b'0'));
        [codec, colour].into_iter().chain(bits.as_bytes().chunks(8).map(byte)).collect()
    }

    #[test]
    fn a_step_keeps_its_direction_until_a_new_colour() {
        let strip = decode(&packed(24, 5, "0 110 111 110 10 1001 110 0"), 1).unwrap();
        assert_eq!(strip.rows, [[5, 5, 4, 5, 6, 9, 8, 8]]);
        assert!(!strip.has_transparency);
    }

    #[test]
    fn some_codecs_run_down_the_columns() {
        let strip = decode(&packed(34, 5, "110 110 0000000000000"), 2).unwrap();
        assert_eq!(strip.rows, [[5, 3, 3, 3, 3, 3, 3, 3], [4, 3, 3, 3, 3, 3, 3, 3]]);
        assert!(strip.has_transparency);
    }

    #[test]
    fn a_run_repeats_the_last_colour() {
        let strip = decode(&packed(65, 9, "11 111 11 001 11000000 11 000 10 11111 0"), 1).unwrap();
        assert_eq!(strip.rows, [[9, 12, 12, 12, 12, 8, 31, 31]]);
    }

    #[test]
    fn bad_strips_say_why() {
        assert_eq!(decode(&[19, 0], 1).err(), Some(Undecodable::Codec(19)));
        assert_eq!(decode(&[24, 0], 100).err(), Some(Undecodable::Short));
    }

    #[test]
    fn masks_mix_runs_and_literals() {
        assert_eq!(decode_mask(&[0x83, 7, 2, 1, 2], 5), [7, 7, 7, 1, 2]);
    }
}
