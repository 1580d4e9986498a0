//! The player's own settings, and the titles that were played last.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use footlight_runtime::decode_text;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::play::opening::Source;
use crate::play::title::Title;
use crate::play::view::Scaling;

/// The format that is written, and the newest that is read.
const VERSION: u32 = 1;
const MOST_RECENT: usize = 12;
const FULL_VOLUME: u8 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    /// In percent.
    pub volume: u8,
    pub muted: bool,
    pub scaling: Scaling,
    pub bars: bool,
    pub resume: bool,
    /// The latest first.
    pub recent: Vec<Recent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    pub name: String,
    pub path: PathBuf,
    pub start: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discs: Vec<PathBuf>,
    pub identity: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: VERSION,
            volume: FULL_VOLUME,
            muted: false,
            scaling: Scaling::default(),
            bars: true,
            resume: true,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// Without a file, the defaults.
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error.to_string()),
            Ok(contents) => Self::parse(&contents),
        }
        .map_err(|cause| Failure::cannot("read", path, cause))
    }

    /// What samples are multiplied by. The square is nearer to how loud they seem.
    pub fn gain(&self) -> f32 {
        let share = f32::from(self.volume.min(FULL_VOLUME)) / f32::from(FULL_VOLUME);
        if self.muted { 0.0 } else { share * share }
    }

    pub fn remember(&mut self, recent: Recent) {
        self.recent.retain(|other| (&other.path, &other.start) != (&recent.path, &recent.start));
        self.recent.insert(0, recent);
        self.recent.truncate(MOST_RECENT);
    }

    fn parse(contents: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            version: Option<u32>,
        }

        let text = decode_text(contents);
        let explain = |error: toml::de::Error| {
            let before = text.bytes().take(error.span().unwrap_or_default().start);
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            format!("line {line}: {}", error.message())
        };
        match toml::from_str::<Head>(&text).map_err(explain)?.version {
            Some(version) if version > VERSION => {
                Err(format!("it is from a newer Footlight (format {version})"))
            }
            _ => toml::from_str(&text).map_err(explain),
        }
    }
}

impl Recent {
    /// `None` for a URL, and for a path that TOML cannot hold.
    pub fn of(title: &Title) -> Option<Self> {
        let storable = |path: &PathBuf| {
            std::path::absolute(path).ok().filter(|path| path.exists() && path.to_str().is_some())
        };
        let Source { path, options } = &title.source;
        let path = storable(path)?;
        // A disc's own name says more than that of its first movie, which is often START.
        let own = path.file_name().and_then(OsStr::to_str);
        let own = own.unwrap_or(title.time_machine.title().name());
        Some(Self {
            name: options.start.as_ref().map_or(own.to_owned(), |start| format!("{own}: {start}")),
            path,
            start: options.start.clone(),
            discs: options.discs.iter().map(storable).collect::<Option<_>>()?,
            identity: title.identity().to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_VERSION: &str = include_str!("../../../../../tests/fixtures/player/v1.toml");

    #[test]
    fn the_first_version_is_read_as_any_editor_leaves_it() {
        let read = Preferences::parse(FIRST_VERSION.as_bytes()).unwrap();
        assert_eq!((read.volume, read.scaling, read.bars), (50, Scaling::Integer, false));
        assert_eq!((read.muted, read.resume, read.gain()), (false, false, 0.25));
        assert_eq!(read.recent[1].start.as_deref(), Some("MOVIES/INTRO.DXR"));
        assert_eq!(read.recent[1].discs, [Path::new("/games/disc 2.iso")]);
        let edited = format!("\u{FEFF}{}", FIRST_VERSION.replace('\n', "\r\n"));
        assert_eq!(Preferences::parse(edited.as_bytes()), Ok(read));
    }

    #[test]
    fn a_title_played_again_moves_to_the_top() {
        let mut preferences = Preferences::parse(FIRST_VERSION.as_bytes()).unwrap();
        preferences.remember(preferences.recent[1].clone());
        let names: Vec<_> = preferences.recent.iter().map(|recent| &recent.name).collect();
        assert_eq!(names, ["INTRO", "encore"]);
    }
}
