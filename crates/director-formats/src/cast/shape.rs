//! Rectangles, ovals and lines.

use footlight_core::Rect;
use serde::{Deserialize, Serialize};

use super::{Member, MemberKind};
use crate::item_list::read_rect;
use crate::score::bits::SIGNED_INDEX;
use crate::{Error, Result, Version};

const RISING_LINE: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ShapeKind {
    Rect,
    RoundRect,
    Oval,
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LineDirection {
    /// From the top left corner to the bottom right one.
    Falling,
    /// From the bottom left corner to the top right one.
    Rising,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    pub kind: ShapeKind,
    /// Only its size matters: a sprite has its own place and size.
    pub rect: Rect,
    /// 1 is solid, up to 56 are one-bit patterns, and 57 to 64 are tiles.
    pub pattern: u16,
    /// The palette indices that a new sprite starts with. A sprite is drawn in its own colours.
    pub fore_color: u8,
    pub back_color: u8,
    pub filled: bool,
    /// The width of the line or outline in pixels; 0 draws none.
    pub line_size: u8,
    pub line_direction: LineDirection,
}

impl Member {
    pub fn shape(&self) -> Result<Shape> {
        self.read_specific(self.kind == MemberKind::Shape, "a shape", |mut specific| {
            let kind = match specific.u16()? {
                1 => ShapeKind::Rect,
                2 => ShapeKind::RoundRect,
                3 => ShapeKind::Oval,
                4 => ShapeKind::Line,
                other => return Err(Error::damaged(format!("{other} is not a kind of shape"))),
            };
            let (rect, pattern) = (read_rect(&mut specific)?, specific.u16()?);
            let [fore_color, back_color, filled, thickness, direction] = specific.array()?;
            let sign = if self.version < Version::D4 { SIGNED_INDEX } else { 0 };
            Ok(Shape {
                kind,
                rect,
                pattern,
                fore_color: fore_color ^ sign,
                back_color: back_color ^ sign,
                filled: filled != 0,
                line_size: thickness.saturating_sub(1),
                line_direction: match direction {
                    RISING_LINE => LineDirection::Rising,
                    _ => LineDirection::Falling,
                },
            })
        })
    }
}
