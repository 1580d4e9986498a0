//! Chars, words, items and lines of a string. In a path, each chunk lies within the one before it.

use std::ops::Range;

use crate::bytecode::{ChunkKind, Placement};
use crate::{Chunk, Error, Result, Str, World};

/// The bytes of `text` that the path covers. Past the end, it is empty.
pub fn range(_world: &World, text: &Str, path: &[Chunk]) -> Range<usize> {
    let position = |position: i32| usize::try_from(position).unwrap_or(0);
    path.last().map_or(0..text.len(), |chunk| {
        let first = position(chunk.first);
        text.byte_range(first.saturating_sub(1)..position(chunk.last).max(first))
    })
}

/// `the number of words in text`.
pub fn count(_world: &World, text: &Str, _kind: ChunkKind) -> usize {
    text.char_count()
}

/// The whole text after `put new into`, `before` or `after` the path, which may be empty.
pub fn put(_: &World, _text: &Str, _path: &[Chunk], _: Placement, _new: &str) -> Result<Str> {
    Err(Error::new("chunks cannot be changed yet"))
}

/// The whole text after `delete` of the path.
pub fn delete(_: &World, _text: &Str, _path: &[Chunk]) -> Result<Str> {
    Err(Error::new("chunks cannot be changed yet"))
}
