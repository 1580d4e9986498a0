//! The library's one way of playing a title.

use std::path::Path;
use std::rc::Rc;

use footlight_core::{
    AudioFrame, Fault, Files, Input, Output, Picture, Settings, StateHash, Stop, Time,
};

use crate::{Choice, Event, OpenError, Refusal, SaveState, Session, Title};

/// A title that is playing. Its time passes only in [`Player::run`].
///
/// The same files, settings and timed input always give the same pictures and sound, however the
/// calls to `run` divide the time.
pub struct Player {
    title: Title,
    session: Session,
    /// Where the last run was to end. The title's own clock can be a little past it.
    goal: Time,
    audio: Vec<AudioFrame>,
    output: Vec<Output>,
}

/// Why [`Player::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The time has passed.
    Playing,
    /// The title has ended itself.
    Quit,
    /// A script failed and was abandoned. Running again plays on without it.
    Failed(Fault),
    /// [`Files`] has answered that a file has not arrived. The clock stands still until it does.
    WaitingForFile,
}

impl Player {
    /// Opens whatever the `footlight` command opens. Nothing of it runs yet.
    pub fn open(path: impl AsRef<Path>, settings: Settings) -> Result<Self, OpenError> {
        Self::start(Title::at(path.as_ref(), &Choice::default())?, settings)
    }

    /// Opens the file or folder at `path` among files that need not be on a disk.
    pub fn open_among(
        files: Rc<dyn Files>,
        path: &str,
        settings: Settings,
    ) -> Result<Self, OpenError> {
        Self::start(Title::among(files, path, None)?, settings)
    }

    fn start(title: Title, settings: Settings) -> Result<Self, OpenError> {
        let session = Session::new(title.start(settings)?, None);
        Ok(Self { title, session, goal: Time::ZERO, audio: Vec::new(), output: Vec::new() })
    }

    /// The title's time since it started.
    pub fn now(&self) -> Time {
        self.session.now()
    }

    /// Plays for `duration` of the title's time, as fast as the machine goes.
    pub fn run(&mut self, duration: Time) -> Status {
        self.goal = self.goal.min(self.now()) + duration;
        let stop = self.session.advance(self.goal.into());
        for event in self.session.take_events() {
            match event {
                Event::Audio(frames) => self.audio.extend(frames),
                Event::Output(output) => self.output.push(output),
                _ => {}
            }
        }
        match stop {
            Stop::Quit => Status::Quit,
            Stop::Fault(fault) => Status::Failed(fault),
            Stop::WaitingForFile => Status::WaitingForFile,
            _ => Status::Playing,
        }
    }

    /// The title gets it at the start of the next run.
    pub fn send(&mut self, input: Input) {
        self.session.send(self.now(), input);
    }

    /// The stage, at the title's own size.
    pub fn picture(&mut self) -> &Picture {
        self.session.engine().picture()
    }

    /// The sound since the last call. There is none without [`Settings::audio`].
    pub fn take_audio(&mut self) -> Vec<AudioFrame> {
        std::mem::take(&mut self.audio)
    }

    /// What the title has printed, shown in alerts and saved since the last call, in order.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    /// The value of a Lingo expression, or of a SCUMM one such as `var 100`, as the title would
    /// print it. Looking costs no time and changes nothing.
    pub fn inspect(&mut self, expression: &str) -> Result<String, Fault> {
        self.session.engine().inspect(expression).map(|answer| answer.text)
    }

    /// A digest of all the title's state. Another version of Footlight may give another.
    pub fn state_hash(&mut self) -> StateHash {
        self.session.engine().state_hash()
    }

    /// It fails only after [`Status::WaitingForFile`].
    pub fn save(&self) -> Result<SaveState, Refusal> {
        self.session.save_state(&self.title)
    }

    /// Carries on from a state of the same title. A state that is refused changes nothing.
    pub fn load(&mut self, state: &SaveState) -> Result<(), Refusal> {
        self.session.load_state(&self.title, state)?;
        self.goal = self.now();
        Ok(())
    }
}
