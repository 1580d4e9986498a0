//! Bundled fonts that stand in for the ones that titles name.
//!
//! Advances are whole pixels, as they were in QuickDraw and GDI, and come from the font's tables
//! alone: measuring text never draws a glyph.

mod face;
mod glyph;
mod scan;
mod small;
mod substitutes;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use face::Face;
pub use glyph::Glyph;
use glyph::Painter;
use substitutes::{ScreenFont, Substitute};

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
    substitute: &'static Substitute,
    size: i32,
    bold: bool,
    italic: bool,
    anti_aliased: bool,
}

/// A cache of fonts and their glyphs. Dropping it changes no result.
#[derive(Debug, Default)]
pub struct Fonts {
    cache: RefCell<BTreeMap<FontKey, Rc<Font>>>,
}

impl Fonts {
    pub fn get(&self, request: FontRequest) -> Rc<Font> {
        let key = FontKey {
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
        Rc::clone(cache.entry(key).or_insert_with(|| Rc::new(Font::new(key))))
    }
}

/// One typeface at one size.
pub struct Font {
    key: FontKey,
    face: Face,
    painter: OnceCell<Painter>,
    glyphs: RefCell<BTreeMap<char, Rc<Glyph>>>,
}

impl Font {
    fn new(key: FontKey) -> Self {
        let face = Face::new(key.substitute.family, key.bold || key.substitute.heavy, key.italic);
        Self { key, face, painter: OnceCell::new(), glyphs: RefCell::default() }
    }

    pub fn size(&self) -> i32 {
        self.key.size
    }

    pub fn ascent(&self) -> i32 {
        let scaled = || self.pixels_covering(self.key.substitute.ascent);
        self.screen_font().map_or_else(scaled, |font| font.ascent)
    }

    pub fn descent(&self) -> i32 {
        let scaled = || self.pixels_covering(self.key.substitute.descent);
        self.screen_font().map_or_else(scaled, |font| font.descent)
    }

    /// The gap between lines that the system's own text boxes add.
    pub fn leading(&self) -> i32 {
        self.screen_font().map_or(1, |font| font.leading)
    }

    /// Characters that the font lacks are drawn as a box.
    pub fn has(&self, character: char) -> bool {
        self.face.has(character)
    }

    pub fn advance(&self, character: char) -> i32 {
        match self.screen_font().and_then(|font| font.advance(character)) {
            // Screen fonts were made bold by smearing them one pixel to the right.
            Some(advance) => advance + i32::from(self.key.bold),
            None => self.to_pixels(self.face.advance(character)),
        }
    }

    /// What to add to the advance of `left` when `right` follows it.
    pub fn kerning(&self, left: char, right: char) -> i32 {
        self.to_pixels(self.face.kerning(left, right))
    }

    pub fn glyph(&self, character: char) -> Rc<Glyph> {
        if let Some(glyph) = self.glyphs.borrow().get(&character) {
            return Rc::clone(glyph);
        }
        let painter = self.painter.get_or_init(|| Painter::new(&self.face, self.key));
        let glyph = Rc::new(painter.paint(&self.face, character, self.advance(character)));
        if self.key.size <= LARGEST_CACHED_SIZE && self.has(character) {
            self.glyphs.borrow_mut().insert(character, Rc::clone(&glyph));
        }
        glyph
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
    fn pairs_are_kerned() {
        let font = font("Arial", 36, true);
        assert!(font.kerning('A', 'V') < 0);
        assert_eq!(font.kerning('H', 'H'), 0);
    }
}
