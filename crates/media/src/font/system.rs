//! Characters that only a font of the user's computer has.

use footlight_core::SystemFonts;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::DrawSettings;
use skrifa::{FontRef, MetadataProvider};

use super::glyph::Pen;
use super::{FontKey, Glyph};

/// The characters that a TrueType or OpenType file can draw, in order. Of a collection, the first
/// font counts.
pub fn characters_in(file: &[u8]) -> Vec<char> {
    let font = FontRef::from_index(file, 0).ok();
    let Some(font) = font.filter(|font| font.outline_glyphs().format().is_some()) else {
        return Vec::new();
    };
    let mapped = font.charmap().mappings().filter(|(_, glyph)| glyph.to_u32() != 0);
    let mut characters: Vec<char> = mapped.filter_map(|(code, _)| char::from_u32(code)).collect();
    characters.sort_unstable();
    characters
}

/// Whether this is one of the East Asian characters that fill a square.
pub fn is_full_width(character: char) -> bool {
    matches!(
        character,
        '\u{2E80}'..='\u{9FFF}'
            | '\u{AC00}'..='\u{D7A3}'
            | '\u{F900}'..='\u{FAFF}'
            | '\u{FF01}'..='\u{FF60}'
    )
}

/// Japanese characters are as wide in one font as in another, so they need none to be measured.
pub(super) fn standard_advance(character: char, size: i32) -> Option<i32> {
    match character {
        '\u{FF61}'..='\u{FF9F}' => Some((size + 1) / 2),
        _ => is_full_width(character).then_some(size),
    }
}

pub(super) fn advance(fonts: &dyn SystemFonts, character: char, size: i32) -> Option<i32> {
    let file = fonts.file_with(character)?;
    let font = FontRef::from_index(&file, 0).ok()?;
    let metrics = font.glyph_metrics(Size::new(size as f32), LocationRef::default());
    Some(metrics.advance_width(font.charmap().map(character)?)?.round() as i32)
}

/// Always anti-aliased: without the hand-drawn bitmaps of the time, small ideographs need grey.
pub(super) fn glyph(fonts: &dyn SystemFonts, character: char, key: FontKey) -> Option<Glyph> {
    let file = fonts.file_with(character)?;
    let font = FontRef::from_index(&file, 0).ok()?;
    let settings = DrawSettings::unhinted(Size::new(key.size as f32), LocationRef::default());
    let mut pen = Pen(Vec::new());
    font.outline_glyphs().get(font.charmap().map(character)?)?.draw(settings, &mut pen).ok()?;
    let glyph = Glyph::of_outline(&pen.0, true);
    Some(if key.bold { glyph.smeared() } else { glyph })
}
