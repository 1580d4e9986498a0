//! What the pixels of an image mean.

use director_formats::Color;
use director_formats::bitmap::Depth;
use footlight_core::Rgb;

use crate::SharedPalette;
use crate::draw::pixel::OPAQUE;

/// A *value* is a pixel as it is kept: an index up to 8 bits, and `0xAARRGGBB` above that.
#[derive(Clone, Debug, Hash)]
pub struct PixelFormat {
    pub depth: Depth,
    pub palette: SharedPalette,
    pub use_alpha: bool,
}

impl PixelFormat {
    pub fn is_indexed(&self) -> bool {
        self.depth <= Depth::Eight
    }

    pub fn has_alpha(&self) -> bool {
        self.use_alpha && self.depth == Depth::ThirtyTwo
    }

    /// The nearest that the depth allows.
    pub fn value_of(&self, color: Color) -> u32 {
        match color {
            Color::Index(index) if self.is_indexed() => u32::from(index).min(self.last_index()),
            Color::Rgb(color) if self.is_indexed() => {
                self.palette.nearest_at(self.depth, color).into()
            }
            _ => self.reduced(self.palette.resolve(color).to_pixel()),
        }
    }

    pub fn color_of(&self, value: u32) -> Color {
        if self.is_indexed() {
            Color::Index(value as u8)
        } else {
            Color::Rgb(Rgb::from_pixel(value))
        }
    }

    /// From Lingo's raw form: an index, 5 bits each of red, green and blue, or `0xAARRGGBB`.
    pub fn value_of_integer(&self, integer: i32) -> u32 {
        let bits = integer as u32;
        match self.depth {
            Depth::ThirtyTwo => bits,
            Depth::Sixteen => self
                .reduced(OPAQUE | (bits & 0x7C00) << 9 | (bits & 0x03E0) << 6 | (bits & 0x1F) << 3),
            _ => bits & self.last_index(),
        }
    }

    pub fn integer_of(&self, value: u32) -> i32 {
        match self.depth {
            Depth::Sixteen => {
                (value >> 9 & 0x7C00 | value >> 6 & 0x03E0 | value >> 3 & 0x1F) as i32
            }
            _ => value as i32,
        }
    }

    pub(crate) fn pixel_of(&self, value: u32) -> u32 {
        match self.is_indexed() {
            true => self.palette.pixels_at(self.depth)[usize::from(value as u8)],
            false if self.has_alpha() => value,
            false => value | OPAQUE,
        }
    }

    /// At 16 bits a component has 5 bits, and its highest 3 are repeated below them.
    pub(crate) fn reduced(&self, pixel: u32) -> u32 {
        match self.depth {
            Depth::Sixteen => OPAQUE | pixel & 0x00F8_F8F8 | pixel >> 5 & 0x0007_0707,
            _ => pixel,
        }
    }

    fn last_index(&self) -> u32 {
        (1 << self.depth.min(Depth::Eight).bits()) - 1
    }
}
