//! Builds real Director files from text. `docs/authoring.md` describes the text.
//! [`scumm`] does the same for SCUMM games.

mod cast;
mod document;
mod error;
mod members;
mod pixel_art;
mod project;
pub mod scumm;
mod source;
mod synth;
mod timeline;
mod tween;
mod write;

use std::io;
use std::path::Path;

pub use error::Error;

use crate::cast::Casts;
use crate::document::Document;
use crate::project::Project;
use crate::timeline::Timeline;

/// Gives the contents of a file that a source names, by its path from the source's folder.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// A movie, and the cast files that belong beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Built {
    pub movie: Vec<u8>,
    /// Each external or shared cast, with its path from the movie's folder.
    pub casts: Vec<(String, Vec<u8>)>,
}

/// Builds a movie from the text of a `movie.toml`. Errors call that text `name`.
pub fn build(name: &str, text: &str, read: ReadFile) -> Result<Built, Error> {
    let text = document::normalise(text);
    let source = source::parse(name, &text)?;
    let project = Project::new(Document { name, text: &text, read }, &source);
    let mut casts = Casts::build(&project, &source)?;
    let timeline = Timeline::of_movie(&project, &source, &mut casts)?;
    write::files(&project, &source, &casts, &timeline)
}

/// Builds a movie whose text names no other file.
pub fn build_text(text: &str) -> Result<Built, Error> {
    build("movie.toml", text, &|_| Err(io::ErrorKind::NotFound.into()))
}

/// Builds from a source file, or from the `movie.toml` in a folder.
pub fn build_path(path: &Path) -> Result<Built, Error> {
    build_from_disk(path, "movie.toml", build)
}

fn build_from_disk<T>(
    path: &Path,
    usual_name: &str,
    build: fn(&str, &str, ReadFile) -> Result<T, Error>,
) -> Result<T, Error> {
    let path = if path.is_dir() { path.join(usual_name) } else { path.to_owned() };
    let name = path.display().to_string();
    let bytes = std::fs::read(&path).map_err(|error| Error::in_file(&name, None, error))?;
    let text = document::decode(&name, bytes)?;
    if text.trim().is_empty() {
        return Err(Error::in_file(&name, None, "the file is empty"));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    build(&name, &text, &|file| std::fs::read(folder.join(file)))
}
