//! A folder of the host, as the files of a title.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::{fs, io};

use footlight_core::{Encoding, Entry, FileError, Files};

/// Director's own offsets are signed 32-bit numbers.
const LARGEST_FILE: u64 = i32::MAX as u64;

/// Gives what is in one folder and below it, and nothing else.
pub(crate) struct Folder {
    root: PathBuf,
    /// A disc image is read in thousands of parts, and each time its path is followed.
    listings: RefCell<BTreeMap<PathBuf, Rc<Listing>>>,
}

/// The paths in a folder, by the names that a title sees.
type Listing = BTreeMap<String, PathBuf>;

impl Folder {
    pub(crate) fn new(root: &Path) -> io::Result<Self> {
        Ok(Self { root: root.canonicalize()?, listings: RefCell::default() })
    }

    /// Each part is looked for among the folder's entries, so `..` and drive names find nothing.
    fn resolve(&self, path: &str) -> Result<PathBuf, FileError> {
        let mut place = self.root.clone();
        for part in path.split_terminator('/') {
            let listing = self.listing(&place)?;
            place =
                listing.get(part).ok_or(FileError::NotFound)?.canonicalize().map_err(file_error)?;
            if !place.starts_with(&self.root) {
                return Err(unreadable("it is a link that leads out of the title's folder"));
            }
        }
        Ok(place)
    }

    fn listing(&self, folder: &Path) -> Result<Rc<Listing>, FileError> {
        let mut listings = self.listings.borrow_mut();
        if !listings.contains_key(folder) {
            let entries = fs::read_dir(folder).map_err(file_error)?.flatten();
            let listing = entries.map(|entry| (title_name(&entry.file_name()), entry.path()));
            listings.insert(folder.to_owned(), Rc::new(listing.collect()));
        }
        Ok(Rc::clone(&listings[folder]))
    }

    /// With its length.
    fn file(&self, path: &str) -> Result<(PathBuf, u64), FileError> {
        let place = self.resolve(path)?;
        let metadata = place.metadata().map_err(file_error)?;
        // Reading a pipe or a device might never end.
        if !metadata.is_file() {
            return Err(unreadable("it is not an ordinary file"));
        }
        Ok((place, metadata.len()))
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let (place, length) = self.file(path)?;
        if length > LARGEST_FILE {
            return Err(unreadable("it is larger than 2 GiB"));
        }
        Ok(fs::read(place).map_err(file_error)?.into())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        Ok(self.listing(&self.resolve(folder)?)?.keys().cloned().collect())
    }

    fn entry(&self, path: &str) -> Result<Entry, FileError> {
        if self.resolve(path)?.is_dir() {
            return Ok(Entry::Folder);
        }
        Ok(Entry::File { length: self.file(path)?.1 })
    }

    fn read_part(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>, FileError> {
        let mut file = fs::File::open(self.file(path)?.0).map_err(file_error)?;
        file.seek(SeekFrom::Start(offset)).map_err(file_error)?;
        let mut bytes = Vec::new();
        file.take(length as u64).read_to_end(&mut bytes).map_err(file_error)?;
        Ok(bytes)
    }

    #[cfg(target_os = "macos")]
    fn read_resource_fork(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let fork = fs::read(self.file(path)?.0.join("..namedfork/rsrc")).map_err(file_error)?;
        if fork.is_empty() { Err(FileError::NotFound) } else { Ok(fork.into()) }
    }
}

/// A file's name as a title sees it. Copies of old discs often have names that are not Unicode.
pub(crate) fn title_name(name: &OsStr) -> String {
    let legacy = || Encoding::Windows1252.decode(name.as_encoded_bytes());
    name.to_str().map_or_else(legacy, containers::composed)
}

pub(crate) fn file_error(error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => FileError::NotFound,
        _ => FileError::Unreadable(error.to_string()),
    }
}

fn unreadable(cause: &str) -> FileError {
    FileError::Unreadable(cause.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A title's folder, beside a file that is none of its business.
    fn title() -> (tempfile::TempDir, Folder) {
        let outer = tempfile::tempdir().unwrap();
        fs::create_dir_all(outer.path().join("title/Media")).unwrap();
        fs::write(outer.path().join("title/Media/a.cst"), "cast").unwrap();
        fs::write(outer.path().join("title/b.dir"), "movie").unwrap();
        fs::write(outer.path().join("private"), "private").unwrap();
        let folder = Folder::new(&outer.path().join("title")).unwrap();
        (outer, folder)
    }

    #[test]
    fn lists_and_reads_what_is_inside() {
        let (_outer, folder) = title();
        assert_eq!(folder.list("").unwrap(), ["Media", "b.dir"]);
        assert_eq!(*folder.read("Media/a.cst").unwrap(), *b"cast");
        assert_eq!(folder.list("b.dir"), Err(FileError::NotFound));
        assert_eq!(folder.read("Media"), Err(unreadable("it is not an ordinary file")));
    }

    #[test]
    fn no_path_leads_outside() {
        let (outer, folder) = title();
        let absolute = outer.path().join("private");
        for path in ["../private", "Media/../../private", "..\\private", absolute.to_str().unwrap()]
        {
            assert_eq!(folder.read(path), Err(FileError::NotFound), "{path}");
        }
        assert_eq!(folder.list(".."), Err(FileError::NotFound));
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_only_within_the_folder() {
        use std::os::unix::fs::symlink;
        let (outer, folder) = title();
        symlink("..", outer.path().join("title/out")).unwrap();
        symlink("b.dir", outer.path().join("title/in")).unwrap();
        assert!(matches!(folder.read("out/private"), Err(FileError::Unreadable(_))));
        assert!(matches!(folder.list("out"), Err(FileError::Unreadable(_))));
        assert_eq!(*folder.read("in").unwrap(), *b"movie");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_that_is_not_unicode_can_be_read() {
        use std::os::unix::ffi::OsStrExt;
        let (outer, folder) = title();
        fs::write(outer.path().join("title").join(OsStr::from_bytes(b"\xE9t\xE9")), "x").unwrap();
        assert_eq!(*folder.read("été").unwrap(), *b"x");
    }
}
