//! ISO 9660 and its forerunner High Sierra, with the names of Joliet and Rock Ridge, and Apple's
//! resource forks.

use std::collections::{BTreeMap, BTreeSet};

use encoding_rs::UTF_16BE;
use footlight_core::{ByteOrder, Reader};

use super::{FileSystem, SECTOR};
use crate::blob::Blob;
use crate::names::System;
use crate::tree::{Forks, Tree};
use crate::{Result, has_at, unreadable};

const FIRST_DESCRIPTOR: u64 = 16;
const MOST_DESCRIPTORS: u64 = 32;
const PRIMARY: u8 = 1;
const SUPPLEMENTARY: u8 = 2;
const JOLIET_ESCAPE: usize = 88;
const LABEL_LENGTH: usize = 32;
/// How far into a later session its top folder is looked for.
const MOST_SECTORS_SEARCHED: u64 = 1024;
/// Of all folders together.
const MOST_DIRECTORY_BYTES: u64 = 64 << 20;

const FOLDER: u8 = 2;
const ASSOCIATED: u8 = 4;

/// Where the two standards keep their fields.
struct Standard {
    kind: usize,
    signature: &'static [u8],
    label: usize,
    root: usize,
    record_flags: usize,
}

const ISO_9660: Standard =
    Standard { kind: 0, signature: b"CD001", label: 40, root: 156, record_flags: 25 };
const HIGH_SIERRA: Standard =
    Standard { kind: 8, signature: b"CDROM", label: 48, root: 180, record_flags: 24 };

fn standard(descriptor: &[u8]) -> Option<Standard> {
    [ISO_9660, HIGH_SIERRA].into_iter().find(|it| has_at(descriptor, it.kind + 1, it.signature))
}

pub(super) fn is_present(image: &Blob) -> Result<bool> {
    Ok(standard(&image.read_up_to(FIRST_DESCRIPTOR * SECTOR, 16)?).is_some())
}

pub(super) fn read(image: &Blob) -> Result<FileSystem> {
    let (mut primary, mut joliet) = (None, None);
    for sector in FIRST_DESCRIPTOR..FIRST_DESCRIPTOR + MOST_DESCRIPTORS {
        let descriptor = image.read(sector * SECTOR, SECTOR as usize)?;
        let Some(standard) = standard(&descriptor) else { break };
        match descriptor[standard.kind] {
            PRIMARY => primary = Some((descriptor, standard)),
            SUPPLEMENTARY if has_at(&descriptor, JOLIET_ESCAPE, b"%/") => joliet = Some(descriptor),
            u8::MAX => break,
            _ => {}
        }
    }
    let (primary, standard) = primary.ok_or_else(|| unreadable("its descriptor is missing"))?;
    let label = System::Windows.decode(&primary[standard.label..][..LABEL_LENGTH]);
    let mut volume = Volume { image, standard, is_joliet: joliet.is_some(), first_sector: 0 };
    let root = volume.record(&joliet.unwrap_or(primary)[volume.standard.root..])?;
    volume.first_sector = volume.find_first_sector(&root)?;
    Ok(FileSystem {
        label: label.trim_end_matches([' ', '\0']).to_owned(),
        tree: volume.walk(root)?,
    })
}

struct Volume<'a> {
    image: &'a Blob,
    standard: Standard,
    is_joliet: bool,
    /// The number that the image's first sector had on the disc.
    first_sector: u64,
}

struct Record {
    sector: u64,
    length: u64,
    flags: u8,
    /// None for the folder itself and its parent.
    name: Option<String>,
}

impl Volume<'_> {
    /// The data of an enhanced music CD follows the music, and counts sectors from the disc's
    /// start. A folder's first record gives its own sector, which shows the difference.
    fn find_first_sector(&self, root: &Record) -> Result<u64> {
        let searched = FIRST_DESCRIPTOR..root.sector.min(MOST_SECTORS_SEARCHED);
        for sector in std::iter::once(root.sector).chain(searched) {
            let first = self.record(&self.image.read_up_to(sector * SECTOR, u8::MAX.into())?);
            if first.is_ok_and(|first| first.sector == root.sector && first.name.is_none()) {
                return Ok(root.sector - sector);
            }
        }
        Err(unreadable("its top folder is missing, so it may be truncated"))
    }

    fn walk(&self, root: Record) -> Result<Tree> {
        let (mut tree, mut seen, mut total) = (Tree::default(), BTreeSet::new(), 0);
        let mut folders = vec![(String::new(), root)];
        while let Some((path, folder)) = folders.pop() {
            if !seen.insert(folder.sector) {
                continue;
            }
            total += folder.length;
            if total > MOST_DIRECTORY_BYTES {
                return Err(unreadable("its folders are implausibly large"));
            }
            // A file has a record for each extent of each fork.
            let mut files: BTreeMap<String, [Vec<Blob>; 2]> = BTreeMap::new();
            for record in self.records(&folder)? {
                let Some(name) = record.name.clone() else { continue };
                if record.flags & FOLDER != 0 {
                    folders.push((tree.add_folder(&path, &name)?, record));
                } else {
                    let fork = usize::from(record.flags & ASSOCIATED != 0);
                    files.entry(name).or_default()[fork].push(self.contents(&record));
                }
            }
            for (name, [data, resource]) in files {
                // Extents can name the same sectors again and again.
                let whole = |extents: Vec<Blob>| match extents.len() {
                    ..2 => Blob::joined(extents),
                    _ => Blob::joined(extents).slice_up_to(0, self.image.len()),
                };
                let (data, resource) = (whole(data), Some(whole(resource)));
                tree.add_file(&path, &name, Forks { data, resource })?;
            }
        }
        Ok(tree)
    }

    fn contents(&self, record: &Record) -> Blob {
        // What an earlier session holds is not in the image.
        let sector = record.sector.checked_sub(self.first_sector);
        self.image.slice(sector.map_or(self.image.len(), |sector| sector * SECTOR), record.length)
    }

    fn records(&self, folder: &Record) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for mut rest in self.contents(folder).read_all()?.chunks(SECTOR as usize) {
            while let Some(&length @ 1..) = rest.first() {
                let Some((record, after)) = rest.split_at_checked(length.into()) else { break };
                records.push(self.record(record)?);
                rest = after;
            }
        }
        Ok(records)
    }

    fn record(&self, bytes: &[u8]) -> Result<Record> {
        let fields = Reader::new(bytes, ByteOrder::Little);
        let attribute_sectors = u64::from(fields.at(1).u8()?);
        let name = fields.at(32).pascal_bytes()?;
        let extensions = fields.at((33 + name.len()).next_multiple_of(2)).rest();
        Ok(Record {
            sector: u64::from(fields.at(2).u32()?) + attribute_sectors,
            length: fields.at(10).u32()?.into(),
            flags: fields.at(self.standard.record_flags).u8()?,
            name: (!matches!(name, [0 | 1])).then(|| self.name(name, extensions)),
        })
    }

    fn name(&self, name: &[u8], extensions: &[u8]) -> String {
        let name = if self.is_joliet {
            UTF_16BE.decode_without_bom_handling(name).0.into_owned()
        } else if let Some(name) = rock_ridge_name(extensions) {
            return System::Windows.decode(name);
        } else {
            System::Windows.decode(name)
        };
        let without_version = name.rsplit_once(';').map_or(&*name, |(name, _)| name);
        without_version.trim_end_matches('.').to_owned()
    }
}

fn rock_ridge_name(mut extensions: &[u8]) -> Option<&[u8]> {
    loop {
        let length = extensions.get(2).filter(|&&length| length >= 4)?;
        let (field, rest) = extensions.split_at_checked(usize::from(*length))?;
        if let [b'N', b'M', _, _, 0, name @ ..] = field {
            return Some(name);
        }
        extensions = rest;
    }
}
