//! Fields, buttons, rich text and text members, read into one editable model.

mod decode;
mod field;
mod font_map;
mod japanese;
mod mapping;
mod markup;
mod member;
mod packed;
mod paige;
mod rich_text;
mod runs;
mod style;
mod styled;
mod xtra;

pub(crate) use font_map::FontMap;
pub(crate) use japanese::is_japanese;
pub use member::{BoxType, ButtonKind, TextBox, TextKind, TextMember};
use rich_text::RichTextChunks;
pub use style::{
    Alignment, CharacterStyle, Effect, Effects, LineMetrics, LinkState, ParagraphStyle, Tab,
    TabKind,
};
pub use styled::{PARAGRAPH_END, StyledText};

use crate::error::Within;
use crate::{Bytes, Cast, Chunk, Member, MemberKind, Result};

const TEXT_XTRA: &str = "text";
const FONT_XTRA: &str = "font";

impl Member {
    pub fn is_font(&self) -> bool {
        matches!(&self.kind, MemberKind::Xtra(name) if name.eq_ignore_ascii_case(FONT_XTRA))
    }

    /// The Portable Font Resource of a font member. It is empty if no font was recorded.
    pub fn font_file(&self) -> Result<Bytes> {
        self.chunk(b"XMED").map(bytes_or_nothing)
    }
}

impl Cast {
    /// Decodes one of this cast's members. `None` if it is not of a kind that holds text.
    pub fn text(&self, member: &Member) -> Result<Option<TextMember>> {
        self.read_text(member).within(format_args!("the text of member {}", member.number))
    }

    fn read_text(&self, member: &Member) -> Result<Option<TextMember>> {
        let chunk = |tag| member.chunk(tag).map(bytes_or_nothing);
        let (specific, encoding) = (&member.specific, member.encoding);
        Ok(Some(match &member.kind {
            MemberKind::Field => field::read_field(specific, &chunk(b"STXT")?, self.font_map())?,
            MemberKind::Button => field::read_button(specific, &chunk(b"STXT")?, self.font_map())?,
            MemberKind::RichText => {
                let chunks = RichTextChunks {
                    document: &chunk(b"RTE0")?,
                    plain_text: &chunk(b"RTE1")?,
                    picture: &chunk(b"RTE2")?,
                };
                rich_text::read_rich_text(specific, chunks, encoding)?
            }
            MemberKind::Xtra(name) if name.eq_ignore_ascii_case(TEXT_XTRA) => {
                xtra::read_text(member.xtra_data()?, &chunk(b"XMED")?, encoding)?
            }
            _ => return Ok(None),
        }))
    }

    fn font_map(&self) -> &FontMap {
        self.fonts.get_or_init(|| self.read_font_map())
    }

    /// Files hold empty maps as well as none; their text is then set in the standard fonts.
    fn read_font_map(&self) -> FontMap {
        let (chunk, encoding) = (|tag| self.chunk(tag).ok().flatten(), self.encoding());
        let current = chunk(b"Fmap").and_then(|map| FontMap::from_fmap(&map.bytes, encoding).ok());
        let map = current
            .or_else(|| FontMap::from_vwfm(&chunk(b"VWFM")?.bytes, encoding).ok())
            .unwrap_or_else(|| FontMap::empty(encoding));
        map.shown_on(self.platform(), || chunk(b"FXmp").map(|table| encoding.decode(&table.bytes)))
    }
}

fn bytes_or_nothing(chunk: Option<Chunk>) -> Bytes {
    chunk.map_or_else(|| Vec::new().into(), |chunk| chunk.bytes)
}
