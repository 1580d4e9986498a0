//! Opens titles and puts them away, keeping the user's place in each.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};

use footlight_runtime::{Recording, Refusal, SaveArea, SaveState, Session, Settings};

use super::Player;
use super::store::{Recent, Slot};
use super::title::Title;
use super::ui::{Dialog, clock_face};
use crate::arguments::{TimeMachineOptions, TitleOptions, local_seconds};
use crate::failure::Failure;
use crate::launch::Launch;
use crate::outputs::{open_saves, summarise};
use crate::time_machine::TimeMachine;

const SIGNATURE_LENGTH: u64 = 16;

/// What it takes to open a title again.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub options: TitleOptions,
}

pub enum Start {
    WhereLeft,
    Afresh,
    Replaying(PathBuf),
}

impl Player {
    /// A title, or a state or a recording of the present one.
    pub(super) fn open_file(&mut self, path: PathBuf) -> Result<(), Failure> {
        let head = head_of(&path);
        let is_other = |refusal| matches!(refusal, Some(Refusal::WrongKind(_)));
        let is_state = !is_other(SaveState::from_bytes(&head).err());
        if !is_state && is_other(Recording::from_bytes(&head).err()) {
            return self.open(&self.source(path), Start::WhereLeft);
        }
        let Some(title) = &self.title else {
            return Err(Failure::cannot("use", &path, "open the title that it belongs to first"));
        };
        if is_state {
            return self.load_state(&path);
        }
        title.time_machine.check_recording(&path)?;
        self.open(&title.source.clone(), Start::Replaying(path))
    }

    /// What the command line says about where its own title is does not fit another.
    pub(super) fn source(&self, path: PathBuf) -> Source {
        let TitleOptions { htdocs, no_settings, .. } = self.arguments.title.clone();
        let options = match self.arguments.path.is_none() && !self.has_opened_a_title {
            true => self.arguments.title.clone(),
            false => TitleOptions { htdocs, no_settings, ..TitleOptions::default() },
        };
        Source { path, options }
    }

    /// Asks which file to start at, if that is all that is wrong.
    pub(super) fn open(&mut self, source: &Source, start: Start) -> Result<(), Failure> {
        self.try_to_open(source, start).or_else(|failure| {
            self.interface.dialog = Some(Dialog::choice_of_start(source).ok_or(failure)?);
            Ok(())
        })
    }

    /// A title that cannot be opened leaves the present one playing.
    pub(super) fn try_to_open(&mut self, source: &Source, start: Start) -> Result<(), Failure> {
        let mut launch = self.find(source)?;
        let same = self.title.as_ref().filter(|title| title.identity() == launch.title.identity);
        let breakpoints = same.map(|title| title.session.breakpoints().clone());
        if same.is_some() {
            // Its saves and its place must be on the disk before they are read.
            launch.start()?;
            self.close_title();
        }
        let arguments = &self.arguments;
        // The options for states and recordings are the first title's.
        let first = (!self.has_opened_a_title).then(|| arguments.time_machine.clone());
        let mut options: TimeMachineOptions = first.unwrap_or_default();
        if let Start::Replaying(path) = &start {
            options.replay = Some(path.clone());
        }
        let usual = self.store.folder().map(|data| SaveArea::folder_for(&launch.title, data));
        let folder = arguments.session.save_dir.clone().or(usual);
        let saves = open_saves(options.save_dir(folder.as_deref()), &mut launch.settings)?;
        let (mut session, time_machine) = TimeMachine::start(
            &mut launch,
            &options,
            &arguments.session,
            self.script.clone(),
            true,
        )?;
        breakpoints.into_iter().flatten().for_each(|line| session.toggle_breakpoint(line));
        for name in arguments.breakpoints.iter().filter(|_| !self.has_opened_a_title) {
            if !inspector::break_at(&mut session, name) {
                return Err(Failure::Usage(format!("--break {name}: no script has that handler")));
            }
        }
        let mut keeps_place = arguments.is_plain() && options.replay.is_none();
        let stops_at_faults = arguments.is_attended() && options.replay.is_none();
        self.close_title();
        if keeps_place && self.store.preferences.resume && matches!(start, Start::WhereLeft) {
            keeps_place = self.resume(&time_machine, &mut session, folder.as_deref());
        }
        self.screen.iter_mut().for_each(|screen| screen.overlay.give_up_keyboard());
        self.outputs.watch(&mut session);
        self.outputs.keep_saves_in(saves);
        let mut title = Title::new(session, time_machine, source.clone(), &self.arguments.limits);
        (title.keeps_place, title.stops_at_faults) = (keeps_place, stops_at_faults);
        (self.title, self.script, self.has_opened_a_title) = (Some(title), None, true);
        Ok(())
    }

    pub(super) fn close_title(&mut self) {
        self.release_everything();
        let Some(mut title) = self.title.take() else { return };
        self.speaker.iter_mut().for_each(super::Speaker::interrupt);
        self.interface.forget_title();
        self.put_away(&mut title);
        summarise(&title.session.report());
    }

    /// Writes all that is kept of a title that will not run again.
    pub(super) fn put_away(&mut self, title: &mut Title) {
        let keeps_state = title.keeps_place && self.store.preferences.resume;
        let place = (keeps_state && !title.has_quit)
            .then(|| title.session.save_state(title.time_machine.title()));
        if let Err(failure) = title.time_machine.finish(&mut title.session) {
            self.interface.notices.post(&super::ui::sentence(&failure));
            self.failure.get_or_insert(failure);
        }
        self.outputs.close_files(&mut title.session);
        if !title.keeps_place {
            return;
        }
        let kept = match place {
            Some(Ok(state)) => self.store.save_state(title.identity(), Slot::Resume, &state),
            Some(Err(refusal)) => Err(Failure::Usage(format!("cannot keep your place: {refusal}"))),
            None => self.store.forget_state(title.identity(), Slot::Resume),
        };
        let listed = Recent::of(title).map_or(Ok(()), |recent| {
            self.store.change(|preferences| preferences.remember(recent.clone()))
        });
        kept.err().into_iter().chain(listed.err()).for_each(|failure| self.warn(&failure));
    }

    fn find(&self, source: &Source) -> Result<Launch, Failure> {
        let mut defaults = Settings::default();
        defaults.seed = RandomState::new().hash_one(()) as u32;
        defaults.start_date = local_seconds(chrono::Local::now().naive_local());
        defaults.audio = !self.arguments.mute;
        let mut launch = Launch::find(&source.path, &source.options, defaults)?;
        launch.settings = self.arguments.session.settings(launch.settings);
        Ok(launch)
    }

    /// Says whether the state may be replaced at the end. One that is refused is set aside.
    fn resume(
        &mut self,
        machine: &TimeMachine,
        session: &mut Session,
        saves: Option<&Path>,
    ) -> bool {
        let Ok(path) = self.store.state_path(&machine.title().identity, Slot::Resume) else {
            return false;
        };
        let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        // The state holds the title's own saves, and would hide any that are newer.
        if !path.exists() || saves.and_then(modified) > modified(&path) {
            return true;
        }
        if let Err(failure) = machine.load(session, &path) {
            self.warn(&failure);
            return std::fs::rename(&path, path.with_extension("refused")).is_ok();
        }
        let time = clock_face(session.now());
        self.interface.notices.flash(format!("Resumed at {time}. Ctrl+Shift+R starts again."));
        true
    }
}

/// Nothing, if it is no file that can be read.
fn head_of(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if let Some(Ok(file)) = path.is_file().then(|| File::open(path)) {
        file.take(SIGNATURE_LENGTH).read_to_end(&mut head).ok();
    }
    head
}
