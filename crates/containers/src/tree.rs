//! The directory of an archive or a disc, as [`Files`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use footlight_core::{Entry, FileError, Files};

use crate::blob::Blob;
use crate::names::{composed, join};
use crate::{Result, unreadable};

const MOST_ENTRIES: usize = 200_000;
const LONGEST_PATH: usize = 1024;

#[derive(Clone)]
pub(crate) struct Forks {
    pub data: Blob,
    pub resource: Option<Blob>,
}

impl From<Blob> for Forks {
    fn from(data: Blob) -> Self {
        Self { data, resource: None }
    }
}

impl Forks {
    pub fn read_resource(&self) -> Result<Arc<[u8]>> {
        let fork = self.resource.as_ref().filter(|fork| fork.len() > 0);
        Ok(fork.ok_or(FileError::NotFound)?.read_all()?.into())
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    files: BTreeMap<String, Forks>,
    folders: BTreeMap<String, BTreeSet<String>>,
}

impl Tree {
    /// Gives the new folder's path.
    pub fn add_folder(&mut self, parent: &str, name: &str) -> Result<String> {
        let path = self.add_name(parent, name)?;
        self.folders.entry(path.clone()).or_default();
        Ok(path)
    }

    /// Of two files with one name, the first stays.
    pub fn add_file(&mut self, folder: &str, name: &str, forks: impl Into<Forks>) -> Result<()> {
        let path = self.add_name(folder, name)?;
        self.files.entry(path).or_insert(forks.into());
        Ok(())
    }

    fn add_name(&mut self, folder: &str, name: &str) -> Result<String> {
        let name = match name {
            "" | "." | ".." => "_".to_owned(),
            name => {
                composed(name).replace(|letter: char| letter == '/' || letter.is_control(), "_")
            }
        };
        let path = join(folder, &name);
        if self.files.len() + self.folders.len() >= MOST_ENTRIES {
            return Err(unreadable(format!("it holds more than {MOST_ENTRIES} files")));
        }
        if path.len() > LONGEST_PATH {
            return Err(unreadable(format!("a path in it is longer than {LONGEST_PATH} bytes")));
        }
        self.folders.entry(folder.to_owned()).or_default().insert(name);
        Ok(path)
    }

    fn file(&self, path: &str) -> Result<&Forks> {
        self.files.get(path).ok_or(FileError::NotFound)
    }
}

impl Files for Tree {
    fn read(&self, path: &str) -> Result<Arc<[u8]>> {
        Ok(self.file(path)?.data.read_all()?.into())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        match self.folders.get(folder) {
            Some(names) => Ok(names.iter().cloned().collect()),
            None if folder.is_empty() => Ok(Vec::new()),
            None => Err(FileError::NotFound),
        }
    }

    fn entry(&self, path: &str) -> Result<Entry> {
        if path.is_empty() || self.folders.contains_key(path) {
            return Ok(Entry::Folder);
        }
        Ok(Entry::File { length: self.file(path)?.data.len() })
    }

    fn read_part(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>> {
        self.file(path)?.data.read_up_to(offset, length)
    }

    fn read_resource_fork(&self, path: &str) -> Result<Arc<[u8]>> {
        self.file(path)?.read_resource()
    }
}
