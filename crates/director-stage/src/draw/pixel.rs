//! Arithmetic on `0xAARRGGBB` pixels.

pub const OPAQUE: u32 = 0xFF00_0000;
pub const COLOR: u32 = 0x00FF_FFFF;
pub const WHITE: u32 = OPAQUE | COLOR;
pub const BLACK: u32 = OPAQUE;
/// Leaves the stage as it is.
pub const CLEAR: u32 = 0;

pub fn alpha(pixel: u32) -> u8 {
    (pixel >> 24) as u8
}

pub fn with_alpha(pixel: u32, alpha: u8) -> u32 {
    u32::from(alpha) << 24 | pixel & COLOR
}

/// The product of two fractions of 255.
pub fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Combines red with red, green with green and blue with blue. The alpha is that of `a`.
pub fn per_component(a: u32, b: u32, combine: impl Fn(u8, u8) -> u8) -> u32 {
    let (a, b) = (a.to_be_bytes(), b.to_be_bytes());
    u32::from_be_bytes([a[0], combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
}

/// Director's blend, `under + ((over - under) * level >> 8)`, with a level from 0 to 256.
pub fn mix(under: u32, over: u32, opacity: u8) -> u32 {
    const RED_AND_BLUE: u32 = 0x00FF_00FF;
    const GREEN: u32 = 0x0000_FF00;
    let level = u32::from(opacity) + u32::from(opacity == u8::MAX);
    let part = |mask: u32| (((under & mask) * (256 - level) + (over & mask) * level) >> 8) & mask;
    OPAQUE | part(RED_AND_BLUE) | part(GREEN)
}

/// As [`mix`], for an `under` that may itself let something through.
#[inline]
pub fn cover(under: u32, over: u32, opacity: u8) -> u32 {
    if alpha(under) == u8::MAX {
        return mix(under, over, opacity);
    }
    let together = opacity + multiply(alpha(under), u8::MAX - opacity);
    let share = u32::from(opacity) * 255 / u32::from(together.max(1));
    with_alpha(mix(under, over, share as u8), together)
}

/// Black becomes `fore`, white becomes `back`, and the rest lies between.
pub fn colorize(pixel: u32, fore: u32, back: u32) -> u32 {
    let light = per_component(pixel, back, multiply);
    per_component(light, per_component(!pixel, fore, multiply), u8::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixing_follows_the_formula_of_director_mx_2004() {
        for (under, over) in [(0, 255), (255, 0), (200, 13), (13, 200), (77, 77)] {
            for stored_blend in 0..=255 {
                let level = (0xFF00 - stored_blend * 0x100) / 0xFF;
                let expected: i32 = under + (((over - under) * level) >> 8);
                let gray = |level: i32| OPAQUE | (level as u32 * 0x01_0101);
                assert_eq!(mix(gray(under), gray(over), 255 - stored_blend as u8), gray(expected));
            }
        }
    }
}
