//! Shared, immutable text.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::rc::Rc;

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, Result};

/// A Unicode string that is cheap to clone, and knows how many characters it has.
#[derive(Clone, Default)]
pub struct Str(Rc<Text>);

#[derive(Clone, Default)]
struct Text {
    text: CompactString,
    characters: usize,
    bookmark: Cell<Bookmark>,
}

/// What the last look at a string's chunks found, so that a loop over them need not start afresh.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bookmark {
    /// What was counted: words, for example, or the items between one delimiter.
    pub unit: u32,
    /// So many of them lie before the one that starts at the byte `offset`.
    pub skipped: u32,
    pub offset: u32,
    /// How many there are in all, or 0 if that is not known.
    pub count: u32,
}

impl Text {
    fn new(text: CompactString, characters: usize) -> Self {
        Self { text, characters, bookmark: Cell::default() }
    }
}

impl Str {
    /// The longest string that a script may build, in bytes.
    pub const MAX_LENGTH: usize = 64 << 20;

    /// Refuses a length, in bytes, above [`Self::MAX_LENGTH`].
    pub fn check_length(length: usize) -> Result<()> {
        if length > Self::MAX_LENGTH {
            return Err(Error::new("Out of memory: a string is longer than 64 MB"));
        }
        Ok(())
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    #[inline]
    pub fn char_count(&self) -> usize {
        self.0.characters
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.0.characters == self.0.text.len()
    }

    /// The bytes that these characters, counted from 0, take. It is cut off at the end.
    pub fn byte_range(&self, characters: Range<usize>) -> Range<usize> {
        let offset = |text: &str, count: usize| match self.is_ascii() {
            true => count.min(text.len()),
            false => text.char_indices().nth(count).map_or(text.len(), |(offset, _)| offset),
        };
        let start = offset(self, characters.start);
        start..start + offset(&self[start..], characters.len())
    }

    pub(crate) fn bookmark(&self) -> &Cell<Bookmark> {
        &self.0.bookmark
    }

    /// Appends in place, unless the text is shared.
    pub fn push(&mut self, tail: &str) -> Result<()> {
        let length = self.len() + tail.len();
        Self::check_length(length)?;
        if Rc::strong_count(&self.0) > 1 {
            // One append is often followed by more.
            let mut text = CompactString::with_capacity(length + (length / 4).min(64));
            text.push_str(self);
            self.0 = Rc::new(Text::new(text, self.0.characters));
        }
        let own = Rc::make_mut(&mut self.0);
        own.text.push_str(tail);
        own.characters += count_characters(tail);
        own.bookmark.get_mut().count = 0;
        Ok(())
    }
}

#[inline]
fn count_characters(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        Self(Rc::new(Text::new(text.into(), count_characters(text))))
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        let characters = count_characters(&text);
        Self(Rc::new(Text::new(text.into(), characters)))
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.as_str() == other.as_str()
    }
}

impl Eq for Str {}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Str {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

impl Serialize for Str {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Str {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_counted_and_found_in_any_script() {
        let text = Str::from("aé日b");
        assert_eq!(text.char_count(), 4);
        assert_eq!(&text[text.byte_range(1..3)], "é日");
        assert_eq!(&text[text.byte_range(3..9)], "b");
        assert_eq!(Str::from("abc").byte_range(7..9), 3..3);
    }

    #[test]
    fn appending_leaves_other_holders_alone() {
        let first = Str::from("ab");
        let mut second = first.clone();
        second.push("é").unwrap();
        assert_eq!((first.as_str(), second.as_str(), second.char_count()), ("ab", "abé", 3));
    }
}
