//! The cursor, and whether the player may use it.

use footlight_core::{Cursor, Picture, Point, Rgb, SystemCursor};
use serde::{Deserialize, Serialize};

use crate::machine::Machine;

const SIDE: u32 = 16;
const CENTRE: Point = Point::new(8, 7);
const INK: u32 = Rgb::WHITE.to_pixel();
/// The interpreter's shapes, after the cross.
const BUILT_IN: [SystemCursor; 3] = [SystemCursor::Wait, SystemCursor::Arrow, SystemCursor::Finger];

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shape {
    /// A charset and one of its letters, to be shown in place of the built-in picture.
    pub letter: Option<(u8, u8)>,
    pub hot_spot: Option<Point>,
}

/// The levels count, so that cutscenes can nest. Above zero is on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CursorState {
    pub level: i32,
    pub input_level: i32,
    pub shape: usize,
    pub shapes: [Shape; 4],
}

impl Machine {
    pub fn cursor(&self) -> Cursor {
        let state = &self.state.cursor;
        if self.menu.is_some() {
            return Cursor::System(SystemCursor::Arrow);
        }
        if state.level <= 0 {
            return Cursor::Hidden;
        }
        let shape = state.shapes[state.shape];
        let glyph =
            shape.letter.and_then(|(charset, letter)| self.charset(charset).ok()?.glyph(letter));
        let points: Vec<Point> = match (glyph, state.shape) {
            (Some(glyph), _) => glyph.pixels().map(|(point, _)| point).collect(),
            (None, 0) => cross().collect(),
            (None, shape) => return Cursor::System(BUILT_IN[shape - 1]),
        };
        let is_inked =
            |index: u32| points.contains(&Point::new((index % SIDE) as i32, (index / SIDE) as i32));
        let pixels = (0..SIDE * SIDE).map(|index| if is_inked(index) { INK } else { 0 }).collect();
        let picture = Picture::from_pixels(SIDE, SIDE, pixels).unwrap_or_default();
        Cursor::Picture { picture, hot_spot: shape.hot_spot.unwrap_or(CENTRE) }
    }
}

/// Four arms around an open middle.
fn cross() -> impl Iterator<Item = Point> {
    let arms = |reach: i32| [(reach, 0), (-reach, 0), (0, reach), (0, -reach)];
    (2..=7).flat_map(arms).map(|(x, y)| CENTRE + Point::new(x, y))
}
