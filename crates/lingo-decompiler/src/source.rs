//! The text of a script, and where its handlers' code is in it.

use std::ops::RangeInclusive;

use crate::Fault;

/// Lines end in `\n`, and count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub text: String,
    /// In the order of the text.
    pub handlers: Vec<HandlerMap>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandlerMap {
    /// The index of the factory whose method this is.
    pub factory: Option<usize>,
    /// Its index among the handlers of the script or the factory.
    pub handler: usize,
    /// From `on` to `end`.
    pub lines: RangeInclusive<usize>,
    /// The lines that have code. Both their numbers and their positions rise.
    pub steps: Vec<Step>,
    /// Set if its body is only a listing of the code, in comments.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub line: usize,
    /// The index of the line's first instruction.
    pub position: usize,
}

impl Source {
    pub fn handler_at(&self, line: usize) -> Option<&HandlerMap> {
        self.handlers.iter().find(|handler| handler.lines.contains(&line))
    }
}

impl HandlerMap {
    /// The line that the instruction with this index belongs to.
    pub fn line_of(&self, position: usize) -> Option<usize> {
        let reached = self.steps.partition_point(|step| step.position <= position);
        self.steps[..reached].last().map(|step| step.line)
    }

    /// Where a breakpoint on `line` takes effect: there, or on the next line that has code.
    pub fn step_from(&self, line: usize) -> Option<Step> {
        self.steps.iter().copied().find(|step| step.line >= line)
    }
}
