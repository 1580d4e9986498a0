//! Zip archives, by their central directory.

use std::cell::OnceCell;

use footlight_core::{ByteOrder, Reader};
use memchr::memmem;

use crate::blob::{Blob, Source};
use crate::inflate::Inflated;
use crate::names::System;
use crate::tree::Tree;
use crate::{Result, unreadable};

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const END: &[u8] = b"PK\x05\x06";
const END_64: &[u8] = b"PK\x06\x06";
const END_LENGTH: usize = 22;
/// With the locator that follows it.
const END_64_LENGTH: usize = 56 + 20;
const LOCAL_HEADER_LENGTH: usize = 30;
const LARGEST_DIRECTORY: u64 = 64 << 20;

const EXTRA_64: u16 = 1;
const EXTRA_UNICODE_NAME: u16 = 0x7075;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const ENCRYPTED: u16 = 1;
const MADE_ON_MACINTOSH: u8 = 7;
const UNIX_LINK: u32 = 0o12;

pub(crate) fn is_signature(head: &[u8]) -> bool {
    [LOCAL_HEADER, END, b"PK00PK", b"PK\x07\x08"].iter().any(|start| head.starts_with(start))
}

/// Whether a program is an archive that unpacks itself.
pub(crate) fn has_directory(file: &Blob) -> Result<bool> {
    match Directory::find(file)? {
        Some(directory) => file.has_at(directory.start, DIRECTORY_ENTRY),
        None => Ok(false),
    }
}

pub(crate) fn read(file: &Blob) -> Result<Tree> {
    let directory = Directory::find(file)?.ok_or_else(|| {
        unreadable("the zip archive has no directory at its end, so it may be truncated")
    })?;
    let entries = file.read(directory.start, directory.length as usize)?;
    let mut entries = little_endian(&entries);
    let mut tree = Tree::default();
    while !entries.rest().is_empty() {
        if entries.bytes(DIRECTORY_ENTRY.len())? != DIRECTORY_ENTRY {
            return Err(unreadable("the zip archive's directory is damaged"));
        }
        let Some((path, member)) = Member::parse(&mut entries, file, directory.shift)? else {
            continue;
        };
        let mut parts: Vec<&str> = path.split(['/', '\\']).collect();
        let name = parts.pop().unwrap_or_default();
        let mut folder = String::new();
        for part in parts.into_iter().filter(|part| !matches!(*part, "" | "." | "..")) {
            folder = tree.add_folder(&folder, part)?;
        }
        if !name.is_empty() {
            tree.add_file(&folder, name, Blob::new(member.length, member))?;
        }
    }
    Ok(tree)
}

fn little_endian(bytes: &[u8]) -> Reader<'_> {
    Reader::new(bytes, ByteOrder::Little)
}

struct Directory {
    start: u64,
    length: u64,
    /// The length of whatever was put in front of the archive after it was made.
    shift: u64,
}

impl Directory {
    fn find(file: &Blob) -> Result<Option<Self>> {
        let most = END_64_LENGTH + END_LENGTH + usize::from(u16::MAX);
        let tail_start = file.len().saturating_sub(most as u64);
        let tail = file.read_up_to(tail_start, most)?;
        let parse = |end: usize| {
            let end_64 =
                end.checked_sub(END_64_LENGTH).filter(|&at| tail[at..].starts_with(END_64));
            let (length, offset) = match end_64 {
                Some(end) => {
                    let mut fields = little_endian(&tail).at(end + 40);
                    (fields.u64().ok()?, fields.u64().ok()?)
                }
                None => {
                    let mut fields = little_endian(&tail).at(end + 12);
                    (fields.u32().ok()?.into(), fields.u32().ok()?.into())
                }
            };
            let start = (tail_start + end_64.unwrap_or(end) as u64).checked_sub(length)?;
            let shift = start.checked_sub(offset)?;
            (length <= LARGEST_DIRECTORY).then_some(Self { start, length, shift })
        };
        Ok(memmem::rfind_iter(&tail, END).find_map(parse))
    }
}

struct Member {
    /// The archive from the member's local header on.
    rest: Blob,
    flags: u16,
    method: u16,
    checksum: u32,
    packed_length: u64,
    length: u64,
    contents: OnceCell<Blob>,
}

impl Member {
    /// Gives its path too. A symbolic link gives nothing.
    fn parse(entry: &mut Reader, archive: &Blob, shift: u64) -> Result<Option<(String, Self)>> {
        let [_, made_on, _, _] = entry.array()?;
        let (flags, method, _date, checksum) =
            (entry.u16()?, entry.u16()?, entry.u32()?, entry.u32()?);
        let (mut packed_length, mut length) = (u64::from(entry.u32()?), u64::from(entry.u32()?));
        let (name_length, extra_length, comment_length) =
            (entry.u16()?, entry.u16()?, entry.u16()?);
        let (_disk, attributes, mut offset) = (entry.u32()?, entry.u32()?, u64::from(entry.u32()?));
        let system = if made_on == MADE_ON_MACINTOSH { System::Macintosh } else { System::Dos };
        let mut path = system.decode(entry.bytes(name_length.into())?);
        let mut extras = little_endian(entry.bytes(extra_length.into())?);
        entry.skip(comment_length.into())?;

        while let (Ok(kind), Ok(extra_length)) = (extras.u16(), extras.u16()) {
            let Ok(extra) = extras.bytes(extra_length.into()) else { break };
            let mut extra = little_endian(extra);
            if kind == EXTRA_64 {
                for field in [&mut length, &mut packed_length, &mut offset] {
                    if *field == u64::from(u32::MAX) {
                        *field = extra.u64()?;
                    }
                }
            } else if kind == EXTRA_UNICODE_NAME && !extra.at(5).rest().is_empty() {
                path = system.decode(extra.at(5).rest());
            }
        }
        let (rest, contents) = (archive.rest(offset.saturating_add(shift)), OnceCell::new());
        let member = Self { rest, flags, method, checksum, packed_length, length, contents };
        Ok((attributes >> 28 != UNIX_LINK).then_some((path, member)))
    }

    fn contents(&self) -> Result<&Blob> {
        if let Some(contents) = self.contents.get() {
            return Ok(contents);
        }
        if self.flags & ENCRYPTED != 0 {
            return Err(unreadable("it needs a password: unpack the archive with 7z"));
        }
        let header = self.rest.read(0, LOCAL_HEADER_LENGTH)?;
        if !header.starts_with(LOCAL_HEADER) {
            return Err(unreadable("it is not where the archive's directory says"));
        }
        let mut lengths = little_endian(&header).at(26);
        let start = LOCAL_HEADER_LENGTH as u64 + u64::from(lengths.u16()?);
        let packed = self.rest.slice(start + u64::from(lengths.u16()?), self.packed_length);
        let contents = match self.method {
            STORED => packed,
            DEFLATED => Blob::new(self.length, Inflated::new(packed)),
            method => {
                let cause = format!("it is packed by zip's method {method}");
                return Err(unreadable(format!("{cause}: unpack the archive with 7z")));
            }
        };
        Ok(self.contents.get_or_init(|| contents))
    }
}

impl Source for Member {
    fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>> {
        let bytes = self.contents()?.read(offset, length)?;
        if length as u64 == self.length && crc32fast::hash(&bytes) != self.checksum {
            return Err(unreadable("it is damaged: its checksum in the archive is wrong"));
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use footlight_core::Files;

    use super::*;

    /// Each file is stored, and holds "data".
    fn archive(names: &[&[u8]]) -> Vec<u8> {
        let (mut files, mut directory) = (Vec::new(), Vec::new());
        for name in names {
            let sizes = [crc32fast::hash(b"data"), 4, 4, name.len() as u32].map(u32::to_le_bytes);
            let (sizes, offset) = (sizes.as_flattened(), (files.len() as u32).to_le_bytes());
            directory.extend([DIRECTORY_ENTRY, &[0; 12], sizes, &[0; 10], &offset, name].concat());
            files.extend([LOCAL_HEADER, &[0; 10], sizes, name, b"data"].concat());
        }
        let place = [directory.len(), files.len()].map(|field| (field as u32).to_le_bytes());
        [&files, &directory, END, &[0; 8], place.as_flattened(), &[0; 2]].concat()
    }

    #[test]
    fn every_name_stays_inside() {
        let names: [&[u8]; 4] = [b"../../a", b"/etc/b", b"d\\\x82t\x82", b"d/.."];
        let tree = read(&archive(&names).into()).unwrap();
        assert_eq!(tree.list("").unwrap(), ["a", "d", "etc"]);
        assert_eq!(tree.list("d").unwrap(), ["_", "été"]);
        assert_eq!(*tree.read("etc/b").unwrap(), *b"data");
    }

    #[test]
    fn an_archive_may_follow_a_program() {
        let file = Blob::from([b"MZ program", &archive(&[b"a"])[..]].concat());
        assert_eq!(has_directory(&file), Ok(true));
        assert_eq!(*read(&file).unwrap().read("a").unwrap(), *b"data");
    }

    #[test]
    fn damage_is_named() {
        let mut bytes = archive(&[b"a"]);
        let cause = read(&bytes[..40].to_vec().into()).err().unwrap().to_string();
        assert!(cause.contains("may be truncated"));
        bytes[LOCAL_HEADER_LENGTH + 1] ^= 1;
        let cause = read(&bytes.into()).unwrap().read("a").unwrap_err().to_string();
        assert!(cause.contains("checksum"));
    }
}
