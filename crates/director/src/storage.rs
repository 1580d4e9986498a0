//! The files that a title writes. They lie over its own files, which are never changed.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::FileError;
use lingo::{Call, Error, Str, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::task::{Pause, Task};
use crate::title::{LinkKind, file_name, folder_of, imagined_folder};
use crate::{Flow, Vm, state};

/// The size of the disk that a title writes to.
const CAPACITY: usize = 64 << 20;
const MOST_FILES: usize = 4096;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Storage {
    /// By true path in lower case. `None` hides a file of the title's own.
    files: BTreeMap<String, Option<Written>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Written {
    name: String,
    #[serde(serialize_with = "as_bytes", deserialize_with = "from_bytes")]
    contents: Rc<Vec<u8>>,
}

fn as_bytes<S: Serializer>(bytes: &Rc<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

fn from_bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<Vec<u8>>, D::Error> {
    serde_bytes::deserialize(deserializer).map(Rc::new)
}

pub struct DiskFull;

/// Why a builtin that reads files has no answer.
pub enum Failure {
    Script(Error),
    /// A file is on its way. Nothing has been changed, so the call can be made again.
    NotYet,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Script(error)
    }
}

pub type Attempt<T = Value> = Result<T, Failure>;

/// The flow of a builtin that made an attempt. It is called `again` once its file has come.
pub fn settle(
    vm: &mut Vm,
    attempt: Attempt,
    again: impl FnOnce(&mut Vm) -> Call,
) -> lingo::Result<Flow> {
    match attempt {
        Ok(value) => Ok(value.into()),
        Err(Failure::Script(error)) => Err(error),
        Err(Failure::NotYet) => Ok(Task::Call(again(vm)).suspend(vm, Pause::File)),
    }
}

fn optional<T>(result: Result<T, FileError>) -> Attempt<Option<T>> {
    match result {
        Err(FileError::NotYet) => Err(Failure::NotYet),
        result => Ok(result.ok()),
    }
}

impl Storage {
    /// What has been written to a path, if anything.
    pub fn written(&self, path: &str) -> Option<&[u8]> {
        Some(&self.files.get(&path.to_lowercase())?.as_ref()?.contents)
    }

    fn is_deleted(&self, path: &str) -> bool {
        matches!(self.files.get(&path.to_lowercase()), Some(None))
    }

    fn has_room_for(&self, added: usize) -> bool {
        let used: usize = self.files.values().flatten().map(|file| file.contents.len()).sum();
        added <= CAPACITY.saturating_sub(used)
    }

    pub fn replace(&mut self, path: &str, contents: Vec<u8>) -> Result<(), DiskFull> {
        let (key, old_length) = (path.to_lowercase(), self.written(path).map_or(0, <[u8]>::len));
        let has_entry = self.files.len() < MOST_FILES || self.files.contains_key(&key);
        if !has_entry || !self.has_room_for(contents.len().saturating_sub(old_length)) {
            return Err(DiskFull);
        }
        let name = file_name(path).to_owned();
        self.files.insert(key, Some(Written { name, contents: Rc::new(contents) }));
        Ok(())
    }

    /// Writes over part of a file that has been written before, and lengthens it as needed.
    pub fn write_at(&mut self, path: &str, offset: usize, bytes: &[u8]) -> Result<(), DiskFull> {
        let end = offset.saturating_add(bytes.len());
        let added = end.saturating_sub(self.written(path).map_or(0, <[u8]>::len));
        let has_room = self.has_room_for(added);
        let file = self.files.get_mut(&path.to_lowercase()).and_then(Option::as_mut);
        let contents = Rc::make_mut(&mut file.filter(|_| has_room).ok_or(DiskFull)?.contents);
        contents.resize(contents.len() + added, 0);
        contents[offset..end].copy_from_slice(bytes);
        Ok(())
    }

    pub fn delete(&mut self, path: &str) {
        self.files.insert(path.to_lowercase(), None);
    }
}

/// The true path of a folder that a title names, or the one that stands for it.
fn folder(vm: &Vm, link: &str) -> Attempt<String> {
    if link.is_empty() {
        return Ok(vm.host.movie.folder().to_owned());
    }
    let found = optional(state::locate(vm, link, LinkKind::Exact))?;
    Ok(found
        .filter(|path| vm.host.title.list(path).is_ok())
        .unwrap_or_else(|| imagined_folder(link)))
}

/// The true path that a file of this name is written to. `None` if it names no file.
pub fn place(vm: &Vm, link: &str) -> Attempt<Option<String>> {
    let name = file_name(link);
    if matches!(name.trim(), "" | "." | "..") {
        return Ok(None);
    }
    let folder = folder(vm, &link[..link.len() - name.len()])?;
    Ok(Some(if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }))
}

/// The true path and the contents of a file that was written, or that the title came with.
pub fn find(vm: &Vm, link: &str, kind: LinkKind) -> Attempt<Option<(String, Arc<[u8]>)>> {
    let storage = &vm.host.storage;
    let is_known = |path: &String| storage.files.contains_key(&path.to_lowercase());
    let path = match place(vm, link)?.filter(is_known) {
        Some(path) => Some(path),
        None => optional(state::locate(vm, link, kind))?,
    };
    let Some(path) = path else { return Ok(None) };
    Ok(read(vm, &path)?.map(|contents| (path, contents)))
}

/// The contents at a true path.
pub fn read(vm: &Vm, path: &str) -> Attempt<Option<Arc<[u8]>>> {
    match vm.host.storage.written(path) {
        Some(contents) => Ok(Some(contents.into())),
        None if vm.host.storage.is_deleted(path) => Ok(None),
        None => optional(vm.host.title.read(path)),
    }
}

/// The names in a folder that a title names, in alphabetical order.
pub fn list(vm: &Vm, link: &str) -> Attempt<Vec<String>> {
    let folder = folder(vm, link)?;
    let own = optional(vm.host.title.list(&folder))?.unwrap_or_default();
    let mut names: BTreeMap<_, _> =
        own.into_iter().map(|name| (name.to_lowercase(), name)).collect();
    let folder = folder.to_lowercase();
    for (path, file) in vm.host.storage.files.iter().filter(|(path, _)| folder_of(path) == folder) {
        match file {
            Some(file) => names.insert(file_name(path).to_owned(), file.name.clone()),
            None => names.remove(file_name(path)),
        };
    }
    Ok(names.into_values().collect())
}

/// The contents of a file as a string in the movie's character set.
pub fn text(vm: &mut Vm, contents: &[u8]) -> lingo::Result<Str> {
    Str::check_length(contents.len())?;
    vm.heap.grow(contents.len());
    Ok(vm.rules.encoding.decode(contents).into())
}
