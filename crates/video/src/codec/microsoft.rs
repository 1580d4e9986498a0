//! Microsoft Video 1 and Microsoft RLE, which both begin at the bottom.

use footlight_core::ByteOrder::Little;
use footlight_core::Reader;

use super::canvas::{BLOCK_SIDE, Block, Canvas};
use super::whole;
use crate::Result;
use crate::format::{PictureFormat, high_color};

// The word that begins a block.
const FIRST_SKIP: u16 = 0x8400;
const LAST_SKIP: u16 = 0x87FF;
const TOP_BIT: u16 = 0x8000;
const FIRST_INDEXED_EIGHT: u16 = 0x9000;

// What follows a run of no pixels.
const END_OF_LINE: u8 = 0;
const END_OF_FRAME: u8 = 1;
const MOVE: u8 = 2;

pub fn decode_blocks(canvas: &mut Canvas, format: &PictureFormat, data: &[u8]) -> Result<()> {
    let (across, down) = (canvas.width / BLOCK_SIDE, canvas.height / BLOCK_SIDE);
    let (mut reader, mut next) = (Reader::new(data, Little), 0);
    while next < across * down && !reader.rest().is_empty() {
        match reader.u16()? {
            word @ FIRST_SKIP..=LAST_SKIP => next += usize::from(word - FIRST_SKIP).max(1),
            word => {
                let corner = (next % across * BLOCK_SIDE, (down - 1 - next / across) * BLOCK_SIDE);
                canvas.put_block(corner, &block(word, format, &mut reader)?);
                next += 1;
            }
        }
    }
    Ok(())
}

/// One colour, or a bit for each pixel and two colours for the block or for each quarter.
fn block(word: u16, format: &PictureFormat, reader: &mut Reader) -> Result<Block> {
    let is_indexed = format.depth == 8;
    let has_quarters = match word {
        FIRST_INDEXED_EIGHT.. if is_indexed => true,
        TOP_BIT.. if is_indexed => return Ok([format.indexed(word as u8); 16]),
        TOP_BIT.. => return Ok([high_color(word); 16]),
        _ => !is_indexed && reader.clone().u16()? & TOP_BIT != 0,
    };
    let mut colors = [0; 8];
    for color in &mut colors[..if has_quarters { 8 } else { 2 }] {
        *color = if is_indexed { format.indexed(reader.u8()?) } else { high_color(reader.u16()?) };
    }
    Ok(std::array::from_fn(|at| {
        let (x, up) = (at % BLOCK_SIDE, BLOCK_SIDE - 1 - at / BLOCK_SIDE);
        let pair = if has_quarters { up / 2 * 2 + x / 2 } else { 0 };
        colors[pair * 2 + usize::from(word >> (up * BLOCK_SIDE + x) & 1 == 0)]
    }))
}

pub fn decode_runs(canvas: &mut Canvas, format: &PictureFormat, data: &[u8]) -> Result<()> {
    let bytes_of = |pixels: usize| (pixels * usize::from(format.depth)).div_ceil(8);
    if Some(data.len()) == bytes_of(canvas.width).next_multiple_of(4).checked_mul(canvas.height) {
        return whole::decode_raw(canvas, format, data);
    }
    let (mut reader, mut pixels) = (Reader::new(data, Little), Vec::new());
    let (mut x, mut up) = (0usize, 0);
    while let Some([count, value]) = reader.array().ok().filter(|_| up < canvas.height) {
        let length = usize::from(if count == 0 { value } else { count });
        match (count, value) {
            (0, END_OF_LINE) => (x, up) = (0, up + 1),
            (0, END_OF_FRAME) => break,
            (0, MOVE) => {
                x = x.saturating_add(reader.u8()?.into());
                up += usize::from(reader.u8()?);
            }
            _ => {
                let literal = bytes_of(length).next_multiple_of(2);
                let bytes = if count == 0 { reader.bytes(literal)? } else { &[value] };
                format.unpack(bytes, &mut pixels)?;
                let row = canvas.row_from(x, canvas.height - 1 - up).iter_mut().take(length);
                row.zip(pixels.iter().cycle()).for_each(|(old, new)| *old = *new);
                x = x.saturating_add(length);
            }
        }
    }
    Ok(())
}
