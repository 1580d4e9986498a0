//! What a title's movies and casts hold and need, between them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use director_formats::{Cast, DirectorFile, Platform};
use footlight_core::{Need, NeedKind, NeedStatus, Summary};
use media::font::Fonts;

use super::names::Names;
use super::{MovieInventory, links};
use crate::cast::{Media, StoredCast, read_scripts_of};
use crate::has_xtra;

#[derive(Default)]
struct Tally {
    counts: BTreeMap<String, usize>,
    /// By kind and by name in lower case.
    needs: BTreeMap<(NeedKind, String), Need>,
    names: Names,
    used_fonts: BTreeSet<String>,
    /// In lower case.
    embedded_fonts: BTreeSet<String>,
    summary: Summary,
}

pub fn of(inventory: &MovieInventory, paths: &[String]) -> Summary {
    let mut tally = Tally::default();
    for (index, path) in paths.iter().enumerate() {
        match inventory.open(path) {
            Ok(file) if index == 0 => {
                tally.describe_first(inventory, path, &file);
                tally.add_file(inventory, path, &file);
            }
            Ok(file) => tally.add_file(inventory, path, &file),
            Err(error) => tally.damaged(path, error),
        }
    }
    tally.finish()
}

impl Tally {
    fn damaged(&mut self, path: &str, cause: impl std::fmt::Display) {
        self.summary.damage.push(format!("{path}: {cause}"));
    }

    /// What is needed twice has the worse of its statuses.
    fn need(&mut self, kind: NeedKind, name: &str, status: NeedStatus) {
        let need = || Need { kind, name: name.to_owned(), status };
        let known = self.needs.entry((kind, name.to_lowercase())).or_insert_with(need);
        known.status = known.status.max(status);
    }

    fn need_extension(&mut self, kind: NeedKind, name: &str) {
        let status = if has_xtra(name) { NeedStatus::Supported } else { NeedStatus::Unsupported };
        self.need(kind, name, status);
    }

    fn describe_first(&mut self, inventory: &MovieInventory, path: &str, file: &DirectorFile) {
        let config = file.config();
        self.summary.platform = Some(match config.platform {
            Platform::Macintosh => "Macintosh",
            Platform::Windows => "Windows",
        });
        if file.is_movie() {
            let sides = [config.stage.width(), config.stage.height()];
            self.summary.stage = Some(sides.map(|side| side.max(0).unsigned_abs()));
            match file.score() {
                Ok(score) => self.summary.frames = Some(score.frame_count()),
                Err(error) => self.damaged(path, error),
            }
        }
        for entry in file.casts() {
            let members = inventory.cast(path, &entry.source).map(|cast| cast.numbers().count());
            self.summary.casts.push((entry.name.clone(), members));
        }
    }

    fn add_file(&mut self, inventory: &MovieInventory, path: &str, file: &DirectorFile) {
        match file.xtras() {
            Ok(xtras) => xtras.iter().for_each(|name| self.need_extension(NeedKind::Xtra, name)),
            Err(error) => self.damaged(path, error),
        }
        for link in links::of_file(file) {
            let found = inventory.locate(&link, path);
            let status = found.map_or(NeedStatus::Missing, |_| NeedStatus::Present);
            self.need(link.need_kind(), &link.path, status);
        }
        for (cast_lib, cast) in file.internal_casts() {
            self.add_members(path, cast_lib, cast);
            for script in read_scripts_of(cast) {
                match script {
                    Ok((_, script)) => self.names.add(&script),
                    Err(cause) => self.damaged(path, cause),
                }
            }
        }
    }

    /// They are read as the player reads them, so that what it cannot play is what is said here.
    fn add_members(&mut self, path: &str, cast_lib: u16, cast: &Arc<Cast>) {
        let stored = StoredCast::new(path, cast_lib, cast.clone());
        for member in cast.numbers().filter_map(|number| stored.member(number)) {
            match &member.media {
                Media::Damaged(cause) => {
                    self.summary.damage.push(cause.clone());
                    continue;
                }
                Media::Unplayable(kind) => {
                    self.need(NeedKind::Medium, kind, NeedStatus::Unsupported)
                }
                Media::Font(font) => {
                    self.embedded_fonts.insert(font.name.to_lowercase());
                }
                Media::Text(text) => {
                    let styles = text.get().content.styles();
                    self.used_fonts.extend(styles.map(|(_, style)| style.font.clone()));
                }
                _ => {}
            }
            *self.counts.entry(member.media.type_name().to_owned()).or_default() += 1;
        }
    }

    fn finish(mut self) -> Summary {
        for font in std::mem::take(&mut self.used_fonts).iter().filter(|font| !font.is_empty()) {
            let status = match self.embedded_fonts.contains(&font.to_lowercase()) {
                true => NeedStatus::Present,
                false if Fonts::default().knows(font) => NeedStatus::Substituted,
                false => NeedStatus::Missing,
            };
            self.need(NeedKind::Font, font, status);
        }
        for (kind, name) in std::mem::take(&mut self.names.extensions) {
            self.need_extension(kind, &name);
        }
        let needs = self.needs.into_values().chain(self.names.needs()).collect();
        Summary { counts: self.counts.into_iter().collect(), needs, ..self.summary }
    }
}
