//! The four ways in which an actor can look.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    West,
    East,
    #[default]
    South,
    North,
}

impl Facing {
    /// From the low two bits of the number that scripts and resources use.
    pub fn from_code(code: u8) -> Self {
        [Self::West, Self::East, Self::South, Self::North][usize::from(code % 4)]
    }

    pub fn code(self) -> u8 {
        self as u8
    }

    /// The floor is seen at a slant, so a step down counts for three across.
    pub(super) fn of_travel(by: Point) -> Self {
        const FORESHORTENING: i32 = 3;
        match (by.y.abs() * FORESHORTENING > by.x.abs(), by.x > 0, by.y > 0) {
            (true, _, true) => Self::South,
            (true, _, false) => Self::North,
            (false, true, _) => Self::East,
            (false, false, _) => Self::West,
        }
    }

    pub(super) fn mirrored(self, in_x: bool, in_y: bool) -> Self {
        match self {
            Self::West if in_x => Self::East,
            Self::East if in_x => Self::West,
            Self::South if in_y => Self::North,
            Self::North if in_y => Self::South,
            _ => self,
        }
    }

    /// A quarter turn at most. Turning right round goes by the south or the east.
    pub(super) fn turned_towards(self, goal: Self) -> Self {
        match (self, goal) {
            (Self::West, Self::East) | (Self::East, Self::West) => Self::South,
            (Self::North, Self::South) | (Self::South, Self::North) => Self::East,
            _ => goal,
        }
    }
}
