//! How one part of a movie names a member, a palette or a colour.

use footlight_core::Rgb;
use serde::{Deserialize, Serialize};

/// A member of a cast. Both numbers count from 1, and a Director 4 movie has only cast 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId {
    pub cast_lib: u16,
    pub number: u32,
}

impl MemberId {
    pub const fn new(cast_lib: u16, number: u32) -> Self {
        Self { cast_lib, number }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PaletteId {
    /// The negative number that Lingo uses: -1 Macintosh system, -2 rainbow, -3 grayscale,
    /// -4 pastels, -5 vivid, -6 NTSC, -7 metallic, -8 web 216, -9 VGA, -101 the Windows system
    /// palette of Director 4, and -102 that of later versions.
    BuiltIn(i16),
    Member(MemberId),
}

/// A colour of the score or the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Color {
    /// An entry of the current palette, numbered as Lingo does.
    Index(u8),
    Rgb(Rgb),
}

impl Color {
    pub const WHITE: Self = Self::Index(0);
    pub const BLACK: Self = Self::Index(255);

    /// Files keep the index and the red component in the same byte.
    pub(crate) fn stored(is_rgb: bool, [first, green, blue]: [u8; 3]) -> Self {
        if is_rgb { Self::Rgb(Rgb::new(first, green, blue)) } else { Self::Index(first) }
    }
}
