//! Finds a file or a folder to open.

use std::path::{Path, PathBuf};

use egui::{Key, Label, RichText, TextEdit, Ui};

use super::{Answer, accented_button, footer, list};
use crate::play::commands::Command;
use crate::play::ui::icons::Icon;
use crate::play::ui::theme::ALARM;

/// The rows above and below the list.
const OTHER_HEIGHT: f32 = 64.0;

pub struct Browser {
    folder: PathBuf,
    /// Titles are known by their contents and not by their names, so all files are listed.
    entries: Vec<Entry>,
    /// A part of a name to look for, or a path.
    typed: String,
    selected: Option<PathBuf>,
    problem: Option<String>,
}

struct Entry {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

impl Browser {
    /// In the folder that holds `path`, or else the current one.
    pub fn near(path: Option<&Path>) -> Self {
        let path = path.and_then(|path| std::path::absolute(path).ok());
        let beside = path.as_deref().and_then(Path::parent).filter(|folder| folder.is_dir());
        Self::of(beside.unwrap_or(Path::new(".")))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer {
        let mut entered = self.show_place(ui);
        let wanted = self.typed.to_lowercase();
        let is_wanted = |entry: &&Entry| entry.name.to_lowercase().contains(&wanted);
        let shown: Vec<&Entry> = self.entries.iter().filter(is_wanted).collect();
        let row = |index: usize| {
            let Entry { name, path, is_folder } = shown[index];
            let icon = if *is_folder { Icon::Folder } else { Icon::File };
            (icon, name.as_str(), self.selected.as_ref() == Some(path))
        };
        let clicked = ui.push_id(&self.folder, |ui| list(ui, OTHER_HEIGHT, shown.len(), row)).inner;
        let mut is_confirmed = ui.input(|input| input.key_pressed(Key::Enter));
        if let Some((index, is_double)) = clicked {
            let was_selected = self.selected.replace(shown[index].path.clone()) == self.selected;
            is_confirmed = is_double && was_selected;
        }
        let only_match = (shown.len() == 1).then(|| shown[0].path.clone());
        let field = TextEdit::singleline(&mut self.typed).hint_text("Type a name or a path");
        let field = ui.add(field.return_key(None).margin(4).desired_width(f32::INFINITY));
        if field.changed() {
            (self.selected, self.problem) = (None, None);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let target = self.target(only_match);
        let mut answer = footer(ui, |ui| {
            let label = if target.is_dir() { "Play this folder" } else { "Open" };
            let opened =
                accented_button(ui, label).then(|| vec![Command::OpenFile(target.clone())]);
            opened.or(ui.button("Cancel").clicked().then(Vec::new))
        });
        match is_confirmed && answer.is_none() {
            true if target.is_dir() => entered = Some(target),
            true if target.exists() => answer = Some(vec![Command::OpenFile(target)]),
            true => self.problem = Some(format!("There is no {}", target.display())),
            false => {}
        }
        if let Some(folder) = entered {
            *self = Self::of(&folder);
        }
        answer
    }

    fn of(folder: &Path) -> Self {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let (listing, problem) = match folder.read_dir() {
            Ok(listing) => (Some(listing), None),
            Err(error) => (None, Some(format!("Cannot read {}: {error}", folder.display()))),
        };
        let entry = |entry: std::fs::DirEntry| {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            (!name.starts_with('.')).then(|| Entry { name, is_folder: path.is_dir(), path })
        };
        let mut entries: Vec<_> =
            listing.into_iter().flatten().flatten().filter_map(entry).collect();
        entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        Self { folder, entries, typed: String::new(), selected: None, problem }
    }

    /// Gives a folder to go to.
    fn show_place(&self, ui: &mut Ui) -> Option<PathBuf> {
        let place = ui.horizontal(|ui| {
            let up = self.folder.parent().map(Path::to_owned).filter(|_| ui.button("Up").clicked());
            let home = std::env::home_dir().filter(|_| ui.button("Home").clicked());
            let text = match &self.problem {
                Some(problem) => RichText::new(problem).color(ALARM),
                None => RichText::new(self.folder.display().to_string()).weak(),
            };
            ui.add(Label::new(text).truncate());
            up.or(home)
        });
        place.inner
    }

    fn target(&self, only_match: Option<PathBuf>) -> PathBuf {
        let in_home = self.typed.strip_prefix("~/").zip(std::env::home_dir());
        let typed = in_home.map_or(self.folder.join(&self.typed), |(rest, home)| home.join(rest));
        self.selected.clone().or(only_match.filter(|_| !typed.exists())).unwrap_or(typed)
    }
}
