//! The rich text members of Director 5 and 6. A projector showed the picture in `RTE2`; the
//! document in `RTE0` was for editing, and protected movies keep only the plain text in `RTE1`.

use footlight_core::{Encoding, Picture, Reader, Rgb};

use crate::{Error, Result};

use super::decode::{rect_size, wide_colour};
use super::{BoxType, TextKind, TextMember, paige};

const MOST_PIXELS: usize = 1 << 23;
const SET_COLOUR: u8 = 0x1F;

#[derive(Clone, Copy)]
pub(super) struct RichTextChunks<'a> {
    pub document: &'a [u8],
    pub plain_text: &'a [u8],
    pub picture: &'a [u8],
}

pub(super) fn read_rich_text(
    specific: &[u8],
    chunks: RichTextChunks,
    encoding: Encoding,
) -> Result<TextMember> {
    let mut member = TextMember::new(TextKind::RichText);
    let frame = &mut member.frame;
    let mut reader = Reader::big_endian(specific);
    (frame.width, frame.height) = rect_size(&mut reader)?;
    rect_size(&mut reader)?; // The window that it was edited in.
    frame.anti_alias = reader.u8()? != 0;
    frame.box_type = BoxType::from_code(reader.u8()?.into());
    frame.scroll_top = reader.i16()?.into();
    frame.anti_alias_threshold = reader.i16()?.into();
    let visible_height = i32::from(reader.i16()?);
    if frame.box_type != BoxType::Adjust && visible_height > 0 {
        frame.height = visible_height;
    }
    let colour = Rgb::from_pixel(reader.u32()?);
    frame.background = wide_colour(&mut reader)?;

    if chunks.document.is_empty() {
        member.content.set_text(&encoding.decode(chunks.plain_text));
        member.content.change_style(0..usize::MAX, |style| style.colour = colour);
    } else {
        member.content = paige::read(chunks.document, encoding)?.content;
    }
    if !chunks.picture.is_empty() {
        member.content = member.content.with_picture(read_picture(chunks.picture, colour)?);
    }
    Ok(member)
}

/// Each byte is the coverage of a pixel, but blank and solid pixels come with a count.
fn read_picture(chunk: &[u8], mut colour: Rgb) -> Result<Option<Picture>> {
    let mut reader = Reader::big_endian(chunk);
    let (width, height, depth) = (reader.u16()?, reader.u16()?, reader.u16()?);
    let area = usize::from(width) * usize::from(height);
    if area == 0 {
        return Ok(None);
    }
    if area > MOST_PIXELS || !(1..=8).contains(&depth) {
        return Err(Error::damaged("its picture has an impossible size"));
    }
    let solid = u8::MAX >> (8 - depth);
    let mut picture = Picture::filled(width.into(), height.into(), 0);
    for mut row in picture.pixels_mut().chunks_exact_mut(width.into()) {
        while !row.is_empty() && !reader.rest().is_empty() {
            let level = reader.u8()?;
            if level == SET_COLOUR {
                let [red, green, blue] = reader.array()?;
                colour = Rgb::new(red, green, blue);
                continue;
            }
            let count = if level == 0 || level == solid { reader.u8()?.into() } else { 1 };
            let count = if (level, count) == (0, 0) { row.len() } else { row.len().min(count) };
            let alpha = u32::from(level.min(solid)) * 255 / u32::from(solid);
            let (run, rest) = row.split_at_mut(count);
            if alpha > 0 {
                run.fill(u32::from_be_bytes([alpha as u8, colour.red, colour.green, colour.blue]));
            }
            row = rest;
        }
    }
    Ok(Some(picture))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_has_runs_greys_colours_and_short_rows() {
        let chunk = [0, 3, 0, 2, 0, 4, 15, 2, 5, SET_COLOUR, 1, 2, 3, 15, 1, 0, 0];
        let picture = read_picture(&chunk, Rgb::BLACK).unwrap().unwrap();
        assert_eq!(picture.pixels(), [0xFF00_0000, 0xFF00_0000, 0x5500_0000, 0xFF01_0203, 0, 0]);
    }
}
