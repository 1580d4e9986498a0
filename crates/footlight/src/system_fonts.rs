//! Finds a font on this computer for a character that Footlight's own fonts lack.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlight_runtime::SystemFonts;

const FOLDERS: [&str; 4] =
    ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"];
/// Each is below the folder that an environment variable names.
const RELATIVE_FOLDERS: [(&str, &str); 4] = [
    ("WINDIR", "Fonts"),
    ("HOME", ".local/share/fonts"),
    ("HOME", ".fonts"),
    ("HOME", "Library/Fonts"),
];
const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];
const DEEPEST_FOLDER: u32 = 4;
/// Parts of the file names of plain fonts with wide repertoires, which are tried first.
const PREFERRED: [&str; 8] = [
    "notosanscjk-regular",
    "msgothic",
    "角ゴシック w3",
    "ipag",
    "droidsansfallback",
    "dejavusans.",
    "arial unicode",
    "arial.",
];

/// Nothing is read until a title needs a character.
#[derive(Default)]
pub struct InstalledFonts {
    files: OnceCell<Vec<FontFile>>,
    found: RefCell<BTreeMap<char, Option<Arc<[u8]>>>>,
}

struct FontFile {
    path: PathBuf,
    characters: OnceCell<Vec<char>>,
    contents: OnceCell<Arc<[u8]>>,
}

impl FontFile {
    fn read(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap_or_default()
    }

    fn has(&self, character: char) -> bool {
        let characters = self.characters.get_or_init(|| media::font::characters_in(&self.read()));
        characters.binary_search(&character).is_ok()
    }
}

impl SystemFonts for InstalledFonts {
    fn file_with(&self, character: char) -> Option<Arc<[u8]>> {
        let search = || {
            let file = self.files.get_or_init(installed).iter().find(|file| file.has(character))?;
            Some(file.contents.get_or_init(|| file.read().into()).clone())
        };
        self.found.borrow_mut().entry(character).or_insert_with(search).clone()
    }
}

fn installed() -> Vec<FontFile> {
    let below = |(variable, folder)| Some(Path::new(&std::env::var_os(variable)?).join(folder));
    let relative = RELATIVE_FOLDERS.into_iter().filter_map(below);
    let folders = FOLDERS.into_iter().map(PathBuf::from).chain(relative);
    let mut paths: Vec<PathBuf> = folders.flat_map(|folder| font_files(&folder, 0)).collect();
    paths.sort_by_cached_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        (PREFERRED.iter().take_while(|part| !name.contains(*part)).count(), path.clone())
    });
    let file = |path| FontFile { path, characters: OnceCell::new(), contents: OnceCell::new() };
    paths.into_iter().map(file).collect()
}

fn font_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() && depth < DEEPEST_FOLDER {
            files.extend(font_files(&path, depth + 1));
        } else if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            files.push(path);
        }
    }
    files
}
