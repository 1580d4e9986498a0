//! A title that has been found and unwrapped, and is ready to start.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use containers::{join, split_path};
use footlight_core::{Engine, Entry, FileError, Files, Inventory, Platform, Settings};

use crate::engines::EngineKind;
use crate::search::{Failure, strings_in};
use crate::title_settings::TitleSettings;

/// A title could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
#[non_exhaustive]
pub struct OpenError {
    pub path: String,
    pub cause: String,
    /// When several files could be the start, each as [`Choice::start`] takes it.
    pub candidates: Vec<String>,
    /// A file that is needed has not arrived. Opening may be tried again when it has.
    pub is_not_yet: bool,
}

impl OpenError {
    pub(crate) fn new(path: &str, cause: impl ToString) -> Self {
        let (path, cause) = (path.to_owned(), cause.to_string());
        Self { path, cause, candidates: Vec::new(), is_not_yet: false }
    }
}

/// What the user says about where a title is, beside its path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// The file to start at, inside the folder, archive or disc.
    pub start: Option<String>,
    /// The title's other discs: images or folders.
    pub discs: Vec<PathBuf>,
    /// The address of the title, which tells how much of a `host/path` layout is its own.
    pub url: Option<String>,
}

/// One layer of wrapping around a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wrapping {
    /// Such as "zip archive".
    pub kind: String,
    /// The file's name.
    pub name: String,
}

#[derive(Clone)]
#[non_exhaustive]
pub struct Title {
    /// All that the title may read.
    pub files: Rc<dyn Files>,
    /// The first movie among `files`, or a SCUMM game's index.
    pub path: String,
    pub engine: EngineKind,
    /// The outermost first.
    pub wrappings: Vec<Wrapping>,
    /// Sixteen hexadecimal digits that depend on the first file's contents, and not on its name or
    /// its wrapping.
    pub identity: String,
    pub(crate) implied: Implied,
}

/// The settings that follow from the projector or the page that a title came in.
#[derive(Clone, Default)]
pub(crate) struct Implied {
    pub run_mode: Option<&'static str>,
    pub platform: Option<Platform>,
    pub url: Option<String>,
    pub parameters: Vec<(String, String)>,
}

impl Title {
    /// The first file's name, without its extension.
    pub fn name(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// `settings`, with what the title's wrapping implies wherever they say nothing.
    pub fn settings(&self, mut settings: Settings) -> Settings {
        let Implied { run_mode, platform, url, mut parameters } = self.implied.clone();
        settings.run_mode = settings.run_mode.or(run_mode.map(str::to_owned));
        settings.platform = settings.platform.or(platform);
        settings.url = settings.url.or(url);
        let given = &settings.parameters;
        parameters.retain(|(name, _)| !given.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)));
        settings.parameters.splice(0..0, parameters);
        settings
    }

    /// An engine in which nothing has run yet. It is given [`Title::settings`].
    pub fn start(&self, settings: Settings) -> Result<Box<dyn Engine>, OpenError> {
        self.engine.start(Rc::clone(&self.files), &self.path, self.settings(settings))
    }

    /// The settings files beside the first file, the weakest first.
    pub fn settings_files(&self) -> Result<Vec<TitleSettings>, OpenError> {
        let (folder, name) = split_path(&self.path);
        let read = |name: &String| {
            let path = join(folder, name);
            match self.files.entry(&path)? {
                Entry::File { length: ..=TitleSettings::LARGEST_FILE } => {
                    Ok((self.files.read(&path)?, path))
                }
                _ => Err(FileError::NotFound),
            }
        };
        let files: Vec<_> = TitleSettings::file_names(name).iter().map(read).collect();
        if files.contains(&Err(FileError::NotYet)) {
            return Err(Failure::from(FileError::NotYet).into_error(&self.path));
        }
        let parse = |(contents, path): (Arc<[u8]>, String)| {
            TitleSettings::parse(&path, &contents).map_err(|error| OpenError::new(&path, error))
        };
        files.into_iter().flatten().map(parse).collect()
    }

    /// The strings in the scripts of one of its movies or casts.
    pub fn strings_in(&self, path: &str) -> BTreeSet<String> {
        strings_in(&*self.files, path).unwrap_or_default()
    }

    /// What the title holds, if its engine can tell.
    pub fn inventory(&self) -> Option<Box<dyn Inventory>> {
        self.engine.inventory(Rc::clone(&self.files), &self.path)
    }
}
