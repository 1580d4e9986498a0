//! The directory of an uncompressed file: `imap` points to `mmap`, which lists every chunk.

use footlight_core::Reader;

use super::{Directory, Entry, HEADER_LENGTH, Place, Tag};
use crate::{Error, Result};

const CHUNK_HEADER_LENGTH: usize = 8;
/// Where `imap` keeps the offset of `mmap`, from the start of the container.
const MAP_POINTER: usize = HEADER_LENGTH + CHUNK_HEADER_LENGTH + 4;
const SHORTEST_ENTRY: usize = 12;
/// Leaves room for a few damaged lengths, which should cost only their own members.
const MOST_OVERLAP: u64 = 8;

pub(super) fn read(file: &Reader, start: usize) -> Result<Directory> {
    let pointer = file.at(start + MAP_POINTER).u32()? as usize;
    // Inside a projector, offsets count from the start of the program and not of the movie.
    let is_map = |base: usize| {
        Tag::read(&mut file.at(base.saturating_add(pointer))).is_ok_and(|tag| &tag.0 == b"mmap")
    };
    let base = [0, start].into_iter().find(|&base| is_map(base));
    let base = base.ok_or_else(|| Error::damaged("its mmap chunk is missing"))?;

    let map_start = base + pointer + CHUNK_HEADER_LENGTH;
    let mut map = file.at(map_start);
    let (header_length, entry_length) = (usize::from(map.u16()?), usize::from(map.u16()?));
    let (_capacity, count) = (map.u32()?, map.u32()?);
    if entry_length < SHORTEST_ENTRY {
        return Err(Error::damaged(format!("its entries are {entry_length} bytes long")));
    }

    let mut entries = file.at(map_start + header_length);
    let mut directory = Directory::new();
    for id in 0..count {
        let mut entry = Reader::new(entries.bytes(entry_length)?, file.order());
        let tag = Tag::read(&mut entry)?;
        let (length, offset) = (entry.u32()? as usize, entry.u32()? as usize);
        if !matches!(&tag.0, b"RIFX" | b"free" | b"junk") {
            let start = offset.saturating_add(base + CHUNK_HEADER_LENGTH);
            directory.insert(id, Entry::plain(tag, Place::File { start, length }));
        }
    }
    check_overlap(&directory, file.at(0).rest().len())?;
    Ok(directory)
}

/// Entries that all point to the same bytes would let a small file fill the memory.
pub(super) fn check_overlap(directory: &Directory, file_length: usize) -> Result<()> {
    let lengths = directory.values().map(|entry| entry.place.length());
    let total: u64 = lengths.filter(|&length| length <= file_length).map(|n| n as u64).sum();
    if total > file_length as u64 * MOST_OVERLAP {
        return Err(Error::damaged("its chunks overlap"));
    }
    Ok(())
}
