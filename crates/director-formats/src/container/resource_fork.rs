//! The second half of a Macintosh file: resources, each with a type, a number and perhaps a name.

use footlight_core::{Encoding, Reader};

use super::{Bytes, Tag};
use crate::error::Within;
use crate::{Error, Result};

/// The offsets and lengths of the data and of the map.
const HEADER_LENGTH: usize = 16;
/// Where in the map the offsets of its types and of its names are.
const MAP_OFFSETS: usize = 24;
const NO_NAME: u16 = 0xFFFF;
/// The top byte of a resource's offset holds its attributes.
const OFFSET: u32 = 0x00FF_FFFF;
const COMPRESSED: u32 = 0x0100_0000;
/// Offsets within a map are 16 bits, which leaves room for fewer than this.
const MOST_RESOURCES: usize = 1 << 13;

#[derive(Clone, Debug)]
pub struct Resource {
    pub tag: Tag,
    pub id: i16,
    pub name: String,
    /// An error concerns this resource alone.
    pub bytes: Result<Bytes>,
}

#[derive(Clone, Debug, Default)]
pub struct ResourceFork {
    pub(super) resources: Vec<Resource>,
}

impl ResourceFork {
    pub fn parse(fork: impl Into<Bytes>) -> Result<Self> {
        let fork = fork.into();
        let (data, map, end) = layout(&fork).ok_or_else(|| Error::damaged("it has no header"))?;
        if fork.len() < end {
            return Err(Error::Truncated { length: fork.len(), expected: end });
        }
        Self::read_map(&fork, data, map).within("the resource fork")
    }

    /// A fork has no signature, but its map follows its data.
    pub(super) fn is_plausible(bytes: &[u8]) -> bool {
        const USUAL_DATA_START: usize = 256;
        layout(bytes).is_some_and(|(data, map, _)| data == USUAL_DATA_START && map >= data)
    }

    fn read_map(fork: &Bytes, data: usize, map: usize) -> Result<Self> {
        let map = Reader::big_endian(fork.get(map..).unwrap_or_default());
        let mut offsets = map.at(MAP_OFFSETS);
        let (types_start, names) = (usize::from(offsets.u16()?), usize::from(offsets.u16()?));
        let mut types = map.at(types_start);
        let mut resources = Vec::new();
        // Counts are stored less one.
        for _ in 0..types.u16()?.wrapping_add(1) {
            let (tag, last, first) = (Tag::read(&mut types)?, types.u16()?, types.u16()?);
            let mut entries = map.at(types_start + usize::from(first));
            for _ in 0..=last {
                let (id, name, place) = (entries.i16()?, entries.u16()?, entries.u32()?);
                let _handle = entries.u32()?;
                let name = match name {
                    NO_NAME => &[],
                    name => map.at(names + usize::from(name)).pascal_bytes().unwrap_or_default(),
                };
                let bytes = contents(fork, data, place).within(format_args!("resource {tag} {id}"));
                resources.push(Resource { tag, id, name: Encoding::MacRoman.decode(name), bytes });
                if resources.len() > MOST_RESOURCES {
                    return Err(Error::damaged("it lists more resources than it has room for"));
                }
            }
        }
        Ok(Self { resources })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Resource> {
        self.resources.iter()
    }

    pub fn of_type(&self, tag: &[u8; 4]) -> impl Iterator<Item = &Resource> {
        self.iter().filter(move |resource| &resource.tag.0 == tag)
    }

    pub fn get(&self, tag: &[u8; 4], id: i16) -> Option<&Resource> {
        self.iter().find(|resource| &resource.tag.0 == tag && resource.id == id)
    }

    /// Whether a Director 2 or 3 movie is among the resources.
    pub(super) fn holds_movie(&self) -> bool {
        self.of_type(b"VWCF").next().is_some()
    }
}

/// Where the data and the map start, and where the map ends.
fn layout(fork: &[u8]) -> Option<(usize, usize, usize)> {
    let header = fork.get(..HEADER_LENGTH)?;
    let field = |index: usize| Some(Reader::big_endian(header).at(index * 4).u32().ok()? as usize);
    Some((field(0)?, field(1)?, field(1)?.saturating_add(field(3)?)))
}

fn contents(fork: &Bytes, data: usize, place: u32) -> Result<Bytes> {
    const COMPRESSION_SIGNATURE: &[u8] = b"\xA8\x9F\x65\x72";
    let mut length = Reader::big_endian(fork).at(data.saturating_add((place & OFFSET) as usize));
    let count = length.u32()? as usize;
    let bytes = fork.slice(length.position(), count)?;
    if place & COMPRESSED != 0 && bytes.starts_with(COMPRESSION_SIGNATURE) {
        return Err(Error::Unsupported("one with compressed resources"));
    }
    Ok(bytes)
}
