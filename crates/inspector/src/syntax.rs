//! Colours for a line of a listing. They go by the look of its words, in any engine's language.

use egui::Color32;

use crate::widgets::BLUE;

const KEYWORDS: &str = "and case down else end exit factory global if in instance into method \
    mod next not of on or otherwise property put repeat return set tell the then to while with";
const TEXT: Color32 = Color32::from_rgb(0x9C, 0xCF, 0x8C);
const CONSTANT: Color32 = Color32::from_rgb(0xD7, 0x9B, 0xE0);
const COMMENT: Color32 = Color32::from_gray(0x85);

/// The line in pieces, of which the plain ones have no colour.
pub fn pieces(mut line: &str) -> impl Iterator<Item = (&str, Option<Color32>)> {
    std::iter::from_fn(move || {
        let first = line.chars().next()?;
        let rest = &line[first.len_utf8()..];
        let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let word = line.len() - rest.trim_start_matches(in_word).len();
        let (length, color) = match first {
            _ if line.starts_with("--") || line.starts_with("# ") => (line.len(), Some(COMMENT)),
            '"' => (rest.find('"').map_or(line.len(), |end| end + 2), Some(TEXT)),
            '#' | '0'..='9' => (word, Some(CONSTANT)),
            _ if !in_word(first) => (first.len_utf8(), None),
            _ => (word, KEYWORDS.split(' ').any(|it| it == &line[..word]).then_some(BLUE)),
        };
        let (piece, after) = line.split_at(length);
        line = after;
        Some((piece, color))
    })
}
