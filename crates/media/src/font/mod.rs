//! The fonts that titles embed, and bundled ones that stand in for those that they only name.
//!
//! Advances are whole pixels, as they were in QuickDraw and GDI, and come from the font's tables
//! alone: measuring text never draws a glyph.

mod embedded;
mod face;
mod glyph;
mod portable;
mod scan;
mod small;
mod substitutes;
mod system;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;

use embedded::Embedded;
use face::Face;
use footlight_core::SystemFonts;
pub use glyph::Glyph;
use glyph::Painter;
pub use portable::{FontError, PortableFont};
use substitutes::{ScreenFont, Substitute};
pub use system::{characters_in, is_full_width};

/// Larger sizes are drawn at this one.
pub const LARGEST_SIZE: i32 = 1024;
/// Glyphs of larger sizes are too big to keep.
const LARGEST_CACHED_SIZE: i32 = 128;
const MOST_CACHED_FONTS: usize = 64;
/// The unit of the ratios in the table of substitutes.
const THOUSAND: i32 = 1000;

/// A font as a title asks for it.
#[derive(Clone, Copy, Debug)]
pub struct FontRequest<'a> {
    pub name: &'a str,
    /// Pixels to the em.
    pub size: i32,
    pub bold: bool,
    pub italic: bool,
    pub anti_aliased: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FontKey {
    /// Its place among the embedded fonts.
    embedded: Option<usize>,
    substitute: &'static Substitute,
    size: i32,
    bold: bool,
    italic: bool,
    anti_aliased: bool,
}

/// The fonts that text can use, with a cache of their glyphs.
#[derive(Default)]
pub struct Fonts {
    embedded: Vec<Rc<PortableFont>>,
    system: Option<Rc<dyn SystemFonts>>,
    /// The user's choice: names, each with that of the font to use instead.
    replacements: Rc<[(String, String)]>,
    cache: RefCell<BTreeMap<FontKey, Rc<Font>>>,
}

impl Fonts {
    /// These fonts and more, which replace any of the same name and style.
    pub fn with_embedded(&self, more: impl IntoIterator<Item = Rc<PortableFont>>) -> Self {
        let by_style = |font: Rc<PortableFont>| ((font.name.clone(), font.bold, font.italic), font);
        let all: BTreeMap<_, _> = self.embedded.iter().cloned().chain(more).map(by_style).collect();
        Self {
            embedded: all.into_values().collect(),
            system: self.system.clone(),
            replacements: self.replacements.clone(),
            ..Self::default()
        }
    }

    pub fn without_embedded(&self) -> Self {
        Self { embedded: Vec::new(), ..self.with_embedded([]) }
    }

    pub fn with_system(&self, system: Rc<dyn SystemFonts>) -> Self {
        Self { system: Some(system), ..self.with_embedded([]) }
    }

    pub fn with_replacements(&self, replacements: &[(String, String)]) -> Self {
        Self { replacements: replacements.into(), ..self.with_embedded([]) }
    }

    fn replaced<'a>(&'a self, name: &'a str) -> &'a str {
        let mut replacements = self.replacements.iter();
        replacements.find(|(own, _)| own.eq_ignore_ascii_case(name)).map_or(name, |(_, new)| new)
    }

    /// What a title is told that the computer has, in order.
    pub fn names(&self) -> Vec<&str> {
        let embedded = self.embedded.iter().map(|font| font.name.as_str());
        let names: BTreeSet<&str> = embedded.chain(substitutes::STANDARD_NAMES).collect();
        names.into_iter().collect()
    }

    /// Whether a font is embedded, or has a substitute that was chosen for it.
    pub fn knows(&self, name: &str) -> bool {
        let name = self.replaced(name);
        self.embedded_as(name).next().is_some() || substitutes::listed(name).is_some()
    }

    fn embedded_as(&self, name: &str) -> impl Iterator<Item = (usize, &Rc<PortableFont>)> {
        self.embedded.iter().enumerate().filter(|(_, font)| font.name.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, request: FontRequest) -> Rc<Font> {
        let request = FontRequest { name: self.replaced(request.name), ..request };
        let nearest_style = self.embedded_as(request.name).min_by_key(|(_, font)| {
            let lacks = (font.italic != request.italic, font.bold != request.bold);
            (font.italic && !request.italic, font.bold && !request.bold, lacks)
        });
        let key = FontKey {
            embedded: nearest_style.map(|(index, _)| index),
            substitute: substitutes::find(request.name),
            size: request.size.clamp(1, LARGEST_SIZE),
            bold: request.bold,
            italic: request.italic,
            anti_aliased: request.anti_aliased,
        };
        let mut cache = self.cache.borrow_mut();
        if cache.len() >= MOST_CACHED_FONTS && !cache.contains_key(&key) {
            cache.clear();
        }
        Rc::clone(cache.entry(key).or_insert_with(|| Rc::new(Font::new(key, self))))
    }
}

/// One typeface at one size. A character comes from the embedded font if that has it, or else from
/// the bundled face, or else from the system.
pub struct Font {
    key: FontKey,
    embedded: Option<Embedded>,
    system: Option<Rc<dyn SystemFonts>>,
    face: Face,
    painter: OnceCell<Painter>,
    glyphs: RefCell<BTreeMap<char, Rc<Glyph>>>,
}

impl Font {
    fn new(key: FontKey, fonts: &Fonts) -> Self {
        let face = Face::new(key.substitute.family, key.bold || key.substitute.heavy, key.italic);
        let embedded =
            key.embedded.map(|index| Embedded { font: fonts.embedded[index].clone(), key });
        let system = fonts.system.clone();
        Self { key, embedded, system, face, painter: OnceCell::new(), glyphs: RefCell::default() }
    }

    pub fn size(&self) -> i32 {
        self.key.size
    }

    pub fn ascent(&self) -> i32 {
        if let Some(embedded) = &self.embedded {
            return embedded.font.ascent(self.key.size);
        }
        let scaled = || self.pixels_covering(self.key.substitute.ascent);
        self.screen_font().map_or_else(scaled, |font| font.ascent)
    }

    pub fn descent(&self) -> i32 {
        if let Some(embedded) = &self.embedded {
            return embedded.font.descent(self.key.size);
        }
        let scaled = || self.pixels_covering(self.key.substitute.descent);
        self.screen_font().map_or_else(scaled, |font| font.descent)
    }

    /// The gap between lines that the system's own text boxes add.
    pub fn leading(&self) -> i32 {
        self.screen_font().map_or(1, |font| font.leading)
    }

    /// Characters that the font lacks are drawn as a box.
    pub fn has(&self, character: char) -> bool {
        self.embeds(character)
            || self.face.has(character)
            || self.system.as_ref().is_some_and(|system| system.file_with(character).is_some())
    }

    fn embeds(&self, character: char) -> bool {
        self.embedded.as_ref().is_some_and(|embedded| embedded.font.has(character))
    }

    /// The system's fonts, if the bundled face lacks this character.
    fn system_for(&self, character: char) -> Option<&dyn SystemFonts> {
        self.system.as_deref().filter(|_| !self.face.has(character))
    }

    pub fn advance(&self, character: char) -> i32 {
        let embedded = self.embedded.as_ref().and_then(|embedded| embedded.advance(character));
        embedded
            .or_else(|| system::standard_advance(character, self.key.size))
            .or_else(|| system::advance(self.system_for(character)?, character, self.key.size))
            .unwrap_or_else(|| self.bundled_advance(character))
    }

    fn bundled_advance(&self, character: char) -> i32 {
        match self.screen_font().and_then(|font| font.advance(character)) {
            // Screen fonts were made bold by smearing them one pixel to the right.
            Some(advance) => advance + i32::from(self.key.bold),
            None => self.to_pixels(self.face.advance(character)),
        }
    }

    /// What to add to the advance of `left` when `right` follows it.
    pub fn kerning(&self, left: char, right: char) -> i32 {
        if self.embeds(left) { 0 } else { self.to_pixels(self.face.kerning(left, right)) }
    }

    pub fn glyph(&self, character: char) -> Rc<Glyph> {
        if let Some(glyph) = self.glyphs.borrow().get(&character) {
            return Rc::clone(glyph);
        }
        let glyph = Rc::new(self.paint(character));
        if self.key.size <= LARGEST_CACHED_SIZE && self.has(character) {
            self.glyphs.borrow_mut().insert(character, Rc::clone(&glyph));
        }
        glyph
    }

    fn paint(&self, character: char) -> Glyph {
        let embedded = self.embedded.as_ref().and_then(|embedded| embedded.glyph(character));
        let of_system = || system::glyph(self.system_for(character)?, character, self.key);
        embedded.or_else(of_system).unwrap_or_else(|| {
            let painter = self.painter.get_or_init(|| Painter::new(&self.face, self.key));
            painter.paint(&self.face, character, self.advance(character))
        })
    }

    fn screen_font(&self) -> Option<&'static ScreenFont> {
        self.key.substitute.screen_fonts.iter().find(|font| font.size == self.key.size)
    }

    fn pixels_covering(&self, thousandths_of_em: i32) -> i32 {
        (self.key.size * thousandths_of_em + THOUSAND - 1) / THOUSAND
    }

    /// Scales a horizontal distance in font units, to the nearest pixel.
    fn to_pixels(&self, units: i32) -> i32 {
        let scaled = i64::from(units) * i64::from(self.key.size * self.key.substitute.width);
        let divisor = i64::from(face::UNITS_PER_EM * THOUSAND);
        (scaled + divisor / 2).div_euclid(divisor) as i32
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn font(name: &str, size: i32, anti_aliased: bool) -> Rc<Font> {
        Fonts::default().get(FontRequest { name, size, bold: false, italic: false, anti_aliased })
    }

    fn width(name: &str, size: i32, text: &str) -> i32 {
        let font = font(name, size, false);
        text.chars().map(|character| font.advance(character)).sum()
    }

    /// Director saves the width of a text member's last line; these are some of them.
    #[test]
    fn lines_are_as_wide_as_director_measured_them() {
        assert_eq!(width("Geneva", 9, "Blend = 50%"), 57);
        assert_eq!(width("Monaco *", 9, "Player 2"), 48);
        assert_eq!(width("Monaco *", 18, "Game Over"), 99);
        assert_eq!(width("arial", 12, "Keys Required"), 81);
        assert_eq!(width("Courier New", 12, "0123"), 28);
    }

    #[test]
    fn text_that_is_not_anti_aliased_has_no_grey_and_loses_no_letter() {
        for name in ["Geneva", "Times", "Monaco", "Arial Narrow"] {
            for size in 8..=14 {
                let font = font(name, size, false);
                for character in '!'..='~' {
                    let glyph = font.glyph(character);
                    let mut coverage = glyph.pixels().map(|(_, coverage)| coverage).peekable();
                    assert!(coverage.peek().is_some(), "{character} in {name} {size}");
                    assert!(coverage.all(|coverage| coverage == u8::MAX));
                }
            }
        }
        assert!(font("Arial", 14, true).glyph('o').pixels().any(|(_, value)| value < u8::MAX));
    }

    #[test]
    fn a_letter_stands_on_the_baseline() {
        let glyph = font("Arial", 12, false).glyph('H');
        let rows: Vec<i32> = glyph.pixels().map(|(point, _)| point.y).collect();
        assert_eq!((rows.first(), rows.last()), (Some(&-9), Some(&-1)));
    }

    #[test]
    fn every_face_has_both_western_code_pages() {
        let text = footlight_core::Encoding::MacRoman.decode(&(0x80..0xF0).collect::<Vec<u8>>());
        for name in ["Arial", "Times", "Courier"] {
            for (bold, italic) in [(false, false), (false, true), (true, false), (true, true)] {
                let request = FontRequest { name, size: 12, bold, italic, anti_aliased: false };
                let font = Fonts::default().get(request);
                assert!(text.chars().chain("ŠžÐ×".chars()).all(|character| font.has(character)));
                assert!(!font.has('日'));
            }
        }
    }

    #[test]
    fn japanese_characters_have_their_standard_widths_without_a_font() {
        assert_eq!([width("Osaka", 12, "日本ご"), width("Osaka", 12, "ｶﾅ")], [36, 12]);
    }

    #[test]
    fn pairs_are_kerned() {
        let font = font("Arial", 36, true);
        assert!(font.kerning('A', 'V') < 0);
        assert_eq!(font.kerning('H', 'H'), 0);
    }
}
