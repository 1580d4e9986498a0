//! The four ways that an actor can face.

use serde::{Deserialize, Serialize};

/// The discriminants are the codes that scripts and costumes use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    West,
    East,
    #[default]
    South,
    North,
}

use Facing::{East, North, South, West};

impl Facing {
    /// From the low two bits.
    pub fn from_code(code: u8) -> Self {
        [West, East, South, North][usize::from(code % 4)]
    }

    pub fn code(self) -> u8 {
        self as u8
    }

    pub(super) fn is_sideways(self) -> bool {
        matches!(self, West | East)
    }

    pub(super) fn opposite(self) -> Self {
        Self::from_code(self.code() ^ 1)
    }

    /// A quarter turn. An about-turn goes by way of the east or the south.
    pub(super) fn turned_towards(self, goal: Self) -> Self {
        match self {
            _ if goal != self.opposite() => goal,
            North | South => East,
            East | West => South,
        }
    }
}
