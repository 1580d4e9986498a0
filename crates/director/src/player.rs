//! The engine: runs the machine on the clock, and feeds it input.

mod inspection;
mod saving;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use director_formats::{MemberId, ScriptKind, Version};
use footlight_core::inspection::{Halt, Inspection};
use footlight_core::{
    Answer, AudioFrame, Cursor, Description, Desktop, Engine, Fault, Files, Input, InputQueue,
    Limit, LoadError, Output, Picture, Settings, StateHash, Stop, SystemCursor, Time, Weight,
};
use lingo::{Call, Stopped, Value};
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use crate::cast::{self, Media, Member};
use crate::events::EventSymbols;
use crate::movie::{Movie, Parts};
use crate::resources::Resources;
use crate::rules::Rules;
use crate::storage::{self, Storage};
use crate::task::{Pause, Task};
use crate::title::{MovieFile, OpenError, Title};
use crate::windows::{self, Layout, STAGE};
use crate::{Director, Vm, alerts, input, surroundings};

/// What errors call a statement or an expression from outside the title.
const MESSAGE_WINDOW: &str = "message window";
/// An inspected expression may use dot syntax, however old the movie.
const NEWEST_SYNTAX: u16 = Version::D10.0;

/// A Director title that is playing. A clone is a snapshot, and shares the title's assets.
#[derive(Clone)]
pub struct Player {
    vm: Vm,
    inputs: InputQueue,
    /// The machine has nothing to do before this time, unless input comes.
    wake: Time,
    interruption: Option<Interruption>,
    /// A debugger wants the machine to stop at each line.
    wants_lines: bool,
    /// How many statements from outside have yet to end.
    executing: usize,
    /// An error that `the alertHook` is being asked about.
    hooked_fault: Option<Fault>,
    version: Version,
    name: String,
    /// The paths, in lower case, that the first movie has had in the life of this state. The last
    /// is the one that it has now.
    start_paths: Vec<String>,
    /// What [`Engine::desktop`] last painted, and the revision that it shows.
    desktop: Rc<(Picture, Option<u64>)>,
}

/// Why the machine has stopped inside a statement, where nothing else may happen to it.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    File,
    Line(Halt),
}

impl Player {
    /// Opens the movie at `path` among `files`. Nothing of it runs yet.
    pub fn open(files: Rc<dyn Files>, path: &str, settings: Settings) -> Result<Self, OpenError> {
        let title = Title::new(files);
        let parts = Parts::open(&title, path, &[])?;
        Ok(Self::new(title, parts, &settings))
    }

    /// An empty movie of Director `version` (4 to 10), whose movie script is `source`.
    pub fn for_script(
        files: Rc<dyn Files>,
        name: &str,
        source: &str,
        version: u8,
        settings: Settings,
    ) -> Result<Self, Fault> {
        let file = MovieFile::blank(name, Version(u16::from(version) * 100));
        let parts = Parts::of(Rc::new(file)).with_empty_cast();
        let mut player = Self::new(Title::new(files), parts, &settings);
        let vm = &mut player.vm;
        let mut member = Member::new(Media::Script(ScriptKind::Movie));
        source.clone_into(&mut member.script_text);
        vm.host.movie.casts.libraries[0].replace(1, Some(member));
        cast::compile(vm, MemberId::new(1, 1)).map_err(|error| fault(&error, name))?;
        Ok(player)
    }

    fn new(title: Title, parts: Parts, settings: &Settings) -> Self {
        let title = Rc::new(title);
        let (storage, unread) = Storage::from_saves(&settings.saves);
        let resources = Resources::default();
        let resources = resources.with_fonts(resources.fonts.with_replacements(&settings.fonts));
        let (movie, mut warnings) =
            parts.with_saved_members(&title, &storage, None).into_movie(resources, Value::Void);
        warnings.extend(unread.into_iter().chain(surroundings::objections(settings)));
        let (version, name) = (movie.file.config.version, movie.name().to_owned());
        let start_paths = vec![movie.file.path.to_lowercase()];
        let rules = Rules::of_language(version, movie.file.config.encoding);
        let mut vm = Vm::new(Director::new(title, movie, settings), rules);
        vm.diagnostics = footlight_core::Diagnostics::new(settings.trace);
        vm.host.storage = storage;
        vm.host.movie.actors = vm.heap.list(Vec::new());
        vm.host.search_paths = vm.heap.list(Vec::new());
        windows::life::set_up(&mut vm);
        Movie::install(&mut vm, warnings);
        crate::builtins::player::set_version(&mut vm);
        vm.host.event_symbols = EventSymbols::intern(&mut vm.world);
        vm.push_task(Task::Schedule);
        for statement in settings.prelude.iter().rev() {
            vm.push_task(Task::Prelude(statement.clone()));
        }
        Self {
            vm,
            inputs: InputQueue::default(),
            wake: Time::ZERO,
            interruption: None,
            wants_lines: false,
            executing: 0,
            hooked_fault: None,
            version,
            name,
            start_paths,
            desktop: Rc::default(),
        }
    }

    /// Input is taken in only here, where the machine has stopped for it, so it does not matter
    /// how long before its time it was sent. What a lag makes due waits for the next call.
    fn take_due_input(&mut self) {
        let now = self.vm.clock;
        while let Some(input) = self.inputs.pop_due(now) {
            match input {
                Input::Lag(lost) => {
                    self.vm.host.sounds.prepare_for_lag(self.vm.world.clock, lost);
                    self.vm.charge(lost);
                }
                _ => windows::hear(&mut self.vm, input),
            }
            self.wake = Time::ZERO;
        }
    }

    /// Pictures are decoded when they are first drawn, so only this finds the damaged ones.
    fn finish_drawing(&mut self, window: windows::WindowId) {
        let stage = &mut self.vm.host.movie_in_mut(window).stage;
        stage.picture();
        for warning in stage.take_warnings() {
            self.vm.world.diagnostics.warn(warning);
        }
    }

    /// Does what has been put off until somebody looks.
    fn catch_up(&mut self) {
        self.vm.host.sounds.advance(self.vm.world.clock);
        self.vm.host.occupied_windows().into_iter().for_each(|window| self.finish_drawing(window));
    }

    /// Tells whether a statement from outside has ended since this was last asked.
    fn count_ended_statements(&mut self) -> bool {
        let running = self.vm.tasks().filter(|task| matches!(task, Task::Statement(_))).count();
        running < std::mem::replace(&mut self.executing, running)
    }

    /// An error in the hook itself is not offered to it again.
    fn offer_to_hook(&mut self, fault: Fault) -> Option<Stop> {
        let is_first = self.hooked_fault.take().is_none();
        let call = alerts::hook_call(&mut self.vm, "Script runtime error", &fault.message);
        let Some(call) = call.filter(|_| is_first) else {
            self.count_ended_statements();
            return Some(Stop::Fault(fault));
        };
        self.vm.push_call(call);
        self.hooked_fault = Some(fault);
        None
    }

    fn wait_for_file(&mut self) -> Stop {
        self.interruption = Some(Interruption::File);
        Stop::WaitingForFile
    }

    /// Runs the machine, and gives the reason if that should end `run_until`.
    fn run_machine(&mut self, until: Time) -> Option<Stop> {
        match self.take_up(until) {
            Stopped::Limit => None,
            Stopped::Line(halt) => {
                self.interruption = Some(Interruption::Line(halt));
                Some(Stop::Line(halt))
            }
            Stopped::Waiting => Some(self.wait_for_file()),
            Stopped::Returned(answer) => {
                let ended = self.count_ended_statements();
                match self.hooked_fault.take().filter(|_| !alerts::is_handled(&self.vm, &answer)) {
                    Some(fault) => Some(Stop::Fault(fault)),
                    None => ended.then_some(Stop::Executed),
                }
            }
            Stopped::Error(error) => self.offer_to_hook(error.into()),
            Stopped::Idle => Some(Stop::Quit),
            Stopped::Suspended => match self.vm.host.pause.take()? {
                Pause::Until(wake) => {
                    self.wake = wake;
                    None
                }
                Pause::FrameLimit => Some(Stop::Limit),
                Pause::File => Some(self.wait_for_file()),
                Pause::Quit => Some(Stop::Quit),
            },
        }
    }
}

fn fault(error: &lingo::Error, location: &str) -> Fault {
    Fault::new(error.to_string(), location.to_owned(), Vec::new())
}

impl Engine for Player {
    fn use_system_fonts(&mut self, fonts: Rc<dyn footlight_core::SystemFonts>) {
        let resources = &mut self.vm.host.movie.casts.resources;
        *resources = resources.with_fonts(resources.fonts.with_system(fonts));
    }

    fn describe(&self) -> Description {
        Description::new("director", self.version.to_string(), self.name.clone())
    }

    fn now(&self) -> Time {
        self.vm.clock
    }

    fn frames(&self) -> u64 {
        self.vm.host.frames
    }

    fn inputs(&mut self) -> &mut InputQueue {
        &mut self.inputs
    }

    fn run_until(&mut self, limit: Limit) -> Stop {
        self.vm.host.frame_limit = limit.frames;
        if self.interruption.is_some()
            && let Some(stop) = self.run_machine(limit.time.min(self.inputs.next_time()))
        {
            return stop;
        }
        while self.vm.clock < limit.time {
            self.take_due_input();
            let horizon = limit.time.min(self.inputs.next_time());
            if self.wake > self.vm.clock {
                self.vm.clock = self.wake.min(horizon).max(self.vm.clock);
            } else if let Some(stop) = self.run_machine(horizon) {
                return stop;
            }
        }
        Stop::Limit
    }

    fn next_activity(&self) -> Time {
        self.wake.min(self.inputs.next_time()).max(self.vm.clock)
    }

    fn picture(&mut self) -> &Picture {
        self.finish_drawing(STAGE);
        self.vm.host.movie_in_mut(STAGE).stage.picture()
    }

    fn desktop(&mut self) -> Desktop<'_> {
        let layout = Layout::of(&self.vm);
        if layout.is_plain() {
            return Desktop::of_stage(self.picture());
        }
        layout.windows().for_each(|window| self.finish_drawing(window));
        let revision = Some(self.picture_revision());
        if self.desktop.1 != revision {
            let (old, _) = Rc::unwrap_or_clone(std::mem::take(&mut self.desktop));
            self.desktop = Rc::new((windows::paint(&mut self.vm, &layout, old), revision));
        }
        Desktop { picture: &self.desktop.0, stage: layout.stage_placement() }
    }

    fn picture_revision(&self) -> u64 {
        let host = &self.vm.host;
        let stage = host.movie_in(STAGE).map(|movie| movie.stage.revision());
        Xxh3DefaultBuilder.hash_one((host.stage_changes, stage, Layout::of(&self.vm)))
    }

    fn cursor(&self) -> Cursor {
        let host = &self.vm.host;
        let cursor_in = |id| {
            Some(input::current_cursor(host.movie_in(id)?, host.pointer_in(id), self.vm.clock))
        };
        let cursor = windows::movie_under_pointer(&self.vm).and_then(cursor_in);
        cursor.unwrap_or(Cursor::System(SystemCursor::Arrow))
    }

    fn text_field(&self) -> Option<footlight_core::Rect> {
        windows::text_field(&self.vm)
    }

    fn take_audio(&mut self) -> Vec<AudioFrame> {
        self.vm.host.sounds.take_audio(self.vm.world.clock)
    }

    fn is_sounding(&self) -> bool {
        self.vm.host.sounds.is_sounding()
    }

    fn take_output(&mut self) -> Vec<Output> {
        storage::announce(&mut self.vm);
        self.vm.diagnostics.take_output()
    }

    fn close_files(&mut self) {
        if !self.vm.in_handler() {
            self.vm.host.storage.finish_all();
        }
    }

    fn unsupported(&self) -> &BTreeMap<String, u64> {
        self.vm.diagnostics.unsupported_counts()
    }

    /// The expression runs in a copy of the machine, which is then thrown away.
    fn inspect(&mut self, expression: &str) -> Result<Answer, Fault> {
        let at_fault = |error| fault(&error, MESSAGE_WINDOW);
        self.vm.on_trial(|copy| {
            windows::enter(copy, STAGE);
            copy.rules.version = copy.rules.version.max(NEWEST_SYNTAX);
            let handler = copy.compile_expression(expression, MESSAGE_WINDOW).map_err(at_fault)?;
            // That stops where the text stops making sense, as `value` does, and a check must not.
            copy.compile_statements(&format!("set it = {expression}"), MESSAGE_WINDOW).map_err(
                |_| at_fault(lingo::Error::new("the expression cannot be read to its end")),
            )?;
            copy.push_call(Call::new(handler, []));
            let value = inspection::finish_trial(copy)?;
            Ok(Answer {
                text: copy.literal(&value).map_err(at_fault)?,
                is_true: copy.truth(&value).unwrap_or(false),
            })
        })
    }

    fn inspection(&mut self) -> Option<&mut dyn Inspection> {
        Some(self)
    }

    fn execute(&mut self, statement: &str) -> Result<(), Fault> {
        if let Some(interruption) = self.interruption {
            let error = match interruption {
                Interruption::File => lingo::Error::not_yet(),
                Interruption::Line(_) => lingo::Error::new("A handler has stopped at a line"),
            };
            return Err(fault(&error, MESSAGE_WINDOW));
        }
        let compiled = windows::within(&mut self.vm, STAGE, |vm| {
            vm.compile_statements(statement, MESSAGE_WINDOW)
        });
        let handler = compiled.map_err(|error| fault(&error, MESSAGE_WINDOW))?;
        self.vm.push_task(Task::Statement(Some(handler)));
        self.executing += 1;
        self.wake = Time::ZERO;
        Ok(())
    }

    fn live_areas(&mut self) -> Vec<footlight_core::Rect> {
        windows::live_areas(&self.vm)
    }

    fn state_hash(&mut self) -> StateHash {
        if let Some(mut later) = self.past_the_line() {
            return later.state_hash();
        }
        self.catch_up();
        // Collecting drops the player's own garbage, but must not bring the real collector forward.
        let mut copy = self.vm.clone();
        // A heap that is too large is the running machine's to report.
        copy.collect().ok();
        copy.state_hash()
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(Self { desktop: Rc::default(), wants_lines: false, ..self.clone() })
    }

    fn weight(&self) -> Weight {
        saving::weight(&self.vm)
    }

    fn save(&mut self) -> Vec<u8> {
        if let Some(mut later) = self.past_the_line() {
            return later.save();
        }
        self.catch_up();
        saving::save(self)
    }

    fn load(&self, state: &[u8]) -> Result<Box<dyn Engine>, LoadError> {
        Ok(Box::new(saving::load(self, state)?))
    }
}
