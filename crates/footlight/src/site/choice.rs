//! Which of the files that a title can read are published with it.
//!
//! A folder, an archive or a disc is the title's own. A single file may be in a folder of
//! downloads, beside much that is private.

use std::collections::BTreeSet;
use std::path::Path;

use footlight_runtime::{EngineKind, Entry, Files, NeedKind, Reach, Title};

/// A folder's links may lead in a circle, or over a whole computer.
const DEEPEST_FOLDER: usize = 16;
const MOST_ENTRIES: usize = 200_000;
/// Scripts often put the names of such files together, so that they cannot be seen.
const OLD_MEDIA: [&str; 6] = ["aif", "aiff", "wav", "swa", "avi", "swf"];

#[derive(Default)]
pub struct Chosen {
    pub folders: Vec<String>,
    pub files: Vec<String>,
    pub left_out: Vec<String>,
}

pub fn choose(title: &Title, given: &Path, takes_all: bool) -> Chosen {
    let mut all = Chosen::default();
    all.walk(&*title.files, "", 0);
    if !all.files.contains(&title.path) {
        all.files.push(title.path.clone());
    }
    let is_in_archive = title.wrappings.iter().any(|it| it.kind.ends_with("archive"));
    let is_on_disc = !title.files.volumes().is_empty();
    let is_folder = given.is_dir() && title.files.launcher().is_none_or(|it| !is_bundle(&it.path));
    if takes_all || is_folder || is_in_archive || is_on_disc {
        return all;
    }
    let usage = Usage::of(title);
    let (files, left_out): (Vec<_>, _) = all.files.into_iter().partition(|it| usage.covers(it));
    Chosen { folders: Vec::new(), files, left_out }
}

/// A Mac OS X program is a folder, but its title is all that is beside it.
fn is_bundle(projector: &str) -> bool {
    projector.ends_with(".app")
}

impl Chosen {
    /// Hidden files are passed over, and so is a site that was written here before.
    fn walk(&mut self, files: &dyn Files, folder: &str, depth: usize) {
        for name in files.list(folder).unwrap_or_default() {
            let path = if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") };
            match files.entry(&path) {
                _ if name.starts_with('.') => {}
                _ if self.files.len() + self.folders.len() >= MOST_ENTRIES => return,
                Ok(Entry::Folder) if depth >= DEEPEST_FOLDER || is_site(files, &path) => {}
                Ok(Entry::Folder) => {
                    self.walk(files, &path, depth + 1);
                    self.folders.push(path);
                }
                _ => self.files.push(path),
            }
        }
    }
}

fn is_site(files: &dyn Files, folder: &str) -> bool {
    [super::MANIFEST, "player"].iter().all(|name| files.entry(&format!("{folder}/{name}")).is_ok())
}

/// What a title is seen to use.
#[derive(Default)]
struct Usage {
    paths: BTreeSet<String>,
    /// The names of files and folders that it mentions, in lower case.
    words: BTreeSet<String>,
    is_game: bool,
}

impl Usage {
    fn of(title: &Title) -> Self {
        let mut usage = Self { is_game: title.engine == EngineKind::Scumm, ..Self::default() };
        usage.paths.insert(title.path.clone());
        usage.paths.extend(title.files.launcher().map(|launcher| launcher.path));
        usage.words.insert(title.name().to_lowercase());
        let Some(inventory) = title.inventory() else { return usage };
        let movies = inventory.files(Reach::Everything);
        let needs = inventory.summary(&movies).needs.into_iter();
        let links = needs.filter(|need| need.kind == NeedKind::File).map(|need| need.name);
        for text in links.chain(movies.iter().flat_map(|movie| title.strings_in(movie))) {
            usage.words.extend(text.split([':', '\\', '/', '?']).map(str::to_lowercase));
        }
        usage.words.remove("");
        usage.paths.extend(movies);
        usage
    }

    fn covers(&self, path: &str) -> bool {
        let folded = path.to_lowercase();
        let mut parts = folded.rsplit('/');
        let (name, folder) = (parts.next().unwrap_or_default(), parts.next());
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        // A game's speech and its CD's tracks.
        let is_game_sound = stem == "monster" || stem.starts_with("track");
        self.paths.contains(path)
            || [name, stem].into_iter().chain(folder).any(|word| self.words.contains(word))
            || OLD_MEDIA.contains(&extension)
            || self.is_game && is_game_sound
    }
}
