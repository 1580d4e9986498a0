//! The only way in which an engine reaches files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::Truncated;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("no such file")]
    NotFound,
    /// The file is on its way. The engine stops its clock, and asks again when it is next run.
    #[error("the file has not arrived yet")]
    NotYet,
    #[error("{0}")]
    Unreadable(String),
}

impl From<Truncated> for FileError {
    fn from(error: Truncated) -> Self {
        Self::Unreadable(format!("it is damaged: {error}"))
    }
}

/// A title's own folder.
///
/// A path is relative to that folder, with `/` between its parts, spelt as [`Files::list`]
/// spells them. The folder itself is the empty path.
pub trait Files {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError>;

    /// The names of the files and folders in `folder`, sorted.
    fn list(&self, folder: &str) -> Result<Vec<String>, FileError>;

    /// Whether there is a file at `path` that [`Files::list`] leaves out. It is for a source that
    /// can only be asked by name, as a web server can.
    fn has_unlisted(&self, _path: &str) -> Result<bool, FileError> {
        Ok(false)
    }

    /// What is at `path`. A source that can tell without reading the file should.
    fn entry(&self, path: &str) -> Result<Entry, FileError> {
        match self.list(path) {
            Ok(_) => Ok(Entry::Folder),
            Err(FileError::NotFound) => Ok(Entry::File { length: self.read(path)?.len() as u64 }),
            Err(error) => Err(error),
        }
    }

    /// Up to `length` bytes from `offset`: fewer at the end of the file.
    fn read_part(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>, FileError> {
        let contents = self.read(path)?;
        let rest = usize::try_from(offset).ok().and_then(|offset| contents.get(offset..));
        Ok(rest.map_or(Vec::new(), |rest| rest[..length.min(rest.len())].to_vec()))
    }

    /// A Macintosh file's second half, however it was kept.
    fn read_resource_fork(&self, _path: &str) -> Result<Arc<[u8]>, FileError> {
        Err(FileError::NotFound)
    }

    /// The discs that the title came on, if it came on any.
    fn volumes(&self) -> Vec<Volume> {
        Vec::new()
    }

    /// The projector that the title was started from, if it was.
    fn launcher(&self) -> Option<Launcher> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Folder,
    File { length: u64 },
}

/// A disc among a title's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volume {
    /// The label, which a Macintosh path begins with.
    pub name: String,
    /// The path of its top folder.
    pub root: String,
}

/// A projector among a title's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launcher {
    pub path: String,
    /// The paths of the movies that it plays one after another.
    pub playlist: Vec<String>,
}

/// The fonts of the user's computer, for characters that neither a title nor Footlight has.
pub trait SystemFonts {
    /// A TrueType or OpenType file that has this character.
    fn file_with(&self, character: char) -> Option<Arc<[u8]>>;
}

/// The true spelling of the path made of `parts`, whatever their letter case.
pub fn find_path(files: &dyn Files, parts: &[&str]) -> Result<String, FileError> {
    let mut path = String::new();
    for (depth, part) in parts.iter().enumerate() {
        let names = files.list(&path)?;
        let folded = part.to_lowercase();
        let exact = names.iter().find(|name| name == part);
        let name = exact.or_else(|| names.iter().find(|name| name.to_lowercase() == folded));
        if !path.is_empty() {
            path.push('/');
        }
        let Some(name) = name else {
            path.push_str(&parts[depth..].join("/"));
            return if files.has_unlisted(&path)? { Ok(path) } else { Err(FileError::NotFound) };
        };
        path.push_str(name);
    }
    Ok(path)
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<String, Arc<[u8]>>,
}

impl MemoryFiles {
    pub fn insert(&mut self, path: impl Into<String>, contents: impl Into<Arc<[u8]>>) {
        self.files.insert(path.into(), contents.into());
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.files.get(path).cloned().ok_or(FileError::NotFound)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let names: BTreeSet<&str> = self
            .files
            .keys()
            .filter_map(|path| path.strip_prefix(&prefix)?.split('/').next())
            .collect();
        if names.is_empty() && !folder.is_empty() {
            return Err(FileError::NotFound);
        }
        Ok(names.into_iter().map(str::to_owned).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_in_any_letter_case() {
        let mut files = MemoryFiles::default();
        files.insert("Media/ÉTÉ.DIR", *b"x");
        assert_eq!(find_path(&files, &["MEDIA", "été.dir"]).as_deref(), Ok("Media/ÉTÉ.DIR"));
        assert_eq!(find_path(&files, &["media", ".."]), Err(FileError::NotFound));
    }
}
