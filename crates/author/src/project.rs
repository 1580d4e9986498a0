//! What every step of a movie's build needs: its source, and the version that it is for.

use std::collections::BTreeMap;
use std::ops::Deref;

use director_formats::Color;
use footlight_core::{ByteOrder, Encoding};
use lingo::bytecode::Script;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use crate::document::{Document, Place};
use crate::error::{Result, line_at};
use crate::source::{ColorValue, Endian, MovieSource, Target, Text};

pub(crate) struct Project<'a> {
    document: Document<'a>,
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

impl<'a> Deref for Project<'a> {
    type Target = Document<'a>;

    fn deref(&self) -> &Document<'a> {
        &self.document
    }
}

impl<'a> Project<'a> {
    pub fn new(document: Document<'a>, source: &'a MovieSource) -> Self {
        let (order, encoding) = match source.byte_order {
            Endian::Big => (ByteOrder::Big, Encoding::MacRoman),
            Endian::Little => (ByteOrder::Little, Encoding::Windows1252),
        };
        let encoding = if source.japanese { Encoding::ShiftJis } else { encoding };
        Self { document, target: source.version, order, encoding, key: &source.key }
    }

    pub fn is_version_4(&self) -> bool {
        self.target == Target::Director4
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
}

/// Other text that errors attribute to the same place.
pub(crate) fn text_at(place: &Place, text: &str) -> Text {
    Spanned::new(place.clone(), text.to_owned())
}

/// Joins letters and their accents, which Director's character sets have only as one.
fn composed(text: &str) -> String {
    text.nfc().collect()
}
