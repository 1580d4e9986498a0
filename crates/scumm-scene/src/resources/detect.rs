//! Finding a game among the files of a folder.

use footlight_core::Files;

use crate::Error;

/// Which game it is, by the name that its makers gave its files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    MonkeyIsland,
    MonkeyIsland2,
    FateOfAtlantis,
    Other,
}

impl Title {
    pub(super) fn of_stem(stem: &str) -> Self {
        const STEMS: [(Title, &[&str]); 3] = [
            (Title::MonkeyIsland, &["monkey", "monkey1", "monkeyk"]),
            (Title::MonkeyIsland2, &["monkey2", "mi2demo"]),
            (Title::FateOfAtlantis, &["atlantis", "indy4", "playfate", "fate", "indydemo"]),
        ];
        let stem = stem.to_lowercase();
        let known = STEMS.iter().find(|(_, stems)| stems.contains(&stem.as_str()));
        known.map_or(Self::Other, |&(title, _)| title)
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::MonkeyIsland => Some("The Secret of Monkey Island"),
            Self::MonkeyIsland2 => Some("Monkey Island 2: LeChuck's Revenge"),
            Self::FateOfAtlantis => Some("Indiana Jones and the Fate of Atlantis"),
            Self::Other => None,
        }
    }
}

/// How the names of other versions' files end.
const OTHER_VERSIONS: [(&str, &str); 6] = [
    ("000.lfl", "v4"),
    (".lec", "v4"),
    (".lfl", "v3 or older"),
    (".sm0", "v6"),
    (".la0", "v7 or v8"),
    (".he0", "v6 or later, by Humongous Entertainment"),
];

/// The path, without its extension, of the game that `path` is, or is a file or the folder of.
pub(super) fn find_stem(files: &dyn Files, path: &str) -> Result<String, Error> {
    if let Some(stem) = stem_of(path) {
        return Ok(stem.to_owned());
    }
    let (folder, names) = match files.list(path) {
        Ok(names) => (path, names),
        Err(_) => {
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            (folder, files.list(folder).map_err(|_| Error::NoGame)?)
        }
    };
    let stems = names.iter().filter_map(|name| stem_of(name));
    if let Some(stem) = stems.min_by_key(|stem| Title::of_stem(stem) == Title::Other) {
        return Ok(if folder.is_empty() { stem.to_owned() } else { format!("{folder}/{stem}") });
    }
    let has = |ending| names.iter().any(|name| name.to_lowercase().ends_with(ending));
    let other = OTHER_VERSIONS.iter().find(|(ending, _)| has(*ending));
    Err(other.map_or(Error::NoGame, |(_, version)| Error::OtherVersion(version)))
}

/// The path that the index has, or would have, of the game that `path` is a file or the folder of.
pub fn find_index(files: &dyn Files, path: &str) -> Result<String, Error> {
    Ok(format!("{}.000", find_stem(files, path)?))
}

fn stem_of(name: &str) -> Option<&str> {
    name.strip_suffix(".000").or_else(|| name.strip_suffix(".001"))
}
