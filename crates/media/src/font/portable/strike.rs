//! The bitmaps that a font has for one size.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_core::{Point, Reader};

use super::nibbles::Nibbles;
use super::{CUT_SHORT, FontError, Result, unsigned};

const LARGEST_SIDE: i32 = 1024;
const MOST_BITMAPS: usize = 1 << 18;
const PACKED_BITS: i32 = 0;

#[derive(Debug)]
pub(super) struct Strike {
    pub size: i32,
    pub programs: BTreeMap<char, Range<usize>>,
}

/// The strikes' tables of characters are the last thing in `tables`.
pub(super) fn read_list(list: &[u8], tables: &[u8]) -> Result<Vec<Strike>> {
    // A flag makes a field one byte longer.
    let field = |reader: &mut Reader, shortest: usize, flags: u8, bit: u8| {
        unsigned(reader, shortest + usize::from(flags >> bit & 1))
    };
    let list = &mut Reader::big_endian(list);
    let start = tables.len().checked_sub(unsigned(list, 3)?).ok_or(CUT_SHORT)?;
    let [wide, count] = list.array()?;
    let (mut strikes, mut total) = (Vec::new(), 0);
    for _ in 0..count {
        let (_width, size) = (field(list, 1, wide, 0)?, field(list, 1, wide, 1)? as i32);
        let flags = list.u8()?;
        let (_length, offset) = (field(list, 2, wide, 2)?, field(list, 2, wide, 3)?);
        let table = &mut Reader::big_endian(tables).at(start + offset);
        let mut programs = BTreeMap::new();
        for _ in 0..field(list, 1, wide, 4)? {
            let code = char::from_u32(field(table, 1, flags, 0)? as u32);
            let (length, start) = (field(table, 1, flags, 1)?, field(table, 2, flags, 2)?);
            programs.extend(code.map(|code| (code, start..start + length)));
        }
        total += programs.len();
        if total > MOST_BITMAPS {
            return Err(FontError::Damaged("it has too many bitmaps"));
        }
        strikes.push(Strike { size, programs });
    }
    Ok(strikes)
}

pub(in crate::font) struct StrikeGlyph<'a> {
    /// `None` if it is that of the outline.
    pub advance: Option<i32>,
    bottom_left: Point,
    width: i32,
    height: i32,
    /// Packed bits, or else how many nibbles each run of paper or ink takes.
    packing: i32,
    top_row_first: bool,
    image: &'a [u8],
}

impl<'a> StrikeGlyph<'a> {
    pub(super) fn read(program: &'a [u8], top_row_first: bool) -> Result<Self> {
        let mut stream = Nibbles::new(program);
        let forms = stream.unsigned(2)?;
        let form = |field: i32| (forms >> (2 * field) & 3) as usize;
        let (place, side) = ([1, 2, 4, 6][form(0)], [0, 1, 2, 4][form(1)]);
        let bottom_left = Point::new(stream.signed(place)?, stream.signed(place)?);
        let (width, height) = (stream.unsigned(side)?, stream.unsigned(side)?);
        let advance = match form(2) as u32 {
            0 => None,
            1 => Some(stream.signed(2)?),
            // In 256ths of a pixel.
            bytes => Some((stream.signed(2 * bytes)? + 0x80) >> 8),
        };
        if width.max(height) > LARGEST_SIDE {
            return Err(FontError::Damaged("a bitmap is too large"));
        }
        let (packing, image) = (form(3) as i32, stream.rest());
        Ok(Self { advance, bottom_left, width, height, packing, top_row_first, image })
    }

    /// Relative to the pen, with y growing downwards.
    pub fn ink(&self) -> Vec<Point> {
        let place = |index: i32| {
            let (column, row) = (index % self.width, index / self.width);
            let rise = if self.top_row_first { self.height - 1 - row } else { row };
            Point::new(self.bottom_left.x + column, -1 - self.bottom_left.y - rise)
        };
        let pixels = (0..self.width * self.height).zip(self.pixels());
        pixels.filter(|&(_, is_ink)| is_ink).map(|(index, _)| place(index)).collect()
    }

    fn pixels(&self) -> Box<dyn Iterator<Item = bool> + '_> {
        if self.packing == PACKED_BITS {
            let bits = |byte: &u8| [7, 6, 5, 4, 3, 2, 1, 0].map(|bit| byte >> bit & 1 != 0);
            return Box::new(self.image.iter().flat_map(bits));
        }
        let mut stream = Nibbles::new(self.image);
        let runs = std::iter::from_fn(move || stream.unsigned(self.packing as u32).ok());
        let runs = runs.zip([false, true].into_iter().cycle());
        Box::new(runs.flat_map(|(length, is_ink)| std::iter::repeat_n(is_ink, length as usize)))
    }
}
