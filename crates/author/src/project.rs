//! What every step of a build needs: the target, the other files, and where errors point.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use director_formats::Color;
use footlight_core::{ByteOrder, Encoding};
use lingo::bytecode::Script;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use crate::ReadFile;
use crate::error::{Error, Result, line_at};
use crate::source::{ColorValue, Endian, MovieSource, Target, Text};

/// The bytes of the source that an error is about.
pub(crate) type Place = Range<usize>;

pub(crate) struct Project<'a> {
    name: &'a str,
    text: &'a str,
    read: ReadFile<'a>,
    pub target: Target,
    pub order: ByteOrder,
    pub encoding: Encoding,
    /// The colours of characters in every picture.
    pub key: &'a BTreeMap<char, ColorValue>,
}

/// A script as a member holds it.
pub(crate) struct Lingo {
    pub text: Vec<u8>,
    pub compiled: Script,
    pub place: Place,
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

impl<'a> Project<'a> {
    pub fn new(name: &'a str, text: &'a str, source: &'a MovieSource, read: ReadFile<'a>) -> Self {
        let (order, encoding) = match source.byte_order {
            Endian::Big => (ByteOrder::Big, Encoding::MacRoman),
            Endian::Little => (ByteOrder::Little, Encoding::Windows1252),
        };
        Self { name, text, read, target: source.version, order, encoding, key: &source.key }
    }

    pub fn is_version_4(&self) -> bool {
        self.target == Target::Director4
    }

    pub fn error(&self, place: &Place, cause: impl Display) -> Error {
        Error::in_file(self.name, Some(line_at(self.text.as_bytes(), place.start)), cause)
    }

    pub fn require(&self, holds: bool, place: &Place, cause: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(place, cause)) }
    }

    /// Refuses a feature that is used but that Director 4 lacks.
    pub fn later_feature(&self, is_used: bool, place: &Place, feature: &str) -> Result<()> {
        self.require(
            !(is_used && self.is_version_4()),
            place,
            format!("Director 4 has no {feature}"),
        )
    }

    pub fn check_color(&self, color: Color, place: &Place) -> Result<()> {
        let is_rgb = matches!(color, Color::Rgb(_));
        self.later_feature(is_rgb, place, "RGB colours here: give a palette index")
    }

    pub fn read(&self, path: &Text) -> Result<Vec<u8>> {
        (self.read)(path.get_ref()).map_err(|error| self.file_error(path, error))
    }

    pub fn file_error(&self, path: &Text, cause: impl Display) -> Error {
        self.error(&path.span(), format!("cannot read {:?}: {cause}", path.get_ref()))
    }

    /// Text as Director stores it: in the file's character set, with returns between lines.
    pub fn encode(&self, text: &Text) -> Result<Vec<u8>> {
        self.stored_text(text.get_ref()).map_err(|(_, cause)| self.error(&text.span(), cause))
    }

    /// As [`Self::encode`], after a length byte.
    pub fn encode_name(&self, name: &Text) -> Result<Vec<u8>> {
        let bytes = self.encode(name)?;
        let length = u8::try_from(bytes.len())
            .map_err(|_| self.error(&name.span(), "a name has at most 255 characters"))?;
        Ok([&[length], &bytes[..]].concat())
    }

    /// The error has the line of the first character that the set lacks.
    fn stored_text(&self, text: &str) -> std::result::Result<Vec<u8>, (usize, String)> {
        let text = composed(text);
        let bytes = self.encoding.encode(&text.replace('\n', "\r"));
        let mut pairs = text.char_indices().zip(&bytes);
        match pairs.find(|&((_, wanted), &byte)| byte == b'?' && wanted != '?') {
            None => Ok(bytes),
            Some(((offset, lacking), _)) => Err((
                line_at(text.as_bytes(), offset),
                format!("{lacking:?} is not in the movie's character set, {:?}", self.encoding),
            )),
        }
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

    /// Compiles Lingo that is given in place or as the path of a `.ls` file.
    pub fn lingo(&self, script: &Text) -> Result<Lingo> {
        let source = self.passage(script, ".ls")?;
        let error = |line, cause| source.error(line, cause);
        let text = self.stored_text(&source.text).map_err(|(line, cause)| error(line, cause))?;
        let compiled =
            lingo::compiler::compile_script(&composed(&source.text), self.target.version().0)
                .map_err(|syntax| error(syntax.line, syntax.message))?;
        Ok(Lingo { text, compiled, place: script.span() })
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

/// Other text that errors attribute to the same place.
pub(crate) fn text_at(place: &Place, text: &str) -> Text {
    Spanned::new(place.clone(), text.to_owned())
}

pub(crate) fn decode(file: &str, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        Error::in_file(file, Some(line), "the text is not UTF-8; save it as UTF-8")
    })
}

/// Joins letters and their accents, which Director's character sets have only as one.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Drops a byte order mark and gives every line the same ending.
pub(crate) fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}
