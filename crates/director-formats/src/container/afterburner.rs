//! The directory of a Shockwave file, whose chunks are compressed one by one.
//!
//! `Fver` is followed by `Fcdr` (the compressors used), `ABMP` (the map) and `FGEI` (the data).
//! The data starts with one segment that holds the small chunks needed to begin playing.

use footlight_core::{Encoding, Reader};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{Bytes, Compression, Directory, Entry, HEADER_LENGTH, Place, Tag};
use crate::{Error, Result};

/// No chunk may inflate to more than this, whatever it claims.
const LARGEST_CHUNK: usize = 256 << 20;
const LARGEST_TABLE: usize = 32 << 20;
/// All chunks together may inflate to one of the largest, and this many times the file.
const MOST_EXPANSION: u64 = 64;
const INITIAL_SEGMENT: u32 = 2;
const LONGEST_NUMBER: usize = 5;

/// The first field of each compressor's GUID, which is enough to tell them apart.
const ZLIB: u32 = 0xAC99_E904;
const STORED: u32 = 0xAC99_982E;
const SHOCKWAVE_AUDIO: u32 = 0x7204_A889;
const FONT_MAP: u32 = 0x8A46_79A1;
const GUID_LENGTH: usize = 16;

pub(super) fn read(file: &Reader, start: usize) -> Result<Directory> {
    let mut sections = file.at(start + HEADER_LENGTH);
    section(&mut sections, b"Fver")?;
    let compressors = inflate(section(&mut sections, b"Fcdr")?, LARGEST_TABLE)?;
    let compressors = read_compressors(Reader::new(&compressors, file.order()))?;
    let mut map = Reader::big_endian(section(&mut sections, b"ABMP")?);
    let (_compressor, _inflated_length) = (number(&mut map)?, number(&mut map)?);
    let map = inflate(map.rest(), LARGEST_TABLE)?;
    expect(&mut sections, b"FGEI")?;
    number(&mut sections)?;

    let map = Reader::new(&map, file.order());
    let mut directory = read_map(map, &compressors, sections.position())?;
    check_expansion(&directory, file.at(0).rest().len())?;
    unpack_initial_segment(file, &mut directory)?;
    Ok(directory)
}

/// Any number of entries can point to one small bomb.
fn check_expansion(directory: &Directory, file_length: usize) -> Result<()> {
    let length = |entry: &Entry| entry.inflated_length.unwrap_or(entry.place.length());
    let total: u64 = directory.values().map(|it| length(it).min(LARGEST_CHUNK) as u64).sum();
    if total > LARGEST_CHUNK as u64 + MOST_EXPANSION * file_length as u64 {
        return Err(Error::damaged("its chunks would unpack to an implausible size"));
    }
    Ok(())
}

pub(super) fn inflate(bytes: &[u8], limit: usize) -> Result<Vec<u8>> {
    let limit = limit.min(LARGEST_CHUNK);
    decompress_to_vec_zlib_with_limit(bytes, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::damaged(format!("it inflates past {limit} bytes")),
        _ => Error::damaged("its compressed data is corrupt"),
    })
}

/// Seven bits a byte, highest first; the top bit says that more follow.
fn number(reader: &mut Reader) -> Result<u32> {
    let mut value = 0;
    for _ in 0..LONGEST_NUMBER {
        let byte = reader.u8()?;
        value = value << 7 | u32::from(byte & 0x7F);
        if byte & 0x80 == 0 {
            return Ok(value);
        }
    }
    Err(Error::damaged("a number in it does not end"))
}

fn expect(reader: &mut Reader, tag: &[u8; 4]) -> Result<()> {
    match Tag::read(reader)? {
        found if &found.0 == tag => Ok(()),
        found => Err(Error::damaged(format!("it has {found} where {} belongs", Tag(*tag)))),
    }
}

fn section<'a>(reader: &mut Reader<'a>, tag: &[u8; 4]) -> Result<&'a [u8]> {
    expect(reader, tag)?;
    let length = number(reader)?;
    Ok(reader.bytes(length as usize)?)
}

/// `None` stands for zlib, which readers of a chunk never see.
fn read_compressors(mut table: Reader) -> Result<Vec<Option<Compression>>> {
    let count = usize::from(table.u16()?);
    let guids = table.bytes(count * GUID_LENGTH)?;
    let mut names = table.rest().split(|&byte| byte == 0);
    let compressor = |guid| {
        let name = names.next().unwrap_or_default();
        Ok(match Reader::new(guid, table.order()).u32()? {
            ZLIB => None,
            STORED => Some(Compression::None),
            SHOCKWAVE_AUDIO => Some(Compression::ShockwaveAudio),
            FONT_MAP => Some(Compression::DefaultFontMap),
            _ => Some(Compression::Other(Encoding::Windows1252.decode(name).into())),
        })
    };
    guids.chunks(GUID_LENGTH).map(compressor).collect()
}

fn read_map(
    mut map: Reader,
    compressors: &[Option<Compression>],
    data_start: usize,
) -> Result<Directory> {
    let (_, _, count) = (number(&mut map)?, number(&mut map)?, number(&mut map)?);
    let mut directory = Directory::new();
    for _ in 0..count {
        let (id, offset) = (number(&mut map)?, number(&mut map)?);
        let (length, inflated_length) = (number(&mut map)? as usize, number(&mut map)? as usize);
        let compressor = compressors.get(number(&mut map)? as usize);
        let tag = Tag::read(&mut map)?;
        let start = data_start.saturating_add(offset as usize);
        let mut entry = Entry::plain(tag, Place::File { start, length });
        match compressor {
            Some(None) => entry.inflated_length = Some(inflated_length),
            Some(Some(compression)) => entry.compression = compression.clone(),
            None => entry.compression = Compression::Other("an unlisted compressor".into()),
        }
        directory.insert(id, entry);
    }
    Ok(directory)
}

fn unpack_initial_segment(file: &Reader, directory: &mut Directory) -> Result<()> {
    let Some(Entry { place: Place::File { start, length }, inflated_length, .. }) =
        directory.remove(&INITIAL_SEGMENT)
    else {
        return Err(Error::damaged("its first segment is missing"));
    };
    let stored = file.at(start).bytes(length)?;
    let segment = Bytes::from(inflate(stored, inflated_length.unwrap_or(LARGEST_CHUNK))?);
    let mut reader = Reader::big_endian(&segment);
    while !reader.rest().is_empty() {
        let id = number(&mut reader)?;
        let entry = directory.get_mut(&id);
        let entry = entry.ok_or_else(|| Error::damaged(format!("chunk {id} is not in its map")))?;
        let length = entry.place.length();
        entry.place = Place::Unpacked(segment.slice(reader.position(), length)?);
        entry.inflated_length = None;
        reader.skip(length)?;
    }
    Ok(())
}
