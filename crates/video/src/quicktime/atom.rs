//! The nested boxes of which a QuickTime file is made.

use footlight_core::Reader;

use crate::{Result, VideoError};

const HEADER_LENGTH: u64 = 8;
/// The version and flags with which many atoms begin.
const PREAMBLE_LENGTH: usize = 4;

/// An atom's contents.
#[derive(Clone, Copy)]
pub struct Atom<'a>(pub &'a [u8]);

impl<'a> Atom<'a> {
    /// The last may be cut short.
    pub fn children(self) -> impl Iterator<Item = ([u8; 4], Self)> {
        let mut reader = Reader::big_endian(self.0);
        std::iter::from_fn(move || {
            let (length, tag) = (reader.u32().ok()?, reader.array().ok()?);
            let length = match length {
                0 => u64::MAX,
                1 => reader.u64().ok()?.checked_sub(2 * HEADER_LENGTH)?,
                _ => u64::from(length).checked_sub(HEADER_LENGTH)?,
            };
            let length = length.min(reader.rest().len() as u64) as usize;
            Some((tag, Self(reader.bytes(length).ok()?)))
        })
    }

    pub fn find(self, wanted: &[u8; 4]) -> Option<Self> {
        self.children().find(|(tag, _)| tag == wanted).map(|(_, atom)| atom)
    }

    pub fn child(self, tag: &[u8; 4]) -> Result<Self> {
        let missing = || VideoError::damaged(format_args!("it has no {} atom", tag.escape_ascii()));
        self.find(tag).ok_or_else(missing)
    }

    pub fn at(self, offset: usize) -> Reader<'a> {
        Reader::big_endian(self.0).at(offset)
    }

    /// The rows of a table of 32-bit numbers that follows the version and a count.
    pub fn table<const COLUMNS: usize>(self) -> Result<Vec<[u32; COLUMNS]>> {
        let mut reader = self.at(PREAMBLE_LENGTH);
        let rows = 0..reader.u32()?;
        let row = |_| {
            let mut row = [0; COLUMNS];
            for number in &mut row {
                *number = reader.u32()?;
            }
            Ok(row)
        };
        rows.map(row).collect()
    }
}
