//! One cell of a sprite channel.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

use super::{Ink, SpanId};
use crate::{Color, MemberId, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SpriteKind {
    /// The member decides what is drawn.
    #[default]
    Member,
    /// A shape that has no member, as in movies that began in Director 3 or earlier.
    Shape(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sprite {
    pub kind: SpriteKind,
    /// The number that `the type of sprite` gives.
    pub type_number: u8,
    pub member: Option<MemberId>,
    /// Where the member's registration point is on the stage.
    pub loc: Point,
    /// Without `stretch`, a bitmap or film loop has its member's size and these may be stale.
    pub width: i32,
    pub height: i32,
    pub stretch: bool,
    pub ink: Ink,
    /// `the blend`, from 0 (invisible) to 255 (opaque).
    pub opacity: u8,
    pub fore_color: Color,
    pub back_color: Color,
    /// The width of a shape's line in pixels.
    pub line_size: u8,
    pub trails: bool,
    pub moveable: bool,
    pub editable: bool,
    pub flip_horizontal: bool,
    pub flip_vertical: bool,
    /// Hundredths of a degree, clockwise.
    pub rotation: i32,
    pub skew: i32,
    /// The sprite script of Director 4 and 5.
    pub script: Option<MemberId>,
    /// From Director 6, the span that the cell is part of. Another span is another sprite.
    pub span: Option<SpanId>,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            kind: SpriteKind::Member,
            type_number: 0,
            member: None,
            loc: Point::default(),
            width: 0,
            height: 0,
            stretch: false,
            ink: Ink::Copy,
            opacity: u8::MAX,
            fore_color: Color::BLACK,
            back_color: Color::WHITE,
            line_size: 0,
            trails: false,
            moveable: false,
            editable: false,
            flip_horizontal: false,
            flip_vertical: false,
            rotation: 0,
            skew: 0,
            script: None,
            span: None,
        }
    }
}

impl Sprite {
    /// `the blend` as a percentage.
    pub fn blend(&self) -> u8 {
        ((u32::from(self.opacity) * 100 + 127) / 255) as u8
    }
}
