//! What extensions do to whole files and folders.
//!
//! Each looks at all that it needs before it changes anything, so that it can wait for a file.

use footlight_core::Entry;
use lingo::Result;

use super::paths::{entry, folder, is_own, join, look_up, names_in, place};
use super::{DiskFull, FileCopy, Kind, MOST_ITEMS};
use crate::Vm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    BadName,
    NotFound,
    AlreadyExists,
    NotEmpty,
    DiskFull,
}

impl From<DiskFull> for Refusal {
    fn from(_: DiskFull) -> Self {
        Self::DiskFull
    }
}

type Outcome = Result<Result<(), Refusal>>;

fn put_whole(vm: &mut Vm, path: &str, kind: Kind) -> Result<(), Refusal> {
    vm.host.storage.put(path, kind)?;
    vm.host.storage.finish(path);
    Ok(())
}

pub fn write_file(vm: &mut Vm, link: &str, contents: Vec<u8>) -> Outcome {
    let Some(path) = place(vm, link)? else { return Ok(Err(Refusal::BadName)) };
    Ok(put_whole(vm, &path, Kind::File(contents.into())))
}

fn existing(vm: &Vm, link: &str, is_folder: bool) -> Result<Option<String>> {
    let found = look_up(vm, link)?.filter(|(_, entry)| (*entry == Entry::Folder) == is_folder);
    Ok(found.map(|(path, _)| path))
}

/// What a copy of the file at a true path is.
fn duplicate(vm: &Vm, path: &str) -> Kind {
    let of_own = || Kind::Copy(FileCopy { source: path.to_owned(), members: Vec::new() });
    vm.host.storage.kind(path).cloned().unwrap_or_else(of_own)
}

/// The true paths of the two ends of a copy or a move.
fn ends(vm: &Vm, from: &str, to: &str, replaces: bool) -> Result<Result<[String; 2], Refusal>> {
    let Some(source) = existing(vm, from, false)? else { return Ok(Err(Refusal::NotFound)) };
    let Some(target) = place(vm, to)? else { return Ok(Err(Refusal::BadName)) };
    let is_taken = match vm.host.storage.kind(&target) {
        Some(kind) => !matches!(kind, Kind::Deleted),
        None => is_own(vm, &target)?,
    };
    Ok(if is_taken && !replaces { Err(Refusal::AlreadyExists) } else { Ok([source, target]) })
}

pub fn copy_file(vm: &mut Vm, from: &str, to: &str, replaces: bool) -> Outcome {
    Ok(ends(vm, from, to, replaces)?
        .and_then(|[source, target]| put_whole(vm, &target, duplicate(vm, &source))))
}

pub fn move_file(vm: &mut Vm, from: &str, to: &str) -> Outcome {
    let [source, target] = match ends(vm, from, to, false)? {
        Ok(ends) => ends,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let is_own = is_own(vm, &source)?;
    Ok(put_whole(vm, &target, duplicate(vm, &source)).and_then(|()| erase(vm, &source, is_own)))
}

fn erase(vm: &mut Vm, path: &str, is_own: bool) -> Result<(), Refusal> {
    match is_own {
        true => vm.host.storage.put(path, Kind::Deleted)?,
        false => vm.host.storage.remove(path),
    }
    Ok(())
}

pub fn delete_file(vm: &mut Vm, link: &str) -> Outcome {
    let Some(path) = existing(vm, link, false)? else { return Ok(Err(Refusal::NotFound)) };
    delete_at(vm, &path)
}

/// The same, by a true path.
pub fn delete_at(vm: &mut Vm, path: &str) -> Outcome {
    let is_own = is_own(vm, path)?;
    Ok(erase(vm, path, is_own))
}

pub fn create_folder(vm: &mut Vm, link: &str) -> Outcome {
    if look_up(vm, link)?.is_some() {
        return Ok(Err(Refusal::AlreadyExists));
    }
    let Some(path) = place(vm, link.trim_end_matches(crate::title::SEPARATORS))? else {
        return Ok(Err(Refusal::BadName));
    };
    Ok(put_whole(vm, &path, Kind::Folder))
}

/// The paths below a folder, relative to it, each with whether it is a folder. `None` if there are
/// more than could be written.
fn walk(vm: &Vm, top: &str, descends: bool) -> Result<Option<Vec<(String, bool)>>> {
    let (mut found, mut folders) = (Vec::new(), vec![(top.to_owned(), String::new())]);
    while let Some((folder, relative)) = folders.pop() {
        for name in names_in(vm, &folder)? {
            let (path, relative) = (join(&folder, &name), join(&relative, &name));
            let is_folder = entry(vm, &path)? == Some(Entry::Folder);
            if is_folder && descends {
                folders.push((path, relative.clone()));
            }
            found.push((relative, is_folder));
        }
        if found.len() > MOST_ITEMS {
            return Ok(None);
        }
    }
    Ok(Some(found))
}

/// Copies the files that are `wanted`, and if it `descends` the folders too. `wanted` is given a
/// file's name, and whether the copy would replace something that the title wrote.
pub fn copy_folder(
    vm: &mut Vm,
    [from, to]: [&str; 2],
    descends: bool,
    wanted: impl Fn(&str, bool) -> bool,
) -> Outcome {
    let Some(source) = existing(vm, from, true)? else { return Ok(Err(Refusal::NotFound)) };
    let target = folder(vm, to)?;
    let Some(found) = walk(vm, &source, descends)? else { return Ok(Err(Refusal::DiskFull)) };
    Ok(found.into_iter().try_for_each(|(relative, is_folder)| {
        let path = join(&target, &relative);
        let replaces = matches!(vm.host.storage.kind(&path), Some(Kind::File(_) | Kind::Copy(_)));
        let kind = match is_folder {
            true if descends => Kind::Folder,
            false if wanted(crate::title::file_name(&relative), replaces) => {
                duplicate(vm, &join(&source, &relative))
            }
            _ => return Ok(()),
        };
        put_whole(vm, &path, kind)
    }))
}

pub fn delete_folder(vm: &mut Vm, link: &str, with_contents: bool) -> Outcome {
    let Some(top) = existing(vm, link, true)?.filter(|top| !top.is_empty()) else {
        return Ok(Err(Refusal::NotFound));
    };
    let Some(found) = walk(vm, &top, true)?.filter(|found| with_contents || found.is_empty())
    else {
        return Ok(Err(Refusal::NotEmpty));
    };
    let paths = found.iter().map(|(relative, _)| join(&top, relative)).chain([top.clone()]);
    let doomed = paths.map(|path| Ok((is_own(vm, &path)?, path))).collect::<Result<Vec<_>>>()?;
    Ok(doomed.into_iter().try_for_each(|(is_own, path)| erase(vm, &path, is_own)))
}
