//! The stored rows of a bitmap (`BITD`) or of its alpha channel (`ALFA`).
//!
//! Rows are packed in runs unless that would save nothing, and only the length tells which.
//! A packed row of 16 or 32 bits holds one plane for each byte of a pixel.

use std::iter::repeat_n;

use super::{BitmapHeader, Depth, Pixels};
use crate::{Error, Result};

/// Stops at `limit` bytes, or where the data ends.
fn unpack(mut bytes: &[u8], limit: usize) -> Vec<u8> {
    let mut unpacked = Vec::new();
    while let [control, rest @ ..] = bytes
        && unpacked.len() < limit
    {
        let control = usize::from(*control);
        let is_run = control >= 0x80;
        let (data, after) = rest.split_at(rest.len().min(if is_run { 1 } else { control + 1 }));
        match data {
            &[byte] if is_run => unpacked.extend(repeat_n(byte, 0x101 - control)),
            _ => unpacked.extend_from_slice(data),
        }
        bytes = after;
    }
    unpacked.truncate(limit);
    unpacked
}

pub(super) fn decode(header: &BitmapHeader, bytes: &[u8]) -> Result<Pixels> {
    let (width, height) = (header.width() as usize, header.height() as usize);
    let bits = header.depth.bits() as usize;
    let used = (width * bits).div_ceil(8);
    // The field is too narrow for the pitch of a very wide picture.
    let pitch = Some(usize::from(header.pitch)).filter(|&pitch| pitch >= used);
    let pitch = pitch.unwrap_or(used.next_multiple_of(2));
    let length = if width == 0 { 0 } else { pitch * height };

    let packed = bytes.len() != length;
    let unpacked = if packed { &unpack(bytes, length) } else { bytes };
    if unpacked.len() < length {
        let rows = unpacked.len() / pitch;
        return Err(Error::damaged(format!("its data ends after {rows} of {height} rows")));
    }
    let rows = unpacked.chunks(pitch.max(1));
    Ok(match header.depth {
        Depth::Sixteen => direct(rows, width, packed, from_five_bit_components),
        Depth::ThirtyTwo => direct(rows, width, packed, u32::from_be_bytes),
        _ => Pixels::Indexed(indices(rows, width, bits)),
    })
}

fn indices<'a>(rows: impl Iterator<Item = &'a [u8]>, width: usize, bits: usize) -> Vec<u8> {
    let mut indices = Vec::new();
    for row in rows {
        if bits == 8 {
            indices.extend_from_slice(&row[..width]);
        } else {
            let index = |x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
            indices.extend((0..width).map(index));
        }
    }
    indices
}

fn direct<'a, const BYTES: usize>(
    rows: impl Iterator<Item = &'a [u8]>,
    width: usize,
    planar: bool,
    color: impl Fn([u8; BYTES]) -> u32,
) -> Pixels {
    let (pixel_step, byte_step) = if planar { (1, width) } else { (BYTES, 1) };
    let mut colors = Vec::new();
    for row in rows {
        let bytes = |x: usize| std::array::from_fn(|byte| row[x * pixel_step + byte * byte_step]);
        colors.extend((0..width).map(bytes).map(&color));
    }
    Pixels::Direct(colors)
}

fn from_five_bit_components(bytes: [u8; 2]) -> u32 {
    let word = u16::from_be_bytes(bytes);
    let [red, green, blue] = [10, 5, 0].map(|shift| {
        let component = (word >> shift & 0x1F) as u8;
        component << 3 | component >> 2
    });
    u32::from_be_bytes([u8::MAX, red, green, blue])
}

/// A byte for each pixel, as far as the data goes. Stored rows may be padded to an even length.
pub(super) fn alpha_plane(bytes: &[u8], width: usize, height: usize) -> Vec<u8> {
    let pitch = width.next_multiple_of(2);
    let unpacked = unpack(bytes, pitch * height);
    if unpacked.len() == pitch * height {
        indices(unpacked.chunks(pitch.max(1)), width, 8)
    } else if unpacked.len() != width * height && bytes.len() == width * height {
        bytes.to_vec()
    } else {
        unpacked
    }
}

#[cfg(test)]
mod tests {
    use footlight_core::{Point, Rect};

    use super::*;
    use crate::PaletteId;

    fn pixels(width: i32, depth: Depth, pitch: u16, bytes: &[u8]) -> Result<Pixels> {
        let header = BitmapHeader {
            rect: Rect::new(0, 0, width, 1),
            registration: Point::default(),
            depth,
            pitch,
            palette: PaletteId::BuiltIn(-1),
            use_alpha: false,
            alpha_threshold: 0,
            dither: false,
            center_registration: false,
            trim_white_space: false,
        };
        decode(&header, bytes)
    }

    #[test]
    fn runs_and_literals_unpack() {
        assert_eq!(unpack(&[0xFE, 7, 1, 8, 9], 99), [7, 7, 7, 8, 9]);
        assert_eq!(unpack(&[0x80, 1], 999).len(), 129);
        assert_eq!(unpack(&[0xFE, 7, 5, 8], 99), [7, 7, 7, 8]);
    }

    #[test]
    fn small_pixels_start_at_the_high_bit() {
        let indices = |depth| pixels(3, depth, 2, &[0b1001_1100, 0xF0]).unwrap();
        assert_eq!(indices(Depth::One), Pixels::Indexed(vec![1, 0, 0]));
        assert_eq!(indices(Depth::Two), Pixels::Indexed(vec![2, 1, 3]));
        assert_eq!(indices(Depth::Four), Pixels::Indexed(vec![9, 12, 15]));
    }

    #[test]
    fn only_packed_rows_are_planar() {
        let red_and_blue = Ok(Pixels::Direct(vec![0xFFFF_0000, 0xFF00_00FF]));
        assert_eq!(pixels(2, Depth::Sixteen, 4, &[0x7C, 0, 0, 0x1F]), red_and_blue);
        assert_eq!(pixels(2, Depth::Sixteen, 4, &[3, 0x7C, 0, 0, 0x1F]), red_and_blue);
        let raw = [255, 255, 0, 0, 255, 0, 0, 255];
        assert_eq!(pixels(2, Depth::ThirtyTwo, 8, &raw), red_and_blue);
        let packed = [0xFE, 255, 0xFD, 0, 0, 255];
        assert_eq!(pixels(2, Depth::ThirtyTwo, 8, &packed), red_and_blue);
    }

    #[test]
    fn missing_rows_are_an_error() {
        let error = pixels(8, Depth::Eight, 8, &[0xFF, 1]).unwrap_err();
        assert_eq!(error.to_string(), "its data ends after 0 of 1 rows");
    }
}
