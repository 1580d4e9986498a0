//! QuickTime's Graphics codec: blocks of a few of 256 colours.

use footlight_core::Reader;

use super::canvas::{Block, Canvas, chosen};
use crate::format::PictureFormat;
use crate::{Result, VideoError};

const HEADER_LENGTH: usize = 4;
const COMMAND: u8 = 0xE0;
/// The count is in the next byte; or for a set of colours, the set is an earlier one.
const VARIANT: u8 = 0x10;
const COUNT: u8 = 0x0F;

const SKIP: u8 = 0x00;
const REPEAT_ONE: u8 = 0x20;
const REPEAT_TWO: u8 = 0x40;
const ONE_COLOR: u8 = 0x60;
const TWO_COLORS: u8 = 0x80;
const FOUR_COLORS: u8 = 0xA0;
const EIGHT_COLORS: u8 = 0xC0;

/// The last 256 sets of two, four and eight colours.
pub struct ColorSets {
    sets: [[[u8; 8]; 256]; 3],
    next: [u8; 3],
}

impl Default for ColorSets {
    fn default() -> Self {
        Self { sets: [[[0; 8]; 256]; 3], next: [0; 3] }
    }
}

impl ColorSets {
    pub fn decode(
        &mut self,
        canvas: &mut Canvas,
        format: &PictureFormat,
        data: &[u8],
    ) -> Result<()> {
        let (mut reader, mut next) = (Reader::big_endian(data).at(HEADER_LENGTH), 0);
        self.next = [0; 3];
        while next < canvas.block_count() && !reader.rest().is_empty() {
            let code = reader.u8()?;
            let (command, is_variant) = (code & COMMAND, code & VARIANT != 0);
            let has_set = matches!(command, TWO_COLORS | FOUR_COLORS | EIGHT_COLORS);
            let count =
                usize::from(if is_variant && !has_set { reader.u8()? } else { code & COUNT });
            let period = if command == REPEAT_TWO { 2 } else { 1 };
            let blocks = next..canvas.block_count().min(next + (count + 1) * period);
            next = blocks.end;
            let indices = match command {
                SKIP => continue,
                ONE_COLOR => reader.bytes(1)?,
                _ if has_set => self.set(command, is_variant, &mut reader)?,
                _ => &[],
            };
            let colors: Vec<u32> = indices.iter().map(|&index| format.indexed(index)).collect();
            for index in blocks {
                let block: Block = match command {
                    REPEAT_ONE | REPEAT_TWO => {
                        let none = || VideoError::damaged("a frame begins with a repeat");
                        canvas.block(canvas.corner(index.checked_sub(period).ok_or_else(none)?))
                    }
                    ONE_COLOR => chosen(&colors, 0),
                    TWO_COLORS => chosen(&colors, reader.u16()?.into()),
                    FOUR_COLORS => chosen(&colors, reader.u32()?.into()),
                    EIGHT_COLORS => chosen(&colors, choices_of_eight(&mut reader)?),
                    _ => reader.array()?.map(|index| format.indexed(index)),
                };
                canvas.put_block(canvas.corner(index), &block);
            }
        }
        Ok(())
    }

    fn set(&mut self, command: u8, is_earlier: bool, reader: &mut Reader) -> Result<&[u8]> {
        let kind = usize::from((command - TWO_COLORS) / (FOUR_COLORS - TWO_COLORS));
        let place = if is_earlier { reader.u8()? } else { self.next[kind] };
        let set = &mut self.sets[kind][usize::from(place)][..2 << kind];
        if !is_earlier {
            set.copy_from_slice(reader.bytes(set.len())?);
            self.next[kind] = place.wrapping_add(1);
        }
        Ok(set)
    }
}

/// Each of three words has a row, and a third of the last row.
fn choices_of_eight(reader: &mut Reader) -> Result<u64> {
    let (mut rows, mut last_row) = (0, 0);
    for _ in 0..3 {
        let word = u64::from(reader.u16()?);
        (rows, last_row) = (rows << 12 | word >> 4, last_row << 4 | word & 0x0F);
    }
    Ok(rows << 12 | last_row)
}
