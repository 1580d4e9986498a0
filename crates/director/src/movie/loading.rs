//! Opening a movie with its casts, and putting it in place of another.

use std::rc::Rc;

use director_formats::{CastEntry, CastSource};
use director_stage::{LONGEST_SIDE, Stage, StageDepth};
use footlight_core::{FileError, Rect, Time};
use lingo::Value;

use super::Movie;
use crate::cast::{self, Casts, Library, StoredCast};
use crate::events::Event;
use crate::playhead::Playhead;
use crate::resources::Resources;
use crate::rules::Rules;
use crate::storage::{self, FileCopy, Storage};
use crate::title::{LinkKind, MovieFile, OpenError, Title, folder_of};
use crate::{Vm, state};

pub const SHARED_CAST_NAMES: [&str; 3] = ["Shared", "Shared Cast", "Shardcst"];

/// A movie's files, all of them read. Nothing of it is playing yet.
pub struct Parts {
    file: Rc<MovieFile>,
    libraries: Vec<Library>,
    shared: Option<Library>,
    warnings: Vec<String>,
}

impl Parts {
    pub fn follow_link(vm: &Vm, link: &str) -> Result<Self, OpenError> {
        let path = state::locate(vm, link, LinkKind::Movie)?;
        let parts = Self::open(&vm.host.title, &path, &state::search_paths(vm))?;
        let copy = storage::find_copy(vm, link, LinkKind::Movie)?;
        Ok(parts.with_saved_members(&vm.host.title, &vm.host.storage, copy))
    }

    /// `copy` is the saved copy of the movie, if that is what was named.
    pub fn with_saved_members(
        mut self,
        title: &Rc<Title>,
        storage: &Storage,
        copy: Option<&FileCopy>,
    ) -> Self {
        for library in self.libraries.iter_mut().chain(&mut self.shared) {
            storage.restore_members(title, library, copy);
        }
        self
    }

    pub fn open(title: &Title, path: &str, search_paths: &[String]) -> Result<Self, OpenError> {
        let file = title.open(path)?;
        let mut parts = Self::of(file.clone());
        if !file.is_movie {
            parts.warnings.push(format!("{path} is a cast library: it has no score to play"));
        }
        for (entry, internal) in &file.casts {
            let library = parts.open_library(title, entry, internal.clone(), search_paths)?;
            parts.libraries.push(library);
        }
        if Rules::of(file.config.version).shared_cast {
            parts.open_shared_cast(title)?;
        }
        Ok(parts)
    }

    /// A movie with no files beside its own.
    pub fn of(file: Rc<MovieFile>) -> Self {
        Self { warnings: file.damage.clone(), file, libraries: Vec::new(), shared: None }
    }

    pub fn path(&self) -> &str {
        &self.file.path
    }

    pub fn stage_rect(&self) -> Rect {
        let stage = self.file.config.stage;
        Rect::new(0, 0, stage.width(), stage.height())
    }

    pub fn with_empty_cast(mut self) -> Self {
        self.libraries.push(Library::new(None));
        self.libraries[0].name = "Internal".into();
        self
    }

    fn open_library(
        &mut self,
        title: &Title,
        entry: &CastEntry,
        internal: Option<Rc<StoredCast>>,
        search_paths: &[String],
    ) -> Result<Library, OpenError> {
        let mut library = Library::new(internal);
        library.name.clone_from(&entry.name);
        library.preload_mode = entry.preload_mode;
        if let CastSource::External(link) = &entry.source {
            let found =
                title.locate(link, LinkKind::Cast, folder_of(&self.file.path), search_paths);
            library.stored = self.open_cast(title, link, found)?;
            library.link = Some(link.clone());
        }
        Ok(library)
    }

    fn open_shared_cast(&mut self, title: &Title) -> Result<(), OpenError> {
        let folder = folder_of(&self.file.path).to_owned();
        for name in SHARED_CAST_NAMES {
            match title.locate(name, LinkKind::Movie, &folder, &[]) {
                Ok(path) if folder_of(&path) != folder || path == self.file.path => {}
                Err(FileError::NotFound) => {}
                found => {
                    let stored = self.open_cast(title, name, found)?;
                    self.shared = Some(Library::new(stored));
                    break;
                }
            }
        }
        Ok(())
    }

    /// The movie plays without a cast that is missing or damaged.
    fn open_cast(
        &mut self,
        title: &Title,
        link: &str,
        found: Result<String, FileError>,
    ) -> Result<Option<Rc<StoredCast>>, OpenError> {
        match found.map_err(OpenError::from).and_then(|path| title.open(&path)) {
            Ok(file) => Ok(file.first_cast()),
            Err(error) if error.is_not_yet() => Err(error),
            Err(error) => {
                self.warnings.push(format!("cannot open the cast \"{link}\": {error}"));
                Ok(None)
            }
        }
    }

    /// Its scripts are loaded by [`Movie::install`].
    pub fn into_movie(self, resources: Rc<Resources>, actors: Value) -> (Movie, Vec<String>) {
        let Self { file, libraries, shared, mut warnings } = self;
        let config = &file.config;
        let [width, height] =
            [config.stage.width(), config.stage.height()].map(|side| side.max(0) as u32);
        if width.max(height) > LONGEST_SIDE {
            let name = &file.path;
            warnings.push(format!(
                "{name}: its stage of {width} by {height} pixels is cut to {LONGEST_SIDE} a side"
            ));
        }
        let depth = StageDepth::for_movie(config.version, config.color_depth);
        let movie = Movie {
            rules: Rules::of(config.version),
            casts: Casts { libraries, shared, resources }.with_own_fonts(),
            playhead: Playhead::new(config.tempo),
            channels: Default::default(),
            new_spans: Vec::new(),
            recording: None,
            stage: Stage::new(width, height, depth),
            stage_color: config.stage_color,
            remap_palettes: file.info.remap_palettes,
            puppet_palette: None,
            effects: Default::default(),
            pointer: Default::default(),
            pressed_link: None,
            editing: Default::default(),
            videos: Default::default(),
            flashes: Default::default(),
            gifs: Default::default(),
            sounds: Default::default(),
            next_idle: Time::ZERO,
            timeouts: Vec::new(),
            cursor: Default::default(),
            actors,
            excursions: Vec::new(),
            file,
        };
        (movie, warnings)
    }
}

impl Movie {
    /// Makes the host's movie the one whose rules and scripts are in force.
    pub fn install(vm: &mut Vm, warnings: Vec<String>) {
        for warning in warnings {
            vm.diagnostics.warn(warning);
        }
        if vm.host.movie.file.score.has_outside_sounds() {
            vm.diagnostics.unsupported("MIDI or a Sounds file in the score");
        }
        let config = &vm.host.movie.file.config;
        vm.world.rules = Rules::of_language(config.version, config.encoding);
        let mut casts = vm.host.movie.casts.clone();
        for library in casts.libraries.iter_mut().chain(&mut casts.shared) {
            if library.scripts.is_empty() {
                cast::load_library(vm, library);
            }
        }
        vm.movie_scripts = casts.movie_scripts();
        vm.host.movie.casts = casts;
    }
}

/// Changes the movie. A cast file that both movies use stays loaded, with any changes to it.
pub fn replace(vm: &mut Vm, parts: Parts) {
    crate::sound::change_movie(vm);
    let old = &mut vm.host.movie;
    let (mut new, warnings) = parts.into_movie(old.casts.resources.clone(), old.actors.clone());
    let linked = |library: &&mut Library| library.link.is_some();
    let identity = |library: &Library| library.stored.as_ref().map(|stored| stored.identity());
    let mut kept: Vec<_> =
        old.casts.libraries.iter_mut().filter(linked).chain(&mut old.casts.shared).collect();
    for library in new.casts.libraries.iter_mut().filter(linked).chain(&mut new.casts.shared) {
        if let Some(index) = kept.iter().position(|old| identity(old) == identity(library)) {
            let name = std::mem::take(&mut library.name);
            *library = std::mem::take(kept.swap_remove(index));
            library.name = name;
        }
    }
    if (new.stage.rect(), new.stage.depth()) == (old.stage.rect(), old.stage.depth()) {
        // The old picture stays up until the new movie draws.
        std::mem::swap(&mut new.stage, &mut old.stage);
        new.stage.repaint_all();
    }
    new.playhead.visit = old.playhead.visit + 1;
    new.cursor = old.cursor;
    new.effects.transition = old.effects.transition;
    new.excursions = std::mem::take(&mut old.excursions);
    let persists =
        |timeout: &_| vm.host.timeouts.get(*timeout).is_some_and(|timeout| timeout.persistent);
    new.timeouts = old.timeouts.iter().copied().filter(persists).collect();
    *old = new;
    vm.host.stage_changes += 1;
    vm.host.primary_scripts.retain(|event, _| *event == Event::TimeOut);
    Movie::install(vm, warnings);
}
