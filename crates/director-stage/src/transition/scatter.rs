//! The orders in which dissolves turn their cells.

use footlight_core::Point;

/// The place of `cell` in a fixed shuffle of `count` cells.
pub fn shuffled(cell: u32, count: u32) -> u32 {
    const ROUNDS: [u32; 4] = [0x9E37_79B1, 0x85EB_CA6B, 0xC2B2_AE35, 0x27D4_EB2F];
    let bits = count.next_power_of_two().ilog2();
    let mask = (1 << bits) - 1;
    // Each round permutes the numbers below a power of two, so repeating comes back into range.
    let mut place = cell;
    loop {
        for odd in ROUNDS {
            place = place.wrapping_mul(odd).wrapping_add(odd >> 7) & mask;
            place ^= place >> (bits / 2).max(1);
        }
        if place < count {
            return place;
        }
    }
}

pub const PATTERN_LEVELS: i32 = 64;

/// Bayer's matrix of 8 by 8.
pub fn pattern_level(Point { x, y }: Point) -> i32 {
    (0..3).fold(0, |level, bit| level << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1)
}
