//! Disc images: their sectors, and the file systems in those.

pub(crate) mod cue;
mod hfs;
mod iso;

use std::rc::Rc;

use footlight_core::FileError;

use crate::blob::Blob;
use crate::tree::Tree;
use crate::{Result, Side, has_at, unreadable};

/// The part of a sector that a file system sees.
const SECTOR: u64 = 2048;
const RAW_SECTOR: u64 = 2352;
const WITH_SUBCHANNELS: u64 = RAW_SECTOR + 96;
/// A sector of mode 2 without its sync pattern and address.
const BARE_MODE_2: u64 = 2336;
const SYNC: &[u8] = b"\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0";
const MODE: usize = 15;
const HEADER: u64 = 16;
const SUBHEADER: u64 = 8;

struct FileSystem {
    label: String,
    tree: Tree,
}

pub(crate) fn is_image(file: &Blob, head: &[u8]) -> Result<bool> {
    let image = user_data(file, head)?;
    Ok(head.starts_with(SYNC) || iso::is_present(&image)? || hfs::find(&image)?.is_some())
}

pub(crate) fn sides(file: &Blob) -> Result<Vec<Side>> {
    let image = user_data(file, &file.read_up_to(0, crate::HEAD_LENGTH)?)?;
    let windows = iso::is_present(&image)?.then(|| ("ISO 9660 disc", iso::read(&image)));
    let macintosh = hfs::find(&image)?.map(|volume| ("HFS disc", hfs::read(&volume)));
    let (mut sides, mut failure) = (Vec::new(), None);
    for (kind, read) in windows.into_iter().chain(macintosh) {
        match read {
            Ok(FileSystem { label, tree }) => {
                sides.push(Side { kind, label: Some(label), files: Rc::new(tree), audio: None });
            }
            Err(FileError::NotYet) => return Err(FileError::NotYet),
            Err(cause) => failure = failure.or(Some(format!("the {kind} cannot be read: {cause}"))),
        }
    }
    if sides.is_empty() {
        let neither = || "the disc has neither an ISO 9660 nor an HFS file system".to_owned();
        return Err(unreadable(failure.unwrap_or_else(neither)));
    }
    Ok(sides)
}

/// The image without the addresses and error correction that a raw one has in every sector.
fn user_data(file: &Blob, head: &[u8]) -> Result<Blob> {
    if head.starts_with(SYNC) {
        let has_subchannels = has_at(head, WITH_SUBCHANNELS as usize, SYNC);
        let stride = if has_subchannels { WITH_SUBCHANNELS } else { RAW_SECTOR };
        let skipped = if head.get(MODE) == Some(&2) { HEADER + SUBHEADER } else { HEADER };
        return Ok(sectors(file, stride, skipped));
    }
    let bare = sectors(file, BARE_MODE_2, SUBHEADER);
    let is_bare = file.len().is_multiple_of(BARE_MODE_2) && iso::is_present(&bare)?;
    Ok(if is_bare { bare } else { file.clone() })
}

fn sectors(file: &Blob, stride: u64, skipped: u64) -> Blob {
    const SECTORS_AT_ONCE: u64 = 256;
    let file = file.clone();
    Blob::new(file.len() / stride * SECTOR, move |offset: u64, length: usize| {
        let (first, end) = (offset / SECTOR, (offset + length as u64).div_ceil(SECTOR));
        let mut bytes = Vec::new();
        for sector in (first..end).step_by(SECTORS_AT_ONCE as usize) {
            let count = (end - sector).min(SECTORS_AT_ONCE);
            for raw in
                file.read(sector * stride, (count * stride) as usize)?.chunks(stride as usize)
            {
                bytes.extend_from_slice(&raw[skipped as usize..][..SECTOR as usize]);
            }
        }
        bytes.drain(..(offset % SECTOR) as usize);
        bytes.truncate(length);
        Ok(bytes)
    })
}
