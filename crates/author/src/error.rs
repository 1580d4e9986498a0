//! Why a source cannot be built.

use std::fmt::{self, Display};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl Error {
    pub(crate) fn in_file(file: &str, line: Option<usize>, cause: impl Display) -> Self {
        let cause = cause.to_string().trim_end().replace(char::is_control, " ");
        Self { file: file.to_owned(), line, cause }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
