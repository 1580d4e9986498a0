//! A Director file as numbered chunks, and the key table that says which belongs to what.

mod afterburner;
mod bytes;
mod early;
mod identify;
mod memory_map;
mod resource_fork;
mod riff;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bytes::{Bytes, Tag};
pub use early::is_early_movie;
pub(crate) use early::member_owner;
use footlight_core::{ByteOrder, Reader};
pub use resource_fork::{Resource, ResourceFork};

use crate::error::Within;
use crate::{Error, Result};

/// The owner of the chunks that belong to the file as a whole.
pub const MOVIE: u32 = 1024;

/// `RIFX`, a length and the kind of file.
const HEADER_LENGTH: usize = 12;
const KEY_LENGTH: usize = 12;

/// What is still to be undone in the bytes of a chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Compression {
    None,
    /// A `snd ` header followed by MPEG audio.
    ShockwaveAudio,
    /// The chunk stands for Director's standard font map, which is left out.
    DefaultFontMap,
    /// A compressor that is known only by the name that the file gives it.
    Other(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Chunk {
    pub tag: Tag,
    /// Without the tag and length, and inflated if it was stored with zlib.
    pub bytes: Bytes,
    pub compression: Compression,
}

#[derive(Debug)]
enum Place {
    File {
        start: usize,
        length: usize,
    },
    Unpacked(Bytes),
    /// Why it cannot be read.
    Lost(Error),
}

impl Place {
    fn length(&self) -> usize {
        match self {
            Self::File { length, .. } => *length,
            Self::Unpacked(bytes) => bytes.len(),
            Self::Lost(_) => 0,
        }
    }
}

#[derive(Debug)]
struct Entry {
    tag: Tag,
    place: Place,
    /// Present when the chunk is stored with zlib.
    inflated_length: Option<usize>,
    compression: Compression,
}

impl Entry {
    fn plain(tag: Tag, place: Place) -> Self {
        Self { tag, place, inflated_length: None, compression: Compression::None }
    }
}

type Directory = BTreeMap<u32, Entry>;

#[derive(Debug)]
pub struct Container {
    file: Bytes,
    order: ByteOrder,
    form: Tag,
    directory: Directory,
    /// Chunk numbers by owner and tag.
    keys: BTreeMap<(u32, Tag), u32>,
    resource_fork: Option<Arc<ResourceFork>>,
}

impl Container {
    /// Opens a whole file, which may be wrapped in MacBinary or be a resource fork by itself.
    pub fn open(file: Bytes, resource_fork: Option<Bytes>) -> Result<Self> {
        if riff::is_movie(&file) {
            let resources = riff::read(&file)?;
            return Self::of_resources(file, early::WINDOWS_FORM, &resources);
        }
        let forks = identify::Forks::of(file, resource_fork)?;
        let resources = forks.resource.clone().map(ResourceFork::parse);
        let mut container = match &resources {
            // A later movie plays without its resources, so damage to them does no harm.
            _ if identify::byte_order(&forks.data).is_some() => Self::open_at(forks.data, 0)?,
            Some(Ok(resources)) if resources.holds_movie() => {
                let fork = forks.resource.unwrap_or_default();
                Self::of_resources(fork, early::MACINTOSH_FORM, resources)?
            }
            Some(Err(error)) if forks.data.is_empty() => return Err(error.clone()),
            _ => return Err(forks.refusal()),
        };
        container.resource_fork = resources.and_then(Result::ok).map(Arc::new);
        Ok(container)
    }

    /// Opens a container that starts inside a larger file.
    pub fn open_at(file: Bytes, start: usize) -> Result<Self> {
        let own = file.get(start..).unwrap_or_default();
        let order = identify::byte_order(own).ok_or_else(|| identify::what_else(own))?;
        let truncated = |expected| Error::Truncated { length: own.len(), expected };
        let mut header = Reader::new(own, order).at(4);
        let (Ok(length), Ok(form)) = (header.u32(), Tag::read(&mut header)) else {
            return Err(truncated(HEADER_LENGTH));
        };
        let reader = Reader::new(&file, order);
        let directory = match &form.0 {
            b"MV93" | b"MC95" => memory_map::read(&reader, start),
            b"FGDM" | b"FGDC" => afterburner::read(&reader, start),
            b"APPL" => return Err(Error::Unsupported(identify::PROJECTOR)),
            _ => return Err(Error::NotDirector),
        };
        // Some writers overstate the length, which does no harm while every chunk is there.
        let expected = (length as usize).saturating_add(8);
        let is_whole = |directory: &Directory| fits(directory, file.len());
        if own.len() < expected && !directory.as_ref().is_ok_and(is_whole) {
            return Err(truncated(expected));
        }
        let directory = directory.within("the file's directory")?;
        let mut container =
            Self { file, order, form, directory, keys: BTreeMap::new(), resource_fork: None };
        container.keys = container.read_keys().within("the key table")?;
        Ok(container)
    }

    fn read_keys(&self) -> Result<BTreeMap<(u32, Tag), u32>> {
        let id = self.find(b"KEY*").ok_or_else(|| Error::damaged("it is missing"))?;
        let table = self.bytes(id, b"KEY*")?;
        let header = Reader::new(&table, self.order);
        let count = header.at(8).u32()?;
        let mut entries = header.at(KEY_LENGTH);
        let mut keys = BTreeMap::new();
        for _ in 0..count {
            let (id, owner, tag) = (entries.u32()?, entries.u32()?, Tag::read(&mut entries)?);
            // Publishing drops chunks such as thumbnails but keeps their keys.
            if self.directory.get(&id).is_some_and(|entry| entry.tag == tag) {
                keys.entry((owner, tag)).or_insert(id);
            }
        }
        Ok(keys)
    }

    /// The resources of a Macintosh file, among which may be cursors and XObjects.
    pub fn resource_fork(&self) -> Option<&Arc<ResourceFork>> {
        self.resource_fork.as_ref()
    }

    pub fn byte_order(&self) -> ByteOrder {
        self.order
    }

    /// Whether the file is compressed for Shockwave (`.dcr`, `.cct`).
    pub fn is_afterburner(&self) -> bool {
        matches!(&self.form.0, b"FGDM" | b"FGDC")
    }

    pub(crate) fn length(&self) -> usize {
        self.file.len()
    }

    /// The bytes that deleted chunks have left behind.
    pub fn unused_length(&self) -> usize {
        const CHUNK_HEADER: usize = 8;
        let lengths =
            self.entries().map(|(.., length)| length.saturating_add(CHUNK_HEADER + length % 2));
        let used = lengths.fold(HEADER_LENGTH, usize::saturating_add);
        if self.is_afterburner() { 0 } else { self.file.len().saturating_sub(used) }
    }

    /// The number, tag and stored length of every chunk.
    pub fn entries(&self) -> impl Iterator<Item = (u32, Tag, usize)> {
        self.directory.iter().map(|(&id, entry)| (id, entry.tag, entry.place.length()))
    }

    /// The first chunk with this tag, whoever owns it.
    pub fn find(&self, tag: &[u8; 4]) -> Option<u32> {
        self.entries().find(|(_, found, _)| &found.0 == tag).map(|(id, ..)| id)
    }

    /// The chunk with this tag that belongs to a member's chunk, to a cast or to [`MOVIE`].
    pub fn child(&self, owner: u32, tag: &[u8; 4]) -> Option<u32> {
        self.keys.get(&(owner, Tag(*tag))).copied()
    }

    pub fn children(&self, owner: u32) -> impl Iterator<Item = (Tag, u32)> {
        let owned = (owner, Tag([0; 4]))..=(owner, Tag([u8::MAX; 4]));
        self.keys.range(owned).map(|(&(_, tag), &id)| (tag, id))
    }

    /// Reads a chunk, inflating it anew on each call.
    pub fn chunk(&self, id: u32) -> Result<Chunk> {
        let entry = self.directory.get(&id);
        let entry = entry.ok_or_else(|| Error::damaged(format!("chunk {id} is missing")))?;
        let bytes = self.unpack(entry).within(format_args!("chunk {id} ({})", entry.tag))?;
        Ok(Chunk { tag: entry.tag, bytes, compression: entry.compression.clone() })
    }

    fn unpack(&self, entry: &Entry) -> Result<Bytes> {
        let stored = match &entry.place {
            Place::File { start, length } => self.file.slice(*start, *length)?,
            Place::Unpacked(bytes) => bytes.clone(),
            Place::Lost(error) => return Err(error.clone()),
        };
        match entry.inflated_length {
            Some(length) if !stored.is_empty() => Ok(afterburner::inflate(&stored, length)?.into()),
            _ => Ok(stored),
        }
    }

    /// The bytes of a chunk that another one points to, which must have this tag.
    pub(crate) fn bytes(&self, id: u32, tag: &[u8; 4]) -> Result<Bytes> {
        match self.chunk(id)? {
            chunk if &chunk.tag.0 == tag => Ok(chunk.bytes),
            chunk => Err(Error::damaged(format!("chunk {id} is {}, not {}", chunk.tag, Tag(*tag)))),
        }
    }

    pub fn child_chunk(&self, owner: u32, tag: &[u8; 4]) -> Result<Option<Chunk>> {
        self.child(owner, tag).map(|id| self.chunk(id)).transpose()
    }
}

fn fits(directory: &Directory, file_length: usize) -> bool {
    directory.values().all(|entry| match entry.place {
        Place::File { start, length } => length == 0 || start.saturating_add(length) <= file_length,
        Place::Unpacked(_) | Place::Lost(_) => true,
    })
}
