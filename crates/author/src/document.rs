//! A source file, the files that it names, and where errors in them point.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use crate::ReadFile;
use crate::error::{Error, Result, line_at};
use crate::source::Text;

/// The bytes of the source that an error is about.
pub(crate) type Place = Range<usize>;

#[derive(Clone, Copy)]
pub(crate) struct Document<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub read: ReadFile<'a>,
}

/// Some lines of the source, or the whole of another file.
pub(crate) struct Passage {
    file: String,
    lines: RangeInclusive<usize>,
    pub text: String,
}

impl Passage {
    /// An error on a line, from 1, of the text.
    pub fn error(&self, line: usize, cause: impl Display) -> Error {
        let line = (self.lines.start() + line.saturating_sub(1)).min(*self.lines.end());
        Error::in_file(&self.file, Some(line), cause)
    }
}

impl Document<'_> {
    pub fn error(&self, place: &Place, cause: impl Display) -> Error {
        Error::in_file(self.name, Some(line_at(self.text.as_bytes(), place.start)), cause)
    }

    pub fn require(&self, holds: bool, place: &Place, cause: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(place, cause)) }
    }

    pub fn read(&self, path: &Text) -> Result<Vec<u8>> {
        (self.read)(path.get_ref()).map_err(|error| self.file_error(path, error))
    }

    pub fn file_error(&self, path: &Text, cause: impl Display) -> Error {
        self.error(&path.span(), format!("cannot read {:?}: {cause}", path.get_ref()))
    }

    /// Text that is given in place, or as the path of a file with this extension.
    pub fn passage(&self, string: &Text, extension: &str) -> Result<Passage> {
        let value = string.get_ref();
        if value.contains('\n') || !value.to_lowercase().ends_with(extension) {
            let lines = self.first_line(string)..=self.line_of_end(string);
            return Ok(Passage { file: self.name.to_owned(), lines, text: value.clone() });
        }
        let file = Path::new(self.name).with_file_name(value).display().to_string();
        let text = normalise(&decode(&file, self.read(string)?)?);
        Ok(Passage { file, lines: 1..=usize::MAX, text })
    }

    /// The line on which a string's contents begin: TOML drops a break after the opening quotes.
    pub fn first_line(&self, string: &Text) -> usize {
        let start = string.span().start;
        let starts_below = self.text[start..].trim_start_matches(['\'', '"']).starts_with('\n');
        line_at(self.text.as_bytes(), start) + usize::from(starts_below)
    }

    fn line_of_end(&self, string: &Text) -> usize {
        line_at(self.text.as_bytes(), string.span().end)
    }

    /// An error on a line, from 0, of a string.
    pub fn error_inside(&self, string: &Text, line: usize, cause: impl Display) -> Error {
        let line = (self.first_line(string) + line).min(self.line_of_end(string));
        Error::in_file(self.name, Some(line), cause)
    }
}

pub(crate) fn decode(file: &str, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        Error::in_file(file, Some(line), "the text is not UTF-8; save it as UTF-8")
    })
}

/// Drops a byte order mark and gives every line the same ending.
pub(crate) fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}
