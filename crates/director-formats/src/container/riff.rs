//! The `.MMM` movies of the first Windows player: a Macintosh movie's resources in a RIFF file.

use footlight_core::{ByteOrder, Encoding, Reader};

use super::{Bytes, Resource, ResourceFork, Tag};
use crate::error::Within;
use crate::{Error, Result};

const FORM: usize = 8;
const TABLE: usize = 12;
const ENTRY_LENGTH: usize = 16;
/// A chunk's tag and length.
const CHUNK_HEADER: usize = 8;

pub(super) fn is_movie(file: &[u8]) -> bool {
    let has =
        |at, tag: &[u8]| file.get(at..at + 4).is_some_and(|own| own.eq_ignore_ascii_case(tag));
    has(0, b"RIFF") && has(FORM, b"RMMP")
}

pub(super) fn read(file: &Bytes) -> Result<ResourceFork> {
    read_table(file).within("the file's directory")
}

fn read_table(file: &Bytes) -> Result<ResourceFork> {
    let mut header = Reader::new(file, ByteOrder::Little).at(TABLE);
    if read_tag(&mut header)? != Tag(*b"CFTC") {
        return Err(Error::damaged("it is missing"));
    }
    let (length, _id) = (header.u32()? as usize, header.u32()?);
    let mut resources = Vec::new();
    for entry in header.bytes(length.saturating_sub(4))?.chunks_exact(ENTRY_LENGTH) {
        let mut entry = Reader::new(entry, ByteOrder::Little);
        let (tag, length, id) = (read_tag(&mut entry)?, entry.u32()?, entry.u32()? as i16);
        if tag == Tag([0; 4]) {
            break;
        }
        let contents = contents(file, entry.u32()? as usize, length as usize);
        let (name, bytes) = match contents.within(format_args!("resource {tag} {id}")) {
            Ok((name, bytes)) => (name, Ok(bytes)),
            Err(error) => (String::new(), Err(error)),
        };
        resources.push(Resource { tag, id, name, bytes });
    }
    Ok(ResourceFork { resources })
}

/// As the Macintosh spells it: the converter kept to no one letter case.
fn read_tag(reader: &mut Reader) -> Result<Tag> {
    let tag = reader.array::<4>()?.map(|letter| letter.to_ascii_uppercase());
    Ok(Tag(if &tag == b"SND " { *b"snd " } else { tag }))
}

/// A chunk starts with the resource's number and its name, which is padded to an even length.
fn contents(file: &Bytes, start: usize, length: usize) -> Result<(String, Bytes)> {
    let chunk = file.slice(start.saturating_add(CHUNK_HEADER), length)?;
    let mut header = Reader::big_endian(&chunk).at(size_of::<u32>());
    let name = crate::item_list::terminated_text(header.pascal_bytes()?, Encoding::Windows1252);
    let start = header.position().next_multiple_of(2).min(length);
    Ok((name, chunk.slice(start, length - start)?))
}
