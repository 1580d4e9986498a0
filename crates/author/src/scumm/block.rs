//! The tagged blocks that every file of a game is made of.

pub(super) const HEADER_SIZE: usize = 8;

/// A block whose size counts its header.
pub(super) fn block(tag: &str, contents: &[u8]) -> Vec<u8> {
    with_size(tag, contents.len() + HEADER_SIZE, contents)
}

/// A block inside a sound, whose size leaves its header out.
pub(super) fn chunk(tag: &str, contents: &[u8]) -> Vec<u8> {
    with_size(tag, contents.len(), contents)
}

fn with_size(tag: &str, size: usize, contents: &[u8]) -> Vec<u8> {
    [tag.as_bytes(), &(size as u32).to_be_bytes(), contents].concat()
}

/// Little-endian words, signed or not.
pub(super) fn words<T: Into<i32>>(values: impl IntoIterator<Item = T>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value.into() as u16).to_le_bytes()).collect()
}

/// Where each of the items starts, when the first is at `start`.
pub(super) fn offsets(start: usize, items: &[Vec<u8>]) -> Vec<usize> {
    let place =
        |next: &mut usize, item: &Vec<u8>| Some(std::mem::replace(next, *next + item.len()));
    items.iter().scan(start, place).collect()
}

/// Offsets as words, if they fit.
pub(super) fn short_offsets(offsets: impl IntoIterator<Item = usize>) -> Option<Vec<u8>> {
    let short = offsets.into_iter().map(|offset| u16::try_from(offset).ok());
    short.collect::<Option<Vec<_>>>().map(words)
}

pub(super) fn long_offsets(offsets: impl IntoIterator<Item = usize>) -> Vec<u8> {
    offsets.into_iter().flat_map(|offset| (offset as u32).to_le_bytes()).collect()
}
