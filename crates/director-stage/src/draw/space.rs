//! What the pixels of a stage mean.

use director_formats::Color;
use director_formats::bitmap::Depth;
use footlight_core::Rgb;

use super::pixel::{COLOR, OPAQUE, alpha, with_alpha};
use crate::SharedPalette;

/// A *value* is a pixel of the stage: alpha in its high byte, and below that either a palette
/// index or red, green and blue.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub palette: &'a SharedPalette,
    pub indexed: bool,
}

impl Space<'_> {
    pub fn white(self) -> u32 {
        if self.indexed { OPAQUE } else { OPAQUE | COLOR }
    }

    pub fn black(self) -> u32 {
        self.white() ^ self.all_bits()
    }

    /// The bits of a value other than its alpha.
    pub fn all_bits(self) -> u32 {
        if self.indexed { 0xFF } else { COLOR }
    }

    pub fn value_of(self, color: Color) -> u32 {
        match color {
            Color::Index(index) if self.indexed => OPAQUE | u32::from(index),
            // Whatever the palette holds, its ends stand for "not colourised".
            Color::WHITE => self.white(),
            Color::BLACK => self.black(),
            Color::Index(index) => self.palette.color(index).to_pixel(),
            Color::Rgb(color) => self.exact_value(color.to_pixel()),
        }
    }

    /// For a colour that may be in the palette, and must then get its own index.
    pub fn exact_value(self, pixel: u32) -> u32 {
        match Rgb::from_pixel(pixel) {
            Rgb::BLACK => self.value(pixel),
            color if self.indexed => with_alpha(self.palette.nearest(color).into(), alpha(pixel)),
            _ => pixel,
        }
    }

    pub fn value(self, pixel: u32) -> u32 {
        if !self.indexed {
            return pixel;
        }
        with_alpha(self.palette.quantize(Rgb::from_pixel(pixel)).into(), alpha(pixel))
    }

    pub fn pixel(self, value: u32) -> u32 {
        if !self.indexed {
            return value;
        }
        with_alpha(self.palette.pixels_at(Depth::Eight)[usize::from(value as u8)], alpha(value))
    }
}
