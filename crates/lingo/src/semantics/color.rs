//! Colours, between their two forms.

use crate::{Color, HostValues};

impl Color {
    /// From `"#RRGGBB"`. The `#` is optional, and a digit that is wrong or missing counts as 0.
    pub fn from_hex(text: &str) -> Self {
        let mut digits = text.trim().trim_start_matches('#').chars();
        let mut digit = || digits.next().and_then(|digit| digit.to_digit(16)).unwrap_or(0) as u8;
        Self::Rgb(std::array::from_fn(|_| digit() << 4 | digit()))
    }

    pub fn rgb(self, host: &dyn HostValues) -> [u8; 3] {
        match self {
            Self::Rgb(components) => components,
            Self::PaletteIndex(index) => host.palette_color(index),
        }
    }

    /// The index of the nearest colour in the current palette.
    pub fn palette_index(self, host: &dyn HostValues) -> u8 {
        let wanted = match self {
            Self::Rgb(components) => components,
            Self::PaletteIndex(index) => return index,
        };
        let distance = |index: &u8| -> u32 {
            let pairs = host.palette_color(*index).into_iter().zip(wanted);
            pairs.map(|(own, wanted)| u32::from(own.abs_diff(wanted)).pow(2)).sum()
        };
        (0..=u8::MAX).min_by_key(distance).unwrap_or_default()
    }
}
