//! Finds the assets that a saved state names, among the title's files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use director_formats::PaletteId;
use director_stage::{Image, ImageOrigin};
use footlight_core::saving::lent;
use footlight_core::{FileError, LoadError};
use serde::de;

use crate::cast::{Bitmap, Member, StoredCast};
use crate::resources::Resources;
use crate::title::{MovieFile, OpenError, Title, file_name};

pub type Found<T> = Result<T, LoadError>;

/// It is [lent](footlight_core::saving::lend) while a state is loaded.
pub struct Assets {
    title: Rc<Title>,
    /// Those of the player that loads.
    pub resources: Rc<Resources>,
    /// Those that the first movie has had, in lower case and the present one last.
    start_paths: Vec<String>,
    /// By their paths in lower case.
    opened: RefCell<BTreeMap<String, Rc<MovieFile>>>,
    /// What `serde` can pass on only as text.
    failure: RefCell<Option<LoadError>>,
}

/// For a `Deserialize` that needs an asset.
pub fn find<T, E: de::Error>(search: impl FnOnce(&Assets) -> Found<T>) -> Result<T, E> {
    let assets = lent::<Assets>().ok_or_else(|| E::custom("no title is at hand"))?;
    search(&assets).map_err(|error| E::custom(assets.failure.borrow_mut().insert(error)))
}

pub fn misfit(name: &str, cause: impl std::fmt::Display) -> LoadError {
    LoadError::Misfit(format!("{name}: {cause}"))
}

fn unreadable(path: &str, error: impl Into<OpenError>) -> LoadError {
    match error.into() {
        OpenError::File(FileError::NotYet) => LoadError::NotYet,
        cause => misfit(path, cause),
    }
}

impl Assets {
    pub fn new(title: Rc<Title>, resources: Rc<Resources>, start_paths: Vec<String>) -> Self {
        Self {
            title,
            resources,
            start_paths,
            opened: RefCell::default(),
            failure: RefCell::default(),
        }
    }

    /// Why [`find`] failed, if it did.
    pub fn take_failure(&self) -> Option<LoadError> {
        self.failure.take()
    }

    /// Since the state was saved, the first movie may have been renamed, or its folder moved
    /// into an archive or out of one.
    fn true_path(&self, saved: &str) -> Result<String, FileError> {
        let saved = saved.to_lowercase();
        let Some((start, former)) = self.start_paths.split_last() else {
            return self.title.true_path(&saved);
        };
        let moved = former.iter().filter_map(|former| {
            let within = saved.strip_prefix(former.strip_suffix(file_name(former))?)?;
            Some([start.strip_suffix(file_name(start))?, within].concat())
        });
        let renamed = former.contains(&saved).then(|| start.clone());
        let candidates = renamed.into_iter().chain([saved.clone()]).chain(moved);
        let mut found = candidates.map(|path| self.title.true_path(&path));
        found.find(|found| *found != Err(FileError::NotFound)).unwrap_or(Err(FileError::NotFound))
    }

    /// Here and below, a path may be in any letter case.
    pub fn read(&self, path: &str) -> Found<Arc<[u8]>> {
        let found = self.true_path(path).and_then(|path| self.title.read(&path));
        found.map_err(|error| unreadable(path, error))
    }

    pub fn movie_file(&self, path: &str) -> Found<Rc<MovieFile>> {
        if let Some(file) = self.opened.borrow().get(path) {
            return Ok(file.clone());
        }
        let found = self.true_path(path).map_err(OpenError::from);
        let file = found.and_then(|path| self.title.open(&path));
        let file = file.map_err(|error| unreadable(path, error))?;
        self.opened.borrow_mut().insert(path.to_owned(), file.clone());
        Ok(file)
    }

    /// By its [identity](StoredCast::identity).
    pub fn cast(&self, identity: &str) -> Found<Rc<StoredCast>> {
        let (path, place) = StoredCast::path_and_place(identity);
        let file = self.movie_file(path)?;
        let mut casts = file.casts.iter().filter_map(|(_, cast)| cast.clone());
        casts.find(|cast| cast.place == place).ok_or_else(|| misfit(identity, "no such cast"))
    }

    /// As its file has it.
    pub fn member(&self, cast: &str, number: u32) -> Found<Member> {
        let member = self.cast(cast)?.member(number).cloned();
        member.ok_or_else(|| misfit(cast, format_args!("no member {number}")))
    }

    pub fn image(&self, origin: &ImageOrigin) -> Found<Rc<Image>> {
        match origin {
            ImageOrigin::Member { cast, number } => {
                let image =
                    self.member(cast, *number)?.media.as_bitmap().map(|it| it.image.clone());
                image.ok_or_else(|| misfit(cast, format_args!("member {number} is no bitmap")))
            }
            ImageOrigin::File(path) => {
                let bitmap = Bitmap::from_file(&self.read(path)?, PaletteId::BuiltIn(0));
                let image = bitmap.map_err(|error| misfit(path, error))?.image;
                image.set_origin(origin.clone());
                Ok(image)
            }
        }
    }
}
