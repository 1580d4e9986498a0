//! The mouse pointer.

use footlight_core::{Cursor, Picture, Point};
use serde::{Deserialize, Serialize};

use crate::{Error, Game, Palette};

const SIZE: usize = 16;

/// A row in each number, with its left pixel in the top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Shape {
    rows: [u16; SIZE],
    hot_spot: Point,
}

impl Shape {
    fn drawn(hot_spot: Point, is_set: impl Fn(i32, i32) -> bool) -> Self {
        let row = |y| (0..SIZE as i32).fold(0, |row, x| row << 1 | u16::from(is_set(x, y as i32)));
        Self { rows: std::array::from_fn(row), hot_spot }
    }

    /// A cross-hair, an hourglass, an arrow and a hand.
    fn built_in() -> [Self; 4] {
        let centred = |is_set: fn(i32, i32) -> bool| {
            Self::drawn(Point::new(8, 7), |x, y| is_set((x - 8).abs(), (y - 7).abs()))
        };
        [
            centred(|x, y| x.min(y) == 0 && (2..=7).contains(&x.max(y))),
            centred(|x, y| (y == 7 && x <= 6) || (y < 7 && x == y.clamp(1, 5))),
            Self::drawn(Point::new(0, 0), |x, y| x + y < 9 || ((x - y).abs() <= 1 && x + y < 26)),
            Self::drawn(Point::new(5, 0), |x, y| match y {
                0..6 => (4..7).contains(&x),
                6..13 => (if y < 8 { 4 } else { 1 }..14).contains(&x),
                _ => (4..12).contains(&x),
            }),
        ]
    }
}

/// Scripts choose among four shapes, and can redefine each.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pointer {
    pub selected: u8,
    shapes: [Shape; 4],
    frames: u8,
}

impl Default for Pointer {
    fn default() -> Self {
        Self { selected: 0, shapes: Shape::built_in(), frames: 0 }
    }
}

impl Pointer {
    pub fn set_hot_spot(&mut self, shape: u8, hot_spot: Point) {
        if let Some(shape) = self.shapes.get_mut(usize::from(shape)) {
            shape.hot_spot = hot_spot;
        }
    }

    /// Makes a shape look like a character.
    pub fn set_shape(
        &mut self,
        game: &Game,
        shape: u8,
        charset: u8,
        character: u8,
    ) -> Result<(), Error> {
        let glyph = game.charset(charset)?.glyph(character);
        if let (Some(shape), Some(glyph)) = (self.shapes.get_mut(usize::from(shape)), glyph) {
            let corner = glyph.bounds.top_left();
            let set: Vec<_> = glyph.pixels().map(|(place, _)| place - corner).collect();
            *shape = Shape::drawn(shape.hot_spot, |x, y| set.contains(&Point::new(x, y)));
        }
        Ok(())
    }

    /// How it looks while it is shown. It pulses through three of the palette's colours.
    pub fn cursor(&self, palette: &Palette) -> Cursor {
        const PULSE: [usize; 4] = [15, 15, 7, 8];
        let Some(shape) = self.shapes.get(usize::from(self.selected)) else {
            return Cursor::Hidden;
        };
        let colour = palette.colours()[PULSE[usize::from(self.frames / 2) % PULSE.len()]];
        let mut picture = Picture::filled(SIZE as u32, SIZE as u32, 0);
        for (index, pixel) in picture.pixels_mut().iter_mut().enumerate() {
            if shape.rows[index / SIZE] << (index % SIZE) & 0x8000 != 0 {
                *pixel = colour.to_pixel();
            }
        }
        let inside = |along: i32| along.clamp(0, SIZE as i32 - 1);
        let hot_spot = Point::new(inside(shape.hot_spot.x), inside(shape.hot_spot.y));
        Cursor::Picture { picture, hot_spot }
    }

    pub(crate) fn advance(&mut self) {
        self.frames = self.frames.wrapping_add(1);
    }
}
