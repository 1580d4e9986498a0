//! QuickTime's Animation codec: runs of pixels, in the lines that have changed.

use footlight_core::Reader;

use super::canvas::Canvas;
use crate::Result;
use crate::format::PictureFormat;

/// A shorter frame changes nothing.
const SHORTEST_FRAME: usize = 8;
const HAS_LINE_RANGE: u16 = 0x08;
const END_OF_LINE: i8 = -1;
/// In a picture of one bit, on a count of units to skip.
const NEW_LINE: u8 = 0x80;

/// Pixels are counted in units of a few bytes.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    format: &'a PictureFormat,
    reader: Reader<'a>,
    unit_bytes: usize,
    unit_pixels: usize,
    pixels: Vec<u32>,
    x: usize,
}

pub fn decode(canvas: &mut Canvas, format: &PictureFormat, data: &[u8]) -> Result<()> {
    if data.len() < SHORTEST_FRAME {
        return Ok(());
    }
    let mut reader = Reader::big_endian(data).at(size_of::<u32>());
    let mut lines = 0..canvas.height;
    if reader.u16()? & HAS_LINE_RANGE != 0 {
        let (first, _, count, _) = (reader.u16()?, reader.u16()?, reader.u16()?, reader.u16()?);
        lines = first.into()..usize::from(first) + usize::from(count);
    }
    let depth = usize::from(format.depth.max(1));
    let unit_bytes = match depth {
        1 => 2,
        2..=8 => 4,
        _ => depth / 8,
    };
    let unit_pixels = unit_bytes * 8 / depth;
    let mut pen = Pen { canvas, format, reader, unit_bytes, unit_pixels, pixels: Vec::new(), x: 0 };
    if depth == 1 { pen.one_bit_lines(lines.start) } else { lines.try_for_each(|y| pen.line(y)) }
}

impl Pen<'_> {
    fn line(&mut self, y: usize) -> Result<()> {
        self.x = 0;
        self.skip()?;
        loop {
            match self.reader.i8()? {
                END_OF_LINE => return Ok(()),
                0 => self.skip()?,
                code => self.run(code, y)?,
            }
        }
    }

    /// The count is stored with 1 added.
    fn skip(&mut self) -> Result<()> {
        let ahead = self.x.saturating_add(usize::from(self.reader.u8()?) * self.unit_pixels);
        self.x = ahead.saturating_sub(self.unit_pixels);
        Ok(())
    }

    fn one_bit_lines(&mut self, first: usize) -> Result<()> {
        let mut y = first.wrapping_sub(1);
        while let Ok([skip, code @ 1..=u8::MAX]) = self.reader.array() {
            if skip & NEW_LINE != 0 {
                (self.x, y) = (0, y.wrapping_add(1));
            }
            self.x = self.x.saturating_add(usize::from(skip & !NEW_LINE) * self.unit_pixels);
            if code as i8 != END_OF_LINE {
                self.run(code as i8, y)?;
            }
        }
        Ok(())
    }

    /// So many units, or with a negative code one unit so many times.
    fn run(&mut self, code: i8, y: usize) -> Result<()> {
        let count = usize::from(code.unsigned_abs());
        let (units, times) = if code < 0 { (1, count) } else { (count, 1) };
        self.format.unpack(self.reader.bytes(units * self.unit_bytes)?, &mut self.pixels)?;
        for _ in 0..times {
            self.canvas.put(self.x, y, &self.pixels);
            self.x = self.x.saturating_add(self.pixels.len());
        }
        Ok(())
    }
}
