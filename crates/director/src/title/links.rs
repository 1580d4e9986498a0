//! From the paths that titles write to the files that they mean.
//!
//! A link was written on another computer, in the style of Windows, the Macintosh or the web, and
//! often names folders that are long gone. Like Director, Footlight tries ever shorter tails of it.

use director_formats::Platform;
use footlight_core::{FileError, Files, Volume, find_path};
use serde::{Deserialize, Serialize};

use super::drives;

pub const SEPARATORS: [char; 3] = [':', '\\', '/'];
/// What a title is told that its own folder is called.
const ROOT_NAME: &str = "Title";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Movie,
    Cast,
    Sound,
    Exact,
}

impl LinkKind {
    /// The extensions that stand in for each other, or for none.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Movie => &["dir", "dxr", "dcr", "mmm"],
            Self::Cast => &["cst", "cxt", "cct"],
            Self::Sound => &["aif", "wav", "aiff", "swa", "mp3"],
            Self::Exact => &[],
        }
    }

    pub fn spellings(self, name: &str) -> Vec<String> {
        let is_ours = |extension: &str| self.extensions().contains(&&*extension.to_lowercase());
        let stem = name.rsplit_once('.').filter(|(_, extension)| is_ours(extension));
        let stem = stem.map_or(name, |(stem, _)| stem);
        let with_extensions = self.extensions().iter().map(|ending| format!("{stem}.{ending}"));
        let mut spellings = vec![name.to_owned()];
        spellings.extend(with_extensions);
        spellings.push(stem.to_owned());
        if self == Self::Movie {
            // Converting a Director 3 movie for Windows shortened its name, but not the links to it.
            let short: String = stem.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
            spellings.push(format!("{short}.mmm"));
        }
        spellings
    }
}

/// How paths are spelt for a title: as on the platform that it was made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathStyle {
    Macintosh,
    Windows,
}

impl From<Platform> for PathStyle {
    fn from(platform: Platform) -> Self {
        match platform {
            Platform::Macintosh => Self::Macintosh,
            Platform::Windows => Self::Windows,
        }
    }
}

impl PathStyle {
    /// The absolute path that a title sees for a true one.
    pub fn file(self, path: &str) -> String {
        match self {
            Self::Macintosh => format!("{ROOT_NAME}:{}", path.replace('/', ":")),
            Self::Windows => format!("C:\\{ROOT_NAME}\\{}", path.replace('/', "\\")),
        }
    }

    /// The same for a folder, which ends in a separator.
    pub fn folder(self, folder: &str) -> String {
        if folder.is_empty() { self.file("") } else { self.file(&format!("{folder}/")) }
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The last part of a path in any style.
pub fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// The true path to give to a folder that does not exist. One that is not plainly in the title's
/// own goes under a name that no real folder has.
pub fn imagined_folder(link: &str) -> String {
    match split(link).1.as_slice() {
        ["C", ROOT_NAME, inside @ ..] | [ROOT_NAME, inside @ ..] => inside.join("/"),
        parts => [&["?"], parts].concat().join("/"),
    }
}

pub fn locate(
    files: &dyn Files,
    link: &str,
    kind: LinkKind,
    folder: &str,
    search_paths: &[String],
) -> Result<String, FileError> {
    let searched = search_paths
        .iter()
        .map(|searched| format!("{}/{}", searched.trim_end_matches(SEPARATORS), file_name(link)));
    let volumes = files.volumes();
    let folders = drives::same_folder_on_each_disc(&volumes, folder);
    for link in std::iter::once(link.to_owned()).chain(searched) {
        for parts in candidates(&link, &folders, &volumes) {
            match find_spelling(files, &parts, kind) {
                Err(FileError::NotFound | FileError::Unreadable(_)) => {}
                found => return found,
            }
        }
    }
    Err(FileError::NotFound)
}

fn find_spelling(files: &dyn Files, parts: &[&str], kind: LinkKind) -> Result<String, FileError> {
    let Some((name, folders)) = parts.split_last() else { return Ok(String::new()) };
    let mut outcome = FileError::NotFound;
    for spelling in kind.spellings(name) {
        match find_path(files, &[folders, &[&spelling]].concat()) {
            Err(FileError::NotFound) => {}
            // The other spellings are asked for too, so that a server gets them all at once.
            Err(FileError::NotYet) => outcome = FileError::NotYet,
            _ if outcome == FileError::NotYet => break,
            // A movie called "Intro" often sits beside a folder of that name.
            Ok(path) if kind != LinkKind::Exact && files.list(&path).is_ok() => {}
            found => return found,
        }
    }
    Err(outcome)
}

/// The places where a link may point, the likeliest first. The movie's own folder is the first of
/// `folders`.
fn candidates<'a>(
    link: &'a str,
    folders: &'a [String],
    volumes: &'a [Volume],
) -> Vec<Vec<&'a str>> {
    /// No real path is deeper, and each part adds to the search.
    const MOST_PARTS: usize = 16;
    let (climb, parts) = split(link);
    let names = |folder: &'a str| folder.split_terminator('/').collect::<Vec<_>>();
    let bases: Vec<Vec<&str>> = folders.iter().map(|folder| names(folder)).collect();
    let mut candidates = Vec::new();
    if let ["C", ROOT_NAME, inside @ ..] | [ROOT_NAME, inside @ ..] = parts.as_slice() {
        candidates.push(inside.to_vec());
    }
    if let [_drive, inside @ ..] = parts.as_slice() {
        let roots = drives::roots(link, volumes, &folders[0]);
        candidates.extend(roots.into_iter().map(|root| [&names(root), inside].concat()));
    }
    let parts = &parts[parts.len().saturating_sub(MOST_PARTS)..];
    for base in &bases {
        candidates.push([&base[..base.len().saturating_sub(climb)], parts].concat());
    }
    for dropped in 0..parts.len() {
        for base in &bases {
            let depths = (0..=base.len()).rev();
            candidates.extend(depths.map(|depth| [&base[..depth], &parts[dropped..]].concat()));
        }
    }
    // Files that were copied off a Macintosh disc have lost its name, so they answer to any.
    if matches!(parts, [name] if name.len() > 1 && link.strip_suffix(':') == Some(*name)) {
        candidates.extend(drives::all_roots(volumes, &folders[0]).into_iter().map(names));
    }
    candidates
}

/// How many folders a link climbs at its start, and the names that it then goes down.
fn split(link: &str) -> (usize, Vec<&str>) {
    let link = link.trim();
    let relative = link.strip_prefix('@');
    // A doubled separator climbs, except in a web address or after a drive.
    let doubling_climbs = relative.is_some() || !link.contains(['\\', '/']);
    let pieces: Vec<&str> = relative.unwrap_or(link).split(SEPARATORS).collect();
    let (mut climb, mut parts) = (0, Vec::new());
    for (index, &piece) in pieces.iter().enumerate() {
        let is_inner = index > 0 && index + 1 < pieces.len();
        if piece == ".." || piece.is_empty() && is_inner && doubling_climbs {
            climb += usize::from(parts.pop().is_none());
        } else if !matches!(piece, "" | ".") {
            parts.push(piece);
        }
    }
    (climb, parts)
}

#[cfg(test)]
mod tests {
    use footlight_core::MemoryFiles;

    use super::*;

    fn find(link: &str, kind: LinkKind) -> Result<String, FileError> {
        let mut files = MemoryFiles::default();
        for path in ["MAIN.DXR", "Game/Main.dir", "Game/Art/Sky.CXT", "Game/Art.dcr", "Snd/a.aif"] {
            files.insert(path, *b"");
        }
        locate(&files, link, kind, "Game", &[])
    }

    #[test]
    fn every_style_of_path_finds_the_same_file() {
        for link in [
            "art:sky.cst",
            ":Art:Sky",
            "ART\\SKY.CST",
            "./art/sky.cct",
            "@/art/sky",
            "@:art:sky",
            "D:\\Work\\Final\\Art\\Sky.cst",
            "Old Mac:Work:Art:Sky.cst",
            "http://example.com/art/sky.cct",
        ] {
            assert_eq!(find(link, LinkKind::Cast).as_deref(), Ok("Game/Art/Sky.CXT"), "{link}");
        }
    }

    #[test]
    fn links_climb_out_of_the_movies_folder() {
        assert_eq!(find("main", LinkKind::Movie).as_deref(), Ok("Game/Main.dir"));
        for link in ["..\\main", "::main", "@//main", "@::main", "C:\\Title\\main", "Title:main"] {
            assert_eq!(find(link, LinkKind::Movie).as_deref(), Ok("MAIN.DXR"), "{link}");
        }
        assert_eq!(find("X:\\CD\\snd\\A", LinkKind::Sound).as_deref(), Ok("Snd/a.aif"));
    }

    #[test]
    fn a_folder_is_no_movie() {
        assert_eq!(find("art", LinkKind::Movie).as_deref(), Ok("Game/Art.dcr"));
    }

    #[test]
    fn nothing_lies_above_the_title() {
        assert_eq!(find("../../../etc/passwd", LinkKind::Exact), Err(FileError::NotFound));
    }
}
