use std::rc::Rc;

use footlight_core::Point;
use test_support::Random;

use super::*;
use crate::font::{Font, FontRequest, Fonts};

/// A font of 100 units to the em. Its `A` is a bar 20 by 70, and its `B` is that bar moved right
/// by 30. At size 9, `A` has a bitmap of two pixels on a rising diagonal.
fn file() -> Vec<u8> {
    let mut font = vec![0, 0, 0, 100, 0, 100, 0, 0, 0xFF, 0xEC, 0, 50, 0, 80, 0x84];
    font.extend([1, 13, 1, 0, 0, 4, 0, 1, 9, 9, 0, 0, 4, 0, 0, 1]);
    font.extend(b"\0\0\x0A\0\x0A\0\x01Bar *\0");
    font.extend([0, 0, 0, 0, 0, 0, 0, 0, 2, 0x05, b'A', 40, 7, 0x04, 20, 6]);
    font.extend([b'A', 5, 0, 13]);
    let mut file = SIGNATURE.to_vec();
    file.resize(58, 0);
    (file[FONT_OFFSET + 2], file[PROGRAMS_OFFSET + 2]) = (58, 58 + font.len() as u8);
    file.extend(font);
    file.extend([0, 0x01, 0x14, 0x24, 0x61, 0xEC, 0x00]);
    file.extend([0x81, 4 * 36 + 1, 30, 0x03, 0x80, 0x00]);
    file.extend([0x14, 0x00, 0x22, 3, 0b1001_0000]);
    file
}

fn font(embedded: PortableFont, size: i32) -> Rc<Font> {
    let request =
        FontRequest { name: "bar *", size, bold: false, italic: false, anti_aliased: false };
    Fonts::default().with_embedded([Rc::new(embedded)]).get(request)
}

fn ink(font: &Font, character: char) -> Vec<Point> {
    font.glyph(character).pixels().map(|(point, _)| point).collect()
}

#[test]
fn outlines_and_their_compounds_are_scaled() {
    let font = font(PortableFont::parse(&file()).unwrap(), 10);
    let bar = |left| (-7..0).flat_map(move |y| [Point::new(left, y), Point::new(left + 1, y)]);
    assert_eq!(ink(&font, 'A'), bar(0).collect::<Vec<_>>());
    assert_eq!(ink(&font, 'B'), bar(3).collect::<Vec<_>>());
    assert_eq!([font.advance('A'), font.advance('B'), font.ascent(), font.descent()], [4, 6, 8, 2]);
    assert!(!ink(&font, 'C').is_empty(), "a substitute has what was not recorded");
}

#[test]
fn a_recorded_bitmap_is_preferred() {
    let font = font(PortableFont::parse(&file()).unwrap(), 9);
    assert_eq!(
        (ink(&font, 'A'), font.advance('A')),
        (vec![Point::new(1, -2), Point::new(0, -1)], 3)
    );
}

#[test]
fn a_damaged_font_is_refused_or_drawn() {
    let (mut random, mut refused) = (Random(1), 0);
    for _ in 0..2000 {
        let mut file = file();
        for _ in 0..2 {
            let place = 58 + random.below(file.len() as u64 - 58) as usize;
            file[place] = random.below(256) as u8;
        }
        match PortableFont::parse(&file) {
            Ok(parsed) => drop(['A', 'B'].map({
                let font = font(parsed, 9);
                move |character| font.glyph(character)
            })),
            Err(_) => refused += 1,
        }
    }
    assert!((1..2000).contains(&refused));
}
