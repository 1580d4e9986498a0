//! What an engine tells a front end, apart from picture and sound.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Picture, Time};

/// An error in a title's script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    pub message: String,
    /// For Director: "movie, script, handler". For SCUMM: "room, script, offset".
    pub location: String,
    /// The calls that led here, innermost first.
    pub call_stack: Vec<String>,
}

impl Fault {
    pub fn new(message: String, location: String, call_stack: Vec<String>) -> Self {
        Self { message, location, call_stack }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.message, self.location)
    }
}

impl std::error::Error for Fault {}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Output {
    /// Text that the title printed. Lines within it are parted by `\n`.
    Print(String),
    /// A message that the title wants the user to see.
    Alert(String),
    /// A web address that the title wants opened. It is to be shown, and never followed.
    Link(String),
    /// Something is wrong with the title's files, and it plays on without that part.
    Warning(String),
    /// A picture that the title asked to have kept. The name is the title's: not a safe path.
    Capture {
        name: String,
        picture: Picture,
    },
    /// A file of the title's save area was written, or with `None` removed. The front end keeps
    /// it, and gives it back in [`Settings::saves`](crate::Settings::saves). The name is the
    /// title's: not a safe path.
    Saved {
        name: String,
        contents: Option<Arc<[u8]>>,
    },
    /// A message for the web page around the title: `externalEvent`. It is text, never code.
    PageEvent(String),
    Trace(TraceEvent),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceEvent {
    pub time: Time,
    pub event: &'static str,
    pub frame: u32,
    pub details: Vec<(&'static str, TraceValue)>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TraceValue {
    Number(i64),
    Text(String),
}

/// Collects an engine's output. The title cannot tell what is in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diagnostics {
    #[serde(skip)]
    output: Vec<Output>,
    unsupported: BTreeMap<String, u64>,
    warned: BTreeSet<String>,
    #[serde(skip)]
    tracing: bool,
    /// An inspector wants the trace, whether or not the settings do.
    #[serde(skip)]
    is_overheard: bool,
}

impl Diagnostics {
    pub fn new(tracing: bool) -> Self {
        Self { tracing, ..Self::default() }
    }

    /// For one that has been loaded.
    pub fn trace_like(&mut self, other: &Self) {
        self.tracing = other.tracing;
    }

    pub fn overhear(&mut self, is_on: bool) {
        self.is_overheard = is_on;
    }

    pub fn emit(&mut self, output: Output) {
        self.output.push(output);
    }

    /// Says each distinct thing once.
    pub fn warn(&mut self, message: String) {
        if !self.warned.contains(&message) {
            self.warned.insert(message.clone());
            self.emit(Output::Warning(message));
        }
    }

    /// Counts one use of something that Footlight lacks.
    pub fn unsupported(&mut self, feature: &str) {
        match self.unsupported.get_mut(feature) {
            Some(count) => *count += 1,
            None => drop(self.unsupported.insert(feature.to_owned(), 1)),
        }
    }

    /// `details` is called only when a trace was asked for.
    pub fn trace(
        &mut self,
        time: Time,
        event: &'static str,
        frame: u32,
        details: impl FnOnce() -> Vec<(&'static str, TraceValue)>,
    ) {
        if self.tracing || self.is_overheard {
            self.emit(Output::Trace(TraceEvent { time, event, frame, details: details() }));
        }
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    /// Each feature that was missed, with the number of times.
    pub fn unsupported_counts(&self) -> &BTreeMap<String, u64> {
        &self.unsupported
    }
}
