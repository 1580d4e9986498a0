//! A folder of the host, as the files of a title.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use footlight_core::{Encoding, FileError, Files};

/// Director's own offsets are signed 32-bit numbers.
const LARGEST_FILE: u64 = i32::MAX as u64;

/// Gives what is in one folder and below it, and nothing else.
pub(crate) struct Folder {
    root: PathBuf,
}

impl Folder {
    pub(crate) fn new(root: &Path) -> io::Result<Self> {
        Ok(Self { root: root.canonicalize()? })
    }

    /// Each part is looked for among the folder's entries, so `..` and drive names find nothing.
    pub(crate) fn resolve(&self, path: &str) -> Result<PathBuf, FileError> {
        let mut place = self.root.clone();
        for part in path.split_terminator('/') {
            let entry = entries(&place)?
                .find(|entry| title_name(&entry.file_name()) == part)
                .ok_or(FileError::NotFound)?;
            place = entry.path().canonicalize().map_err(file_error)?;
            if !place.starts_with(&self.root) {
                return Err(unreadable("it is a link that leads out of the title's folder"));
            }
        }
        Ok(place)
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let place = self.resolve(path)?;
        let metadata = place.metadata().map_err(file_error)?;
        // Reading a pipe or a device might never end.
        if !metadata.is_file() {
            return Err(unreadable("it is not an ordinary file"));
        }
        if metadata.len() > LARGEST_FILE {
            return Err(unreadable("it is larger than 2 GiB"));
        }
        Ok(fs::read(place).map_err(file_error)?.into())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let mut names: Vec<_> =
            entries(&self.resolve(folder)?)?.map(|entry| title_name(&entry.file_name())).collect();
        names.sort();
        Ok(names)
    }
}

/// A file's name as a title sees it. Copies of old discs often have names that are not Unicode.
pub(crate) fn title_name(name: &OsStr) -> String {
    name.to_str()
        .map_or_else(|| Encoding::Windows1252.decode(name.as_encoded_bytes()), str::to_owned)
}

pub(crate) fn file_error(error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => FileError::NotFound,
        _ => FileError::Unreadable(error.to_string()),
    }
}

fn entries(folder: &Path) -> Result<impl Iterator<Item = fs::DirEntry>, FileError> {
    Ok(fs::read_dir(folder).map_err(file_error)?.flatten())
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
