//! Fields and buttons: a box in the member, and styled text in an `STXT` chunk.

use footlight_core::{Encoding, Reader};

use crate::Result;

use super::decode::{Decoded, rect_size, wide_colour};
use super::style::DEFAULT_SIZE;
use super::{
    Alignment, BoxType, ButtonKind, CharacterStyle, Effects, FontMap, LineMetrics, ParagraphStyle,
    StyledText, TextKind, TextMember,
};

const EDITABLE: u8 = 1;
const AUTO_TAB: u8 = 2;
const NO_WRAP: u8 = 4;

pub(super) fn read_field(specific: &[u8], stxt: &[u8], fonts: &FontMap) -> Result<TextMember> {
    let mut member = TextMember::new(TextKind::Field);
    let frame = &mut member.frame;
    let mut reader = Reader::big_endian(specific);
    [frame.border, frame.margin, frame.box_shadow] = reader.array()?.map(i32::from);
    frame.box_type = BoxType::from_code(reader.u8()?.into());
    let alignment = match reader.i16()? {
        1 => Alignment::Centre,
        -1 => Alignment::Right,
        _ => Alignment::Left,
    };
    frame.background = wide_colour(&mut reader)?;
    frame.scroll_top = reader.i16()?.into();
    (frame.width, frame.height) = rect_size(&mut reader)?;
    // The rectangle is that of the whole text; this is how much of it shows.
    let (text_height, visible_height) = (frame.height, i32::from(reader.i16()?));
    // Director 2 leaves it at 0.
    if frame.box_type != BoxType::Adjust && visible_height > 0 {
        frame.height = visible_height;
    }
    frame.text_shadow = reader.u8()?.into();
    let flags = reader.u8()?;
    frame.editable = flags & EDITABLE != 0;
    frame.auto_tab = flags & AUTO_TAB != 0;
    frame.word_wrap = flags & NO_WRAP == 0;

    if !stxt.is_empty() {
        member.content = read_stxt(stxt, fonts)?;
    }
    forget_stale_metrics(&mut member.content, text_height);
    member.content.change_paragraphs(0..usize::MAX, |paragraph| paragraph.alignment = alignment);
    Ok(member)
}

/// Director for Windows can leave the line height of an earlier font size in a run. It shows when
/// the text's height is no whole number of such lines.
fn forget_stale_metrics(content: &mut StyledText, text_height: i32) {
    let Some(LineMetrics { ascent, descent }) = content.style_at(0).saved_metrics else { return };
    if content.styles().count() == 1 && text_height % (ascent + descent) != 0 {
        content.change_style(0..usize::MAX, |style| style.saved_metrics = None);
    }
}

/// A button is a field with its kind at the end.
pub(super) fn read_button(specific: &[u8], stxt: &[u8], fonts: &FontMap) -> Result<TextMember> {
    const KIND: usize = 28;
    let kind = match Reader::big_endian(specific).at(KIND).u16()? {
        2 => ButtonKind::CheckBox,
        3 => ButtonKind::Radio,
        _ => ButtonKind::Push,
    };
    Ok(TextMember { kind: TextKind::Button(kind), ..read_field(specific, stxt, fonts)? })
}

struct StoredRun {
    offset: usize,
    encoding: Encoding,
    style: CharacterStyle,
}

fn read_stxt(chunk: &[u8], fonts: &FontMap) -> Result<StyledText> {
    let mut header = Reader::big_endian(chunk);
    let (text_start, text_length) = (header.u32()? as usize, header.u32()? as usize);
    let mut reader = header.at(text_start);
    let bytes = reader.bytes(text_length)?;
    let count = if reader.rest().is_empty() { 0 } else { reader.u16()? };
    let mut runs = (0..count).map(|_| read_run(&mut reader, fonts)).collect::<Result<Vec<_>>>()?;
    runs.sort_by_key(|run| run.offset);

    let mut decoded = Decoded::default();
    let mut encoding = runs.first().map_or(fonts.font(0).1, |run| run.encoding);
    let mut start = 0;
    for run in &runs {
        let end = run.offset.min(bytes.len());
        decoded.push(&bytes[start..end], encoding);
        (start, encoding) = (end, run.encoding);
    }
    decoded.push(&bytes[start..], encoding);

    let styles: Vec<_> =
        runs.into_iter().map(|run| (decoded.position(run.offset), run.style)).collect();
    Ok(StyledText::with_runs(decoded.text, styles, [(0, ParagraphStyle::default())]))
}

fn read_run(reader: &mut Reader, fonts: &FontMap) -> Result<StoredRun> {
    let offset = reader.u32()? as usize;
    let (height, ascent) = (i32::from(reader.i16()?), i32::from(reader.i16()?));
    let number = reader.u16()?;
    let (font, encoding) = fonts.font(number);
    let [face, _] = reader.array()?;
    let size = fonts.shown_size(number, reader.i16()?.into());
    let style = CharacterStyle {
        font: font.to_owned(),
        size: if size > 0 { size } else { DEFAULT_SIZE },
        effects: Effects::from_quickdraw(face),
        colour: wide_colour(reader)?,
        // From Director 7 on the height is 0 unless the author chose one.
        saved_metrics: (height > 0).then_some(LineMetrics { ascent, descent: height - ascent }),
        ..CharacterStyle::default()
    };
    Ok(StoredRun { offset, encoding, style })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_LINE_OF_16: [u8; 28] = [
        0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 16, 0, 90, 0, 16, 0,
        0, 0, 16,
    ];

    /// The byte 0x8E in font 3.
    fn stxt(line_height: u8) -> Vec<u8> {
        let header = [0, 0, 0, 12, 0, 0, 0, 1, 0, 0, 0, 22, 0x8E, 0, 1];
        let run = [0, 0, 0, 0, 0, line_height, 0, 12, 0, 3, 0, 0, 0, 12, 0, 0, 0, 0, 0, 0];
        [&header[..], &run].concat()
    }

    fn read(line_height: u8, fonts: &FontMap) -> StyledText {
        read_field(&ONE_LINE_OF_16, &stxt(line_height), fonts).unwrap().content
    }

    #[test]
    fn a_macintosh_font_in_a_windows_file_keeps_its_character_set() {
        let mut fmap = vec![0; 44];
        (fmap[3], fmap[19], fmap[41], fmap[43]) = (36, 1, 1, 3);
        fmap.extend(b"\0\0\0\x06Monaco");
        let text = read(16, &FontMap::from_fmap(&fmap, Encoding::Windows1252).unwrap());
        assert_eq!((text.text(), text.style_at(0).font.as_str()), ("é", "Monaco"));
    }

    #[test]
    fn fonts_are_named_by_the_old_map_or_by_their_standard_numbers() {
        let fonts = FontMap::from_vwfm(b"\0\x01\0\x03\x05Times", Encoding::MacRoman).unwrap();
        assert_eq!(read(16, &fonts).style_at(0).font, "Times");
        assert_eq!(read(16, &FontMap::empty(Encoding::MacRoman)).style_at(0).font, "Geneva");
    }

    #[test]
    fn a_line_height_that_contradicts_the_box_is_forgotten() {
        let saved =
            |height| read(height, &FontMap::empty(Encoding::MacRoman)).style_at(0).saved_metrics;
        assert_eq!(saved(16), Some(LineMetrics { ascent: 12, descent: 4 }));
        assert_eq!(saved(31), None);
    }
}
