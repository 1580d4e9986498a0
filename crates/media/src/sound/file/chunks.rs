//! The tagged chunks that AIFF and WAV files are made of.

use footlight_core::Reader;

use super::at_most;
use crate::sound::{Result, SoundError};

/// A file's tag, length and kind come before its chunks.
pub const FILE_HEADER_LENGTH: usize = 12;

/// Yields the tag and contents of each chunk. The last may be cut short.
#[derive(Clone)]
pub struct Chunks<'a>(pub Reader<'a>);

impl<'a> Chunks<'a> {
    pub fn tagged(&self, wanted: &[u8; 4]) -> impl Iterator<Item = Reader<'a>> {
        self.clone().filter(move |(tag, _)| tag == wanted).map(|(_, contents)| contents)
    }

    pub fn optional(&self, tag: &[u8; 4]) -> Option<Reader<'a>> {
        self.tagged(tag).next()
    }

    pub fn required(&self, tag: &[u8; 4]) -> Result<Reader<'a>> {
        self.optional(tag).ok_or_else(|| {
            SoundError::damaged(format_args!("it has no '{}' chunk", tag.escape_ascii()))
        })
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = ([u8; 4], Reader<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let (tag, length) = (self.0.array().ok()?, self.0.u32().ok()?);
        let contents = at_most(self.0.rest(), length);
        self.0.skip(contents.len()).ok()?;
        // Some writers leave out the byte that pads an odd length.
        if length % 2 == 1 && self.0.rest().first().is_some_and(|next| !next.is_ascii_graphic()) {
            self.0.skip(1).ok()?;
        }
        Some((tag, Reader::new(contents, self.0.order())))
    }
}
