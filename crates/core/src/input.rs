//! What a front end tells an engine.

use serde::{Deserialize, Serialize};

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
    Lag(Time),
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
