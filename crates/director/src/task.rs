//! The player's own frames on the Lingo stack.

use footlight_core::Time;
use lingo::{Result, Value};
use serde::{Deserialize, Serialize};

use crate::events::{Attachment, Dispatch};
use crate::input::Reaction;
use crate::playhead::{self, Sequence};
use crate::windows::{Chores, STAGE, Visit};
use crate::{Flow, Vm};

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    /// At the bottom of the stack for as long as the title plays: picks what happens next.
    Schedule,
    Sequence(Sequence),
    Dispatch(Dispatch),
    Attachment(Attachment),
    Reaction(Reaction),
    Presentation(crate::effects::Presentation),
    Sound(crate::sound::Order),
    ZoomBox(crate::sprites::ZoomBox),
    Visit(Visit),
    Chores(Chores),
    /// A call that is yet to be made.
    Call(lingo::Call),
    /// Holds everything up until this time.
    Sleep(Time),
    /// A message that is shown unless `the alertHook`, which is running, answers for it.
    Alert(String),
    /// A statement from outside the title, yet to be begun or waiting for its end.
    Statement(Option<lingo::Handler>),
    /// The same, for the running of that or of a menu item's statement, once its movie is in force.
    Snippet(Option<lingo::Handler>),
    /// The source of a statement that the user wants run before the title starts.
    Prelude(String),
    /// An error of the title's that no handler caused. It abandons nothing.
    Complaint(Option<String>),
    Failure(String),
}

/// Why a task has suspended the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// There is nothing to do before this time, unless input comes.
    Until(Time),
    FrameLimit,
    File,
    Quit,
}

impl Task {
    pub fn resume(self, vm: &mut Vm, result: Value) -> Result<Flow> {
        Ok(match self {
            Self::Schedule => playhead::schedule(vm),
            Self::Sequence(sequence) => sequence.resume(vm),
            Self::Dispatch(dispatch) => dispatch.resume(vm, result),
            Self::Attachment(attachment) => attachment.resume(vm, &result),
            Self::Presentation(presentation) => presentation.resume(vm),
            Self::Reaction(reaction) => reaction.resume(vm, &result),
            Self::Sound(order) => order.resume(vm),
            Self::ZoomBox(zoom) => zoom.resume(vm),
            Self::Visit(visit) => visit.resume(vm, result),
            Self::Chores(chores) => chores.resume(vm)?,
            Self::Call(call) => Flow::Call(call),
            Self::Sleep(until) if vm.clock < until => self.suspend(vm, Pause::Until(until)),
            Self::Alert(message) => crate::alerts::show_unless(vm, &message, &result),
            Self::Statement(Some(handler)) => {
                let on_stage = Visit::task(STAGE, Self::Snippet(Some(handler)));
                Flow::TaskThen(on_stage, Self::Statement(None))
            }
            Self::Snippet(Some(handler)) => {
                Flow::CallThen(lingo::Call::new(handler, []), Self::Snippet(None))
            }
            Self::Prelude(source) => {
                Flow::Task(Self::Snippet(Some(vm.compile_statements(&source, "prelude")?)))
            }
            Self::Complaint(Some(cause)) => {
                Flow::TaskThen(Self::Failure(cause), Self::Complaint(None))
            }
            Self::Failure(cause) => return Err(lingo::Error::new(cause)),
            Self::Sleep(_)
            | Self::Statement(None)
            | Self::Snippet(None)
            | Self::Complaint(None) => Flow::DONE,
        })
    }

    /// Leaves the machine, to be resumed with this task. Resuming early must do no harm.
    pub fn suspend(self, vm: &mut Vm, pause: Pause) -> Flow {
        vm.host.pause = Some(pause);
        Flow::Suspend(self)
    }

    /// Whether a script error or `abort` ends here, and lets the movie play on.
    pub fn catches(&self) -> bool {
        match self {
            Self::Dispatch(dispatch) => dispatch.is_event(),
            Self::Schedule | Self::Attachment(_) | Self::Complaint(_) => true,
            _ => false,
        }
    }

    /// Whether the handlers above this task were begun from outside Lingo.
    pub fn begins_handlers(&self) -> bool {
        self.catches() || matches!(self, Self::Snippet(_))
    }

    pub fn as_dispatch(&self) -> Option<&Dispatch> {
        if let Self::Dispatch(dispatch) = self { Some(dispatch) } else { None }
    }
}

/// The flow of a builtin whose work is a task, or nothing.
pub fn run(task: Option<Task>) -> Flow {
    task.map_or(Flow::DONE, Flow::Task)
}
