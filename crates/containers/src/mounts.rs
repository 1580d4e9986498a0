//! Several sets of files as one.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::{Entry, FileError, Files, Launcher, Volume};

use crate::Result;
use crate::names::join;

/// Where two mounts have the same path, the earlier one is seen.
#[derive(Default)]
pub struct Mounts {
    mounts: Vec<Mount>,
    pub volumes: Vec<Volume>,
    pub launcher: Option<Launcher>,
}

struct Mount {
    at: String,
    files: Rc<dyn Files>,
    folder: String,
}

impl Mounts {
    /// Shows what is in `folder` of `files` as the folder `at`.
    pub fn mount(&mut self, at: &str, files: Rc<dyn Files>, folder: &str) {
        self.mounts.push(Mount { at: at.to_owned(), files, folder: folder.to_owned() });
    }

    fn first<T>(&self, path: &str, ask: impl Fn(&dyn Files, &str) -> Result<T>) -> Result<T> {
        let answers = self.mounts.iter().filter_map(|mount| {
            Some(ask(&*mount.files, &join(&mount.folder, below(&mount.at, path)?)))
        });
        let mut answers = answers.filter(|answer| !matches!(answer, Err(FileError::NotFound)));
        answers.next().unwrap_or(Err(FileError::NotFound))
    }

    /// The names in `folder` that lead to a mount.
    fn ways_from(&self, folder: &str) -> impl Iterator<Item = &str> {
        let inner = self.mounts.iter().filter_map(move |mount| below(folder, &mount.at));
        inner.filter_map(|path| path.split('/').next()).filter(|name| !name.is_empty())
    }
}

/// `path`, counted from `folder`, if it is in it.
fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

impl Files for Mounts {
    fn read(&self, path: &str) -> Result<Arc<[u8]>> {
        self.first(path, |files, path| files.read(path))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let mut names: BTreeSet<String> = self.ways_from(folder).map(str::to_owned).collect();
        let mut exists = !names.is_empty();
        for mount in &self.mounts {
            let Some(inner) = below(&mount.at, folder) else { continue };
            match mount.files.list(&join(&mount.folder, inner)) {
                Err(FileError::NotFound) => continue,
                listed => names.extend(listed?),
            }
            exists = true;
        }
        if exists { Ok(names.into_iter().collect()) } else { Err(FileError::NotFound) }
    }

    fn has_unlisted(&self, path: &str) -> Result<bool> {
        let found = self.first(path, |files, path| {
            files.has_unlisted(path)?.then_some(()).ok_or(FileError::NotFound)
        });
        if found == Err(FileError::NotFound) { Ok(false) } else { found.map(|()| true) }
    }

    fn entry(&self, path: &str) -> Result<Entry> {
        if self.ways_from(path).next().is_some() {
            return Ok(Entry::Folder);
        }
        self.first(path, |files, path| files.entry(path))
    }

    fn read_part(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>> {
        self.first(path, |files, path| files.read_part(path, offset, length))
    }

    fn read_resource_fork(&self, path: &str) -> Result<Arc<[u8]>> {
        self.first(path, |files, path| files.read_resource_fork(path))
    }

    fn volumes(&self) -> Vec<Volume> {
        self.volumes.clone()
    }

    fn launcher(&self) -> Option<Launcher> {
        self.launcher.clone()
    }
}

#[cfg(test)]
mod tests {
    use footlight_core::MemoryFiles;

    use super::*;

    #[test]
    fn folders_merge_and_the_first_file_is_seen() {
        let mut files = MemoryFiles::default();
        for path in ["one/a", "one/b", "two/b", "two/c", "twofold/d"] {
            files.insert(path, path.as_bytes());
        }
        let (files, mut mounts) = (Rc::new(files), Mounts::default());
        mounts.mount("x/y", files.clone(), "one");
        mounts.mount("x/y", files, "two");
        assert_eq!(mounts.list("").unwrap(), ["x"]);
        assert_eq!(mounts.entry("x"), Ok(Entry::Folder));
        assert_eq!(mounts.list("x/y").unwrap(), ["a", "b", "c"]);
        assert_eq!(*mounts.read("x/y/b").unwrap(), *b"one/b");
        assert_eq!(mounts.read("x/yfold/d"), Err(FileError::NotFound));
    }
}
