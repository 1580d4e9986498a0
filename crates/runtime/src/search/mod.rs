//! From whatever the user has, through each layer of wrapping, to the first movie or the game.

mod discs;
mod ini;
mod kind;
mod references;
mod start;
mod web;

use std::rc::Rc;

use containers::{Format, Mounts, Projector, Side, Unwrapped, composed, join, split_path};
use footlight_core::{Entry, FileError, Files, Launcher, find_path};

pub(crate) use self::discs::Disc;
pub(crate) use self::kind::{Kind, entries};
pub(crate) use self::references::strings_in;
pub(crate) use self::web::{host_of, is_host_name};
use crate::engines::EngineKind;
use crate::title::{Implied, OpenError, Title, Wrapping};

/// An archive can be made to hold itself.
const MOST_LAYERS: usize = 8;
const MOST_CANDIDATES_NAMED: usize = 12;

/// Why there is no title.
pub(crate) enum Failure {
    File(FileError),
    Several(Vec<String>),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

fn refusal(cause: impl Into<String>) -> FileError {
    FileError::Unreadable(cause.into())
}

/// What cannot be read is passed over, but what has yet to arrive is waited for.
fn optional<T>(result: Result<T, FileError>) -> Result<Option<T>, FileError> {
    match result {
        Err(FileError::NotYet) => Err(FileError::NotYet),
        result => Ok(result.ok()),
    }
}

/// The true path of a relative one that somebody wrote, in any letter case and with either slash.
fn find_from(files: &dyn Files, folder: &str, written: &str) -> Result<Option<String>, FileError> {
    let written = composed(written);
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." {
            parts.push(part);
        } else if parts.pop().is_none() {
            return Ok(None);
        }
    }
    optional(find_path(files, &parts))
}

pub(crate) fn identity_of(files: &dyn Files, path: &str) -> Result<String, FileError> {
    let mut contents = files.read(path)?;
    if contents.is_empty() {
        contents = optional(files.read_resource_fork(path))?.unwrap_or(contents);
    }
    Ok(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&contents)))
}

impl Failure {
    pub(crate) fn into_error(self, path: &str) -> OpenError {
        match self {
            Self::File(error) => {
                OpenError { is_not_yet: error == FileError::NotYet, ..OpenError::new(path, error) }
            }
            Self::Several(candidates) => {
                let count = candidates.len();
                let names = candidates[..count.min(MOST_CANDIDATES_NAMED)].join(", ");
                let more = if count > MOST_CANDIDATES_NAMED { ", …" } else { "" };
                let cause = format!("{count} files could be the start, so choose one with --start");
                OpenError { candidates, ..OpenError::new(path, format!("{cause}: {names}{more}")) }
            }
        }
    }

    fn within(self, name: &str) -> Self {
        match self {
            Self::File(FileError::Unreadable(cause)) => refusal(format!("{name}: {cause}")).into(),
            other => other,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Search {
    files: Rc<Unwrapped>,
    /// What is still to be followed of the user's choice.
    pub start: String,
    pub url: Option<String>,
    /// What the title is called by the folders, archives and discs around it.
    pub names: Vec<String>,
    pub other_discs: Vec<Disc>,
    /// The innermost archive or disc.
    side: Option<Side>,
    wrappings: Vec<Wrapping>,
    implied: Implied,
    launcher: Option<Launcher>,
}

impl Search {
    pub fn new(files: Rc<dyn Files>) -> Self {
        Self {
            files: Rc::new(Unwrapped::new(files)),
            start: String::new(),
            url: None,
            names: Vec::new(),
            other_discs: Vec::new(),
            side: None,
            wrappings: Vec::new(),
            implied: Implied::default(),
            launcher: None,
        }
    }

    fn files(&self) -> Rc<dyn Files> {
        self.files.clone()
    }

    fn look_in(&mut self, files: Rc<dyn Files>) {
        self.files = Rc::new(Unwrapped::new(files));
    }

    /// Makes `folder` the top of the files, and gives `path` as it is then.
    fn narrow_to(&mut self, folder: &str, path: &str) -> String {
        let mut inside = Mounts::default();
        inside.mount("", self.files(), folder);
        self.look_in(Rc::new(inside));
        path[folder.len()..].trim_start_matches('/').to_owned()
    }

    fn note(&mut self, kind: &str, path: &str) {
        self.wrappings
            .push(Wrapping { kind: kind.to_owned(), name: split_path(path).1.to_owned() });
    }

    pub fn open(mut self, path: &str) -> Result<Title, Failure> {
        if self.wrappings.len() > 2 * MOST_LAYERS {
            return Err(refusal("its archives are nested too deeply").into());
        }
        if let Some(wrapper) = self.files.wrapper(path)? {
            self.note(wrapper, path);
        }
        let path = self.files.clean_path(path)?;
        let kind = Kind::of(&self.files(), &path)?;
        let path = discs::gather(&mut self, &path, kind)?;
        match kind {
            Kind::Folder => self.in_folder(&path),
            Kind::Packed(Format::Projector) => self.in_projector(&path),
            Kind::Packed(format) if kind.holds_files() => self.in_container(format, &path),
            _ if !self.start.is_empty() => self.in_folder(split_path(&path).0),
            Kind::Packed(Format::Page) => web::open_page(self, &path),
            Kind::Packed(Format::Foreign(foreign)) => {
                Err(refusal(format!("it is {foreign}")).into())
            }
            Kind::Movie => web::open_movie(self, &path),
            _ => self.open_other(&path),
        }
    }

    /// Any file stands for the SCUMM game beside it. Failing that, Director says what is wrong.
    fn open_other(self, path: &str) -> Result<Title, Failure> {
        let game = match &self.files.read_part(path, 0, 4)?[..] {
            b"RIFX" | b"XFIR" => None,
            _ => kind::game_beside(&self.files(), path)?,
        };
        match game {
            Some(index) => self.finish(&index, EngineKind::Scumm),
            None => self.finish(path, EngineKind::Director),
        }
    }

    fn in_folder(mut self, folder: &str) -> Result<Title, Failure> {
        let relative = |path: &str| {
            path.strip_prefix(folder).unwrap_or(path).trim_start_matches('/').to_owned()
        };
        let followed = self.follow_start(folder)?;
        let path = match &followed {
            Some(path) => Ok(path.clone()),
            None if self.start.is_empty() => start::choose(&self, folder),
            None => start::container(&self, folder),
        };
        let path = path.map_err(|failure| match failure {
            Failure::Several(paths) => {
                Failure::Several(paths.iter().map(|it| relative(it)).collect())
            }
            other => other,
        })?;
        self.open(&path).map_err(|failure| match failure {
            Failure::Several(inner) if followed.is_some() => {
                Failure::Several(inner.iter().map(|it| join(&relative(&path), it)).collect())
            }
            other => other.within(&relative(&path)),
        })
    }

    /// Follows the user's choice as far as the first file on it. It may leave out leading folders.
    fn follow_start(&mut self, top: &str) -> Result<Option<String>, FileError> {
        if self.start.is_empty() {
            return Ok(None);
        }
        let (files, start) = (self.files(), self.start.clone());
        let ends = start.match_indices(['/', '\\']).map(|(at, _)| at).chain([start.len()]);
        for folder in kind::folders_below(&*files, top)? {
            for end in ends.clone() {
                let Some(path) = self.find_either_way(&folder, &start[..end])? else { break };
                let is_whole = end == start.len() && path != top && path.starts_with(top);
                if is_whole || files.entry(&path)? != Entry::Folder && path.starts_with(top) {
                    start[end..].trim_start_matches(['/', '\\']).clone_into(&mut self.start);
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    /// With or without the extension of its wrapper.
    fn find_either_way(&self, folder: &str, written: &str) -> Result<Option<String>, FileError> {
        match find_from(&*self.files, folder, written)? {
            None if optional(self.files.wrapper(&join(folder, written)))?.flatten().is_some() => {
                Ok(Some(join(folder, written)))
            }
            found => Ok(found),
        }
    }

    /// The Macintosh side of a hybrid disc is tried when the Windows side has no title.
    fn in_container(self, format: Format, path: &str) -> Result<Title, Failure> {
        let mut failures = Vec::new();
        for side in format.sides(&self.files(), path)? {
            let mut inside = self.clone();
            inside.note(side.kind, path);
            inside.names.push(containers::split_extension(split_path(path).1).0.to_owned());
            inside.names.extend(side.label.clone());
            inside.look_in(Rc::clone(&side.files));
            (inside.side, inside.launcher) = (Some(side), None);
            match inside.open("") {
                Err(failure @ Failure::File(FileError::Unreadable(_))) => failures.push(failure),
                outcome => return outcome,
            }
        }
        Err(failures.into_iter().next().unwrap_or(FileError::NotFound.into()))
    }

    /// What is in a projector appears beside it, which is where its movies believe they are.
    fn in_projector(mut self, path: &str) -> Result<Title, Failure> {
        let projector = Projector::open(&self.files(), path)?;
        let program = path.split_once("/Contents/MacOS/").map_or(path, |(bundle, _)| bundle);
        let folder = split_path(program).0;
        let mut both = Mounts::default();
        both.mount(folder, Rc::clone(&projector.files), "");
        both.mount("", self.files(), "");
        self.look_in(Rc::new(both));
        self.note(projector.kind(), program);
        self.implied.run_mode = Some("Projector");
        self.implied.platform = Some(projector.platform);

        let listed = ini::movies_of_projector(&*self.files, program)?;
        let plays_every_movie = projector.plays_every_movie || projector.movies.is_empty();
        let names = if projector.movies.is_empty() { listed } else { projector.movies };
        let mut movies = Vec::new();
        for name in names.iter().filter(|name| !kind::is_shared_cast(name)) {
            movies.extend(find_from(&*self.files, folder, name)?);
        }
        let first = movies.first().cloned();
        movies.truncate(if plays_every_movie { usize::MAX } else { 0 });
        self.launcher = Some(Launcher { path: program.to_owned(), playlist: movies });
        match (first, names.first()) {
            _ if !self.start.is_empty() => self.in_folder(folder),
            (Some(first), _) => self.finish(&first, EngineKind::Director),
            (None, Some(name)) => Err(refusal(format!("its movie {name:?} is missing")).into()),
            (None, None) => Err(refusal("the projector holds no movie").into()),
        }
    }

    fn finish(self, path: &str, engine: EngineKind) -> Result<Title, Failure> {
        let identity = identity_of(&*self.files, path)?;
        let (files, path) = discs::assemble(&self, path, engine);
        Ok(Title {
            files,
            path,
            engine,
            wrappings: self.wrappings,
            identity,
            implied: self.implied,
        })
    }
}
