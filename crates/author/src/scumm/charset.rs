//! Fonts, from sheets of glyphs drawn in text.

use std::collections::BTreeMap;

use super::block::{block, long_offsets, offsets, words};
use super::source::CharsetSource;
use crate::document::{Document, Place};
use crate::error::Result;

const BUNDLED: &str = include_str!("font.txt");
const GLYPHS: usize = 256;
const COLORS: usize = 15;
const VERSION: u16 = 0x0363;
const OUTLINE: u8 = 2;
const LARGEST: usize = 250;

/// Rows of colours, in which 0 is transparent.
type Glyph = Vec<Vec<u8>>;

pub(super) fn build(document: &Document, source: &CharsetSource, place: &Place) -> Result<Vec<u8>> {
    document.require(source.colors.len() <= COLORS, place, "a charset has at most 15 colours")?;
    let mut glyphs = match &source.glyphs {
        Some(sheet) => {
            let sheet = document.passage(sheet, ".txt")?;
            parse(&sheet.text).map_err(|(line, cause)| sheet.error(line, cause))?
        }
        None => parse(BUNDLED).map_err(|(_, cause)| document.error(place, cause))?,
    };
    if source.outline {
        glyphs.values_mut().for_each(|glyph| *glyph = outlined(glyph));
    }
    let depth = match glyphs.values().flatten().flatten().max() {
        None | Some(0..2) => 1,
        Some(2..4) => 2,
        Some(_) => 4,
    };
    let height = glyphs.values().map(Vec::len).max().unwrap_or(0) as u8;
    let offset = source.offset.map_or([0; 2], |offset| offset.0.map(|it| it as u8));
    let encode = |code| glyphs.get(&code).map_or(Vec::new(), |glyph| encode(glyph, offset, depth));
    let records: Vec<_> = (0..=u8::MAX).map(encode).collect();
    let starts = offsets(4 + 4 * GLYPHS, &records).into_iter().zip(&records);
    let table = long_offsets(starts.map(|(at, record)| if record.is_empty() { 0 } else { at }));
    let font = [vec![depth, height], words([GLYPHS as u16]), table, records.concat()].concat();
    let mut colors = source.colors.clone();
    colors.resize(COLORS, 0);
    let size = long_offsets([font.len() + 6]);
    Ok(block("CHAR", &[size, words([VERSION]), colors, font].concat()))
}

/// A line that starts with `=` names characters, and the lines below draw them side by side.
fn parse(sheet: &str) -> std::result::Result<BTreeMap<u8, Glyph>, (usize, &'static str)> {
    let mut glyphs = BTreeMap::<u8, Glyph>::new();
    let mut codes = Vec::new();
    for (line, text) in (1..).zip(sheet.lines().map(str::trim)).filter(|it| !it.1.is_empty()) {
        if let Some(names) = text.strip_prefix('=') {
            let named = names.split_whitespace().map(code).collect::<Option<_>>();
            codes =
                named.ok_or((line, "name a glyph by an ASCII character, or a code such as 032"))?;
            continue;
        }
        if text.split_whitespace().count() != codes.len() {
            return Err((line, "this line needs a row for each glyph that the `=` line names"));
        }
        for (&code, row) in codes.iter().zip(text.split_whitespace()) {
            let row: Option<Vec<_>> = row.chars().map(color).collect();
            let row = row.ok_or((line, "a pixel is `.`, `#` or a hexadecimal digit"))?;
            let glyph = glyphs.entry(code).or_default();
            if glyph.first().is_some_and(|first| first.len() != row.len()) {
                return Err((line, "a glyph's rows differ in length"));
            } else if row.len().max(glyph.len()) > LARGEST {
                return Err((line, "a glyph is too large"));
            }
            glyph.push(row);
        }
    }
    Ok(glyphs)
}

fn code(name: &str) -> Option<u8> {
    if let [character] = *name.as_bytes() { Some(character) } else { name.parse().ok() }
}

fn color(pixel: char) -> Option<u8> {
    match pixel {
        '.' => Some(0),
        '#' => Some(1),
        digit => digit.to_digit(16).map(|it| it as u8),
    }
}

/// Grows by a pixel at the left, top and bottom: a glyph's last column is the gap after it.
fn outlined(glyph: &Glyph) -> Glyph {
    let ink = |x: usize, y: usize| {
        glyph.get(y.wrapping_sub(2))?.get(x.wrapping_sub(2)).copied().filter(|&it| it != 0)
    };
    let pixel = |x, y| {
        let is_beside_ink = (0..9).any(|near| ink(x + near % 3, y + near / 3).is_some());
        ink(x + 1, y + 1).unwrap_or(if is_beside_ink { OUTLINE } else { 0 })
    };
    (0..glyph.len() + 2).map(|y| (0..=glyph[0].len()).map(|x| pixel(x, y)).collect()).collect()
}

fn encode(glyph: &Glyph, [x, y]: [u8; 2], depth: u8) -> Vec<u8> {
    let pixels = glyph.concat();
    let pack = |pixels: &[u8]| (1..).zip(pixels).map(|(at, it)| it << (8 - at * depth)).sum::<u8>();
    let header = [glyph[0].len() as u8, glyph.len() as u8, x, y];
    header.into_iter().chain(pixels.chunks(usize::from(8 / depth)).map(pack)).collect()
}
