//! What an inspector and a debugger are shown of a running title, whichever its engine.

use std::ops::RangeInclusive;

use crate::{Fault, Picture, Point, Rect, Time};

/// Nothing here costs the title time, or changes what it does.
pub trait Inspection {
    fn subjects(&self) -> Subjects;

    /// Changes whenever the score, the list of assets or the list of scripts may have.
    fn edition(&self) -> u64;

    /// Gives [`Output::Trace`](crate::Output::Trace) even if the settings do not ask for it.
    fn overhear(&mut self, is_on: bool);

    /// One of [`Subjects::tables`].
    fn table(&mut self, name: &str) -> Table;

    fn score(&self) -> Score {
        Score::default()
    }

    /// The frame of the [score](Inspection::score) that the title is in.
    fn playhead(&self) -> u32 {
        0
    }

    /// This decodes none of them.
    fn assets(&self) -> Vec<Asset>;

    fn preview(&self, asset: AssetId) -> Preview;

    fn waveform(&self, _asset: AssetId) -> Option<Waveform> {
        None
    }

    fn scripts(&self) -> Vec<Script>;

    fn listing(&self, script: ScriptId) -> Option<Listing>;

    /// Up to `most` of the variables of a scope, or of the parts of one. Each step of `path` is an
    /// index into what the path before it gives.
    fn variables(&self, scope: Scope, path: &[usize], most: usize) -> Vec<Variable>;

    /// Makes [`Engine::run_until`](crate::Engine::run_until) return
    /// [`Stop::Line`](crate::Stop::Line) before each line of a script that has
    /// [stops](Listing::stops).
    fn stop_at_lines(&mut self, _is_on: bool) {}

    /// The handlers that are running, innermost first.
    fn calls(&self) -> Vec<Call> {
        Vec::new()
    }

    /// What a statement would print in one of the [calls](Inspection::calls). It is run in a copy
    /// of the title.
    fn try_out(&self, _call: usize, statement: &str) -> Result<Vec<String>, Fault> {
        Err(Fault::new("no handler is running".to_owned(), statement.to_owned(), Vec::new()))
    }
}

/// What there is to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subjects {
    pub has_score: bool,
    /// Whether the title can [stop at lines](Inspection::stop_at_lines).
    pub has_lines: bool,
    /// What the engine calls its assets.
    pub assets: &'static str,
    pub tables: &'static [&'static str],
    /// A statement that shows what [`Engine::execute`](crate::Engine::execute) takes.
    pub example: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub columns: &'static [&'static str],
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The first tells it from the other rows.
    pub cells: Vec<String>,
    /// Where it is on the stage: a point, or the corners of a polygon.
    pub outline: Vec<Point>,
}

impl Row {
    pub fn of(cells: impl Into<Vec<String>>) -> Self {
        Self { cells: cells.into(), outline: Vec::new() }
    }

    pub fn within(self, Rect { left, top, right, bottom }: Rect) -> Self {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        Self { outline: corners.map(|(x, y)| Point::new(x, y)).into(), ..self }
    }
}

/// Frames count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub name: String,
    pub frames: u32,
    /// In the order of their frames.
    pub markers: Vec<(u32, String)>,
    /// Those that hold anything.
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    pub name: String,
    /// In the order of their frames.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub frames: RangeInclusive<u32>,
    pub label: String,
    pub asset: Option<AssetId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetId {
    pub group: u16,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    pub id: AssetId,
    /// The name of its group, such as a cast.
    pub group: String,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub kind: String,
    pub facts: Vec<(&'static str, String)>,
    pub picture: Option<Picture>,
    /// Lines end in `\n`.
    pub text: Option<String>,
    pub script: Option<ScriptId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waveform {
    pub hertz: u32,
    pub channels: usize,
    /// The channels' samples come in turn.
    pub samples: Vec<i16>,
}

/// It stays the same when the script is loaded again, and in every snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub id: ScriptId,
    pub name: String,
    /// Such as its cast and its number.
    pub place: String,
}

/// Lines count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub lines: Vec<String>,
    /// The lines that the title can stop at, in order.
    pub stops: Vec<u32>,
    pub handlers: Vec<(String, RangeInclusive<u32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub script: ScriptId,
    pub number: u32,
}

/// One arrival at a line. Calls and loops cost time, so no two in a run are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    pub line: Line,
    pub time: Time,
    /// How many handlers are running.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub handler: String,
    /// The name of its script.
    pub script: String,
    /// Code that was compiled for the moment, as by `do`, has none.
    pub line: Option<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Globals,
    /// An index into the [calls](Inspection::calls).
    Call(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    /// On one line, and cut short if it is long.
    pub value: String,
    /// How many items or properties it has.
    pub parts: usize,
}
