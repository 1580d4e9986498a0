//! Why a script cannot go on.

use scumm_bytecode::{DecodeError, Place};

pub(crate) type Outcome<T = ()> = Result<T, ScriptError>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ScriptError {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Resource(#[from] scumm_scene::Error),
    #[error("there is no {0} {1}")]
    Missing(&'static str, i32),
    #[error("there is no variable {0}")]
    NoVariable(Place),
    #[error("division by zero")]
    DivisionByZero,
    #[error("an expression lacks a value")]
    IncompleteExpression,
    #[error("a jump leads out of the script")]
    WildJump,
    #[error("too many scripts are running")]
    NoFreeSlot,
    #[error("there are too many {0}")]
    TooMany(&'static str),
    #[error("{0} are nested too deeply")]
    TooDeep(&'static str),
    #[error("the script ran for {0} seconds without yielding")]
    NeverYields(u32),
}

/// A script's number as the narrower kind that names a resource.
pub(crate) fn narrow<T: TryFrom<i32>>(kind: &'static str, number: i32) -> Outcome<T> {
    T::try_from(number).map_err(|_| ScriptError::Missing(kind, number))
}
