//! The tagged, nested blocks of which both files are made.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use footlight_core::{ByteOrder, Reader, Truncated};

use crate::Error;

pub const HEADER_SIZE: usize = 8;

/// A stretch of a decrypted file, which knows where it came from. It is cheap to clone.
#[derive(Clone)]
pub struct Block {
    file: Arc<[u8]>,
    range: Range<usize>,
    /// `None` in the index.
    room: Option<u8>,
}

impl std::fmt::Debug for Block {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Block({:?})", self.range)
    }
}

impl Block {
    pub(crate) fn file(file: Arc<[u8]>, room: Option<u8>) -> Self {
        Self { range: 0..file.len(), file, room }
    }

    pub(crate) fn in_room(&self, room: u8) -> Self {
        Self { room: Some(room), ..self.clone() }
    }

    /// All of it: the tag and the size too, if it has them.
    pub fn bytes(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }

    /// What follows the tag and the size.
    pub fn contents(&self) -> &[u8] {
        self.bytes().get(HEADER_SIZE..).unwrap_or_default()
    }

    /// Where it starts in its file.
    pub fn offset(&self) -> usize {
        self.range.start
    }

    /// The room with which it is stored.
    pub fn room(&self) -> u8 {
        self.room.unwrap_or(0)
    }

    pub(crate) fn tag(&self) -> &[u8] {
        self.bytes().get(..4).unwrap_or_default()
    }

    /// All but the first `count` bytes.
    pub(crate) fn after(&self, count: usize) -> Self {
        let start = self.range.start.saturating_add(count).min(self.range.end);
        Self { range: start..self.range.end, ..self.clone() }
    }

    pub(crate) fn damaged(&self, problem: impl Display) -> Error {
        let (offset, problem) = (self.offset(), problem.to_string());
        match self.room {
            Some(room) => Error::Damaged { room, offset, problem },
            None => Error::DamagedIndex { offset, problem },
        }
    }

    /// Reads the contents, blaming this block if they end too soon.
    pub(crate) fn parse<'a, T>(
        &'a self,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T, Truncated>,
    ) -> Result<T, Error> {
        read(&mut Reader::new(self.contents(), ByteOrder::Little))
            .map_err(|cause| self.damaged(format!("in {}, {cause}", self.tag().escape_ascii())))
    }

    /// The block whose tag is `position` bytes into this one.
    pub(crate) fn block_at(&self, position: usize) -> Result<Self, Error> {
        let rest = self.after(position);
        let size = Reader::big_endian(rest.bytes()).at(4).u32();
        let size = size.map_err(|_| rest.damaged("the data ends where a block should start"))?;
        if !(HEADER_SIZE..=rest.range.len()).contains(&(size as usize)) {
            let (tag, left) = (rest.tag().escape_ascii(), rest.range.len());
            return Err(rest.damaged(format!("{tag} claims {size} bytes, and {left} are left")));
        }
        Ok(Self { range: rest.offset()..rest.offset() + size as usize, ..rest })
    }

    pub(crate) fn expecting(self, tag: &str) -> Result<Self, Error> {
        if self.tag() == tag.as_bytes() {
            return Ok(self);
        }
        Err(self.damaged(format!("{} stands where {tag} should", self.tag().escape_ascii())))
    }

    /// The blocks that follow one another from `position` on.
    pub(crate) fn blocks_from(&self, mut position: usize) -> Result<Children, Error> {
        let mut blocks = Vec::new();
        while position + HEADER_SIZE <= self.range.len() {
            let block = self.block_at(position)?;
            position += block.range.len();
            blocks.push(block);
        }
        Ok(Children { parent: self.clone(), blocks })
    }

    pub(crate) fn children(&self) -> Result<Children, Error> {
        self.blocks_from(HEADER_SIZE)
    }
}

pub(crate) struct Children {
    parent: Block,
    blocks: Vec<Block>,
}

impl Children {
    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.tag() == tag.as_bytes())
    }

    pub fn find(&self, tag: &str) -> Option<&Block> {
        self.all(tag).next()
    }

    pub fn require(&self, tag: &str) -> Result<&Block, Error> {
        self.find(tag).ok_or_else(|| self.parent.damaged(format!("{tag} is missing")))
    }

    /// Reads a block that may be left out.
    pub fn parse_or_default<'a, T: Default>(
        &'a self,
        tag: &str,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T, Truncated>,
    ) -> Result<T, Error> {
        self.find(tag).map_or_else(|| Ok(T::default()), |block| block.parse(read))
    }
}
