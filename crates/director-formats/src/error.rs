//! Why a file, or one part of it, cannot be read.

use std::fmt::Display;

use footlight_core::Truncated;
use media::sound::SoundError;

pub type Result<T> = std::result::Result<T, Error>;

/// Displays as one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("not a Director file")]
    NotDirector,
    /// The file is of a known kind, named here with its article.
    #[error("the file is {0}, which is not supported")]
    Unsupported(&'static str),
    #[error("the file is truncated: it has {length} of {expected} bytes")]
    Truncated { length: usize, expected: usize },
    /// The fields of some part contradict each other or point outside it.
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Sound(#[from] SoundError),
}

impl Error {
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<Truncated> for Error {
    fn from(truncated: Truncated) -> Self {
        Self::damaged(truncated)
    }
}

pub(crate) trait Within<T> {
    /// Says which part of the file was being read when damage was met.
    fn within(self, part: impl Display) -> Result<T>;
}

impl<T, E: Into<Error>> Within<T> for std::result::Result<T, E> {
    fn within(self, part: impl Display) -> Result<T> {
        self.map_err(|error| match error.into() {
            Error::Damaged(cause) => Error::Damaged(format!("{part} is damaged: {cause}")),
            other => other,
        })
    }
}
