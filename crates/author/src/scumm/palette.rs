//! The game's colours. Every room starts from the same palette, so that a costume suits them all.

use director_formats::Color;
use footlight_core::Rgb;

use super::source::{GameSource, Key, Layers};
use crate::source::ColorValue;

pub(super) const BLACK: u8 = 0;
const SIZE: usize = 256;
const EGA: [u32; 16] = [
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA, 0x555555,
    0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
];

/// EGA's colours, and then each colour that the source names.
pub(super) struct Palette(Vec<[u8; 3]>);

impl Palette {
    /// `None` if the source names more colours than a palette holds.
    pub fn of(source: &GameSource) -> Option<Self> {
        let rooms = || source.room.values();
        let keys = rooms().map(|room| &room.key).chain(source.costume.values().map(|it| &it.key));
        let states = rooms().flat_map(|room| room.object.values()).flat_map(|it| &it.states);
        let layers = rooms().map(|room| &room.picture).chain(states).flat_map(|it: &Layers| it);
        let named = [&source.key].into_iter().chain(keys).flat_map(Key::values);
        let mut colors = EGA.map(|color| [16, 8, 0].map(|shift| (color >> shift) as u8)).to_vec();
        for color in named.chain(layers.filter_map(|layer| layer.get_ref().color.as_ref())) {
            if let Color::Rgb(rgb) = color.0
                && !colors.contains(&components(rgb))
            {
                colors.push(components(rgb));
            }
        }
        (colors.len() < SIZE).then_some(Self(colors))
    }

    pub fn index(&self, color: &ColorValue) -> u8 {
        match color.0 {
            Color::Index(index) => index,
            Color::Rgb(rgb) => {
                self.0.iter().position(|&entry| entry == components(rgb)).unwrap_or(0) as u8
            }
        }
    }

    pub fn components(&self, color: &ColorValue) -> [u8; 3] {
        match color.0 {
            Color::Index(index) => self.entry(index),
            Color::Rgb(rgb) => components(rgb),
        }
    }

    /// An entry that the source leaves free has its index as 3, 3 and 2 bits of colour.
    pub fn entry(&self, index: u8) -> [u8; 3] {
        let free = [index & 0xE0, (index << 3) & 0xE0, index << 6].map(|level| level | 0x10);
        self.0.get(usize::from(index)).copied().unwrap_or(free)
    }
}

fn components(Rgb { red, green, blue }: Rgb) -> [u8; 3] {
    [red, green, blue]
}
