//! Finds the title at a path of the host.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight_core::{Engine, FileError, Files, Inventory, Settings};

use crate::engines::{EngineKind, HEADER_LENGTH, is_start_movie};
use crate::folder::{Folder, file_error, title_name};
use crate::title::{Choice, OpenError, Title};

const MOST_MOVIES_NAMED: usize = 12;

/// Opens the title at `path`. Nothing of it has run yet.
pub fn open(path: &Path, settings: Settings) -> Result<Box<dyn Engine>, OpenError> {
    let title = Title::at(path, &Choice::default())?;
    title.start(settings).map_err(|error| OpenError { path: path.display().to_string(), ..error })
}

/// Opens the title at `path` among `files`. Nothing of it has run yet.
pub fn open_files(
    files: Rc<dyn Files>,
    path: &str,
    settings: Settings,
) -> Result<Box<dyn Engine>, OpenError> {
    Title::among(files, path, None)?.start(settings)
}

/// What the title at `path` holds, if its engine can tell.
pub fn open_inventory(path: &Path) -> Option<Box<dyn Inventory>> {
    Title::at(path, &Choice::default()).ok()?.inventory()
}

/// Every title in `folder` and below it, each as [`Title::at`] takes it.
pub fn titles_under(folder: &Path) -> Vec<(PathBuf, Choice)> {
    let Ok(files) = Folder::new(folder) else { return Vec::new() };
    let mut paths: Vec<_> =
        movies_in(&files).into_iter().flatten().map(|name| folder.join(name)).collect();
    let names = files.list("").unwrap_or_default();
    paths.extend(names.iter().filter(|name| name.ends_with(".000")).map(|name| folder.join(name)));
    let mut titles: Vec<_> = paths.into_iter().map(|path| (path, Choice::default())).collect();
    let inner = names.iter().map(|name| folder.join(name));
    titles.extend(
        inner
            .filter(|path| !path.is_symlink() && path.is_dir())
            .flat_map(|path| titles_under(&path)),
    );
    titles
}

impl Title {
    /// The title at a path of the host. It can read the files in its own folder and below, and no
    /// others.
    pub fn at(path: &Path, choice: &Choice) -> Result<Self, OpenError> {
        let shown = path.display().to_string();
        let start = choice.start.as_ref().map_or(path.to_owned(), |start| path.join(start));
        let (folder, name) = locate(&start).map_err(|cause| OpenError::new(&shown, cause))?;
        Self::among(Rc::new(folder), &name, None)
            .map_err(|error| OpenError { path: shown, ..error })
    }

    /// The title at `path` among `files`. `start` is as in [`Choice`].
    pub fn among(files: Rc<dyn Files>, path: &str, start: Option<&str>) -> Result<Self, OpenError> {
        let path = start.unwrap_or(path);
        let contents = files.read(path).unwrap_or_default();
        let is_movie = contents.starts_with(b"RIFX") || contents.starts_with(b"XFIR");
        let engine = match scumm::GameInventory::open(Rc::clone(&files), path).err() {
            _ if is_movie => EngineKind::Director,
            Some(scumm::OpenError::NoGame) if path.is_empty() => {
                let cause = "this folder holds no Director movie or SCUMM game";
                return Err(OpenError::new(path, cause));
            }
            Some(scumm::OpenError::NoGame) => EngineKind::Director,
            _ => EngineKind::Scumm,
        };
        let identity = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&contents));
        Ok(Self { files, path: path.to_owned(), engine, wrappings: Vec::new(), identity })
    }
}

/// The title's folder, and the name of its first movie, which is empty if it has none.
fn locate(path: &Path) -> Result<(Folder, String), String> {
    let cause = |error| file_error(error).to_string();
    let path = path.canonicalize().map_err(cause)?;
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if !path.is_dir() => {
            Ok((Folder::new(parent).map_err(cause)?, title_name(name)))
        }
        _ => {
            let folder = Folder::new(&path).map_err(cause)?;
            let name = only_movie(movies_in(&folder).map_err(|error| error.to_string())?)?;
            Ok((folder, name))
        }
    }
}

fn movies_in(folder: &Folder) -> Result<Vec<String>, FileError> {
    let mut names = folder.list("")?;
    names.retain(|name| header(folder, name).is_some_and(|header| is_start_movie(name, &header)));
    Ok(names)
}

fn header(folder: &Folder, name: &str) -> Option<[u8; HEADER_LENGTH]> {
    let path = folder.resolve(name).ok().filter(|path| path.is_file())?;
    let mut header = [0; HEADER_LENGTH];
    File::open(path).ok()?.read_exact(&mut header).ok()?;
    Some(header)
}

fn only_movie(mut movies: Vec<String>) -> Result<String, String> {
    match movies.len() {
        0 => Ok(String::new()),
        1 => Ok(movies.remove(0)),
        count => {
            movies.truncate(MOST_MOVIES_NAMED);
            let (names, more) = (movies.join(", "), if count > movies.len() { ", …" } else { "" });
            Err(format!("this folder holds {count} movies, so name the first: {names}{more}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start_among(files: &[(&str, &str)]) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            std::fs::write(folder.path().join(name), contents).unwrap();
        }
        locate(folder.path()).map(|(_, name)| name)
    }

    #[test]
    fn the_one_movie_of_a_folder_is_known_by_its_content() {
        let files = [
            ("art.dir", "RIFX....MC95"),
            ("game", "XFIR....MDGF"),
            ("notes.dir", "text"),
            ("SHARED.DIR", "RIFX....MV93"),
        ];
        assert_eq!(start_among(&files).as_deref(), Ok("game"));
    }

    #[test]
    fn several_movies_are_listed() {
        let error = start_among(&[("b", "RIFX....MV93"), ("a", "XFIR....39VM")]).unwrap_err();
        assert_eq!(error, "this folder holds 2 movies, so name the first: a, b");
    }

    #[test]
    fn a_folder_that_cannot_be_played_says_why() {
        let cause = |names: &[&str]| {
            let folder = tempfile::tempdir().unwrap();
            names.iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
            open(folder.path(), Settings::default()).err().unwrap().cause
        };
        assert_eq!(cause(&["notes"]), "this folder holds no Director movie or SCUMM game");
        assert!(cause(&["000.LFL", "Disk01.lec"]).contains("made with SCUMM v4"));
        assert!(cause(&["Monkey2.001"]).contains("Monkey2.000"));
    }
}
