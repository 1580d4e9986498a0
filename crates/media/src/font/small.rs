//! Footlight's own pixel letters, for the sizes at which outlines no longer read well without grey.
//!
//! `small.txt` has blocks of a line of characters above their pictures. A character may come in
//! several widths, the widest first.

use footlight_core::Point;

use super::Glyph;

/// The font sizes whose capitals are as tall as these.
pub(super) const SIZES: [i32; 2] = [9, 10];
const ROWS_ABOVE_BASELINE: i32 = 7;
/// An italic letter leans one pixel in this many rows.
const ROWS_PER_LEAN: i32 = 3;
const INK: u8 = b'#';

/// The widest picture of a character that leaves a gap in a cell `advance` pixels wide.
pub(super) fn glyph(character: char, advance: i32, bold: bool, italic: bool) -> Option<Glyph> {
    let smear = i32::from(bold);
    let spare = |rows: &Vec<&str>| advance - rows[0].len() as i32 - smear;
    let rows = pictures(character).find(|rows| spare(rows) > 0)?;
    let left = (spare(&rows) - 1) / 2;
    let mut ink = Vec::new();
    for (row, y) in rows.iter().zip(-ROWS_ABOVE_BASELINE..) {
        let lean = if italic { (-1 - y).div_euclid(ROWS_PER_LEAN) } else { 0 };
        for (_, x) in row.bytes().zip(left + lean..).filter(|&(pixel, _)| pixel == INK) {
            ink.extend([Point::new(x, y), Point::new(x + smear, y)]);
        }
    }
    Some(Glyph::from_points(&ink))
}

fn pictures(character: char) -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("small.txt").split("\n\n").flat_map(move |block| {
        let names = block.lines().next().unwrap_or_default().split_whitespace().enumerate();
        names.filter(move |(_, name)| name.starts_with(character)).map(move |(column, _)| {
            block.lines().skip(1).filter_map(|row| row.split(' ').nth(column)).collect()
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_fits_a_six_pixel_cell() {
        for character in '!'..='~' {
            assert!(glyph(character, 6, false, false).is_some(), "{character}");
            assert!(pictures(character).all(|rows| rows.len() == 9), "{character}");
        }
    }
}
