//! The `APPL` container in a projector. `File` chunks hold movies, casts and Xtras; `List` puts them
//! in order, and `Dict` gives the path of each.

use std::collections::BTreeMap;

use footlight_core::{ByteOrder, Reader};

use super::Contents;
use crate::blob::Blob;
use crate::names::{System, composed, split_extension};
use crate::{Result, unreadable};

const CHUNK_HEADER: u64 = 8;
/// Where `imap` keeps the offset of `mmap`.
const MAP_POINTER: u64 = 24;
/// Where `mmap` is when it follows `imap`.
const USUAL_MAP: u64 = 44;
const LARGEST_TABLE: u64 = 16 << 20;
const MOST_FILES: usize = 4096;

/// A `RIFX` container somewhere in a file.
pub(super) struct Riff {
    file: Blob,
    start: u64,
    length: u64,
    order: ByteOrder,
    form: [u8; 4],
}

struct Map {
    /// Where its contents are in the file.
    start: u64,
    bytes: Vec<u8>,
    chunks: Vec<Chunk>,
}

struct Chunk {
    tag: [u8; 4],
    length: u64,
    start: u64,
    /// Where the map has its offset.
    field: usize,
}

impl Riff {
    pub fn at(file: &Blob, start: u64) -> Result<Option<Self>> {
        let header = file.read_up_to(start, 12)?;
        let order = match header.first_chunk() {
            Some(b"RIFX") if header.len() == 12 => ByteOrder::Big,
            Some(b"XFIR") if header.len() == 12 => ByteOrder::Little,
            _ => return Ok(None),
        };
        let mut fields = Reader::new(&header, order).at(4);
        let (length, form) = (u64::from(fields.u32()?) + CHUNK_HEADER, fields.u32()?.to_be_bytes());
        Ok(Some(Self { file: file.clone(), start, length, order, form }))
    }

    pub fn is_bundle(&self) -> bool {
        &self.form == b"APPL"
    }

    fn number(&self, at: u64) -> Result<u32> {
        Ok(Reader::new(&self.file.read(at, 4)?, self.order).u32()?)
    }

    fn encode(&self, number: u64) -> [u8; 4] {
        match self.order {
            ByteOrder::Big => (number as u32).to_be_bytes(),
            ByteOrder::Little => (number as u32).to_le_bytes(),
        }
    }

    fn table(&self, chunk_start: u64) -> Result<Vec<u8>> {
        let length = u64::from(self.number(chunk_start + 4)?).min(LARGEST_TABLE);
        self.file.read_up_to(chunk_start + CHUNK_HEADER, length as usize)
    }

    /// Offsets count from the start of the program, unless a tool has since changed its length.
    fn map(&self) -> Result<Map> {
        let pointer = u64::from(self.number(self.start + MAP_POINTER)?);
        let tag = self.encode(u32::from_be_bytes(*b"mmap").into());
        for place in [pointer, self.start + pointer, self.start + USUAL_MAP] {
            if place >= self.start + MAP_POINTER + 4 && self.file.has_at(place, &tag)? {
                let (bytes, shift) = (self.table(place)?, place as i64 - pointer as i64);
                let chunks = chunks(Reader::new(&bytes, self.order), shift)?;
                return Ok(Map { start: place + CHUNK_HEADER, bytes, chunks });
            }
        }
        Err(unreadable("the projector's directory is damaged"))
    }

    /// The movie or cast as a file of its own, whose offsets count from its own start.
    fn detached(&self, length: u64) -> Result<Blob> {
        let whole = self.file.slice_up_to(self.start, length.max(self.length));
        if matches!(&self.form, b"FGDM" | b"FGDC") {
            return Ok(whole);
        }
        let Map { start, mut bytes, chunks } = self.map()?;
        for chunk in chunks {
            let offset = self.encode(chunk.start.saturating_sub(self.start));
            bytes[chunk.field..][..4].copy_from_slice(&offset);
        }
        let (map_start, map_length) = (start - self.start, bytes.len() as u64);
        let after_pointer = MAP_POINTER + 4;
        Ok(Blob::joined(vec![
            whole.slice(0, MAP_POINTER),
            self.encode(map_start - CHUNK_HEADER).to_vec().into(),
            whole.slice(after_pointer, map_start - after_pointer),
            bytes.into(),
            whole.rest(map_start + map_length),
        ]))
    }
}

fn chunks(map: Reader, shift: i64) -> Result<Vec<Chunk>> {
    let (header_length, entry_length) = (map.at(0).u16()?, map.at(2).u16()?.max(12));
    let chunk = |index: usize| {
        let mut entry = map.at(usize::from(header_length) + index * usize::from(entry_length));
        let (tag, length, field) = (entry.u32()?.to_be_bytes(), entry.u32()?, entry.position());
        let start = u64::from(entry.u32()?).saturating_add_signed(shift);
        Ok(Chunk { tag, length: length.into(), start, field })
    };
    (0..map.at(8).u32()? as usize).map(chunk).collect()
}

pub(super) fn read(bundle: &Riff, system: System) -> Result<Contents> {
    let chunks = bundle.map()?.chunks;
    let table = |tag: &[u8; 4]| {
        let chunk = chunks.iter().find(|chunk| &chunk.tag == tag);
        chunk.map_or(Ok(Vec::new()), |chunk| bundle.table(chunk.start))
    };
    let names = names(&table(b"Dict")?, system).unwrap_or_default();
    let listed: Option<Vec<&Chunk>> = items(&table(b"List")?, 0)
        .and_then(|items| items.map(|mut item| chunks.get(item.u32().ok()? as usize)).collect());
    let files = listed.filter(|listed| !listed.is_empty());
    let files = files.unwrap_or_else(|| chunks.iter().filter(|it| &it.tag == b"File").collect());

    let (mut contents, mut total_length) = (Contents::default(), 0);
    for (index, chunk) in (0..).zip(files).take(MOST_FILES) {
        if chunk.start >= bundle.file.len() {
            return Err(unreadable("the projector ends before its movies, so it is truncated"));
        }
        // What is not a container is an Xtra, and so machine code.
        let Some(file) = Riff::at(&bundle.file, chunk.start)? else { continue };
        let name = names.get(&index).cloned().unwrap_or_else(|| format!("Movie {}", index + 1));
        let is_cast = matches!(&file.form, b"MC95" | b"FGDC")
            || matches!(&*split_extension(&name).1, "cst" | "cxt" | "cct");
        let detached = file.detached(chunk.length)?;
        total_length += detached.len();
        if total_length > 2 * bundle.file.len() {
            return Err(unreadable("the projector's movies overlap"));
        }
        contents.tree.add_file("", &name, detached)?;
        if !is_cast {
            contents.movies.push(name);
        }
    }
    Ok(contents)
}

/// The items of the array that starts at `start`. Director 4 for Windows writes `Dict` big-endian
/// among little-endian chunks, so the order is told from the length of the array's header.
fn items(table: &[u8], start: usize) -> Option<impl Iterator<Item = Reader<'_>>> {
    let order = if *table.get(start + 16)? == 0 { ByteOrder::Big } else { ByteOrder::Little };
    let table = Reader::new(table, order);
    let count = (table.at(start + 8).u32().ok()? as usize).min(MOST_FILES);
    let (header, item) = (table.at(start + 16).u16().ok()?, table.at(start + 18).u16().ok()?);
    let first = start + usize::from(header);
    Some((0..count).map(move |index| table.at(first + index * usize::from(item))))
}

/// By place in the list. Two lengths come first: of the array of pairs, and of the text after it.
fn names(dictionary: &[u8], system: System) -> Option<BTreeMap<u32, String>> {
    const PAIRS: usize = 8;
    const LONGEST_PATH: usize = 1024;
    let name = |mut pair: Reader| {
        let (offset, index) = (pair.u32().ok()?, pair.u32().ok()?);
        let start = pair.at(0).u32().ok()?.checked_add(offset)? as usize;
        let mut text = pair.at(start.checked_add(PAIRS)?);
        let length = (text.u32().ok()? as usize).min(LONGEST_PATH);
        let path = system.decode(text.bytes(length).ok()?);
        let name = path.trim_end_matches('\0').rsplit([':', '\\', '/']).next()?;
        (!name.is_empty()).then(|| (index, composed(name)))
    };
    Some(items(dictionary, PAIRS)?.filter_map(name).collect())
}
