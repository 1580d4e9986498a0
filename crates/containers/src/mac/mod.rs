//! Macintosh files as they are kept on systems that have no resource forks.

mod binhex;
mod wrappers;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::{Entry, FileError, Files};

use crate::Result;
use crate::blob::Blob;
use crate::names::{join, split_extension, split_path};
use crate::tree::Forks;

/// What wrapping adds to a name.
const EXTENSIONS: [&str; 4] = ["bin", "hqx", "macbin", "as"];
const BOOKKEEPING: [&str; 3] = ["__MACOSX", ".AppleDouble", ".DS_Store"];

/// Shows each wrapped file as it was before, and hides the files that only carry a fork.
pub struct Unwrapped {
    files: Rc<dyn Files>,
    opened: RefCell<BTreeMap<String, Option<Wrapped>>>,
}

#[derive(Clone)]
struct Wrapped {
    kind: &'static str,
    forks: Forks,
}

impl Unwrapped {
    pub fn new(files: Rc<dyn Files>) -> Self {
        Self { files, opened: RefCell::default() }
    }

    /// What the file at `path` is wrapped in, such as "MacBinary file".
    pub fn wrapper(&self, path: &str) -> Result<Option<&'static str>> {
        Ok(self.wrapped(path)?.map(|wrapped| wrapped.kind))
    }

    /// A path as [`Files::list`] spells it: without the extension that a wrapper added.
    pub fn clean_path(&self, path: &str) -> Result<String> {
        let (stem, extension) = split_extension(path);
        let is_added = EXTENSIONS.contains(&&*extension)
            && !split_path(stem).1.is_empty()
            && self.files.entry(stem) == Err(FileError::NotFound)
            && match Blob::of_file(&self.files, path).and_then(|file| wrappers::is_wrapped(&file)) {
                Err(FileError::NotYet) => return Err(FileError::NotYet),
                answer => answer.unwrap_or(false),
            };
        Ok(if is_added { stem } else { path }.to_owned())
    }

    fn wrapped(&self, path: &str) -> Result<Option<Wrapped>> {
        if let Some(known) = self.opened.borrow().get(path) {
            return Ok(known.clone());
        }
        let wrapped = match self.files.entry(path) {
            Ok(Entry::Folder) => None,
            Ok(Entry::File { .. }) => wrappers::unwrap(Blob::of_file(&self.files, path)?)?,
            Err(FileError::NotFound) => Some(self.under_longer_name(path)?),
            Err(error) => return Err(error),
        };
        self.opened.borrow_mut().insert(path.to_owned(), wrapped.clone());
        Ok(wrapped)
    }

    fn under_longer_name(&self, path: &str) -> Result<Wrapped> {
        let (folder, name) = split_path(path);
        for longer in self.files.list(folder)?.iter().filter(|longer| longer.starts_with(name)) {
            let longer = join(folder, longer);
            if longer != path && self.clean_path(&longer)? == path {
                return self.wrapped(&longer)?.ok_or(FileError::NotFound);
            }
        }
        Err(FileError::NotFound)
    }

    /// The fork that is kept in a file of its own, bare or as AppleDouble.
    fn fork_beside(&self, path: &str) -> Result<Arc<[u8]>> {
        let (folder, name) = split_path(path);
        let hidden = join(folder, &format!("._{name}"));
        let mut places = vec![hidden.clone(), format!("{path}.rsrc")];
        places.extend([".AppleDouble", ".rsrc"].map(|inner| join(folder, &join(inner, name))));
        // The archive may have been unpacked into any folder on the way.
        let starts = std::iter::once(0).chain(hidden.match_indices('/').map(|(at, _)| at + 1));
        places.extend(starts.map(|at| format!("{}__MACOSX/{}", &hidden[..at], &hidden[at..])));
        for place in places {
            let fork = Blob::of_file(&self.files, &place).and_then(|file| {
                let bare = Forks { data: file.clone(), resource: Some(file.clone()) };
                wrappers::apple_double(&file)?.unwrap_or(bare).read_resource()
            });
            if fork != Err(FileError::NotFound) {
                return fork;
            }
        }
        Err(FileError::NotFound)
    }
}

impl Files for Unwrapped {
    fn read(&self, path: &str) -> Result<Arc<[u8]>> {
        match self.wrapped(path)? {
            Some(wrapped) => Ok(wrapped.forks.data.read_all()?.into()),
            None => self.files.read(path),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for name in self.files.list(folder)? {
            if !name.starts_with("._") && !BOOKKEEPING.contains(&&*name) {
                names.push(split_path(&self.clean_path(&join(folder, &name))?).1.to_owned());
            }
        }
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn has_unlisted(&self, path: &str) -> Result<bool> {
        self.files.has_unlisted(path)
    }

    fn entry(&self, path: &str) -> Result<Entry> {
        match self.wrapped(path)? {
            Some(wrapped) => Ok(Entry::File { length: wrapped.forks.data.len() }),
            None => self.files.entry(path),
        }
    }

    fn read_part(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>> {
        match self.wrapped(path)? {
            Some(wrapped) => wrapped.forks.data.read_up_to(offset, length),
            None => self.files.read_part(path, offset, length),
        }
    }

    fn read_resource_fork(&self, path: &str) -> Result<Arc<[u8]>> {
        if let Some(wrapped) = self.wrapped(path)? {
            return wrapped.forks.read_resource();
        }
        match self.files.read_resource_fork(path) {
            Err(FileError::NotFound) => self.fork_beside(path),
            own => own,
        }
    }
}

/// CRC-16 as XMODEM has it, which MacBinary and BinHex both use.
fn checksum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |sum, &byte| {
        let mixed = (sum >> 8) ^ u16::from(byte);
        let mixed = mixed ^ (mixed >> 4);
        (sum << 8) ^ (mixed << 12) ^ (mixed << 5) ^ mixed
    })
}

#[cfg(test)]
mod tests {
    use footlight_core::MemoryFiles;

    use super::*;

    fn macbinary(data: &[u8], resource: &[u8]) -> Vec<u8> {
        let mut file = vec![0; 128];
        file[1..3].copy_from_slice(b"\x01a");
        file[83..87].copy_from_slice(&(data.len() as u32).to_be_bytes());
        file[87..91].copy_from_slice(&(resource.len() as u32).to_be_bytes());
        file.extend(data);
        file.resize(file.len().next_multiple_of(128), 0);
        [&file, resource].concat()
    }

    /// It holds the forks "data" and "fork".
    fn apple(last_of_signature: u8) -> Vec<u8> {
        let entries = [1, 50, 4, 2, 54, 4].map(u32::to_be_bytes);
        let signature: &[u8] = &[0, 5, 0x16, last_of_signature];
        [signature, &[0; 21], &[2], entries.as_flattened(), b"datafork"].concat()
    }

    fn unwrapped(contents: &[(&str, &[u8])]) -> Unwrapped {
        let mut files = MemoryFiles::default();
        contents.iter().for_each(|&(path, contents)| files.insert(path, contents));
        Unwrapped::new(Rc::new(files))
    }

    #[test]
    fn every_way_of_keeping_a_file_gives_the_same_two_forks() {
        let (wrapped, single, double) = (macbinary(b"data", b"fork"), apple(0), apple(7));
        let twice = macbinary(&single, b"");
        let ways: [&[(&str, &[u8])]; 7] = [
            &[("d/a", &wrapped)],
            &[("d/a.BIN", &wrapped)],
            &[("d/a", &single)],
            &[("d/a", &twice)],
            &[("d/a", b"data"), ("d/._a", &double)],
            &[("d/a", b"data"), ("__MACOSX/d/._a", &double)],
            &[("d/a", b"data"), ("d/.AppleDouble/a", &double)],
        ];
        for way in ways {
            let files = unwrapped(way);
            assert_eq!(files.list("").unwrap(), ["d"]);
            assert_eq!(files.list("d").unwrap(), ["a"]);
            assert_eq!(*files.read("d/a").unwrap(), *b"data");
            assert_eq!(files.entry("d/a"), Ok(Entry::File { length: 4 }));
            assert_eq!(*files.read_resource_fork("d/a").unwrap(), *b"fork");
        }
    }

    #[test]
    fn a_file_that_only_starts_like_a_wrapper_is_left_alone() {
        let mut table = vec![0; 1000];
        table[1..3].copy_from_slice(b"\x01a");
        let files = unwrapped(&[("a.bin", &table)]);
        assert_eq!(files.list("").unwrap(), ["a.bin"]);
        assert_eq!(*files.read("a.bin").unwrap(), *table);
        assert_eq!(files.read("a"), Err(FileError::NotFound));
    }

    #[test]
    fn the_checksum_is_xmodems() {
        assert_eq!(checksum(b"123456789"), 0x31C3);
    }
}
