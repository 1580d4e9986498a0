//! A title's files, which the script holds or fetches.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use footlight_runtime::{Entry, FileError, Files, Launcher, Volume};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::parcel::{Attachment, Parcel};

/// The script's side.
pub trait Host {
    /// Answers a sealed [`Parcel`] at once, if only with "not yet".
    fn ask(&self, question: &[u8]) -> Parcel;
}

#[derive(Serialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Question<'a> {
    List { path: &'a str },
    HasUnlisted { path: &'a str },
    Length { path: &'a str },
    Read { path: &'a str, offset: u64, length: usize },
    Fork { path: &'a str },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Answer<T> {
    Found(T),
    NotFound,
    NotYet,
    Unreadable(String),
}

/// What a site says of the discs and the projector that its files came out of.
#[derive(Default, Deserialize)]
pub(crate) struct Origins {
    /// Each has a name and a top folder.
    volumes: Vec<(String, String)>,
    /// Its path and its playlist.
    launcher: Option<(String, Vec<String>)>,
}

pub(crate) struct HostFiles {
    host: Rc<dyn Host>,
    origins: Origins,
    /// They never change, and each part of each path is looked up in one.
    listings: RefCell<BTreeMap<String, Vec<String>>>,
}

impl HostFiles {
    pub fn new(host: Rc<dyn Host>, origins: Origins) -> Self {
        Self { host, origins, listings: RefCell::default() }
    }

    fn ask<T: DeserializeOwned>(&self, question: Question) -> Result<(T, Parcel), FileError> {
        let parcel = self.host.ask(&Parcel::default().seal(&question));
        match parcel.message().map_err(FileError::Unreadable)? {
            Answer::Found(answer) => Ok((answer, parcel)),
            Answer::NotFound => Err(FileError::NotFound),
            Answer::NotYet => Err(FileError::NotYet),
            Answer::Unreadable(cause) => Err(FileError::Unreadable(cause)),
        }
    }

    fn bytes<T: for<'a> From<&'a [u8]>>(&self, question: Question) -> Result<T, FileError> {
        let (bytes, parcel) = self.ask::<Attachment>(question)?;
        Ok(parcel.attached(bytes).into())
    }
}

impl Files for HostFiles {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.bytes(Question::Read { path, offset: 0, length: usize::MAX })
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let mut listings = self.listings.borrow_mut();
        if !listings.contains_key(folder) {
            let (mut names, _) = self.ask::<Vec<String>>(Question::List { path: folder })?;
            names.sort();
            listings.insert(folder.to_owned(), names);
        }
        Ok(listings[folder].clone())
    }

    fn has_unlisted(&self, path: &str) -> Result<bool, FileError> {
        Ok(self.ask(Question::HasUnlisted { path })?.0)
    }

    fn entry(&self, path: &str) -> Result<Entry, FileError> {
        let (length, _) = self.ask::<Option<u64>>(Question::Length { path })?;
        Ok(length.map_or(Entry::Folder, |length| Entry::File { length }))
    }

    fn read_part(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>, FileError> {
        self.bytes(Question::Read { path, offset, length })
    }

    fn read_resource_fork(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.bytes(Question::Fork { path })
    }

    fn volumes(&self) -> Vec<Volume> {
        self.origins.volumes.iter().cloned().map(|(name, root)| Volume { name, root }).collect()
    }

    fn launcher(&self) -> Option<Launcher> {
        self.origins.launcher.clone().map(|(path, playlist)| Launcher { path, playlist })
    }
}
