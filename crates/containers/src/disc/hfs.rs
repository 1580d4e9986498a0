//! HFS, the file system of the classic Macintosh.

use std::collections::{BTreeMap, BTreeSet};

use footlight_core::Reader;

use super::FileSystem;
use crate::blob::Blob;
use crate::names::System;
use crate::tree::{Forks, Tree};
use crate::{Result, has_at, unreadable};

const BLOCK: usize = 512;
const MASTER_BLOCK: u64 = 1024;
const HFS: &[u8] = b"BD";
const HFS_PLUS: &[u8] = b"H+";
const DISK_COPY_HEADER: u64 = 84;
const MOST_PARTITIONS: u64 = 64;
const LARGEST_TREE: u64 = 64 << 20;

const TOP_FOLDER: u32 = 2;
const EXTENTS_FILE: u32 = 3;
const CATALOG_FILE: u32 = 4;
const DATA_FORK: u8 = 0;
const RESOURCE_FORK: u8 = 0xFF;
const FOLDER_RECORD: u8 = 1;
const FILE_RECORD: u8 = 2;

/// Three runs of allocation blocks, each as its first and their number.
type Extents = [u8; 12];

/// The volume in an image: bare, behind Disk Copy's header, or in a partition.
pub(super) fn find(image: &Blob) -> Result<Option<Blob>> {
    for start in [0, DISK_COPY_HEADER].into_iter().chain(partitions(image)?) {
        let volume = image.rest(start);
        if is_master_block(&volume.read_up_to(MASTER_BLOCK, BLOCK)?) {
            return Ok(Some(volume));
        }
    }
    Ok(None)
}

/// Two letters alone would be met by chance, so the size of a block must be plausible too.
fn is_master_block(block: &[u8]) -> bool {
    let fields = Reader::big_endian(block);
    let is_size = |at| fields.at(at).u32().is_ok_and(|size| size > 0 && size.is_multiple_of(512));
    let has_name = matches!(fields.at(36).u8(), Ok(1..=27));
    block.starts_with(HFS) && is_size(20) && has_name
        || block.starts_with(b"H+\0\x04") && is_size(40)
}

fn partitions(image: &Blob) -> Result<Vec<u64>> {
    let mut starts = Vec::new();
    for block_size in [BLOCK as u64, super::SECTOR] {
        for index in 1..=MOST_PARTITIONS {
            let entry = image.read_up_to(index * block_size, BLOCK)?;
            let field = |at| Reader::big_endian(&entry).at(at).u32().map(u64::from);
            if entry.starts_with(b"TS") && has_at(&entry, 10, b"TFS1") {
                starts.push(field(2)? * block_size);
            } else if !entry.starts_with(b"PM") {
                break;
            } else if has_at(&entry, 48, b"Apple_HFS") {
                starts.push(field(8)? * block_size);
            }
        }
    }
    Ok(starts)
}

pub(super) fn read(volume: &Blob) -> Result<FileSystem> {
    let master = volume.read(MASTER_BLOCK, BLOCK)?;
    if master.starts_with(HFS_PLUS) || has_at(&master, 124, HFS_PLUS) {
        return Err(unreadable("it is HFS Plus, which Footlight cannot open: unpack it with 7z"));
    }
    let master = Reader::big_endian(&master);
    let mut blocks = Blocks {
        all: volume.rest(u64::from(master.at(28).u16()?) * BLOCK as u64),
        size: master.at(20).u32()?.into(),
        overflow: BTreeMap::new(),
    };
    let mut places = master.at(130);
    let overflow = blocks.fork(EXTENTS_FILE, DATA_FORK, places.u32()?, places.array()?);
    for_each_record(&overflow, |mut key, mut record| {
        let (fork, file, first_block) = (key.u8()?, key.u32()?, key.u16()?);
        blocks.overflow.insert((file, fork, first_block), record.array()?);
        Ok(())
    })?;
    let catalog = blocks.fork(CATALOG_FILE, DATA_FORK, places.u32()?, places.array()?);
    let label = System::Macintosh.decode(master.at(36).pascal_bytes()?);
    Ok(FileSystem { label, tree: read_catalog(&catalog, &mut blocks)? })
}

struct Blocks {
    all: Blob,
    size: u64,
    /// The extents after a fork's first three, by file, fork and place in the fork.
    overflow: BTreeMap<(u32, u8, u16), Extents>,
}

impl Blocks {
    fn fork(&mut self, file: u32, fork: u8, length: u32, first: Extents) -> Blob {
        let later = self.overflow.extract_if((file, fork, 0)..=(file, fork, u16::MAX), |_, _| true);
        let extents: Vec<Extents> =
            std::iter::once(first).chain(later.map(|entry| entry.1)).collect();
        let bytes = |high, low| u64::from(u16::from_be_bytes([high, low])) * self.size;
        let runs = extents.as_flattened().as_chunks().0.iter();
        let runs = runs.map(|&[a, b, c, d]| self.all.slice_up_to(bytes(a, b), bytes(c, d)));
        // Extents can name the same blocks again and again.
        let whole = Blob::joined(runs.filter(|run| run.len() > 0).collect());
        whole.slice_up_to(0, self.all.len()).slice(0, length.into())
    }
}

enum Item {
    Folder(u32),
    File(Forks),
}

fn read_catalog(catalog: &Blob, blocks: &mut Blocks) -> Result<Tree> {
    let mut children: BTreeMap<u32, Vec<(String, Item)>> = BTreeMap::new();
    for_each_record(catalog, |key, record| {
        let item = match record.at(0).u8()? {
            FOLDER_RECORD => Item::Folder(record.at(6).u32()?),
            FILE_RECORD => {
                let file = record.at(20).u32()?;
                let data =
                    blocks.fork(file, DATA_FORK, record.at(26).u32()?, record.at(74).array()?);
                let (length, extents) = (record.at(36).u32()?, record.at(86).array()?);
                let resource = Some(blocks.fork(file, RESOURCE_FORK, length, extents));
                Item::File(Forks { data, resource })
            }
            _ => return Ok(()),
        };
        let name = System::Macintosh.decode(key.at(5).pascal_bytes()?);
        children.entry(key.at(1).u32()?).or_default().push((name, item));
        Ok(())
    })?;

    let (mut tree, mut folders) = (Tree::default(), vec![(String::new(), TOP_FOLDER)]);
    while let Some((path, folder)) = folders.pop() {
        for (name, item) in children.remove(&folder).unwrap_or_default() {
            match item {
                Item::Folder(inner) => folders.push((tree.add_folder(&path, &name)?, inner)),
                Item::File(forks) => tree.add_file(&path, &name, forks)?,
            }
        }
    }
    Ok(tree)
}

/// Gives the key and the rest of each record in the leaves of a B-tree.
fn for_each_record(tree: &Blob, mut visit: impl FnMut(Reader, Reader) -> Result<()>) -> Result<()> {
    if tree.len() > LARGEST_TREE {
        return Err(unreadable("its catalog is implausibly large"));
    }
    let nodes = tree.read_all()?;
    let nodes = Reader::big_endian(&nodes);
    let (mut next, mut seen) = (nodes.at(24).u32()?, BTreeSet::new());
    while next != 0 && seen.insert(next) {
        let node = nodes.at((next as usize).saturating_mul(BLOCK)).bytes(BLOCK)?;
        let node = Reader::big_endian(node);
        for index in 1..=usize::from(node.at(10).u16()?).min(BLOCK / 2) {
            let start = usize::from(node.at(BLOCK - 2 * index).u16()?);
            let key = node.at(start).pascal_bytes()?;
            let record = node.at((start + 1 + key.len()).next_multiple_of(2)).rest();
            // A deleted record has no key.
            if !key.is_empty() {
                visit(Reader::big_endian(key), Reader::big_endian(record))?;
            }
        }
        next = node.at(0).u32()?;
    }
    Ok(())
}
