//! The text members of Director 7 and later: the Text Xtra's options, and a document in `XMED`.

use footlight_core::{Encoding, Point, Reader};

use crate::Result;

use super::{BoxType, TextKind, TextMember, paige};

/// `options` is the Xtra's own data, which follows its name in the member.
pub(super) fn read_text(options: &[u8], xmed: &[u8], encoding: Encoding) -> Result<TextMember> {
    const NUMBER: usize = size_of::<u32>();
    let mut member = TextMember::new(TextKind::Text);
    let frame = &mut member.frame;
    let mut reader = Reader::big_endian(options);
    frame.editable = reader.u32()? != 0;
    frame.box_type = BoxType::from_code(reader.u32()?);
    frame.scroll_top = reader.i32()?;
    frame.auto_tab = reader.u32()? != 0;
    reader.skip(NUMBER)?; // Direct to stage.
    frame.anti_alias = reader.u32()? != 0;
    frame.anti_alias_threshold = reader.i32()?;
    reader.skip(2 * NUMBER)?; // The top left corner, always 0.
    frame.height = reader.i32()?;
    frame.width = reader.i32()?;
    frame.kerning = reader.u32()? != 0;
    frame.kerning_threshold = reader.i32()?;
    // The first release of the Xtra may stop here.
    if let (Ok(link_styles), Ok(y), Ok(x)) = (reader.u32(), reader.i32(), reader.i32()) {
        frame.link_styles = link_styles != 0;
        frame.registration = Point::new(x, y);
    }

    if !xmed.is_empty() {
        let document = paige::read(xmed, encoding)?;
        frame.background = document.background;
        frame.word_wrap = document.word_wrap;
        member.content = document.content;
    }
    Ok(member)
}
