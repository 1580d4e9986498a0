//! Which movies name which others in their scripts.

use std::collections::BTreeSet;

use containers::{split_extension, split_path};
use director_formats::DirectorFile;
use footlight_core::{Entry, FileError, Files};

use super::optional;

/// Past this, asking the user is quicker than reading every movie.
const MOST_BYTES: u64 = 256 << 20;
const MOST_MOVIES: usize = 500;

/// For each movie, the others that it names.
#[derive(Default)]
pub(super) struct References(Vec<BTreeSet<usize>>);

impl References {
    pub fn among(files: &dyn Files, movies: &[String]) -> Result<Self, FileError> {
        let mut total = 0;
        for movie in movies {
            if let Entry::File { length } = files.entry(movie)? {
                total = length.saturating_add(total);
            }
        }
        if total > MOST_BYTES || movies.len() > MOST_MOVIES {
            return Ok(Self::default());
        }
        let stems: Vec<String> = movies.iter().map(|path| stem(split_path(path).1)).collect();
        let mut references = Vec::new();
        for (own, movie) in movies.iter().enumerate() {
            let named = names_in(files, movie)?;
            let is_named = |other: &usize| *other != own && named.contains(&stems[*other]);
            references.push((0..movies.len()).filter(is_named).collect());
        }
        Ok(Self(references))
    }

    /// The one movie that no other names, and from which most of them can be reached.
    pub fn source(&self) -> Option<usize> {
        let is_unnamed = |movie: &usize| !self.0.iter().any(|named| named.contains(movie));
        let leads_on = |movie: &usize| self.reach(*movie) * 2 > self.0.len();
        let mut sources = (0..self.0.len()).filter(is_unnamed).filter(leads_on);
        sources.next().filter(|_| sources.next().is_none())
    }

    /// The one movie that names most of the others, as a menu does that they all go back to.
    pub fn hub(&self) -> Option<usize> {
        let mut hubs = (0..self.0.len()).filter(|&movie| self.0[movie].len() * 2 >= self.0.len());
        hubs.next().filter(|_| hubs.next().is_none())
    }

    fn reach(&self, start: usize) -> usize {
        let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(movie) = pending.pop() {
            pending.extend(self.0[movie].iter().filter(|&&next| reached.insert(next)));
        }
        reached.len()
    }
}

fn stem(name: &str) -> String {
    match split_extension(name) {
        (stem, extension) if matches!(&*extension, "dir" | "dxr" | "dcr" | "mmm") => stem,
        _ => name,
    }
    .to_lowercase()
}

/// Each string in the movie's compiled scripts, taken as the path of a movie.
fn names_in(files: &dyn Files, path: &str) -> Result<BTreeSet<String>, FileError> {
    let strings = strings_in(files, path)?;
    Ok(strings.iter().filter_map(|text| text.rsplit([':', '\\', '/']).next().map(stem)).collect())
}

/// The strings in the compiled scripts of a movie or a cast.
pub(crate) fn strings_in(files: &dyn Files, path: &str) -> Result<BTreeSet<String>, FileError> {
    let file = optional(files.read(path))?.and_then(|bytes| DirectorFile::open(bytes).ok());
    let Some(file) = file else { return Ok(BTreeSet::new()) };
    let (container, encoding) = (file.container(), file.config().encoding);
    let scripts = container.entries().filter(|(_, tag, _)| &tag.0 == b"Lscr");
    let mut strings = BTreeSet::new();
    for script in scripts.filter_map(|(id, ..)| container.chunk(id).ok()) {
        // A string follows its length, which counts the zero that ends it.
        for piece in script.bytes.split(|&byte| byte == 0) {
            if let [length, text @ ..] = piece
                && usize::from(*length) == piece.len()
            {
                strings.insert(encoding.decode(text));
            }
        }
    }
    Ok(strings)
}
