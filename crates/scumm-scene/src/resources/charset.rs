//! Bitmap fonts.

use footlight_core::{ByteOrder, Point, Reader, Rect};

use super::Block;
use super::block::HEADER_SIZE;
use crate::Error;

/// Where the colours and the font are in a charset's contents.
const COLOURS: usize = 6;
const FONT: usize = 21;

#[derive(Debug)]
pub struct Charset {
    /// The distance between lines.
    pub height: i32,
    /// The colour for each value of a glyph's pixel. 0 is not drawn, and 1 is the text's own.
    pub colours: [u8; 16],
    depth: u8,
    offsets: Vec<u32>,
    font: Block,
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph<'a> {
    /// From the pen, which is at the top of the line. The pen moves on to the right edge.
    pub bounds: Rect,
    depth: u8,
    bits: &'a [u8],
}

impl Charset {
    pub(super) fn read(block: Block) -> Result<Self, Error> {
        let charset = block.parse(|reader| {
            let mut colours = [0; 16];
            reader.skip(COLOURS)?;
            colours[1..].copy_from_slice(reader.bytes(FONT - COLOURS)?);
            let ([depth, height], count) = (reader.array()?, reader.u16()?);
            let offsets = (0..count.min(256)).map(|_| reader.u32()).collect::<Result<_, _>>()?;
            let font = block.after(HEADER_SIZE + FONT);
            Ok(Self { height: height.into(), colours, depth, offsets, font })
        })?;
        match charset.depth {
            1 | 2 | 4 | 8 => Ok(charset),
            depth => Err(block.damaged(format!("a charset claims {depth} bits a pixel"))),
        }
    }

    pub fn glyph(&self, character: u8) -> Option<Glyph<'_>> {
        let offset = *self.offsets.get(usize::from(character)).filter(|&&offset| offset != 0)?;
        let mut reader = Reader::new(self.font.bytes(), ByteOrder::Little).at(offset as usize);
        let [width, height, x, y] = reader.array().ok()?;
        let corner = Point::new(x.cast_signed().into(), y.cast_signed().into());
        let bounds = Rect::sized(corner, width.into(), height.into());
        Some(Glyph { bounds, depth: self.depth, bits: reader.rest() })
    }

    /// How far a character moves the pen.
    pub fn advance(&self, character: u8) -> i32 {
        self.glyph(character).map_or(0, |glyph| glyph.bounds.right)
    }

    /// The width of plain characters.
    pub fn width(&self, text: &[u8]) -> i32 {
        text.iter().fold(0, |width: i32, &character| width.saturating_add(self.advance(character)))
    }
}

impl Glyph<'_> {
    /// Each pixel that is drawn: where it is from the pen, and its value.
    pub fn pixels(&self) -> impl Iterator<Item = (Point, u8)> {
        let (Rect { left, top, right, bottom }, depth) = (self.bounds, self.depth);
        let places = (top..bottom).flat_map(move |y| (left..right).map(move |x| Point::new(x, y)));
        let values = self.bits.iter().flat_map(move |byte| {
            (0..8 / depth).map(move |index| byte << (index * depth) >> (8 - depth))
        });
        places.zip(values).filter(|&(_, value)| value != 0)
    }
}
