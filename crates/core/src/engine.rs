//! The one trait through which front ends see every engine.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use crate::inspection::{Halt, Inspection};
use crate::{
    AudioFrame, Fault, Input, InputQueue, LoadError, Output, Picture, Placement, Point, Rect,
    SystemFonts, Time, Weight,
};

/// A running title.
///
/// What it does depends only on its files, its [`Settings`](crate::Settings) and its timestamped input, never on
/// how the calls to [`Engine::run_until`] divide the time.
pub trait Engine {
    fn describe(&self) -> Description;

    /// Offers more fonts, before the title starts. What it does then depends on them too.
    fn use_system_fonts(&mut self, _fonts: Rc<dyn SystemFonts>) {}

    /// The title's time since it started.
    fn now(&self) -> Time;

    /// How many frames have been entered.
    fn frames(&self) -> u64;

    /// Queues an input for the time `at`, or for now if that has passed.
    fn send(&mut self, at: Time, input: Input) {
        let at = at.max(self.now());
        self.inputs().push(at, input);
    }

    fn inputs(&mut self) -> &mut InputQueue;

    /// Plays on. A script is stopped at a call or a loop's edge, so the clock can end a little
    /// past the limit.
    fn run_until(&mut self, limit: Limit) -> Stop;

    /// Nothing happens before this time unless input comes, so a front end may sleep until then.
    fn next_activity(&self) -> Time;

    /// The stage, at the title's own size.
    fn picture(&mut self) -> &Picture;

    /// The size at which the picture has its true shape, if its pixels are not square.
    fn display_size(&self) -> Option<[u32; 2]> {
        None
    }

    /// All that the user sees: the stage, and any windows and menus over and around it.
    fn desktop(&mut self) -> Desktop<'_> {
        Desktop::of_stage(self.picture())
    }

    /// Changes whenever [`Engine::picture`] or [`Engine::desktop`] may have.
    fn picture_revision(&self) -> u64;

    fn cursor(&self) -> Cursor;

    /// Where in [`Engine::desktop`] the field is that typing goes to, if there is one.
    fn text_field(&self) -> Option<Rect> {
        None
    }

    /// The sound from the last call up to [`Engine::now`]: in all, exactly
    /// [`Time::audio_frames`] of it. There is none without [`audio`](crate::Settings::audio).
    fn take_audio(&mut self) -> Vec<AudioFrame>;

    /// Whether there may be sound before [`Engine::next_activity`]. A front end that plays it must
    /// then keep running the title, and not sleep.
    fn is_sounding(&self) -> bool;

    /// Everything said since the last call, in order.
    fn take_output(&mut self) -> Vec<Output>;

    /// Tells the engine that the title will not be run again, so that it gives an
    /// [`Output::Saved`] for each file that the title wrote and left open.
    fn close_files(&mut self) {}

    /// Each feature that the title used and Footlight lacks, with the number of uses.
    fn unsupported(&self) -> &BTreeMap<String, u64>;

    /// Looks at an expression's value. This costs no time and changes nothing.
    fn inspect(&mut self, expression: &str) -> Result<Answer, Fault>;

    /// What there is for an inspector and a debugger to see.
    fn inspection(&mut self) -> Option<&mut dyn Inspection> {
        None
    }

    /// Puts a statement on top of whatever is running. [`Engine::run_until`] runs it, and returns
    /// [`Stop::Executed`] at its end, or [`Stop::Fault`].
    fn execute(&mut self, statement: &str) -> Result<(), Fault>;

    /// A digest of all the state that the title can reach.
    fn state_hash(&mut self) -> StateHash;

    /// A copy that plays on from here by itself. It shares the assets, and is quick to make.
    fn snapshot(&self) -> Box<dyn Engine>;

    /// What a snapshot made now would hold.
    fn weight(&self) -> Weight;

    /// All the state, with no assets, in a form that is the same on every host. It is not to
    /// be asked for after [`Stop::WaitingForFile`].
    fn save(&mut self) -> Vec<u8>;

    /// An engine for the same title in a saved state. It has this one's files and fonts, and
    /// makes sound and a trace if this one does.
    fn load(&self, state: &[u8]) -> Result<Box<dyn Engine>, LoadError>;

    /// The places on the stage where a click is likely to be answered.
    fn live_areas(&mut self) -> Vec<Rect> {
        Vec::new()
    }
}

pub struct Desktop<'a> {
    pub picture: &'a Picture,
    /// Where in the picture the stage is. The mouse is always sent in the stage's coordinates.
    pub stage: Placement,
}

impl<'a> Desktop<'a> {
    pub fn of_stage(picture: &'a Picture) -> Self {
        let own = Rect::new(0, 0, picture.width() as i32, picture.height() as i32);
        Self { picture, stage: Placement { own, area: own } }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// "director" or "scumm".
    pub engine: &'static str,
    /// The version of the authoring tool, such as "8.5", or of SCUMM.
    pub version: String,
    /// What to call the title in a window's title bar.
    pub name: String,
}

impl Description {
    pub fn new(engine: &'static str, version: String, name: String) -> Self {
        Self { engine, version, name }
    }
}

/// Where [`Engine::run_until`] stops: at whichever of the two comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// What is due at exactly this time has not happened yet.
    pub time: Time,
    /// Stops before the frame that would take [`Engine::frames`] past this.
    pub frames: u64,
}

impl From<Time> for Limit {
    fn from(time: Time) -> Self {
        Self { time, frames: u64::MAX }
    }
}

/// Why [`Engine::run_until`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    Limit,
    /// The statement given to [`Engine::execute`] has ended.
    Executed,
    /// A file has not arrived. The clock stands still until it does, and meanwhile the engine may
    /// refuse a statement, and a state that it saves may not load.
    WaitingForFile,
    /// The title has ended, and stays so.
    Quit,
    /// A script failed and was abandoned. Running again plays on without it.
    Fault(Fault),
    /// A line is about to run, and [`Inspection::stop_at_lines`] is on. The engine refuses a
    /// statement here. Its hash and a saved state are those of the next place where a run can end.
    Line(Halt),
}

/// The value of an inspected expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// As the title's own language prints it.
    pub text: String,
    pub is_true: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u128);

impl fmt::Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    Hidden,
    System(SystemCursor),
    Picture { picture: Picture, hot_spot: Point },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SystemCursor {
    Arrow,
    Text,
    Crosshair,
    Cell,
    Wait,
    Help,
    Finger,
    OpenHand,
    ClosedHand,
    Move,
    NotAllowed,
    ZoomIn,
    ZoomOut,
    ResizeHorizontal,
    ResizeVertical,
}
