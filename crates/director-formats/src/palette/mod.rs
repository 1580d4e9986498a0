//! Palettes: the built-in ones, and those of palette members (`CLUT`).

mod builtin;
mod tables;

pub use builtin::BuiltInPalette;
use footlight_core::Rgb;
use serde::{Deserialize, Serialize};

use crate::bitmap::Depth;
use crate::{Color, Error, Member, Result};

pub const PALETTE_SIZE: usize = 256;

/// Up to 256 colours, numbered as Lingo does: as a rule 0 is white and the last is black.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Palette {
    colors: Vec<Rgb>,
    /// A built-in palette has other colours for bitmaps of 2 and 4 bits.
    built_in: Option<BuiltInPalette>,
}

impl Palette {
    pub fn new(colors: impl IntoIterator<Item = Rgb>) -> Self {
        Self { colors: colors.into_iter().take(PALETTE_SIZE).collect(), built_in: None }
    }

    pub fn built_in(which: BuiltInPalette) -> Self {
        Self { colors: which.colors(), built_in: Some(which) }
    }

    /// From a `CLUT` chunk, which has 16 bits for each of red, green and blue.
    pub fn parse(bytes: &[u8]) -> Self {
        let entries = bytes.as_chunks().0.iter();
        Self::new(entries.map(|&[red, _, green, _, blue, _]| Rgb::new(red, green, blue)))
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    /// Black beyond the end of a short palette.
    pub fn color(&self, index: u8) -> Rgb {
        self.colors.get(usize::from(index)).copied().unwrap_or(Rgb::BLACK)
    }

    pub fn resolve(&self, color: Color) -> Rgb {
        match color {
            Color::Index(index) => self.color(index),
            Color::Rgb(color) => color,
        }
    }

    /// The colour of each index of a bitmap of this depth.
    pub fn colors_at(&self, depth: Depth) -> [Rgb; PALETTE_SIZE] {
        let colors = match (depth, self.built_in) {
            (Depth::One, _) => &builtin::grays(2),
            (Depth::Two, Some(_)) => &builtin::grays(4),
            (Depth::Four, Some(built_in)) => &built_in.sixteen_colors(),
            _ => &self.colors,
        };
        std::array::from_fn(|index| colors.get(index).copied().unwrap_or(Rgb::BLACK))
    }

    /// The index of the closest colour; of several, the first.
    pub fn nearest(&self, wanted: Rgb) -> u8 {
        let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        let distance = |&index: &u8| {
            let Rgb { red, green, blue } = self.color(index);
            squared(red, wanted.red) + squared(green, wanted.green) + squared(blue, wanted.blue)
        };
        (0..=u8::MAX).min_by_key(distance).unwrap_or_default()
    }
}

impl Member {
    /// The colours of a palette member.
    pub fn palette(&self) -> Result<Palette> {
        let missing = || Error::damaged(format!("member {} has no palette data", self.number));
        Ok(Palette::parse(&self.chunk(b"CLUT")?.ok_or_else(missing)?.bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_palette_runs_from_white_to_black_at_every_depth() {
        for which in BuiltInPalette::ALL {
            let palette = Palette::built_in(which);
            assert_eq!(palette.colors().len(), PALETTE_SIZE);
            for depth in [Depth::One, Depth::Two, Depth::Four, Depth::Eight] {
                let colors = palette.colors_at(depth);
                let last = (1 << depth.bits()) - 1;
                assert_eq!((colors[0], colors[last]), (Rgb::WHITE, Rgb::BLACK), "{which:?}");
            }
        }
    }

    #[test]
    fn the_macintosh_palette_has_its_well_known_entries() {
        let palette = Palette::built_in(BuiltInPalette::SystemMac);
        let colors = [5, 35, 185, 210, 215, 245].map(|index| palette.color(index));
        let known = [0xFFFF00, 0xFF0000, 0x00FF00, 0x0000FF, 0xEE0000, 0xEEEEEE];
        assert_eq!(colors, known.map(Rgb::from_pixel));
    }

    #[test]
    fn a_short_palette_is_black_beyond_its_end() {
        let palette = Palette::parse(&[1, 1, 2, 2, 3, 3, 9]);
        assert_eq!([palette.color(0), palette.color(1)], [Rgb::new(1, 2, 3), Rgb::BLACK]);
    }
}
