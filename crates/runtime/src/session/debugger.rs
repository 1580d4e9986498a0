//! Breakpoints, and stepping from line to line in both directions.
//!
//! The engine only offers each line, and the session decides where to halt. Nothing of this is in
//! the journal, so a run that is debugged is the same as one that is not.

use std::collections::BTreeSet;

use footlight_core::Stop;
use footlight_core::inspection::{Halt, Line};

use super::Session;

/// How to go on. A breakpoint on the way ends any step forwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Continue,
    /// To the next line that runs, wherever it is.
    Into,
    /// The same, but not in a handler that this line calls.
    Over,
    /// To the next line of a caller.
    Out,
    /// To the line that ran last, which takes a history.
    Back,
}

#[derive(Default)]
pub(super) struct Debugger {
    breakpoints: BTreeSet<Line>,
    /// A step is under way, and ends at the first line with no more handlers running than this.
    deepest: usize,
    /// The title is at a line, and is to go on from it.
    is_released: bool,
}

impl Debugger {
    pub fn is_watching(&self) -> bool {
        self.deepest > 0 || !self.breakpoints.is_empty()
    }

    pub fn wants(&self, halt: &Halt) -> bool {
        halt.depth <= self.deepest || self.breakpoints.contains(&halt.line)
    }

    pub fn end_step(&mut self) {
        (self.deepest, self.is_released) = (0, false);
    }
}

impl Session {
    pub fn breakpoints(&self) -> &BTreeSet<Line> {
        &self.debugger.breakpoints
    }

    pub fn toggle_breakpoint(&mut self, line: Line) {
        if !self.debugger.breakpoints.remove(&line) {
            self.debugger.breakpoints.insert(line);
        }
    }

    /// The line that the title is held before. Until [`Session::resume`], [`Session::advance`] does
    /// nothing but return [`Stop::Line`].
    pub fn halt(&self) -> Option<Halt> {
        self.agenda.position.halt().filter(|_| !self.debugger.is_released)
    }

    /// In the past, the step is taken at once, along what has been played before. Otherwise there
    /// is no [halt](Session::halt) afterwards, and it is for [`Session::advance`] to take the step.
    pub fn resume(&mut self, step: Step) {
        let halt = self.agenda.position.halt();
        let deepest = match (step, halt) {
            (Step::Back, _) => return self.go_to_last_line(),
            (Step::Continue, None) => return self.debugger.end_step(),
            (Step::Continue, _) => 0,
            (Step::Into, _) | (_, None) => usize::MAX,
            (Step::Over, Some(halt)) => halt.depth,
            (Step::Out, Some(halt)) => halt.depth - 1,
        };
        self.debugger.deepest = deepest;
        if !self.is_in_the_past() || !self.retrace() {
            (self.debugger.deepest, self.debugger.is_released) = (deepest, true);
        }
    }

    /// Clears the breakpoints, and lets the title go on.
    pub fn stop_debugging(&mut self) {
        self.debugger.breakpoints.clear();
        self.resume(Step::Continue);
    }

    /// A line is no place that a journal can name, so this plays on to the first that is.
    pub(super) fn leave_line(&mut self) {
        self.branch();
        let position = self.agenda.position;
        if position.halt().is_some() {
            let debugger = std::mem::take(&mut self.debugger);
            self.run_engine(position.limit());
            self.debugger = debugger;
        }
    }

    fn go_to_last_line(&mut self) {
        let position = self.agenda.position;
        let found = self.history.as_ref().and_then(|history| history.line_before(position));
        if let Some(moment) = found {
            let (present, _) = self.take_moments();
            self.visit(present, moment);
        }
    }

    /// Follows the history to the end of the step, or else to the present. Says whether it halted.
    fn retrace(&mut self) -> bool {
        let (present, shown) = self.take_moments();
        let (debugger, last) = (&self.debugger, present.position.halt());
        if let (Some(history), Some(mut shown)) = (&self.history, shown)
            && debugger.is_watching()
        {
            let halts = &mut |halt: &Halt| Some(*halt) == last || debugger.wants(halt);
            let stop = history.replay(&mut shown, present.position.limit(), Some(halts));
            if matches!(stop, Stop::Line(halt) if Some(halt) != last) {
                self.visit(present, shown);
                return true;
            }
        }
        let has_halted = last.is_some_and(|halt| debugger.wants(&halt));
        self.show(present);
        has_halted
    }
}
