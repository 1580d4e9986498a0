//! A title's names as file names that are safe, and distinct, on every system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// In bytes. It leaves room for a number and an extension.
const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct FileNames {
    /// By their parent, and the title's name for them.
    folders: BTreeMap<(PathBuf, String), PathBuf>,
    /// Each name that is given out, in lower case, with its folder.
    taken: BTreeSet<(PathBuf, String)>,
}

impl FileNames {
    /// A relative path that no earlier call gave. `names` are those of the folders and the file.
    pub fn file(&mut self, names: &[String], extension: &str) -> PathBuf {
        let (name, folders) =
            names.split_last().map_or(("", names), |(name, rest)| (name.as_str(), rest));
        let mut parent = PathBuf::new();
        for folder in folders {
            let key = (parent, folder.clone());
            parent =
                self.folders.get(&key).cloned().unwrap_or_else(|| self.unused(&key.0, folder, ""));
            self.folders.insert(key, parent.clone());
        }
        self.unused(&parent, name, &format!(".{extension}"))
    }

    fn unused(&mut self, folder: &Path, name: &str, suffix: &str) -> PathBuf {
        let stem = safe(name);
        let (mut name, mut number) = (format!("{stem}{suffix}"), 1);
        while !self.taken.insert((folder.to_owned(), name.to_lowercase())) {
            number += 1;
            name = format!("{stem} ({number}){suffix}");
        }
        folder.join(name)
    }
}

/// Titles give whole paths on a machine of their day, of which the last part is the name.
pub fn of_capture(path: &str) -> String {
    safe(path.rsplit(['/', '\\', ':']).next().unwrap_or(path)) + ".png"
}

pub fn safe(name: &str) -> String {
    let is_unsafe = |letter: char| {
        let turns_text = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        letter.is_control() || turns_text || r#"/\:*?"<>|"#.contains(letter)
    };
    let name = name.replace(is_unsafe, "_");
    // Windows drops stops and spaces at the end, and a stop at the start hides a file elsewhere.
    let name = name[..name.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ']);
    let looks_like_option = name.starts_with('-');
    if name.is_empty() || looks_like_option || is_device(name) {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

/// Windows keeps these names for itself, whatever their extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port
            .is_some_and(|digit| digit.chars().count() == 1 && digit.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capture_stays_in_its_folder() {
        let cases = [
            ("T_SPRT01.001", "T_SPRT01.001.png"),
            ("C:\\TESTS\\SCRBASE\\ink", "ink.png"),
            ("../../up", "up.png"),
            ("..", "_.png"),
            ("-a\n*", "_-a__.png"),
            ("com1.x", "_com1.x.png"),
        ];
        for (name, expected) in cases {
            assert_eq!(of_capture(name), expected);
        }
    }

    #[test]
    fn no_name_leaves_its_folder_or_meets_another() {
        let mut names = FileNames::default();
        let mut file = |path: [&str; 2]| names.file(&path.map(String::from), "png");
        assert_eq!(file(["..", "../../x"]), Path::new("_/_.._x.png"));
        assert_eq!(file(["C:", "a\u{1B}\\b. "]), Path::new("C_/a__b.png"));
        assert_eq!(file(["Aux.dir", "COM1"]), Path::new("_Aux.dir/_COM1.png"));
        assert_eq!(file(["art", "é"]), Path::new("art/é.png"));
        assert_eq!(file(["art", "É"]), Path::new("art/É (2).png"));
        assert_eq!(file(["ART", "é"]), Path::new("ART (2)/é.png"));
        assert_eq!(file(["art", &"é".repeat(999)]), Path::new("art").join("é".repeat(50) + ".png"));
    }
}
