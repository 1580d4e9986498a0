//! What an engine tells a front end, apart from picture and sound.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Picture, Time};

/// Of a warning, an error or the name of a feature, which may quote any string of the title's.
const LONGEST_MESSAGE: usize = 4096;
/// Of warnings, and of features that were missed.
const MOST_DISTINCT: usize = 1000;
/// What a title may say before the front end next listens.
const MOST_WAITING_BYTES: usize = 128 << 20;
const OTHER_FEATURES: &str = "too many others to name";

fn shortened(message: &str) -> &str {
    &message[..message.floor_char_boundary(LONGEST_MESSAGE)]
}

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
        Self { message: shortened(&message).to_owned(), location, call_stack }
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
    #[serde(skip)]
    waiting_bytes: usize,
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

    /// What the title says is dropped while too much is waiting. What it saves never is.
    pub fn emit(&mut self, output: Output) {
        let bytes = match &output {
            Output::Print(text)
            | Output::Alert(text)
            | Output::Link(text)
            | Output::PageEvent(text) => text.len(),
            Output::Capture { name, picture } => name.len() + size_of_val(picture.pixels()),
            Output::Warning(_) | Output::Saved { .. } | Output::Trace(_) => {
                return self.output.push(output);
            }
        };
        let has_overflowed = self.waiting_bytes > MOST_WAITING_BYTES;
        self.waiting_bytes = self.waiting_bytes.saturating_add(size_of::<Output>() + bytes);
        if self.waiting_bytes <= MOST_WAITING_BYTES {
            self.output.push(output);
        } else if !has_overflowed {
            let warning = "the title printed over 128 MB at once, and the rest was dropped";
            self.output.push(Output::Warning(warning.to_owned()));
        }
    }

    /// Says each distinct thing once.
    pub fn warn(&mut self, message: String) {
        let message = match self.warned.len() {
            ..MOST_DISTINCT => shortened(&message),
            _ => "there are too many warnings to give them all",
        };
        if !self.warned.contains(message) {
            self.warned.insert(message.to_owned());
            self.emit(Output::Warning(message.to_owned()));
        }
    }

    /// Counts one use of something that Footlight lacks.
    pub fn unsupported(&mut self, feature: &str) {
        let has_room = self.unsupported.len() < MOST_DISTINCT;
        let is_named = has_room || self.unsupported.contains_key(feature);
        let feature = if is_named { shortened(feature) } else { OTHER_FEATURES };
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
        self.waiting_bytes = 0;
        std::mem::take(&mut self.output)
    }

    /// Each feature that was missed, with the number of times.
    pub fn unsupported_counts(&self) -> &BTreeMap<String, u64> {
        &self.unsupported
    }
}
