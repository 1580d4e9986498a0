//! The files that a title writes. They lie over its own files, which are never changed.

mod members;
mod operations;
mod paths;
mod saves;

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::{FileError, Time};
use lingo::{Error, Result, Str};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use members::{save_cast, save_movie};
pub use operations::{
    Refusal, copy_file, copy_folder, create_folder, delete_at, delete_file, delete_folder,
    move_file, write_file,
};
pub use paths::{entries, find, find_copy, list, look_up, place, read};
pub use saves::announce;

use crate::Vm;

/// The size of the disk that a title writes to.
const CAPACITY: usize = 64 << 20;
const MOST_ITEMS: usize = 4096;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Storage {
    /// By true path in lower case, as are the changes.
    items: BTreeMap<String, Item>,
    /// What the front end has yet to hear of.
    #[serde(skip)]
    changes: BTreeMap<String, saves::Change>,
    /// When next to look for files that were left open.
    #[serde(skip)]
    next_look: Time,
}

#[derive(Clone, Serialize, Deserialize)]
struct Item {
    path: String,
    kind: Kind,
}

#[derive(Clone, Serialize, Deserialize)]
enum Kind {
    File(#[serde(serialize_with = "as_bytes", deserialize_with = "from_bytes")] Rc<Vec<u8>>),
    Copy(FileCopy),
    Folder,
    /// Hides a file or a folder of the title's own.
    Deleted,
}

/// A copy of one of the title's own files. It takes no room, so a title can install itself.
#[derive(Clone, Serialize, Deserialize)]
pub struct FileCopy {
    /// The true path of the original.
    pub source: String,
    /// How a saved movie or cast differs from that.
    members: Vec<members::SavedMember>,
}

fn as_bytes<S: Serializer>(bytes: &Rc<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

fn from_bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<Vec<u8>>, D::Error> {
    serde_bytes::deserialize(deserializer).map(Rc::new)
}

pub struct DiskFull;

impl Kind {
    fn size(&self) -> usize {
        match self {
            Self::File(contents) => contents.len(),
            Self::Copy(copy) => copy.members.iter().map(members::SavedMember::size).sum(),
            Self::Folder | Self::Deleted => 0,
        }
    }
}

/// `None` for what cannot be read, and an error that makes the caller wait for what is on its way.
pub fn optional<T>(result: Result<T, FileError>) -> Result<Option<T>> {
    match result {
        Err(FileError::NotYet) => Err(Error::not_yet()),
        result => Ok(result.ok()),
    }
}

impl Storage {
    fn kind(&self, path: &str) -> Option<&Kind> {
        self.items.get(&path.to_lowercase()).map(|item| &item.kind)
    }

    /// What has been written to a path, if anything.
    pub fn written(&self, path: &str) -> Option<&[u8]> {
        if let Kind::File(contents) = self.kind(path)? { Some(contents) } else { None }
    }

    fn free_bytes(&self) -> usize {
        CAPACITY.saturating_sub(self.items.values().map(|item| item.kind.size()).sum())
    }

    fn put(&mut self, path: &str, kind: Kind) -> Result<(), DiskFull> {
        let old_size = self.kind(path).map(Kind::size);
        let has_entry = old_size.is_some() || self.items.len() < MOST_ITEMS;
        if !has_entry || kind.size() > self.free_bytes() + old_size.unwrap_or(0) {
            return Err(DiskFull);
        }
        self.note_change(path);
        self.items.insert(path.to_lowercase(), Item { path: path.to_owned(), kind });
        Ok(())
    }

    /// Begins a file anew. [`Self::finish`] says when it is whole.
    pub fn replace(&mut self, path: &str, contents: Vec<u8>) -> Result<(), DiskFull> {
        self.put(path, Kind::File(Rc::new(contents)))
    }

    /// Writes over part of a file that has been written before, and lengthens it as needed.
    pub fn write_at(&mut self, path: &str, offset: usize, bytes: &[u8]) -> Result<(), DiskFull> {
        let end = offset.saturating_add(bytes.len());
        let added = end.saturating_sub(self.written(path).ok_or(DiskFull)?.len());
        if added > self.free_bytes() {
            return Err(DiskFull);
        }
        self.note_change(path);
        if let Some(Item { kind: Kind::File(contents), .. }) =
            self.items.get_mut(&path.to_lowercase())
        {
            let contents = Rc::make_mut(contents);
            contents.resize(contents.len() + added, 0);
            contents[offset..end].copy_from_slice(bytes);
        }
        Ok(())
    }

    fn remove(&mut self, path: &str) {
        self.note_change(path);
        self.items.remove(&path.to_lowercase());
    }
}

/// The contents of a file as a string in the movie's character set.
pub fn text(vm: &mut Vm, contents: &[u8]) -> Result<Str> {
    Str::check_length(contents.len())?;
    vm.heap.grow(contents.len());
    Ok(vm.rules.encoding.decode(contents).into())
}
