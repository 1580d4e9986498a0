//! Input scripts: timed input for a title, and checks of what it does.

mod gesture;
mod keys;
mod monkey;
mod parse;
mod playback;

use footlight_core::{Button, Key, Point, Time};

pub(crate) use monkey::Monkey;
pub(crate) use playback::{Playback, Seen};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputScript {
    name: String,
    lines: Vec<Line>,
}

impl InputScript {
    /// Reads the contents of a file. `name` is what messages call it.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, ScriptError> {
        let lines = parse::lines(&crate::decode_text(contents))
            .map_err(|(line, message)| ScriptError { name: name.to_owned(), line, message })?;
        Ok(Self { name: name.to_owned(), lines })
    }
}

/// A line of an input script makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}, line {line}: {message}")]
#[non_exhaustive]
pub struct ScriptError {
    pub name: String,
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    number: usize,
    when: When,
    action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum When {
    FromStart(Time),
    AfterPrevious(Time),
}

impl When {
    /// An `until` may have waited beyond a time from the start.
    fn following(self, previous: Time, start: Time) -> Time {
        match self {
            Self::FromStart(time) => (start + time).max(previous),
            Self::AfterPrevious(gap) => previous + gap,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Action {
    Gesture(Gesture),
    Look(Look),
}

/// Without a point, a mouse button acts where the pointer is.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Gesture {
    Move(Point),
    Down(Button, Option<Point>),
    Up(Button, Option<Point>),
    Click(Button, Option<Point>),
    DoubleClick(Option<Point>),
    Drag(Point, Point),
    KeyDown(Chord),
    KeyUp(Chord),
    Keys(Vec<Chord>),
    Focus(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Look {
    Until(String),
    Expect(String),
    Screenshot(String),
}

/// A key, and the others that are held with it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Chord {
    held: Vec<Key>,
    key: Key,
}
