//! MacBinary, AppleSingle and AppleDouble.

use footlight_core::{MacBinary, Reader};

use super::{Wrapped, binhex, checksum};
use crate::blob::Blob;
use crate::tree::Forks;
use crate::{HEAD_LENGTH, Result};

const APPLE_SINGLE: &[u8] = b"\0\x05\x16\0";
const APPLE_DOUBLE: &[u8] = b"\0\x05\x16\x07";
const MACBINARY_BLOCK: u64 = MacBinary::DATA_START as u64;
const MOST_LAYERS: usize = 3;

pub(super) fn is_wrapped(file: &Blob) -> Result<bool> {
    let head = file.read_up_to(0, HEAD_LENGTH)?;
    Ok(head.starts_with(APPLE_SINGLE)
        || macbinary(file, &head).is_some()
        || binhex::start(&head).is_some())
}

/// The innermost forks, and the kind of the outermost wrapper.
pub(super) fn unwrap(file: Blob) -> Result<Option<Wrapped>> {
    let (mut outermost, mut forks) = (None, Forks::from(file));
    for _ in 0..MOST_LAYERS {
        let file = &forks.data;
        let head = file.read_up_to(0, HEAD_LENGTH)?;
        let (kind, inner) = if head.starts_with(APPLE_SINGLE) {
            ("AppleSingle file", apple_entries(file, &head)?)
        } else if let Some(inner) = macbinary(file, &head) {
            ("MacBinary file", inner)
        } else if let Some(start) = binhex::start(&head) {
            ("BinHex file", binhex::decode(&file.rest(start as u64))?)
        } else {
            break;
        };
        (outermost, forks) = (outermost.or(Some(kind)), inner);
    }
    Ok(outermost.map(|kind| Wrapped { kind, forks }))
}

pub(super) fn apple_double(file: &Blob) -> Result<Option<Forks>> {
    let head = file.read_up_to(0, HEAD_LENGTH)?;
    head.starts_with(APPLE_DOUBLE).then(|| apple_entries(file, &head)).transpose()
}

fn apple_entries(file: &Blob, head: &[u8]) -> Result<Forks> {
    const DATA_FORK: u32 = 1;
    const RESOURCE_FORK: u32 = 2;
    let mut forks = Forks::from(file.slice(0, 0));
    let mut entries = Reader::big_endian(head).at(24);
    for _ in 0..entries.u16()? {
        let (id, offset, length) = (entries.u32()?, entries.u32()?, entries.u32()?);
        match (id, file.slice(offset.into(), length.into())) {
            (DATA_FORK, part) => forks.data = part,
            (RESOURCE_FORK, part) => forks.resource = Some(part),
            _ => {}
        }
    }
    Ok(forks)
}

/// The first version has no checksum, so there the lengths must add up to the file's.
fn macbinary(file: &Blob, head: &[u8]) -> Option<Forks> {
    const CHECKSUM: usize = 124;
    /// Transfers padded files to their own blocks.
    const MOST_PADDING: u64 = 1024;
    MacBinary::parse(head)?;
    let header = Reader::big_endian(head);
    let mut lengths = header.at(83);
    let (data, resource) = (u64::from(lengths.u32().ok()?), u64::from(lengths.u32().ok()?));
    let resource_start = MACBINARY_BLOCK + data.next_multiple_of(MACBINARY_BLOCK);
    let end = if resource == 0 { MACBINARY_BLOCK + data } else { resource_start + resource };
    let adds_up = data + resource > 0 && (end..=end + MOST_PADDING).contains(&file.len());
    let is_signed = header.at(CHECKSUM).u16() == Ok(checksum(&head[..CHECKSUM]));
    let has_name = !header.at(1).pascal_bytes().ok()?.contains(&0);
    (has_name && (adds_up || is_signed)).then(|| Forks {
        data: file.slice_up_to(MACBINARY_BLOCK, data),
        resource: Some(file.slice_up_to(resource_start, resource)),
    })
}
