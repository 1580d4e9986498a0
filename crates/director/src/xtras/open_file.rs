//! A file that a title reads and writes at a position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::storage::{DiskFull, Storage};

/// The Macintosh's error numbers, which FileIO gives on every platform.
pub type Status = i32;

pub const OK: Status = 0;
pub const VOLUME_FULL: Status = -34;
pub const BAD_NAME: Status = -37;
pub const NOT_OPEN: Status = -38;
pub const BAD_POSITION: Status = -40;
pub const NOT_FOUND: Status = -43;
pub const ALREADY_OPEN: Status = -121;
pub const ALREADY_EXISTS: Status = -122;
const READ_ONLY: Status = -123;
const WRITE_ONLY: Status = -124;

pub const MESSAGES: &[(Status, &str)] = &[
    (OK, "OK"),
    (1, "Memory allocation failure"),
    (-33, "File directory full"),
    (VOLUME_FULL, "Volume full"),
    (-35, "Volume not found"),
    (-36, "I/O Error"),
    (BAD_NAME, "Bad file name"),
    (NOT_OPEN, "File not open"),
    (-42, "Too many files open"),
    (NOT_FOUND, "File not found"),
    (-56, "No such drive"),
    (-65, "No disk in drive"),
    (-120, "Directory not found"),
    (ALREADY_OPEN, "Instance has an open file"),
    (ALREADY_EXISTS, "File already exists"),
    (READ_ONLY, "File is opened read-only"),
    (WRITE_ONLY, "File is opened write-only"),
];

impl From<DiskFull> for Status {
    fn from(_: DiskFull) -> Self {
        VOLUME_FULL
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Both,
    Read,
    Write,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OpenFile {
    /// As the title spelt it.
    pub link: String,
    /// Its true path.
    pub path: String,
    access: Access,
    pub position: usize,
    pub has_written: bool,
    /// A cache of what it held when it was opened, which stands until something is written.
    #[serde(skip)]
    pub original: Option<Arc<[u8]>>,
}

impl OpenFile {
    pub fn new(link: &str, path: &str, original: Arc<[u8]>, access: Access) -> Self {
        let original = Some(original);
        Self {
            link: link.to_owned(),
            path: path.to_owned(),
            access,
            position: 0,
            has_written: false,
            original,
        }
    }

    pub fn contents<'a>(&'a self, storage: &'a Storage) -> &'a [u8] {
        storage.written(&self.path).or(self.original.as_deref()).unwrap_or_default()
    }

    pub fn is_writable(&self) -> bool {
        self.access != Access::Read
    }

    pub fn seek(&mut self, storage: &Storage, position: i32) -> Result<(), Status> {
        let wanted = usize::try_from(position).map_err(|_| BAD_POSITION)?;
        self.position = wanted.min(self.contents(storage).len());
        if self.position == wanted { Ok(()) } else { Err(BAD_POSITION) }
    }

    /// `choose` picks a range of what is left to read, and reading goes on after that.
    pub fn read(
        &mut self,
        storage: &Storage,
        choose: impl FnOnce(&[u8]) -> std::ops::Range<usize>,
    ) -> Result<Vec<u8>, Status> {
        if self.access == Access::Write {
            return Err(WRITE_ONLY);
        }
        let rest = self.contents(storage).get(self.position..).unwrap_or_default();
        let range = choose(rest);
        let bytes = rest[range.clone()].to_vec();
        self.position += range.end;
        Ok(bytes)
    }

    pub fn write(&mut self, storage: &mut Storage, bytes: &[u8]) -> Result<(), Status> {
        if !self.is_writable() {
            return Err(READ_ONLY);
        }
        if storage.written(&self.path).is_none() {
            let original = self.contents(storage).to_vec();
            storage.replace(&self.path, original)?;
        }
        storage.write_at(&self.path, self.position, bytes)?;
        self.position += bytes.len();
        self.has_written = true;
        Ok(())
    }
}
