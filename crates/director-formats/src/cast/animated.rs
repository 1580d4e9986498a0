//! Animated GIF and cursor members.

use footlight_core::{Point, Reader};

use super::{Cast, Member, MemberKind};
use crate::Result;
use crate::error::Within;

const FIRST_CURSOR_FIELD: usize = 8;
/// Each takes a search of the cast.
const MOST_CURSOR_FRAMES: usize = 256;

/// What a member of the Cursor Xtra was saved with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub hot_spot: Point,
    pub side: u32,
    pub milliseconds: u32,
    /// The numbers of its bitmaps in its own cast.
    pub frames: Vec<u32>,
    /// Only the first of its frames was found.
    pub lacks_frames: bool,
}

impl Member {
    fn is_of_xtra(&self, wanted: &str) -> bool {
        matches!(&self.kind, MemberKind::Xtra(name) if name.eq_ignore_ascii_case(wanted))
    }

    pub fn is_animated_gif(&self) -> bool {
        self.is_of_xtra("animGif")
    }

    pub fn is_cursor(&self) -> bool {
        self.is_of_xtra("cursor")
    }

    /// The file within an animated GIF member. It is empty if the member is linked.
    pub fn gif_file(&self) -> Result<Vec<u8>> {
        let Some(chunk) = self.chunk(b"XMED")? else { return Ok(Vec::new()) };
        let start = chunk.bytes.windows(4).position(|bytes| bytes == b"GIF8");
        Ok(chunk.bytes[start.unwrap_or(0)..].to_vec())
    }
}

impl Cast {
    /// It names its frames by their unique identifiers, and the first by its number too.
    pub fn cursor(&self, member: &Member) -> Result<Cursor> {
        let read = || -> Result<Cursor> {
            let mut data = Reader::big_endian(member.xtra_data()?).at(FIRST_CURSOR_FIELD);
            let hot_spot = Point::new(data.i32()?, data.i32()?);
            let (side, milliseconds, _) = (data.u32()?, data.u32()?, data.u32()?);
            let (first, _, count) = (data.u32()?, data.u32()?, data.u32()? as usize);
            let find = |id: &[u8; 16]| {
                self.members().find(|it| it.unique_id == Some(*id)).map(|it| it.number)
            };
            let found: Option<Vec<u32>> = data
                .rest()
                .as_chunks()
                .0
                .iter()
                .take(count.min(MOST_CURSOR_FRAMES))
                .map(find)
                .collect();
            let found = found.filter(|frames| frames.len() == count);
            let lacks_frames = found.is_none() && count > 1;
            Ok(Cursor {
                hot_spot,
                side,
                milliseconds,
                frames: found.unwrap_or(vec![first]),
                lacks_frames,
            })
        };
        read().within(format_args!("member {}", member.number))
    }
}
