//! Finds the title at a path of the host.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use footlight_core::{Engine, FileError, Files, Inventory, Settings};

use crate::engines::{HEADER_LENGTH, OpenError, inventory_of, is_start_movie, open_files};
use crate::folder::{Folder, file_error, title_name};

const MOST_MOVIES_NAMED: usize = 12;

/// Opens a movie, or the one movie or SCUMM game in a folder. Nothing of it has run yet.
///
/// The title can read the files in its own folder and below, and no others.
pub fn open(path: &Path, settings: Settings) -> Result<Box<dyn Engine>, OpenError> {
    let failure = |path: &Path, cause| OpenError { path: path.display().to_string(), cause };
    let (folder, name) = locate(path).map_err(|cause| failure(path, cause))?;
    let movie = if path.is_dir() && !name.is_empty() { path.join(&name) } else { path.to_owned() };
    open_files(Rc::new(folder), &name, settings).map_err(|error| failure(&movie, error.cause))
}

/// What the title at `path` holds. `None` unless it is a SCUMM game that [`open`] can open.
pub fn open_inventory(path: &Path) -> Option<Box<dyn Inventory>> {
    let (folder, name) = locate(path).ok()?;
    inventory_of(Rc::new(folder), &name)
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
