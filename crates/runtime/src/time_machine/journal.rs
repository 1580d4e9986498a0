//! All that has been done to an engine from outside, and doing it again.

use std::collections::VecDeque;

use footlight_core::inspection::Halt;
use footlight_core::{Engine, Input, Limit, Stop, Time};
use serde::{Deserialize, Serialize};

const FLICK: Time = Time::from_flicks(1);

/// Tells which lines to halt at. With `None`, the engine is not asked for its lines.
pub(crate) type Halts<'a, 'test> = Option<&'a mut (dyn FnMut(&Halt) -> bool + 'test)>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    /// In the order in which they were taken in.
    pub inputs: Vec<(Time, Input)>,
    pub deeds: Vec<(Mark, Deed)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Deed {
    Statement(String),
    /// The state's hash was this.
    Checksum(u128),
}

/// A place where an engine has stopped. Much can happen in no time, so a time alone is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub time: Time,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Cause {
    /// The clock had only just got there.
    Time,
    /// So many frames had been entered, and the next was due.
    Frames(u64),
    /// A statement or the title ended, or a script failed.
    Ending,
    /// A file had not arrived. Another run need not stop there.
    File,
    /// A debugger halted the run. Nothing is ever done to an engine there.
    #[serde(skip)]
    Line {
        halt: Halt,
        /// The run's time was up, so it would have ended at the next place where one can.
        is_overdue: bool,
    },
}

impl Mark {
    pub fn at(time: Time) -> Self {
        Self { time, cause: Cause::Time }
    }

    /// Whether a run stops here merely by being given the time as its limit.
    pub fn is_on_the_clock(self) -> bool {
        self.cause == Cause::Time
    }

    pub fn is_waiting_for_file(self) -> bool {
        self.cause == Cause::File
    }

    pub fn halt(self) -> Option<Halt> {
        if let Cause::Line { halt, .. } = self.cause { Some(halt) } else { None }
    }

    /// Input comes too late for an instant that has got as far as a line.
    pub fn time_for_input(self, at: Time) -> Time {
        self.halt().map_or(at, |halt| at.max(halt.time + FLICK))
    }

    /// The limit of a run that stops here.
    pub fn limit(self) -> Limit {
        match self.cause {
            Cause::Time | Cause::File => self.time.into(),
            Cause::Frames(frames) => Limit { time: self.time + FLICK, frames },
            Cause::Ending | Cause::Line { .. } => (self.time + FLICK).into(),
        }
    }

    pub fn has_reached(self, goal: Self) -> bool {
        match (self.cause, goal.cause) {
            _ if self.time > goal.time => true,
            (Cause::Line { .. }, _) => false,
            (Cause::Frames(frames), Cause::Frames(wanted)) => frames >= wanted,
            (_, Cause::Time | Cause::File) | (Cause::Ending, Cause::Ending) => {
                self.time == goal.time
            }
            _ => false,
        }
    }
}

/// Runs an engine, keeps track of where it is, and does any deeds that fall due on the way.
#[derive(Clone, Debug)]
pub(crate) struct Agenda {
    pub position: Mark,
    pub deeds: VecDeque<(Mark, Deed)>,
}

impl Agenda {
    pub fn at(position: Mark) -> Self {
        Self { position, deeds: VecDeque::new() }
    }

    /// As [`Engine::run_until`], but it also stops for the next deed. `None` means that it did.
    pub fn run(&mut self, engine: &mut dyn Engine, limit: Limit, halts: Halts) -> Option<Stop> {
        let next = self.deeds.front().map_or(limit, |(mark, _)| mark.limit());
        let bound =
            Limit { time: limit.time.min(next.time), frames: limit.frames.min(next.frames) };
        let had_time = engine.now() < bound.time;
        if !had_time && matches!(self.position.cause, Cause::Line { is_overdue: false, .. }) {
            return Some(Stop::Limit);
        }
        let stop = run_to_halt(engine, bound, halts);
        let cause = match stop {
            Stop::Line(halt) => Cause::Line { halt, is_overdue: engine.now() >= bound.time },
            Stop::Limit if !had_time && self.position.halt().is_none() => self.position.cause,
            Stop::Limit if engine.now() >= bound.time => Cause::Time,
            Stop::Limit => Cause::Frames(engine.frames()),
            Stop::WaitingForFile => Cause::File,
            _ => Cause::Ending,
        };
        self.position = Mark { time: engine.now(), cause };
        if !matches!(cause, Cause::Time | Cause::Line { .. }) {
            // A replay would take input for this instant in before all that has been done in it.
            engine.inputs().close_before(self.position.time + FLICK);
        }
        let is_at_limit = engine.now() >= limit.time
            || matches!(cause, Cause::Frames(frames) if frames >= limit.frames);
        (stop != Stop::Limit || is_at_limit || self.deeds.is_empty()).then_some(stop)
    }

    pub fn take_due(&mut self) -> Option<(Mark, Deed)> {
        let position = self.position;
        self.deeds
            .pop_front_if(|(mark, _)| position.halt().is_none() && position.has_reached(*mark))
    }

    /// The next ending is the statement's own, even if it comes at the same time as the last.
    pub fn note_statement(&mut self) {
        if self.position.cause == Cause::Ending {
            self.position.cause = Cause::Time;
        }
    }
}

fn run_to_halt(engine: &mut dyn Engine, limit: Limit, mut halts: Halts) -> Stop {
    if let Some(inspection) = engine.inspection() {
        inspection.stop_at_lines(halts.is_some());
    }
    loop {
        match engine.run_until(limit) {
            Stop::Line(halt) if !halts.as_mut().is_some_and(|halts| halts(&halt)) => {}
            stop => return stop,
        }
    }
}
