//! The palettes that every movie has.

use footlight_core::Rgb;
use serde::{Deserialize, Serialize};

use super::tables;

/// The discriminants are the numbers that Lingo uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BuiltInPalette {
    SystemMac = -1,
    Rainbow = -2,
    Grayscale = -3,
    Pastels = -4,
    Vivid = -5,
    Ntsc = -6,
    Metallic = -7,
    Web216 = -8,
    Vga = -9,
    SystemWinOfVersion4 = -101,
    SystemWin = -102,
}

impl BuiltInPalette {
    pub const ALL: [Self; 11] = [
        Self::SystemMac,
        Self::Rainbow,
        Self::Grayscale,
        Self::Pastels,
        Self::Vivid,
        Self::Ntsc,
        Self::Metallic,
        Self::Web216,
        Self::Vga,
        Self::SystemWinOfVersion4,
        Self::SystemWin,
    ];

    pub fn from_number(number: i16) -> Option<Self> {
        Self::ALL.into_iter().find(|palette| palette.number() == number)
    }

    pub fn number(self) -> i16 {
        self as i16
    }

    pub(super) fn colors(self) -> Vec<Rgb> {
        match self {
            Self::SystemMac => system_mac(),
            Self::Rainbow => colors_of(&tables::RAINBOW),
            Self::Grayscale => grays(256),
            Self::Pastels => colors_of(&tables::PASTELS),
            Self::Vivid => colors_of(&tables::VIVID),
            Self::Ntsc => colors_of(&tables::NTSC),
            Self::Metallic => colors_of(&tables::METALLIC),
            Self::Web216 => colors_of(&tables::WEB_216),
            Self::SystemWinOfVersion4 => system_win_of_version_4(),
            Self::SystemWin | Self::Vga => colors_of(&tables::SYSTEM_WIN),
        }
    }

    /// The form that a 4-bit bitmap uses.
    pub(super) fn sixteen_colors(self) -> Vec<Rgb> {
        colors_of(match self {
            Self::Grayscale => return grays(16),
            Self::SystemMac => &tables::SYSTEM_MAC_16,
            Self::Rainbow => &tables::RAINBOW_16,
            Self::Pastels => &tables::PASTELS_16,
            Self::Vivid => &tables::VIVID_16,
            Self::Ntsc => &tables::NTSC_16,
            // Metallic and Web 216 have no such form, and before Director 7 VGA was number -8.
            Self::Vga | Self::Metallic | Self::Web216 => &tables::VGA_16,
            Self::SystemWinOfVersion4 => &tables::SYSTEM_WIN_OF_VERSION_4_16,
            Self::SystemWin => &tables::SYSTEM_WIN_16,
        })
    }
}

fn colors_of(table: &[u32]) -> Vec<Rgb> {
    table.iter().copied().map(Rgb::from_pixel).collect()
}

/// Even steps from white to black.
pub(super) fn grays(count: usize) -> Vec<Rgb> {
    let levels = (0..count).rev().map(|step| (step * 255 / (count - 1)) as u8);
    levels.map(|level| Rgb::new(level, level, level)).collect()
}

/// A colour cube without its black; ramps of red, green, blue and grey; then black.
fn system_mac() -> Vec<Rgb> {
    const CUBE: [u8; 6] = [0xFF, 0xCC, 0x99, 0x66, 0x33, 0x00];
    const RAMP: [u8; 10] = [0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
    let cube = (0..215).map(|n| Rgb::new(CUBE[n / 36], CUBE[n / 6 % 6], CUBE[n % 6]));
    let ramps =
        [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]].into_iter().flat_map(|[red, green, blue]| {
            RAMP.map(|level| Rgb::new(red * level, green * level, blue * level))
        });
    cube.chain(ramps).chain([Rgb::BLACK]).collect()
}

/// It differs from the later one only in the colours that Windows reserves at the dark end.
fn system_win_of_version_4() -> Vec<Rgb> {
    const SKY_BLUE: usize = 246;
    const LAST_EIGHT: usize = 248;
    let mut colors = colors_of(&tables::SYSTEM_WIN);
    colors[SKY_BLUE] = Rgb::new(0xA4, 0xC8, 0xF0);
    colors.splice(LAST_EIGHT.., colors_of(&tables::SYSTEM_WIN_OF_VERSION_4_16[8..]));
    colors
}
