//! The CD that a title expects. Its own files are the disc, and all its discs are in at once.

use std::collections::BTreeSet;

use footlight_core::{FileError, Files, Volume};

use super::PathStyle;

/// The drive that a title on a disc is told it is in.
const CD_DRIVE: char = 'D';

/// The disc that a true path is on, and the path from that disc's top.
fn disc_of<'a>(volumes: &'a [Volume], path: &'a str) -> Option<(&'a Volume, &'a str)> {
    volumes.iter().find_map(|volume| {
        let rest = path.strip_prefix(&volume.root)?;
        let is_whole = volume.root.is_empty() || rest.is_empty();
        Some((volume, if is_whole { rest } else { rest.strip_prefix('/')? }))
    })
}

/// `folder` itself first.
pub(super) fn same_folder_on_each_disc(volumes: &[Volume], folder: &str) -> Vec<String> {
    let mut folders = vec![folder.to_owned()];
    if let Some((own, inside)) = disc_of(volumes, folder) {
        let others = volumes.iter().filter(|volume| *volume != own);
        let paths = others.map(|volume| format!("{}/{inside}", volume.root));
        folders.extend(paths.map(|path| path.trim_matches('/').to_owned()));
    }
    folders
}

/// The folders that the drive or volume at the start of `link` may stand for, the likeliest first.
///
/// Titles look for their disc in each drive from D on.
pub(super) fn roots<'a>(link: &str, volumes: &'a [Volume], folder: &str) -> Vec<&'a str> {
    let Some((drive, _)) = link.trim().split_once(':') else { return Vec::new() };
    if let Some(named) = volumes.iter().find(|volume| volume.name.eq_ignore_ascii_case(drive)) {
        return vec![&named.root];
    }
    let is_disc = matches!(drive.as_bytes(), [b'D'..=b'Z' | b'd'..=b'z']);
    if is_disc { all_roots(volumes, folder) } else { Vec::new() }
}

/// The top of each disc, and first of the one that `folder` is on.
pub(super) fn all_roots<'a>(volumes: &'a [Volume], folder: &str) -> Vec<&'a str> {
    let own = disc_of(volumes, folder).map(|(own, _)| own);
    let mut roots: Vec<&Volume> = volumes.iter().collect();
    roots.sort_by_key(|volume| Some(*volume) != own);
    if roots.is_empty() { vec![""] } else { roots.iter().map(|volume| &*volume.root).collect() }
}

/// With what the same folder holds on the other discs, so that a title finds the one it asks for.
pub(super) fn list(files: &dyn Files, folder: &str) -> Result<Vec<String>, FileError> {
    let mut names: BTreeSet<String> = files.list(folder)?.into_iter().collect();
    for other in same_folder_on_each_disc(&files.volumes(), folder).iter().skip(1) {
        match files.list(other) {
            Err(FileError::NotYet) => return Err(FileError::NotYet),
            listed => names.extend(listed.unwrap_or_default()),
        }
    }
    Ok(names.into_iter().collect())
}

pub(super) fn spell_folder(volumes: &[Volume], style: PathStyle, folder: &str) -> String {
    let Some((disc, inside)) = disc_of(volumes, folder) else { return style.folder(folder) };
    let (top, separator) = match style {
        PathStyle::Macintosh if disc.name.is_empty() => return style.folder(folder),
        PathStyle::Macintosh => (disc.name.clone(), ':'),
        PathStyle::Windows => (format!("{CD_DRIVE}:"), '\\'),
    };
    let parts = std::iter::once(&*top).chain(inside.split_terminator('/'));
    parts.map(|part| format!("{part}{separator}")).collect()
}
