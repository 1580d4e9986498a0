//! Cinepak: strips of blocks, each of one or four entries from the strip's codebooks.

use footlight_core::Reader;

use super::canvas::{BLOCK_SIDE, Block, Canvas};
use crate::Result;
use crate::format::{PictureFormat, clipped_color};

const MOST_STRIPS: u16 = 32;
const STRIP_COUNT: usize = 8;
/// In a frame's flags. Otherwise a strip begins with the codebooks of the one above.
const STRIPS_KEEP_CODEBOOKS: u8 = 0x01;

// The kinds of chunk, and their flags.
const CODEBOOK: u8 = 0x20;
const BLOCKS: u8 = 0x30;
const KIND: u8 = 0xF0;
const SELECTIVE: u8 = 0x01;
const COARSE: u8 = 0x02;
const NO_CHROMA: u8 = 0x04;

/// Each entry is two pixels by two.
type Codebook = [[u32; 4]; 256];

#[derive(Clone)]
struct Codebooks {
    fine: Codebook,
    coarse: Codebook,
}

#[derive(Default)]
pub struct Strips(Vec<Codebooks>);

/// Bytes, among which are words of flags wherever the last word ran out.
struct Stream<'a> {
    reader: Reader<'a>,
    flags: u32,
    flags_left: u32,
}

impl Stream<'_> {
    fn flag(&mut self) -> Result<bool> {
        if self.flags_left == 0 {
            (self.flags, self.flags_left) = (self.reader.u32()?, u32::BITS);
        }
        self.flags_left -= 1;
        Ok(self.flags >> self.flags_left & 1 != 0)
    }
}

/// A strip or a chunk: a byte for its kind, and three for a length that includes these four.
fn part<'a>(reader: &mut Reader<'a>) -> Result<(u8, Reader<'a>)> {
    let [kind, high, middle, low] = reader.array()?;
    let length = (u32::from_be_bytes([0, high, middle, low]) as usize).saturating_sub(4);
    Ok((kind, Reader::big_endian(reader.bytes(length.min(reader.rest().len()))?)))
}

impl Strips {
    pub fn decode(
        &mut self,
        canvas: &mut Canvas,
        format: &PictureFormat,
        data: &[u8],
    ) -> Result<()> {
        let mut frame = Reader::big_endian(data).at(STRIP_COUNT);
        let mut above = 0;
        for index in 0..frame.u16()?.min(MOST_STRIPS).into() {
            if index == self.0.len() {
                let blank = [[format.indexed(0); 4]; 256];
                self.0.push(Codebooks { fine: blank, coarse: blank });
            }
            if index > 0 && data[0] & STRIPS_KEEP_CODEBOOKS == 0 {
                self.0[index] = self.0[index - 1].clone();
            }
            let (_, mut strip) = part(&mut frame)?;
            let mut edge = || strip.u16().map(usize::from);
            let (top, left, bottom, right) = (edge()?, edge()?, edge()?, edge()?);
            let rows = if top == 0 { above..above + bottom } else { top..bottom };
            above = rows.end;
            let rows = (rows.start..rows.end.min(canvas.height)).step_by(BLOCK_SIDE);
            let corners = rows.flat_map(|y| (left..right).step_by(BLOCK_SIDE).map(move |x| (x, y)));
            self.0[index].decode_strip(canvas, format, strip, corners)?;
        }
        Ok(())
    }
}

impl Codebooks {
    fn decode_strip(
        &mut self,
        canvas: &mut Canvas,
        format: &PictureFormat,
        mut strip: Reader,
        mut corners: impl Iterator<Item = (usize, usize)>,
    ) -> Result<()> {
        while let Ok((kind, reader)) = part(&mut strip) {
            let mut stream = Stream { reader, flags: 0, flags_left: 0 };
            if kind & KIND == CODEBOOK {
                let book = if kind & COARSE == 0 { &mut self.fine } else { &mut self.coarse };
                // A codebook ends where its data does.
                book.iter_mut().try_for_each(|it| update(it, kind, format, &mut stream)).ok();
            } else if kind & KIND == BLOCKS {
                return corners.try_for_each(|corner| {
                    if kind & SELECTIVE == 0 || stream.flag()? {
                        canvas.put_block(corner, &self.block(kind, &mut stream)?);
                    }
                    Ok(())
                });
            }
        }
        Ok(())
    }

    fn block(&self, kind: u8, stream: &mut Stream) -> Result<Block> {
        let quarters = if kind & COARSE == 0 && stream.flag()? {
            stream.reader.array()?.map(|index| self.fine[usize::from(index)])
        } else {
            self.coarse[usize::from(stream.reader.u8()?)].map(|pixel| [pixel; 4])
        };
        let quarters: [[u32; 4]; 4] = quarters;
        Ok(std::array::from_fn(|at| {
            let (x, y) = (at % BLOCK_SIDE, at / BLOCK_SIDE);
            quarters[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]
        }))
    }
}

fn update(
    entry: &mut [u32; 4],
    kind: u8,
    format: &PictureFormat,
    stream: &mut Stream,
) -> Result<()> {
    if kind & SELECTIVE != 0 && !stream.flag()? {
        return Ok(());
    }
    let lumas: [u8; 4] = stream.reader.array()?;
    let chroma = if kind & NO_CHROMA == 0 { stream.reader.array()? } else { [0, 0] };
    let [blue, red] = chroma.map(|level| i32::from(level as i8));
    let is_indexed = format.depth == 8 && !format.is_gray && !format.palette.is_empty();
    *entry = lumas.map(|luma| match is_indexed {
        true => format.indexed(luma),
        false => {
            clipped_color([2 * red, -(blue / 2) - red, 2 * blue].map(|it| it + i32::from(luma)))
        }
    });
    Ok(())
}
