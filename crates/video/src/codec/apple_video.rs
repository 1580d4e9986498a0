//! QuickTime's Video codec: blocks of 1, 4 or 16 colours of 15 bits.

use footlight_core::Reader;

use super::canvas::{Block, Canvas, chosen};
use crate::format::{PictureFormat, high_color};
use crate::{Result, VideoError};

const HEADER_LENGTH: usize = 4;
const IS_COMMAND: u8 = 0x80;
const COUNT: u8 = 0x1F;
const SKIP: u8 = 0x80;
const ONE_COLOR: u8 = 0xA0;
const FOUR_COLORS: u8 = 0xC0;

pub fn decode(canvas: &mut Canvas, _: &PictureFormat, data: &[u8]) -> Result<()> {
    let (mut reader, mut next) = (Reader::big_endian(data).at(HEADER_LENGTH), 0);
    while let Some(&code) = reader.rest().first().filter(|_| next < canvas.block_count()) {
        if code & IS_COMMAND == 0 {
            canvas.put_block(canvas.corner(next), &lone_block(&mut reader)?);
            next += 1;
            continue;
        }
        reader.skip(1)?;
        let blocks = next..canvas.block_count().min(next + usize::from(code & COUNT) + 1);
        next = blocks.end;
        let colors = match code & !COUNT {
            SKIP => continue,
            ONE_COLOR => &[high_color(reader.u16()?)][..],
            FOUR_COLORS => &blend(reader.u16()?, reader.u16()?),
            _ => return Err(VideoError::damaged("a frame has an unknown command")),
        };
        for index in blocks {
            let choices = if colors.len() > 1 { reader.u32()? } else { 0 };
            canvas.put_block(canvas.corner(index), &chosen(colors, choices.into()));
        }
    }
    Ok(())
}

/// It begins with a colour, and the top bit of the next tells how many more there are.
fn lone_block(reader: &mut Reader) -> Result<Block> {
    if reader.at(reader.position() + size_of::<u16>()).u8()? & IS_COMMAND != 0 {
        return Ok(chosen(&blend(reader.u16()?, reader.u16()?), reader.u32()?.into()));
    }
    let mut block = Block::default();
    for pixel in &mut block {
        *pixel = high_color(reader.u16()?);
    }
    Ok(block)
}

/// Two colours, and two that lie between them.
fn blend(last: u16, first: u16) -> [u32; 4] {
    const WHOLE: u16 = 32;
    [0, 11, 21, WHOLE].map(|weight| {
        let level = |shift: u16| {
            let [last, first] = [last, first].map(|color| color >> shift & 0x1F);
            ((weight * last + (WHOLE - weight) * first) / WHOLE) << shift
        };
        high_color(level(10) | level(5) | level(0))
    })
}
