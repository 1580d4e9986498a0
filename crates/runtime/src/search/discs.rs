//! Titles on one disc or on several.

use std::rc::Rc;

use containers::{Mounts, Unwrapped, join, split_extension, split_path};
use footlight_core::{FileError, Files, Launcher, Volume};

use super::kind::{self, Kind};
use super::{MOST_LAYERS, Search, optional, refusal};
use crate::engines::EngineKind;

/// A longer run of numbers is a magazine's, not a title's.
const MOST_DISCS: usize = 10;

/// One of a title's discs beside the one that it starts on.
#[derive(Clone)]
pub(crate) struct Disc {
    label: String,
    files: Rc<dyn Files>,
    folder: String,
}

impl Disc {
    /// The image at `path`, which may be in an archive or alone in a folder, or else the folder.
    pub fn open(files: Rc<dyn Files>, path: &str) -> Result<Self, FileError> {
        let label = split_extension(split_path(path).1).0.to_owned();
        let mut disc =
            Self { label, files: Rc::new(Unwrapped::new(files)), folder: path.to_owned() };
        for _ in 0..MOST_LAYERS {
            match Kind::of(&disc.files, &disc.folder)? {
                kind @ Kind::Packed(format) if kind.holds_files() => {
                    let side = format.sides(&disc.files, &disc.folder)?.into_iter().next();
                    let side = side.ok_or(FileError::NotFound)?;
                    (disc.files, disc.folder) =
                        (Rc::new(Unwrapped::new(side.files)), String::new());
                    if let Some(label) = side.label {
                        return Ok(Self { label, ..disc });
                    }
                }
                Kind::Folder => {
                    let mut entries = kind::entries(&disc.files, &disc.folder)?;
                    entries.retain(|(_, kind)| *kind != Ok(Kind::Other));
                    match &entries[..] {
                        [(image, Ok(kind))] if kind.is_disc() => disc.folder.clone_from(image),
                        _ => break,
                    }
                }
                _ => return Err(refusal("it is not a disc image, an archive or a folder")),
            }
        }
        Ok(disc)
    }
}

/// What comes before the number of a disc in its name, the number, and what comes after.
fn numbered(name: &str) -> Option<(String, usize, String)> {
    let name = name.to_lowercase();
    let words = ["disc", "disk", "cd"].into_iter().flat_map(|word| name.match_indices(word));
    words.into_iter().find_map(|(at, word)| {
        let rest = name[at + word.len()..].trim_start_matches([' ', '_', '-', '#', '.']);
        let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse().ok()?;
        Some((name[..at].to_owned(), number, after.to_owned()))
    })
}

/// Those of `names` that differ from `name` only in the number of the disc, if they count from 1.
pub(super) fn series<'a>(names: &'a [String], name: &str) -> Vec<&'a String> {
    let Some((before, _, after)) = numbered(name) else { return Vec::new() };
    let alike = names.iter().filter_map(|other| {
        let (_, number, _) = numbered(other).filter(|it| it.0 == before && it.2 == after)?;
        Some((number, other))
    });
    let mut alike: Vec<_> = alike.collect();
    alike.sort();
    let counts_up = alike.iter().map(|(number, _)| *number).eq(1..=alike.len());
    alike.retain(|_| counts_up);
    if alike.len() > MOST_DISCS { Vec::new() } else { alike.into_iter().map(|it| it.1).collect() }
}

/// Takes the other discs, if `path` is one of a series or is in one. Gives the path as it is then.
pub(super) fn gather(search: &mut Search, path: &str, kind: Kind) -> Result<String, FileError> {
    let is_disc = kind.holds_files() || kind == Kind::Folder;
    let ends = path.match_indices('/').map(|(at, _)| at).chain(is_disc.then_some(path.len()));
    for own in ends.map(|end| &path[..end]) {
        let (folder, name) = split_path(own);
        if !search.other_discs.is_empty() || numbered(name).is_none() {
            continue;
        }
        let names = search.files.list(folder)?;
        for other in series(&names, name).into_iter().filter(|other| *other != name) {
            let disc = optional(Disc::open(search.files(), &join(folder, other)))?;
            search.other_discs.extend(disc);
        }
        if !search.other_discs.is_empty() && own != path {
            return Ok(search.narrow_to(own, path));
        }
    }
    Ok(path.to_owned())
}

/// All that the title may read, and `path` among that. Several discs have a folder each.
pub(super) fn assemble(search: &Search, path: &str, engine: EngineKind) -> (Rc<dyn Files>, String) {
    let root_of = |index: usize| format!("Disc {}", index + 1);
    let has_several = !search.other_discs.is_empty() && engine == EngineKind::Director;
    let root = if has_several { root_of(0) } else { String::new() };
    let (mut all, path) = (Mounts::default(), join(&root, path));
    all.mount(&root, search.files(), "");
    let side = search.side.as_ref();
    if let (EngineKind::Scumm, Some(audio)) = (engine, side.and_then(|side| side.audio.clone())) {
        all.mount(split_path(&path).0, audio, "");
    }
    let label = side.and_then(|side| side.label.clone());
    let label = label.or_else(|| has_several.then(|| root.clone()));
    all.volumes.extend(label.map(|name| Volume { name, root: root.clone() }));
    for (index, disc) in (1..).zip(&search.other_discs).filter(|_| has_several) {
        all.mount(&root_of(index), Rc::clone(&disc.files), &disc.folder);
        all.volumes.push(Volume { name: disc.label.clone(), root: root_of(index) });
    }
    all.launcher = search.launcher.as_ref().map(|launcher| Launcher {
        path: join(&root, &launcher.path),
        playlist: launcher.playlist.iter().map(|movie| join(&root, movie)).collect(),
    });
    (Rc::new(all), path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discs_of_one_title_differ_only_in_their_number() {
        let names =
            ["Myst (Disc 2).cue", "Myst (Disc 1).bin", "MYST (Disc 1).cue", "Mag CD7", "Mag CD8"];
        let names = names.map(str::to_owned);
        assert_eq!(series(&names, &names[0]), [&names[2], &names[0]]);
        assert!(series(&names, "Mag CD8").is_empty());
    }
}
