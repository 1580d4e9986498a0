//! What the files of a folder are, by their contents.

use std::rc::Rc;

use containers::{Format, files_of_cue_sheet, join, split_extension, split_path};
use footlight_core::{Entry, FileError, Files};

use super::{discs, optional};

const MOVIE_SIGNATURES: [(&[u8], &[u8]); 5] = [
    (b"RIFX", b"MV93"),
    (b"XFIR", b"39VM"),
    (b"RIFX", b"FGDM"),
    (b"XFIR", b"MDGF"),
    (b"RIFF", b"RMMP"),
];
const SIGNATURE_LENGTH: usize = 12;
const RESOURCE_FORK_START: &[u8] = b"\0\0\x01\0";
const LARGEST_RESOURCE_FORK: u64 = 17 << 20;
/// Movies that are known as casts by their names.
const SHARED_CASTS: [&str; 4] = ["shared.dir", "shared.dxr", "shared cast", "shardcst.mmm"];
/// Programs that are no projectors, and would be searched at length.
const LIBRARIES: [&str; 5] = ["dll", "x16", "x32", "ocx", "drv"];
const MOST_FOLDERS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Folder,
    Movie,
    /// A SCUMM game's index.
    Game,
    Packed(Format),
    Other,
}

impl Kind {
    pub fn of(files: &Rc<dyn Files>, path: &str) -> Result<Self, FileError> {
        let Entry::File { length } = files.entry(path)? else { return Ok(Self::Folder) };
        let head = files.read_part(path, 0, SIGNATURE_LENGTH)?;
        let fork = match length {
            0 => optional(files.read_resource_fork(path))?,
            ..LARGEST_RESOURCE_FORK if head.starts_with(RESOURCE_FORK_START) => {
                Some(files.read(path)?)
            }
            _ => None,
        };
        let is_signed =
            |(first, last): &(&[u8], &[u8])| head.starts_with(first) && head.ends_with(last);
        if MOVIE_SIGNATURES.iter().any(is_signed)
            || fork.is_some_and(|fork| director_formats::is_early_movie(&fork))
        {
            return Ok(Self::Movie);
        }
        let data = path.strip_suffix(".000").map(|stem| files.entry(&format!("{stem}.001")));
        Ok(match Format::of(files, path)? {
            Some(format) => Self::Packed(format),
            None if data.map(optional).transpose()?.flatten().is_some() => Self::Game,
            None => Self::Other,
        })
    }

    pub fn holds_files(self) -> bool {
        self.is_disc() || self == Self::Packed(Format::Zip)
    }

    pub fn is_disc(self) -> bool {
        matches!(self, Self::Packed(Format::DiscImage | Format::CueSheet))
    }
}

pub(super) fn is_shared_cast(path: &str) -> bool {
    SHARED_CASTS.iter().any(|shared| split_path(path).1.eq_ignore_ascii_case(shared))
}

/// A path in a folder, and what it is, or why that cannot be told.
pub(crate) type Listed = (String, Result<Kind, FileError>);

/// What is in `folder`, without the files that are only a part of another.
pub(crate) fn entries(files: &Rc<dyn Files>, folder: &str) -> Result<Vec<Listed>, FileError> {
    let names = files.list(folder)?;
    let (mut entries, mut parts) = (Vec::new(), Vec::new());
    for name in &names {
        let (stem, extension) = split_extension(name);
        let is_fork = extension == "rsrc" && names.iter().any(|name| name == stem);
        if is_fork || is_shared_cast(name) || LIBRARIES.contains(&&*extension) {
            continue;
        }
        let path = join(folder, name);
        let kind = Kind::of(files, &path);
        match kind {
            Err(FileError::NotYet) => return Err(FileError::NotYet),
            Ok(Kind::Packed(Format::CueSheet)) => {
                parts.extend(optional(files_of_cue_sheet(&**files, &path))?.unwrap_or_default());
            }
            _ => {}
        }
        let may_be_disc = matches!(kind, Ok(kind) if kind == Kind::Folder || kind.holds_files());
        if !may_be_disc || discs::series(&names, name).first().is_none_or(|first| *first == name) {
            entries.push((path, kind));
        }
    }
    entries.retain(|(path, _)| !parts.contains(path));
    Ok(entries)
}

/// `top` and the folders below it, the shallowest first.
pub(super) fn folders_below(files: &dyn Files, top: &str) -> Result<Vec<String>, FileError> {
    let (mut folders, mut next) = (vec![top.to_owned()], 0);
    while let Some(folder) = folders.get(next).filter(|_| folders.len() < MOST_FOLDERS).cloned() {
        for name in optional(files.list(&folder))?.unwrap_or_default() {
            let path = join(&folder, &name);
            if optional(files.list(&path))?.is_some() {
                folders.push(path);
            }
        }
        next += 1;
    }
    Ok(folders)
}

/// The index of the SCUMM game that `path` is the folder or a file of.
pub(super) fn game_beside(files: &Rc<dyn Files>, path: &str) -> Result<Option<String>, FileError> {
    match scumm::find_index(&**files, path) {
        Ok(index) if files.entry(&index) != Err(FileError::NotFound) => Ok(Some(index)),
        Ok(index) => Err(super::refusal(format!("the game's file {index:?} is missing"))),
        Err(scumm::OpenError::NoGame) => Ok(None),
        Err(cause) => Err(super::refusal(cause.to_string())),
    }
}
