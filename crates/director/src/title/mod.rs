//! The title's files, as immutable assets that every copy of the state shares.

mod drives;
mod forks;
mod links;
mod movie_file;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use footlight_core::{FileError, Files, MemoryFiles, find_path};

pub use links::{LinkKind, PathStyle, SEPARATORS, file_name, folder_of, imagined_folder};
pub use movie_file::MovieFile;

/// Why a movie or a cast cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Format(#[from] director_formats::Error),
}

impl OpenError {
    pub(crate) fn is_not_yet(&self) -> bool {
        *self == Self::File(FileError::NotYet)
    }
}

pub struct Title {
    files: Rc<dyn Files>,
    opened: RefCell<BTreeMap<String, Rc<MovieFile>>>,
    forks: RefCell<BTreeMap<String, Option<Arc<director_formats::ResourceFork>>>>,
}

/// Has no files. It stands in until a loaded state is given the real one.
impl Default for Title {
    fn default() -> Self {
        Self::new(Rc::new(MemoryFiles::default()))
    }
}

impl Title {
    /// A disc can hold hundreds of movies, so only this many stay open beside those in use.
    const SPARE_FILES: usize = 8;

    pub fn new(files: Rc<dyn Files>) -> Self {
        Self { files, opened: RefCell::default(), forks: RefCell::default() }
    }

    pub fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.completed(path, self.files.read(path)?)
    }

    pub fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        drives::list(&*self.files, folder)
    }

    /// The absolute path that a title sees for a true folder. It ends in a separator.
    pub fn spell_folder(&self, style: PathStyle, folder: &str) -> String {
        drives::spell_folder(&self.files.volumes(), style, folder)
    }

    /// The true path of the projector, if the title was started from one.
    pub fn application(&self) -> Option<String> {
        self.files.launcher().map(|launcher| launcher.path)
    }

    /// The movie that the projector plays when the one at `path` has ended.
    pub fn movie_after(&self, path: &str) -> Option<String> {
        self.files.launcher()?.playlist.into_iter().skip_while(|movie| movie != path).nth(1)
    }

    /// Of a path in any letter case.
    pub fn true_path(&self, path: &str) -> Result<String, FileError> {
        find_path(&*self.files, &path.split('/').collect::<Vec<_>>())
    }

    pub fn entry(&self, path: &str) -> Result<footlight_core::Entry, FileError> {
        self.files.entry(path)
    }

    pub fn volumes(&self) -> Vec<footlight_core::Volume> {
        self.files.volumes()
    }

    /// The movie or cast file at a true path.
    pub fn open(&self, path: &str) -> Result<Rc<MovieFile>, OpenError> {
        let mut opened = self.opened.borrow_mut();
        if let Some(file) = opened.get(path) {
            return Ok(file.clone());
        }
        let file = Rc::new(MovieFile::open(path, self.files.read(path)?, self.fork_bytes(path)?)?);
        let is_spare = |file: &Rc<MovieFile>| Rc::strong_count(file) == 1;
        if opened.values().filter(|file| is_spare(file)).count() >= Self::SPARE_FILES {
            opened.retain(|_, file| !is_spare(file));
        }
        opened.insert(path.to_owned(), file.clone());
        Ok(file)
    }

    /// The true path of what a movie in `folder` calls `link`.
    pub fn locate(
        &self,
        link: &str,
        kind: LinkKind,
        folder: &str,
        search_paths: &[String],
    ) -> Result<String, FileError> {
        links::locate(&*self.files, link, kind, folder, search_paths)
    }
}
