//! What a front end tells an engine.

use std::collections::VecDeque;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Point, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// The pointer is at this place in the title's picture, or beyond its edges.
    MouseMove(Point),
    MouseDown(Button),
    MouseUp(Button),
    /// A key goes down or repeats. `text` is what it types under the user's layout, if anything.
    KeyDown {
        key: Key,
        text: Option<char>,
    },
    KeyUp(Key),
    /// The player has come to the front, or with `false` another program has.
    Focus(bool),
    /// The host fell behind: the clock jumps on by this much, as it would on a slow machine.
    Lag(#[serde(deserialize_with = "believable_lag")] Time),
}

/// Sounds and timers are run through all of a lag, so a stored one must not last for years.
fn believable_lag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
    const LONGEST: Time = Time::from_seconds(7 * 24 * 60 * 60);
    let lag = Some(Time::deserialize(deserializer)?).filter(|lag| *lag <= LONGEST);
    lag.ok_or_else(|| de::Error::custom("it has a pause of over a week"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    Left,
    Right,
}

/// A place on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Key {
    /// The key that types this character on a US keyboard, without Shift. Space is one.
    Character(char),
    /// The key of the numeric keypad that bears this character.
    Keypad(char),
    /// F1 is `Function(1)`.
    Function(u8),
    Return,
    /// The numeric keypad's Enter.
    Enter,
    Tab,
    Backspace,
    Delete,
    Escape,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Shift,
    Control,
    /// Alt, or the Mac's Option.
    Alt,
    /// The Mac's Command, or the Windows key.
    Command,
}

/// The input that an engine has been sent and has yet to take in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct InputQueue {
    /// In the order of their times.
    waiting: VecDeque<(Time, Input)>,
    /// Whatever is sent for an earlier time is queued for this one.
    #[serde(skip)]
    earliest: Time,
    /// What has been taken in, if that is wanted.
    #[serde(skip)]
    log: Option<Vec<(Time, Input)>>,
}

impl InputQueue {
    pub fn push(&mut self, at: Time, input: Input) {
        let at = at.max(self.earliest);
        let place = self.waiting.partition_point(|(queued, _)| *queued <= at);
        self.waiting.insert(place, (at, input));
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Input> {
        let (at, input) = self.waiting.pop_front_if(|(at, _)| *at <= now)?;
        self.log.iter_mut().for_each(|log| log.push((at, input)));
        Some(input)
    }

    pub fn next_time(&self) -> Time {
        self.waiting.front().map_or(Time::NEVER, |(at, _)| *at)
    }

    /// Puts off to `earliest` whatever is sent for a time before it from now on.
    pub fn close_before(&mut self, earliest: Time) {
        self.earliest = earliest;
    }

    /// Removes all that is waiting.
    pub fn take_waiting(&mut self) -> Vec<(Time, Input)> {
        std::mem::take(&mut self.waiting).into()
    }

    /// What has been taken in since the last call. The log begins with the first call.
    pub fn take_log(&mut self) -> Vec<(Time, Input)> {
        self.log.replace(Vec::new()).unwrap_or_default()
    }
}
