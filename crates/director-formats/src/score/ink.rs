//! How a sprite's pixels combine with what is beneath them.

use serde::{Deserialize, Serialize};

/// The discriminants are the numbers of `the ink of sprite`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ink {
    #[default]
    Copy = 0,
    Transparent = 1,
    Reverse = 2,
    Ghost = 3,
    NotCopy = 4,
    NotTransparent = 5,
    NotReverse = 6,
    NotGhost = 7,
    Matte = 8,
    Mask = 9,
    Blend = 32,
    AddPin = 33,
    Add = 34,
    SubtractPin = 35,
    BackgroundTransparent = 36,
    Lightest = 37,
    Subtract = 38,
    Darkest = 39,
    Lighten = 40,
    Darken = 41,
}

impl Ink {
    pub const ALL: [Self; 20] = [
        Self::Copy,
        Self::Transparent,
        Self::Reverse,
        Self::Ghost,
        Self::NotCopy,
        Self::NotTransparent,
        Self::NotReverse,
        Self::NotGhost,
        Self::Matte,
        Self::Mask,
        Self::Blend,
        Self::AddPin,
        Self::Add,
        Self::SubtractPin,
        Self::BackgroundTransparent,
        Self::Lightest,
        Self::Subtract,
        Self::Darkest,
        Self::Lighten,
        Self::Darken,
    ];

    pub fn from_number(number: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|ink| i32::from(ink.number()) == number)
    }

    pub fn number(self) -> u8 {
        self as u8
    }
}
