//! Chars, words, items and lines of a string. In a path, each chunk lies within the one before it.
//!
//! A position below 1 stands for the whole text, except for [`ChunkKind::LAST`].

use std::cell::Cell;
use std::iter;
use std::ops::Range;

use crate::bytecode::{ChunkKind, Placement};
use crate::value::Bookmark;
use crate::{Chunk, Result, Str, World};

const LINE_BREAK: char = '\r';

/// The bytes of `text` that the path covers. Past the end, it is empty.
#[inline]
pub fn range(world: &World, text: &Str, path: &[Chunk]) -> Range<usize> {
    path.iter().fold(0..text.len(), |within, chunk| Scope::new(world, text, within).find(*chunk))
}

/// `the number of words in text`. Even an empty string has one item and one line.
pub fn count(world: &World, text: &Str, kind: ChunkKind) -> usize {
    match kind {
        ChunkKind::Char => text.char_count(),
        _ => Scope::new(world, text, 0..text.len()).count(kind),
    }
}

/// The whole text after `put new into`, `before` or `after` the path, which may be empty.
///
/// Items and lines that are missing before the chunk are added, empty.
pub fn put(
    world: &World,
    text: &Str,
    path: &[Chunk],
    placement: Placement,
    new: &str,
) -> Result<Str> {
    let mut target = 0..text.len();
    let mut padding = String::new();
    for chunk in path {
        let scope = Scope::new(world, text, target);
        target = scope.find(*chunk);
        if let Some(delimiter) = scope.delimiter(chunk.kind).filter(|_| target.is_empty()) {
            let wanted = usize::try_from(chunk.first).unwrap_or(0);
            let missing = wanted.saturating_sub(scope.count(chunk.kind));
            Str::check_length(padding.len() + missing)?;
            padding.extend(iter::repeat_n(delimiter, missing));
        }
    }
    let replaced = match placement {
        Placement::Into => target,
        Placement::Before => target.start..target.start,
        Placement::After => target.end..target.end,
    };
    let parts = [&text[..replaced.start], &padding, new, &text[replaced.end..]];
    Str::check_length(parts.iter().map(|part| part.len()).sum())?;
    Ok(parts.concat().into())
}

/// The whole text after `delete` of the path.
///
/// A word takes the blanks after it along. An item or a line takes the delimiter after it, or the
/// one before it if it is the last.
pub fn delete(world: &World, text: &Str, path: &[Chunk]) -> Result<Str> {
    let Some((chunk, outer)) = path.split_last() else { return Ok(Str::default()) };
    let scope = Scope::new(world, text, range(world, text, outer));
    let Some(Range { mut start, mut end }) = scope.locate(*chunk) else { return Ok(text.clone()) };
    let (before, after) = (&scope.text[..start], &scope.text[end..]);
    match scope.delimiter(chunk.kind) {
        Some(delimiter) if after.starts_with(delimiter) => end += delimiter.len_utf8(),
        Some(delimiter) if before.ends_with(delimiter) => start -= delimiter.len_utf8(),
        None if chunk.kind == ChunkKind::Word => end += after.bytes().take_while(is_blank).count(),
        _ => {}
    }
    Ok([&text[..scope.start + start], &text[scope.start + end..]].concat().into())
}

/// The part of a string in which a chunk is looked for.
struct Scope<'a> {
    text: &'a str,
    /// Where it is in the whole string.
    start: usize,
    is_ascii: bool,
    item_delimiter: char,
    /// The string's own, if this is the whole of it.
    bookmark: Option<&'a Cell<Bookmark>>,
}

impl<'a> Scope<'a> {
    #[inline]
    fn new(world: &World, whole: &'a Str, within: Range<usize>) -> Self {
        Self {
            start: within.start,
            bookmark: (within.len() == whole.len()).then(|| whole.bookmark()),
            text: &whole[within],
            is_ascii: whole.is_ascii(),
            item_delimiter: world.settings.item_delimiter,
        }
    }

    fn delimiter(&self, kind: ChunkKind) -> Option<char> {
        match kind {
            ChunkKind::Item => Some(self.item_delimiter),
            ChunkKind::Line => Some(LINE_BREAK),
            ChunkKind::Char | ChunkKind::Word => None,
        }
    }

    /// What is known already about chunks of this kind.
    fn recall(&self, kind: ChunkKind) -> Bookmark {
        let beyond_characters = u32::from(char::MAX) + 1 + u32::from(kind == ChunkKind::Word);
        let unit = self.delimiter(kind).map_or(beyond_characters, u32::from);
        let known = self.bookmark.map(Cell::get).filter(|known| known.unit == unit);
        known.unwrap_or(Bookmark { unit, ..Bookmark::default() })
    }

    fn remember(&self, known: Bookmark) {
        self.bookmark.inspect(|bookmark| bookmark.set(known));
    }

    fn count(&self, kind: ChunkKind) -> usize {
        let known = self.recall(kind);
        let count = match self.delimiter(kind) {
            _ if known.count > 0 => return known.count as usize,
            Some(delimiter) => self.text.matches(delimiter).count() + 1,
            None if kind == ChunkKind::Word => words(self.text).count(),
            None if self.is_ascii => return self.text.len(),
            None => self.text.chars().count(),
        };
        self.remember(Bookmark { count: count as u32, ..known });
        count
    }

    /// The chunk's bytes in the whole string. One that is missing is empty, and at the end.
    #[inline]
    fn find(&self, chunk: Chunk) -> Range<usize> {
        let found = self.locate(chunk).unwrap_or(self.text.len()..self.text.len());
        self.start + found.start..self.start + found.end
    }

    /// The chunk's bytes in the scope.
    #[inline]
    fn locate(&self, chunk: Chunk) -> Option<Range<usize>> {
        let first = match chunk.first {
            ChunkKind::LAST => self.count(chunk.kind),
            ..=0 => return Some(0..self.text.len()),
            first => first as usize,
        };
        let last = match chunk.last {
            0 => first,
            ChunkKind::LAST => self.count(chunk.kind),
            last => usize::try_from(last).ok()?,
        };
        let (skipped, further) = (first.checked_sub(1)?, last.checked_sub(first)?);
        if chunk.kind == ChunkKind::Char && self.is_ascii {
            return (skipped < self.text.len()).then(|| skipped..last.min(self.text.len()));
        }
        self.scan(chunk.kind, skipped, further)
    }

    /// Starts at the bookmark, unless that is past the chunk.
    fn scan(&self, kind: ChunkKind, skipped: usize, further: usize) -> Option<Range<usize>> {
        let known = self.recall(kind);
        let (from, left) = match skipped.checked_sub(known.skipped as usize) {
            Some(left) => (known.offset as usize, left),
            None => (0, skipped),
        };
        let text = &self.text[from..];
        let found = match self.delimiter(kind) {
            Some(delimiter) => span(pieces(text, delimiter), left, further),
            None if kind == ChunkKind::Word => span(words(text), left, further),
            None => span(characters(text), left, further),
        }?;
        let start = from + found.start;
        self.remember(Bookmark { skipped: skipped as u32, offset: start as u32, ..known });
        Some(start..from + found.end)
    }
}

/// From the part after those skipped, through as many of the further ones as there are.
fn span(
    mut parts: impl Iterator<Item = Range<usize>>,
    skipped: usize,
    further: usize,
) -> Option<Range<usize>> {
    let first = parts.nth(skipped)?;
    Some(first.start..parts.take(further).last().map_or(first.end, |last| last.end))
}

fn characters(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.char_indices().map(|(start, character)| start..start + character.len_utf8())
}

fn pieces(text: &str, delimiter: char) -> impl Iterator<Item = Range<usize>> {
    text.split(delimiter).scan(0, move |next, piece| {
        let start = *next;
        *next += piece.len() + delimiter.len_utf8();
        Some(start..start + piece.len())
    })
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut end = 0;
    iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|byte| !is_blank(byte))?;
        end = bytes[start..].iter().position(is_blank).map_or(bytes.len(), |length| start + length);
        Some(start..end)
    })
}

fn is_blank(byte: &u8) -> bool {
    *byte <= b' '
}
