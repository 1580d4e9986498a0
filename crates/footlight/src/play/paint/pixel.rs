//! Arithmetic on pixels, two channels at a time.

use egui::Color32;

pub const COLOUR: u32 = 0x00FF_FFFF;
const WHITE: u32 = u32::MAX;
const ALTERNATE: u32 = 0x00FF_00FF;

pub fn of(colour: Color32) -> u32 {
    u32::from_be_bytes(colour.to_array()).rotate_right(8)
}

#[inline]
pub fn over(above: u32, below: u32) -> u32 {
    match above >> 24 {
        0xFF => above,
        _ if above == 0 => below,
        alpha => saturating_sum(above, faded(below, 256 - alpha - (alpha >> 7))),
    }
}

/// `weight` is the second pixel's, out of 256.
pub fn mix(first: u32, second: u32, weight: u32) -> u32 {
    let half = |shift: u32| {
        (first >> shift & ALTERNATE) * (256 - weight) + (second >> shift & ALTERNATE) * weight
    };
    half(0) >> 8 & ALTERNATE | half(8) & !ALTERNATE
}

pub fn tinted(pixel: u32, tint: u32) -> u32 {
    match (pixel, tint) {
        (WHITE, other) | (other, WHITE) => other,
        _ => {
            let (pixel, tint) = (pixel.to_be_bytes(), tint.to_be_bytes());
            let product = |at: usize| (u32::from(pixel[at]) * u32::from(tint[at]) + 127) / 255;
            product(0) << 24 | product(1) << 16 | product(2) << 8 | product(3)
        }
    }
}

/// `weight` is out of 256.
#[inline]
fn faded(pixel: u32, weight: u32) -> u32 {
    const HALVES: u32 = 0x0080_0080;
    let half = |shift: u32| (pixel >> shift & ALTERNATE) * weight + HALVES;
    half(0) >> 8 & ALTERNATE | half(8) & !ALTERNATE
}

/// egui has colours that are brighter than their alpha, which add light.
#[inline]
fn saturating_sum(first: u32, second: u32) -> u32 {
    let half = |shift: u32| {
        let sum = (first >> shift & ALTERNATE) + (second >> shift & ALTERNATE);
        (sum | ((sum >> 8 & ALTERNATE) * 0xFF)) & ALTERNATE
    };
    half(0) | half(8) << 8
}
