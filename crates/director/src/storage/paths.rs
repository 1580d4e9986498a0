//! Finding files by the names that a title gives them, among those it wrote and those it came with.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_core::{Entry, FileError};
use lingo::Result;

use super::{FileCopy, Kind, optional};
use crate::title::{LinkKind, SEPARATORS, file_name, folder_of, imagined_folder};
use crate::{Vm, state};

const LONGEST_LINK: usize = 1024;
/// A folder that is missing is placed by its parents only up to this depth.
const MOST_PARTS: usize = 16;

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

fn is_name(name: &str) -> bool {
    !matches!(name.trim(), "" | "." | "..")
}

/// A link's folder, with its separator, and its last part.
fn split_name(link: &str) -> (&str, &str) {
    link.split_at(link.len() - file_name(link).len())
}

/// Tells a file that is on its way from one that is not there.
fn arrived<T>(result: Result<T, FileError>) -> Result<Option<T>, FileError> {
    match result {
        Err(FileError::NotYet) => Err(FileError::NotYet),
        result => Ok(result.ok()),
    }
}

/// The true path of a folder that a title names, or the one that stands for it.
fn resolve_folder(vm: &Vm, link: &str) -> Result<String, FileError> {
    if link.is_empty() {
        return Ok(vm.host.movie.folder().to_owned());
    }
    if let Some(path) = arrived(state::locate_own(vm, link, LinkKind::Exact))?
        && arrived(vm.host.title.list(&path))?.is_some()
    {
        return Ok(path);
    }
    let (parent, name) = split_name(link.strip_suffix(SEPARATORS).unwrap_or(link));
    let is_volume = parent.is_empty() && link.ends_with(':');
    if is_volume || !is_name(name) || link.matches(SEPARATORS).count() > MOST_PARTS {
        return Ok(imagined_folder(link));
    }
    Ok(join(&resolve_folder(vm, parent)?, name))
}

pub(super) fn folder(vm: &Vm, link: &str) -> Result<String> {
    Ok(optional(resolve_folder(vm, link))?.unwrap_or_default())
}

/// The true path that a file of this name is written to. `None` if it names no file.
pub fn place(vm: &Vm, link: &str) -> Result<Option<String>> {
    let (parent, name) = split_name(link);
    if !is_name(name) || link.len() > LONGEST_LINK {
        return Ok(None);
    }
    Ok(Some(join(&folder(vm, parent)?, name)))
}

/// The copy of one of the title's own files that a link names, with its true path.
pub(super) fn copy_at<'a>(
    vm: &'a Vm,
    link: &str,
    kind: LinkKind,
) -> Result<Option<(String, &'a FileCopy)>, FileError> {
    let storage = &vm.host.storage;
    if !storage.items.values().any(|item| matches!(item.kind, Kind::Copy(_))) {
        return Ok(None);
    }
    let (parent, name) = split_name(link);
    let folder = resolve_folder(vm, parent)?;
    let mut paths = kind.spellings(name).into_iter().map(|name| join(&folder, &name));
    Ok(paths.find_map(|path| match storage.kind(&path)? {
        Kind::Copy(copy) => Some((path, copy)),
        _ => None,
    }))
}

pub fn find_copy<'a>(
    vm: &'a Vm,
    link: &str,
    kind: LinkKind,
) -> Result<Option<&'a FileCopy>, FileError> {
    Ok(copy_at(vm, link, kind)?.map(|(_, copy)| copy))
}

fn resolve(vm: &Vm, link: &str, kind: LinkKind) -> Result<Option<String>> {
    match place(vm, link)?.filter(|path| vm.host.storage.kind(path).is_some()) {
        Some(path) => Ok(Some(path)),
        None => optional(state::locate_own(vm, link, kind)),
    }
}

/// The true path and the contents of a file that was written, or that the title came with.
pub fn find(vm: &Vm, link: &str, kind: LinkKind) -> Result<Option<(String, Arc<[u8]>)>> {
    let Some(path) = resolve(vm, link, kind)? else { return Ok(None) };
    Ok(read(vm, &path)?.map(|contents| (path, contents)))
}

/// The contents at a true path.
pub fn read(vm: &Vm, path: &str) -> Result<Option<Arc<[u8]>>> {
    match vm.host.storage.kind(path) {
        Some(Kind::File(contents)) => Ok(Some(contents[..].into())),
        Some(Kind::Copy(copy)) => optional(vm.host.title.read(&copy.source)),
        Some(Kind::Folder | Kind::Deleted) => Ok(None),
        None => optional(vm.host.title.read(path)),
    }
}

/// What is at a true path.
pub(super) fn entry(vm: &Vm, path: &str) -> Result<Option<Entry>> {
    let storage = &vm.host.storage;
    match storage.kind(path) {
        Some(Kind::File(contents)) => Ok(Some(Entry::File { length: contents.len() as u64 })),
        Some(Kind::Copy(copy)) => optional(vm.host.title.entry(&copy.source)),
        Some(Kind::Folder) => Ok(Some(Entry::Folder)),
        Some(Kind::Deleted) => Ok(None),
        None if written_in(vm, path).any(|(_, is_there)| is_there) => Ok(Some(Entry::Folder)),
        None => optional(vm.host.title.entry(path)),
    }
}

/// The true path of the file or folder that a title names, and which of the two it is.
pub fn look_up(vm: &Vm, link: &str) -> Result<Option<(String, Entry)>> {
    if link.trim().is_empty() {
        return Ok(None);
    }
    if let Some(path) = resolve(vm, link, LinkKind::Exact)? {
        return Ok(entry(vm, &path)?.map(|entry| (path, entry)));
    }
    let path = folder(vm, link)?;
    let is_standard = crate::xtras::computer::has_folder(vm, link);
    Ok(entry(vm, &path)?.or(is_standard.then_some(Entry::Folder)).map(|entry| (path, entry)))
}

/// The names in a folder that lead to something written, each with whether it is there or deleted.
fn written_in<'a>(vm: &'a Vm, folder: &str) -> impl Iterator<Item = (&'a str, bool)> + use<'a> {
    let prefix = join(folder, "").to_lowercase();
    let depth = prefix.matches('/').count();
    let inside = vm.host.storage.items.range(prefix.clone()..);
    inside.take_while(move |(key, _)| key.starts_with(&prefix)).filter_map(move |(_, item)| {
        let is_there = !matches!(item.kind, Kind::Deleted);
        let is_direct = item.path.matches('/').count() == depth;
        // What is written outside the title's folder is in no folder of the title's.
        let name = item.path.split('/').nth(depth).filter(|name| depth > 0 || *name != "?")?;
        (is_there || is_direct).then_some((name, is_there))
    })
}

/// The names in the folder at a true path, in alphabetical order.
pub(super) fn names_in(vm: &Vm, folder: &str) -> Result<Vec<String>> {
    let own = optional(vm.host.title.list(folder))?.unwrap_or_default();
    let mut names: BTreeMap<_, _> =
        own.into_iter().map(|name| (name.to_lowercase(), name)).collect();
    for (name, is_there) in written_in(vm, folder) {
        match is_there {
            true => drop(names.entry(name.to_lowercase()).or_insert_with(|| name.to_owned())),
            false => drop(names.remove(&name.to_lowercase())),
        }
    }
    Ok(names.into_values().collect())
}

/// The names in a folder that a title names, in alphabetical order.
pub fn list(vm: &Vm, link: &str) -> Result<Vec<String>> {
    names_in(vm, &folder(vm, link)?)
}

/// The same, each with whether it is a folder.
pub fn entries(vm: &Vm, link: &str) -> Result<Vec<(String, bool)>> {
    let folder = folder(vm, link)?;
    let with_kind = |name: String| {
        let is_folder = entry(vm, &join(&folder, &name))? == Some(Entry::Folder);
        Ok((name, is_folder))
    };
    names_in(vm, &folder)?.into_iter().map(with_kind).collect()
}

/// Whether the title came with something at a true path, in whatever letter case.
pub(super) fn is_own(vm: &Vm, path: &str) -> Result<bool> {
    let name = file_name(path).to_lowercase();
    let names = optional(vm.host.title.list(folder_of(path)))?.unwrap_or_default();
    Ok(names.iter().any(|own| own.to_lowercase() == name))
}
