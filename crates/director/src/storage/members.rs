//! `saveMovie` and `save castLib`, with which titles keep scores and progress in their fields.
//!
//! No Director file is written. The save names the original, and lists the members that differ.

use std::rc::Rc;

use director_formats::text::{TextKind, TextMember};
use director_stage::album::Album;
use footlight_core::saving::{Encoded, decode, encode, lend};
use lingo::{Error, Result};
use serde::{Deserialize, Serialize};

use super::paths::{copy_at, place};
use super::{FileCopy, Kind, Storage, optional};
use crate::Vm;
use crate::assets::{Assets, Found};
use crate::cast::{Library, Media, Member, Text};
use crate::title::{LinkKind, Title};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedMember {
    /// The place of its cast in the file.
    cast: u16,
    number: u32,
    /// With neither of these, it was erased.
    text: Option<SavedText>,
    #[serde(default)]
    other: Option<WholeMember>,
}

/// A member as a save state holds it: what it shares with one in the title's files is only named.
#[derive(Clone, Serialize, Deserialize)]
struct WholeMember {
    images: Encoded,
    member: Encoded,
}

impl WholeMember {
    fn of(member: &Member) -> Self {
        let album = Rc::new(Album::default());
        let member = Encoded(lend(&album, || encode(member)));
        Self { images: Encoded(encode(&album.pages())), member }
    }

    fn read(&self, assets: &Rc<Assets>) -> Found<Member> {
        let album = Album::from_pages(decode(&self.images.0)?, |origin| assets.image(origin))?;
        lend(assets, || lend(&Rc::new(album), || decode(&self.member.0)))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedText {
    name: String,
    is_field: bool,
    text: String,
}

impl SavedMember {
    pub(super) fn size(&self) -> usize {
        size_of::<u64>()
            + self.text.as_ref().map_or(0, |text| text.name.len() + text.text.len())
            + self.other.as_ref().map_or(0, |other| other.images.0.len() + other.member.0.len())
    }

    fn restore(&self, library: &mut Library, assets: &Rc<Assets>) {
        let Some(saved) = &self.text else {
            let lost =
                |cause| Member::new(Media::Damaged(format!("a saved member is lost: {cause}")));
            let member = self.other.as_ref().map(|other| other.read(assets).unwrap_or_else(lost));
            return library.replace(self.number, member);
        };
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
    pub fn restore_members(
        &self,
        title: &Rc<Title>,
        library: &mut Library,
        copy: Option<&FileCopy>,
    ) {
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
        let assets = Rc::new(Assets::new(title.clone(), Rc::default(), Vec::new()));
        own.for_each(|member| member.restore(library, &assets));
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
            let text = member.and_then(|member| {
                let text = member.media.as_text()?;
                let is_field = text.get().kind == TextKind::Field;
                Some(SavedText {
                    name: member.name.clone(),
                    is_field,
                    text: text.string().to_string(),
                })
            });
            let other = member.filter(|_| text.is_none()).map(WholeMember::of);
            members.push(SavedMember { cast: stored.place, number, text, other });
        }
    }
    match vm.host.storage.put(path, Kind::Copy(FileCopy { source: source.to_owned(), members })) {
        Ok(()) => vm.host.storage.finish(path),
        Err(_) => vm.diagnostics.warn(format!("there is no room to write \"{path}\"")),
    }
}
