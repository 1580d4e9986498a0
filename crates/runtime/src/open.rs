//! Finds the title at a path of the host, or among any files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use containers::{Format, Mounts, Unwrapped};
use footlight_core::{Engine, FileError, Files, Settings};

use crate::engines::EngineKind;
use crate::folder::{Folder, file_error, title_name};
use crate::search::{Disc, Failure, Kind, Search, entries, host_of, identity_of, is_host_name};
use crate::title::{Choice, OpenError, Title};

/// Opens the title at `path`. Nothing of it has run yet.
pub fn open(path: &Path, settings: Settings) -> Result<Box<dyn Engine>, OpenError> {
    let title = Title::at(path, &Choice::default())?;
    title.start(settings).map_err(|error| OpenError { path: path.display().to_string(), ..error })
}

/// Opens the title at `path` among `files`. Nothing of it has run yet.
pub fn open_files(
    files: Rc<dyn Files>,
    path: &str,
    settings: Settings,
) -> Result<Box<dyn Engine>, OpenError> {
    Title::among(files, path, None)?.start(settings)
}

/// Every movie, projector, game, archive and disc in `folder` and below it, each as [`Title::at`]
/// takes it.
pub fn titles_under(folder: &Path) -> Vec<(PathBuf, Choice)> {
    let Ok(files) = Folder::new(folder) else { return Vec::new() };
    let unwrapped = Rc::new(Unwrapped::new(Rc::new(files)));
    let mut listed = entries(&(unwrapped.clone() as Rc<dyn Files>), "").unwrap_or_default();
    listed
        .retain(|(_, kind)| !matches!(kind, Ok(Kind::Other | Kind::Packed(Format::Page)) | Err(_)));
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| (path.is_dir(), path.clone()));
    let mut titles = Vec::new();
    for path in paths {
        let name = unwrapped.clean_path(&name_of(&path)).unwrap_or_default();
        if !path.is_dir() && listed.iter().any(|(listed, _)| *listed == name) {
            titles.push((path, Choice::default()));
        } else if path.is_dir() && !path.is_symlink() {
            titles.extend(titles_under(&path));
        }
    }
    titles
}

impl Title {
    /// The title at a path of the host. It can read the files in its own folder and below, and no
    /// others.
    pub fn at(path: &Path, choice: &Choice) -> Result<Self, OpenError> {
        let failed =
            |path: &Path, failure: Failure| failure.into_error(&path.display().to_string());
        let place = Place::of(path, choice.url.as_deref()).map_err(|it| failed(path, it.into()))?;
        let mut search = Search::new(place.files);
        search.start = choice.start.clone().unwrap_or_default();
        search.url.clone_from(&choice.url);
        search.names.extend(place.folder_name);
        for path in &choice.discs {
            let disc = Place::as_file(path).and_then(|disc| Disc::open(disc.files, &disc.path));
            search.other_discs.push(disc.map_err(|error| failed(path, error.into()))?);
        }
        search.open(&place.path).map_err(|failure| failed(path, failure))
    }

    /// The title at `path` among `files`. `start` is as in [`Choice`].
    pub fn among(files: Rc<dyn Files>, path: &str, start: Option<&str>) -> Result<Self, OpenError> {
        let mut search = Search::new(files);
        start.unwrap_or_default().clone_into(&mut search.start);
        search.open(path).map_err(|failure| failure.into_error(path))
    }

    /// A title that was found before, from a copy of its [`Title::files`].
    pub fn unwrapped(
        files: Rc<dyn Files>,
        path: &str,
        engine: EngineKind,
    ) -> Result<Self, OpenError> {
        let identity =
            identity_of(&*files, path).map_err(|it| Failure::from(it).into_error(path))?;
        let (wrappings, implied) = Default::default();
        Ok(Self { files, path: path.to_owned(), engine, wrappings, identity, implied })
    }
}

/// The part of the host that a title may read, and a path in it.
struct Place {
    files: Rc<dyn Files>,
    path: String,
    /// When the user gave a whole folder.
    folder_name: Option<String>,
}

impl Place {
    fn of(path: &Path, url: Option<&str>) -> Result<Self, FileError> {
        let path = path.canonicalize().map_err(file_error)?;
        if let Some(host) = path.ancestors().find(|folder| is_host_folder(folder, url)) {
            return Self::among_hosts(host, &path);
        }
        // A Mac OS X program is a folder, and its movies are beside that.
        if !path.is_dir() || path.extension() == Some(OsStr::new("app")) {
            return Self::as_file(&path);
        }
        Ok(Self { files: folder(&path)?, path: String::new(), folder_name: Some(name_of(&path)) })
    }

    fn as_file(path: &Path) -> Result<Self, FileError> {
        let path = path.canonicalize().map_err(file_error)?;
        let files = folder(path.parent().unwrap_or(&path))?;
        Ok(Self { files, path: name_of(&path), folder_name: None })
    }

    /// Of what is beside the host's folder, only other hosts are the title's business.
    fn among_hosts(host: &Path, path: &Path) -> Result<Self, FileError> {
        let top = host.parent().unwrap_or(host);
        let (files, mut hosts) = (folder(top)?, Mounts::default());
        for name in files.list("")? {
            if name == name_of(host) || is_host_name(&name) && files.list(&name).is_ok() {
                hosts.mount(&name, Rc::clone(&files), &name);
            }
        }
        let parts: Vec<String> = path.iter().skip(top.iter().count()).map(title_name).collect();
        Ok(Self { files: Rc::new(hosts), path: parts.join("/"), folder_name: None })
    }
}

/// This widens what a title may read, so a name that only looks like a host's is not enough.
fn is_host_folder(folder: &Path, url: Option<&str>) -> bool {
    /// Where web servers and Flashpoint's packages keep their hosts.
    const TOPS: [&str; 2] = ["htdocs", "content"];
    let name = name_of(folder).to_lowercase();
    let is_in_top = folder.parent().is_some_and(|parent| TOPS.contains(&&*name_of(parent)));
    let is_named = url.and_then(host_of).is_some_and(|host| host.eq_ignore_ascii_case(&name));
    let is_plain = is_host_name(&name) && (name.starts_with("www.") || is_in_top);
    (is_named && !name.is_empty() || is_plain) && folder.is_dir()
}

fn folder(path: &Path) -> Result<Rc<dyn Files>, FileError> {
    Ok(Rc::new(Folder::new(path).map_err(file_error)?))
}

fn name_of(path: &Path) -> String {
    path.file_name().map(title_name).unwrap_or_default()
}
