//! `saveMovie` and `save castLib`, with which titles keep scores and progress in their fields.
//!
//! No Director file is written. The save names the original, and lists the members that differ.

use director_formats::text::{TextKind, TextMember};
use lingo::{Error, Result};
use serde::{Deserialize, Serialize};

use super::paths::{copy_at, place};
use super::{FileCopy, Kind, Storage, optional};
use crate::Vm;
use crate::cast::{Library, Media, Member, Text};
use crate::title::LinkKind;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedMember {
    /// The place of its cast in the file.
    cast: u16,
    number: u32,
    /// `None` if it was erased.
    text: Option<SavedText>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedText {
    name: String,
    is_field: bool,
    text: String,
}

impl SavedMember {
    pub(super) fn size(&self) -> usize {
        size_of::<u64>() + self.text.as_ref().map_or(0, |text| text.name.len() + text.text.len())
    }

    fn restore(&self, library: &mut Library) {
        let Some(saved) = &self.text else { return library.replace(self.number, None) };
        if !library.member(self.number).is_some_and(|own| matches!(own.media, Media::Text(_))) {
            let kind = if saved.is_field { TextKind::Field } else { TextKind::Text };
            let blank = Member::new(Media::Text(Text::new(TextMember::new(kind))));
            library.replace(self.number, Some(blank));
        }
        library.rename(self.number, &saved.name);
        if let Some(Media::Text(text)) = library.member_mut(self.number).map(|own| &mut own.media)
            && text.string().as_str() != saved.text
        {
            text.edit().content.set_text(&saved.text);
        }
    }
}

impl Storage {
    /// Lays the saved members over a cast that has just been opened, perhaps by way of a `copy`.
    pub fn restore_members(&self, library: &mut Library, copy: Option<&FileCopy>) {
        let Some(stored) = library.stored.clone() else { return };
        let in_place = match self.kind(&stored.path) {
            Some(Kind::Copy(copy)) => Some(copy),
            _ => None,
        };
        let applies = |copy: &&FileCopy| {
            copy.source.to_lowercase() == stored.path.to_lowercase() && !copy.members.is_empty()
        };
        let Some(copy) = copy.into_iter().chain(in_place).find(applies) else { return };
        let own = copy.members.iter().filter(|member| member.cast == stored.place);
        own.for_each(|member| member.restore(library));
    }
}

/// Saves the casts that are in the movie's own file, to that or to `link`.
pub fn save_movie(vm: &mut Vm, link: Option<&str>) -> Result<()> {
    let file = vm.host.movie.file.clone();
    save(vm, &file.path, link)?;
    if file.has_changed_score() {
        vm.diagnostics.unsupported("saving a changed score");
    }
    Ok(())
}

/// Saves the file that a cast came from, to where it was opened from or to `link`.
pub fn save_cast(vm: &mut Vm, cast_lib: u16, link: Option<&str>) -> Result<()> {
    let library = vm.host.movie.casts.library(cast_lib);
    let library = library.ok_or_else(|| Error::new(format_args!("Cast not found: {cast_lib}")))?;
    let Some(source) = library.stored.as_ref().map(|stored| stored.path.clone()) else {
        vm.diagnostics.unsupported("saving a cast that has no file");
        return Ok(());
    };
    let opened = library.link.as_deref().map(|own| optional(copy_at(vm, own, LinkKind::Cast)));
    match (link, opened.transpose()?.flatten().flatten()) {
        (None, Some((path, _))) => {
            save_at(vm, &source, &path);
            Ok(())
        }
        _ => save(vm, &source, link),
    }
}

fn save(vm: &mut Vm, source: &str, link: Option<&str>) -> Result<()> {
    match link.map_or(Ok(Some(source.to_owned())), |link| place(vm, link))? {
        Some(path) => save_at(vm, source, &path),
        None => vm.diagnostics.warn(format!("cannot save as \"{}\"", link.unwrap_or_default())),
    }
    Ok(())
}

fn save_at(vm: &mut Vm, source: &str, path: &str) {
    let mut members = Vec::new();
    for library in &vm.host.movie.casts.libraries {
        let Some(stored) = library.stored.as_ref().filter(|stored| stored.path == source) else {
            continue;
        };
        for (number, member) in library.changes() {
            let text = match member.map(|member| (member, &member.media)) {
                None => None,
                Some((member, Media::Text(text))) => Some(SavedText {
                    name: member.name.clone(),
                    is_field: text.get().kind == TextKind::Field,
                    text: text.string().to_string(),
                }),
                Some(_) => {
                    vm.world.diagnostics.unsupported("saving a changed member that is not text");
                    continue;
                }
            };
            members.push(SavedMember { cast: stored.place, number, text });
        }
    }
    match vm.host.storage.put(path, Kind::Copy(FileCopy { source: source.to_owned(), members })) {
        Ok(()) => vm.host.storage.finish(path),
        Err(_) => vm.diagnostics.warn(format!("there is no room to write \"{path}\"")),
    }
}
