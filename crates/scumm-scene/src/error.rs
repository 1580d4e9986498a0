//! Why a game, or a part of it, cannot be used.

use std::fmt;

use footlight_core::FileError;

/// The kinds of resource that the index lists by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Room,
    Script,
    Sound,
    Costume,
    Charset,
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Room => "room",
            Self::Script => "script",
            Self::Sound => "sound",
            Self::Costume => "costume",
            Self::Charset => "charset",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("there is no SCUMM game here")]
    NoGame,
    #[error("this game is made with SCUMM {0}, and only SCUMM v5 is supported")]
    OtherVersion(&'static str),
    #[error("the game's file {name:?} cannot be read: {cause}")]
    File { name: String, cause: FileError },
    #[error("the game's index is damaged at offset {offset}: {problem}")]
    DamagedIndex { offset: usize, problem: String },
    /// `offset` counts from the start of the resource file.
    #[error("room {room} is damaged at offset {offset}: {problem}")]
    Damaged { room: u8, offset: usize, problem: String },
    #[error("the game has no {kind} {number}")]
    Missing { kind: Kind, number: u16 },
    #[error("room {room} has no object {object}")]
    NoObject { room: u8, object: u16 },
    #[error("there is no actor {0}")]
    NoActor(i32),
}
