//! Finds a title's settings files, and ranks them.

use std::fs;
use std::path::{Component, Path, PathBuf};

use footlight_runtime::{Choice, Title, TitleSettings};

use crate::arguments::TitleOptions;
use crate::data_folder::data_folder;
use crate::failure::Failure;

const KEPT_FOLDER: &str = "settings";

/// From the weakest to the strongest.
#[derive(Default)]
pub struct Layers {
    /// From beside the first movie, where that is in an archive or a folder of its own.
    inside: TitleSettings,
    /// What came with the title, and so is trusted no more than it is.
    beside: TitleSettings,
    /// From the data folder.
    kept: TitleSettings,
    /// From the command line.
    given: TitleSettings,
    /// The files of `beside`, which are not to count again as `inside`.
    seen: Vec<TitleSettings>,
}

impl Layers {
    /// All that can be found before the title is.
    pub fn by_path(path: &Path, options: &TitleOptions) -> Result<Self, Failure> {
        let file = options.settings.as_deref().map(read).transpose()?;
        let given = options.title_settings().over(file.unwrap_or_default());
        let mut layers = Self { given, ..Self::default() };
        let Some(path) = std::path::absolute(path).ok().filter(|_| !options.no_settings) else {
            return Ok(layers);
        };
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        for (index, file_name) in TitleSettings::file_names(&name).into_iter().enumerate() {
            let file = folder.join(file_name);
            let Some(mut settings) = read_if_there(&file)? else { continue };
            layers.seen.push(settings.clone());
            if index == 0 && !path.is_dir() {
                // The user has named a file, so the folder's start is not wanted.
                settings.start = None;
            }
            check_confined(&settings, folder, &file)?;
            layers.beside = anchored(settings, folder).over(layers.beside);
        }
        layers.keep(&name)?;
        Ok(layers)
    }

    /// Adds the files that only the title can tell.
    pub fn add_those_of(&mut self, title: &Title) -> Result<(), Failure> {
        for settings in title.settings_files().map_err(|error| Failure::Usage(error.cause))? {
            if !self.seen.contains(&settings) {
                self.inside = settings.over(std::mem::take(&mut self.inside));
            }
        }
        self.keep(&title.identity)
    }

    pub fn merged(&self) -> TitleSettings {
        let layers = [&self.inside, &self.beside, &self.kept, &self.given];
        layers.into_iter().fold(TitleSettings::default(), |weaker, it| it.clone().over(weaker))
    }

    pub fn choice(&self) -> Choice {
        let trusted = self.given.clone().over(self.kept.clone());
        // A URL can widen what a title may read.
        Choice { url: trusted.url.clone(), ..trusted.over(self.beside.clone()).choice() }
    }

    fn keep(&mut self, name: &str) -> Result<(), Failure> {
        let Some(data) = data_folder() else { return Ok(()) };
        if let Some(settings) = read_if_there(&kept_settings_path(&data, name))? {
            let settings = anchored(settings, &data.join(KEPT_FOLDER));
            self.kept = settings.over(std::mem::take(&mut self.kept));
        }
        Ok(())
    }
}

/// The user's own file for the title that has this name or identity.
pub fn kept_settings_path(data_folder: &Path, name: &str) -> PathBuf {
    data_folder.join(KEPT_FOLDER).join(format!("{name}.toml"))
}

/// A file that the user names.
fn read(path: &Path) -> Result<TitleSettings, Failure> {
    Ok(anchored(read_as_written(path)?, path.parent().unwrap_or(path)))
}

pub fn read_if_there(path: &Path) -> Result<Option<TitleSettings>, Failure> {
    path.is_file().then(|| read_as_written(path)).transpose()
}

fn read_as_written(path: &Path) -> Result<TitleSettings, Failure> {
    if path.metadata().is_ok_and(|it| it.len() > TitleSettings::LARGEST_FILE) {
        return Err(Failure::cannot("read", path, "it is larger than 1 MiB"));
    }
    let contents = fs::read(path).map_err(|error| Failure::cannot("read", path, error))?;
    parse(&path.display().to_string(), &contents)
}

fn parse(name: &str, contents: &[u8]) -> Result<TitleSettings, Failure> {
    TitleSettings::parse(name, contents).map_err(|error| Failure::Usage(error.to_string()))
}

/// A file's discs are named from its own folder.
fn anchored(mut settings: TitleSettings, folder: &Path) -> TitleSettings {
    settings.discs = settings.discs.iter().map(|disc| folder.join(with_slashes(disc))).collect();
    settings.start = settings.start.map(|start| start.replace('\\', "/"));
    settings
}

fn with_slashes(path: &Path) -> PathBuf {
    path.to_str().map_or(path.into(), |path| path.replace('\\', "/").into())
}

fn check_confined(settings: &TitleSettings, folder: &Path, file: &Path) -> Result<(), Failure> {
    let root = folder.canonicalize().map_err(|error| Failure::cannot("read", folder, error))?;
    let leads_out = |path: &PathBuf| {
        path.components().any(|part| !matches!(part, Component::Normal(_) | Component::CurDir))
            || path.ancestors().any(|part| {
                root.join(part).canonicalize().is_ok_and(|real| !real.starts_with(&root))
            })
    };
    let paths = settings.start.iter().map(Path::new).chain(settings.discs.iter().map(Path::new));
    paths.map(with_slashes).find(leads_out).map_or(Ok(()), |path| {
        let (file, path) = (file.display(), path.display());
        Err(Failure::Usage(format!(
            "{file}: {path} is outside the title's folder (--settings trusts a file to do that)"
        )))
    })
}
