//! A running title, with its input script and the record of what went wrong.

mod camera;
mod debugger;
mod replay;
mod rewind;

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_core::inspection::Halt;
use footlight_core::{AudioFrame, Engine, Fault, Limit, Output, Picture, Stop, Time};

pub use self::debugger::Step;
use crate::script::{Monkey, Playback, Seen};
use crate::time_machine::{Agenda, Halts, Hands, History, Journal, Mark, Recorder};
use crate::{InputScript, Outcome, Report, ReportedError, UnsupportedFeature};

/// A title that fails in a new way on every frame must not fill the memory.
const MOST_DISTINCT_ERRORS: usize = 1000;

/// Something for a front end to show or keep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    Output(Output),
    /// The next stretch of sound, if the settings ask for it.
    Audio(Vec<AudioFrame>),
    /// A script failed, or a check in the input script did. Repeats are only counted.
    Error(Fault),
    /// The input script asks to have the picture kept at this path.
    Screenshot {
        path: String,
        picture: Picture,
    },
    /// The next picture that [`Session::film`] asks for. One that has not changed is shared.
    VideoFrame(Arc<Picture>),
}

pub struct Session {
    engine: Box<dyn Engine>,
    script: Option<Playback>,
    monkey: Option<Monkey>,
    events: Vec<Event>,
    errors: Vec<ReportedError>,
    warnings: Vec<String>,
    has_quit: bool,
    has_audio: bool,
    has_begun: bool,
    agenda: Agenda,
    hands: Hands,
    /// How often the engine has been replaced, by a load or a seek.
    jumps: u64,
    history: Option<History>,
    visit: Option<rewind::Visit>,
    recorder: Option<Recorder>,
    replay: Option<replay::Replay>,
    camera: Option<camera::Camera>,
    debugger: debugger::Debugger,
}

impl Session {
    pub fn new(mut engine: Box<dyn Engine>, script: Option<InputScript>) -> Self {
        engine.inputs().take_log();
        let mut session = Self {
            agenda: Agenda::at(Mark::at(engine.now())),
            engine,
            script: None,
            monkey: None,
            events: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            has_quit: false,
            has_audio: false,
            has_begun: false,
            hands: Hands::default(),
            jumps: 0,
            history: None,
            visit: None,
            recorder: None,
            replay: None,
            camera: None,
            debugger: debugger::Debugger::default(),
        };
        script.into_iter().for_each(|script| session.follow(script));
        session
    }

    /// The script's times count from now.
    pub fn follow(&mut self, script: InputScript) {
        self.script = Playback::start(script, self.engine.as_mut());
    }

    /// From the end of the input script on, clicks, drags and presses keys at random.
    pub fn release_monkey(&mut self, seed: u32) {
        self.monkey = Some(Monkey::new(seed));
    }

    /// For the picture, the cursor and live input. Run it with [`Session::advance`].
    pub fn engine(&mut self) -> &mut dyn Engine {
        self.engine.as_mut()
    }

    pub fn now(&self) -> Time {
        self.engine.now()
    }

    /// Nothing happens before this time unless input comes.
    pub fn next_activity(&self) -> Time {
        self.engine.next_activity().min(self.next_look().unwrap_or(Time::NEVER))
    }

    /// Whether the input script has lines to come.
    pub fn is_following_script(&self) -> bool {
        self.script.as_ref().is_some_and(|it| it.next_look().is_some() || it.end() > self.now())
    }

    /// As [`Engine::is_sounding`].
    pub fn is_sounding(&self) -> bool {
        self.engine.is_sounding()
    }

    /// Plays on as [`Engine::run_until`] does, following the input script.
    ///
    /// [`Stop::Limit`] before the limit's time means that its frames are reached.
    pub fn advance(&mut self, limit: Limit) -> Stop {
        if let Some(halt) = self.halt() {
            return Stop::Line(halt);
        }
        self.branch();
        loop {
            let look = self.next_look().filter(|&due| due <= limit.time);
            let time = look.unwrap_or(limit.time);
            let stop = self.run_engine(Limit { time, ..limit });
            if stop != Stop::Limit || look.is_none() || self.now() < time {
                return stop;
            }
            if let Some(failure) = self.look() {
                self.record_error(&failure);
                return Stop::Fault(failure);
            }
        }
    }

    /// Everything that happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn report(&mut self) -> Report {
        let description = self.engine.describe();
        let outcome = match (self.errors.is_empty(), self.has_quit) {
            (false, _) => Outcome::Error,
            (true, true) => Outcome::Quit,
            (true, false) => Outcome::Limit,
        };
        Report {
            engine: description.engine,
            version: description.version,
            outcome,
            time_ms: self.now().millis(),
            frames: self.engine.frames(),
            state_hash: Some(self.engine.state_hash().to_string()),
            errors: self.errors.clone(),
            unsupported: unsupported_features(self.engine.unsupported()),
            warnings: self.warnings.clone(),
        }
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn has_audio(&self) -> bool {
        self.has_audio
    }

    pub(crate) fn script(&mut self) -> Option<&mut Playback> {
        self.script.as_mut()
    }

    /// Drops what is left of the input script. A check that was never made has not passed.
    pub(crate) fn end_script(&mut self) -> Result<(), Fault> {
        let Some(script) = self.script.take() else { return Ok(()) };
        let ending = if self.has_quit { "the title quit" } else { "the limit came" };
        if let Some(fault) = script.unmet_check(self.engine.as_mut(), ending) {
            self.record_error(&fault);
            return Err(fault);
        }
        if script.next_look().is_some() || (!self.has_quit && script.end() > self.now()) {
            self.warn(format!("{ending} before the end of the input script"));
        }
        Ok(())
    }

    pub(crate) fn record_error(&mut self, fault: &Fault) {
        let same = |error: &&mut ReportedError| {
            error.message == fault.message && error.location == fault.location
        };
        if let Some(error) = self.errors.iter_mut().find(same) {
            error.count += 1;
            return;
        }
        if self.errors.len() < MOST_DISTINCT_ERRORS {
            self.errors.push(fault.into());
        }
        self.events.push(Event::Error(fault.clone()));
    }

    pub(crate) fn warn(&mut self, message: String) {
        self.record_output(Output::Warning(message));
    }

    fn next_look(&self) -> Option<Time> {
        let script = self.script.as_ref();
        let script_end = script.map_or(Time::ZERO, Playback::end);
        let next_move = || Some(self.monkey.as_ref()?.next_move().max(script_end));
        script.and_then(Playback::next_look).or_else(next_move)
    }

    fn run_engine(&mut self, limit: Limit) -> Stop {
        self.do_due_deeds();
        loop {
            let time = self.camera.as_ref().map_or(limit.time, |camera| camera.due.min(limit.time));
            let wants = &mut |halt: &Halt| self.debugger.wants(halt);
            let halts: Halts = if self.debugger.is_watching() { Some(wants) } else { None };
            let stop = self.agenda.run(self.engine.as_mut(), Limit { time, ..limit }, halts);
            self.gather(stop.as_ref());
            self.keep_track();
            if let Some(stop @ Stop::Line(_)) = stop {
                self.debugger.end_step();
                return stop;
            }
            self.do_due_deeds();
            self.take_due_pictures();
            let was_for_the_camera = (time..limit.time).contains(&self.now());
            if let Some(stop) = stop.filter(|stop| *stop != Stop::Limit || !was_for_the_camera) {
                return stop;
            }
        }
    }

    fn journals(&mut self) -> impl Iterator<Item = &mut Journal> {
        let recorded = self.recorder.iter_mut().map(|recorder| &mut recorder.recording.journal);
        self.history.iter_mut().map(|history| &mut history.journal).chain(recorded)
    }

    fn keep_track(&mut self) {
        let (taken, position) = (self.engine.inputs().take_log(), self.agenda.position);
        self.has_begun = true;
        self.hands.follow(&taken);
        self.journals().for_each(|journal| journal.inputs.extend(&taken));
        if let Some(recorder) = &mut self.recorder {
            recorder.note_position(self.engine.as_mut(), position);
        }
        if let Some(history) = &mut self.history {
            history.note_position(self.engine.as_ref(), &self.hands, position);
        }
    }

    fn gather(&mut self, stop: Option<&Stop>) {
        for output in self.engine.take_output() {
            self.record_output(output);
        }
        let audio = self.engine.take_audio();
        if !audio.is_empty() {
            self.has_audio = true;
            self.events.push(Event::Audio(audio));
        }
        match stop {
            Some(Stop::Fault(fault)) => self.record_error(fault),
            Some(Stop::Quit) => self.has_quit = true,
            _ => {}
        }
    }

    fn look(&mut self) -> Option<Fault> {
        if self.script.as_ref().and_then(Playback::next_look).is_none() {
            self.monkey.as_mut()?.act(self.engine.as_mut());
            return None;
        }
        match self.script.as_mut()?.look(self.engine.as_mut()) {
            Seen::Nothing => None,
            Seen::Failure(fault) => Some(fault),
            Seen::Screenshot(path) => {
                let picture = self.engine.picture().clone();
                self.events.push(Event::Screenshot { path, picture });
                None
            }
        }
    }

    fn record_output(&mut self, output: Output) {
        if let Output::Warning(message) = &output {
            self.warnings.push(message.clone());
        }
        self.events.push(Event::Output(output));
    }
}

fn unsupported_features(counts: &BTreeMap<String, u64>) -> Vec<UnsupportedFeature> {
    let entry =
        |(feature, &count): (&String, _)| UnsupportedFeature { feature: feature.clone(), count };
    counts.iter().map(entry).collect()
}
