//! The ways in which a command fails, and their exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use footlight_runtime::OpenError;

use crate::console;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A script or a check failed, which was said when it happened.
    #[error("a script failed")]
    Script,
    /// The command cannot be carried out as it was given.
    #[error("{0}")]
    Usage(String),
    /// The title could not be opened.
    #[error("{0}")]
    Unreadable(String),
}

impl Failure {
    pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn cannot_print(cause: io::Error) -> Self {
        Self::Usage(format!("cannot write the standard output: {cause}"))
    }

    pub fn announce(self) -> ExitCode {
        let (status, message) = match self {
            Self::Script => return ExitCode::from(1),
            Self::Usage(message) => (2, message),
            Self::Unreadable(message) => (3, message),
        };
        console::say("error", &message);
        ExitCode::from(status)
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        Self::Unreadable(error.to_string())
    }
}
