//! Shared slices of a file, and the tags that name chunks.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use footlight_core::{Reader, Truncated};

/// Part of a file or of an inflated chunk. Cloning it copies nothing.
#[derive(Clone, Default)]
pub struct Bytes {
    whole: Arc<[u8]>,
    range: Range<usize>,
}

impl Bytes {
    pub fn slice(&self, start: usize, length: usize) -> Result<Self, Truncated> {
        Reader::big_endian(self).at(start).skip(length)?;
        let start = self.range.start + start;
        Ok(Self { whole: self.whole.clone(), range: start..start + length })
    }
}

impl From<Arc<[u8]>> for Bytes {
    fn from(whole: Arc<[u8]>) -> Self {
        Self { range: 0..whole.len(), whole }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(whole: Vec<u8>) -> Self {
        Arc::<[u8]>::from(whole).into()
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.whole[self.range.clone()]
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{} bytes]", self.len())
    }
}

/// The four letters that say what a chunk holds, in reading order whatever the file's byte order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub [u8; 4]);

impl Tag {
    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Truncated> {
        Ok(Self(reader.u32()?.to_be_bytes()))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0.escape_ascii())
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "'{self}'")
    }
}
