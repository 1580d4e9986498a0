//! Where each letter of a text goes.

use footlight_core::{Point, Rect};
use scumm_scene::{Charset, Game};
use serde::{Deserialize, Serialize};

use super::{Piece, Style};
use crate::error::Outcome;
use crate::machine::Machine;

/// Every game has this one.
pub(crate) const FIRST_CHARSET: u8 = 1;
/// As a colour code: back to the text's own colour.
const OWN_COLOUR: u16 = 255;

/// A letter in its place on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub pen: Point,
    pub letter: u8,
    pub charset: u8,
    pub colour: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pen {
    pub at: Point,
    /// Nothing is on the line yet, so the next letter does not overhang to the left.
    pub is_fresh: bool,
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub stamps: Vec<Stamp>,
    pub bounds: Option<Rect>,
    /// These two are as the text leaves them.
    pub pen: Pen,
    pub colour: u8,
}

/// A game that has chosen no charset has the first.
pub(super) fn charset(game: &Game, number: u8) -> Outcome<&Charset> {
    match game.charset(number) {
        Err(_) if number == 0 => Ok(game.charset(FIRST_CHARSET)?),
        charset => Ok(charset?),
    }
}

impl Machine {
    pub fn charset(&self, number: u8) -> Outcome<&Charset> {
        charset(&self.game, number)
    }

    /// The width of the first line.
    pub fn line_width(&self, pieces: &[Piece], charset: u8) -> Outcome<i32> {
        let (mut font, mut width) = (self.charset(charset)?, 1);
        for piece in pieces {
            match *piece {
                Piece::Letter(letter) => width += font.advance(letter),
                Piece::Charset(number) => font = self.charset(number as u8)?,
                Piece::NewLine | Piece::Keep | Piece::NewPage | Piece::Animation(_) => break,
                Piece::VerbNewLine | Piece::Voice(_) | Piece::Colour(_) => {}
            }
        }
        Ok(width)
    }

    /// Turns spaces into new lines, where that keeps a line within `limit`.
    pub fn wrap(&self, pieces: &mut [Piece], charset: u8, limit: i32) -> Outcome {
        let mut font = self.charset(charset)?;
        let (mut width, mut word_width, mut space) = (1, 0, None);
        for index in 0..pieces.len() {
            match pieces[index] {
                Piece::Letter(b' ') => {
                    (width, word_width, space) = (width + font.advance(b' '), 0, Some(index));
                }
                Piece::Letter(letter) => {
                    width += font.advance(letter);
                    word_width += font.advance(letter);
                }
                Piece::Charset(number) => font = self.charset(number as u8)?,
                Piece::NewLine => (width, space) = (1, None),
                _ => {}
            }
            if let Some(space) = space.take_if(|_| width > limit) {
                pieces[space] = Piece::NewLine;
                width = 1 + word_width;
            }
        }
        Ok(())
    }

    /// The first line starts from `pen`, and the others from the style's place.
    pub fn lay_out(&self, pieces: &[Piece], style: &Style, pen: Pen) -> Outcome<Layout> {
        let mut charset = style.charset;
        let mut layout = Layout { stamps: Vec::new(), bounds: None, pen, colour: style.colour };
        layout.pen.at.x = self.line_start(pieces, style, charset, pen.at.x)?;
        for (index, piece) in pieces.iter().enumerate() {
            let font = self.charset(charset)?;
            match *piece {
                Piece::Letter(letter) => {
                    let stamp =
                        Stamp { pen: layout.pen.at, letter, charset, colour: layout.colour };
                    layout.place(stamp, font, style.right);
                }
                Piece::NewLine => {
                    let x = self.line_start(&pieces[index + 1..], style, charset, style.at.x)?;
                    layout.pen =
                        Pen { at: Point::new(x, layout.pen.at.y + font.height), is_fresh: true };
                }
                Piece::Colour(OWN_COLOUR) => layout.colour = style.colour,
                Piece::Colour(number) => layout.colour = number as u8,
                Piece::Charset(number) => {
                    charset = number as u8;
                    // The two share their bottom edge.
                    layout.pen.at.y += font.height - self.charset(charset)?.height;
                }
                _ => {}
            }
        }
        Ok(layout)
    }

    fn line_start(&self, pieces: &[Piece], style: &Style, charset: u8, x: i32) -> Outcome<i32> {
        Ok(if style.is_centred { (x - self.line_width(pieces, charset)? / 2).max(0) } else { x })
    }
}

impl Layout {
    /// A letter that does not fit whole is left out.
    fn place(&mut self, mut stamp: Stamp, font: &Charset, right: i32) {
        let Some(glyph) = font.glyph(stamp.letter) else { return };
        if self.pen.is_fresh {
            stamp.pen.x -= glyph.bounds.left;
        }
        let bounds = glyph.bounds.offset(stamp.pen);
        self.pen.at.x = bounds.right;
        if bounds.left >= 0 && bounds.right <= right + 1 {
            self.pen.is_fresh = false;
            self.bounds = Some(self.bounds.map_or(bounds, |before| before.union(bounds)));
            self.stamps.push(stamp);
        }
    }
}
