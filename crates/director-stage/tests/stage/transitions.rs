//! Every transition at its midpoint.

use director_formats::cast::Transition;
use footlight_director_stage::Fraction;

use super::*;

/// Old pixels are the numbers from 0 along the rows, and new ones those from here.
const NEW: u32 = 0x40_0000;

fn numbered(side: i32, first: u32) -> Scene {
    let pixels = (first..).take((side * side) as usize).map(|number| number | 0xFF00_0000);
    let picture = Picture::from_pixels(side as u32, side as u32, pixels.collect()).unwrap();
    let image = Image::new(Bitmap::from_picture(&picture));
    scene(vec![layer_of(BitmapContent::new(image, palette()), 0, 0)])
}

fn transition(kind: u8, chunk_size: u8) -> Transition {
    Transition { kind, milliseconds: 1000, chunk_size, changing_area_only: false }
}

/// Also checks that the transition starts with the old picture and ends with the new.
fn midpoint(kind: u8, side: i32, chunk_size: u8) -> Vec<u32> {
    let mut stage = Stage::new(side as u32, side as u32, StageDepth::Direct);
    stage.present(numbered(side, 0));
    let old = stage.picture().clone();
    assert!(stage.present_through(numbered(side, NEW), transition(kind, chunk_size)));
    assert_eq!(*stage.picture(), old, "{kind}");
    stage.advance_transition(Fraction::new(1, 2));
    let middle = stage.picture().pixels().iter().map(|pixel| pixel & 0xFF_FFFF).collect();
    stage.end_transition();
    assert!(stage.picture().pixels().iter().all(|pixel| pixel & NEW != 0), "{kind}");
    middle
}

/// The old picture is `abcd efgh ijkl mnop`, and the new one the same in capitals.
fn in_letters(pixels: &[u32]) -> String {
    let letter =
        |pixel: &u32| char::from(if pixel & NEW == 0 { b'a' } else { b'A' } + *pixel as u8);
    pixels.chunks(4).map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join(" ")
}

#[test]
fn wipes_splits_and_slides_are_half_way() {
    let expected = [
        (1, "ABcd EFgh IJkl MNop"),
        (2, "abCD efGH ijKL mnOP"),
        (3, "ABCD EFGH ijkl mnop"),
        (4, "abcd efgh IJKL MNOP"),
        (5, "aBCd eFGh iJKl mNOp"),
        (6, "AbcD EfgH IjkL MnoP"),
        (7, "abcd EFGH IJKL mnop"),
        (8, "ABCD efgh ijkl MNOP"),
        (9, "abcd eFGh iJKl mnop"),
        (10, "ABCD EfgH IjkL MNOP"),
        (11, "cdAB ghEF klIJ opMN"),
        (12, "CDab GHef KLij OPmn"),
        (13, "IJKL MNOP abcd efgh"),
        (14, "ijkl mnop ABCD EFGH"),
        (15, "ijkl mnop IJKL MNOP"),
        (16, "ABij EFmn IJKL MNOP"),
        (17, "ABab EFef IJij MNmn"),
        (18, "ABCD EFGH IJab MNef"),
        (19, "ABCD EFGH abcd efgh"),
        (20, "ABCD EFGH cdKL ghOP"),
        (21, "cdCD ghGH klKL opOP"),
        (22, "klCD opGH IJKL MNOP"),
        (29, "IJKL MNOP ijkl mnop"),
        (30, "abIJ efMN ijkl mnop"),
        (31, "KLcd OPgh ijkl mnop"),
        (32, "abAB efEF ijIJ mnMN"),
        (33, "CDcd GHgh KLkl OPop"),
        (34, "abcd efgh ABCD EFGH"),
        (35, "abcd efgh ijAB mnEF"),
        (36, "abcd efgh CDkl GHop"),
    ];
    for (kind, picture) in expected {
        assert_eq!(in_letters(&midpoint(kind, 4, 1)), picture, "{kind}");
    }
}

const SIDE: i32 = 96;

fn points() -> impl Iterator<Item = (i32, i32)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

#[test]
fn blinds_strips_and_patterns_are_half_way() {
    /// The first of 16 strips is whole, and each of the others is a sixteenth behind.
    fn strips(grown: i32, order: i32) -> bool {
        grown < SIDE - order / 6 * 6
    }
    const LAST: i32 = SIDE - 1;
    type IsNew = fn(i32, i32) -> bool;
    let expected: [(u8, IsNew); 12] = [
        (26, |x, y| (x + y) % 2 == 0),
        (37, |_, y| y % 8 < 4),
        (49, |x, _| x % 8 < 4),
        (38, |x, y| (x / 6 + y / 6) % 2 == 0),
        (39, |x, y| strips(LAST - y, LAST - x)),
        (40, |x, y| strips(LAST - y, x)),
        (41, |x, y| strips(x, y)),
        (42, |x, y| strips(x, LAST - y)),
        (43, |x, y| strips(LAST - x, y)),
        (44, |x, y| strips(LAST - x, LAST - y)),
        (45, |x, y| strips(y, LAST - x)),
        (46, |x, y| strips(y, x)),
    ];
    for (kind, is_new) in expected {
        for ((x, y), pixel) in points().zip(midpoint(kind, SIDE, 1)) {
            assert_eq!(pixel, (y * SIDE + x) as u32 + NEW * u32::from(is_new(x, y)), "{kind}");
        }
    }
}

#[test]
fn dissolves_have_turned_half_of_their_cells_all_over() {
    let cells = [
        (23, 4, 1),
        (24, 4, 4),
        (25, 4, 4),
        (27, SIDE, 4),
        (28, 4, SIDE),
        (50, 1, 1),
        (51, 4, 1),
        (52, 1, 1),
    ];
    for (kind, width, height) in cells {
        let pixels = midpoint(kind, SIDE, 4);
        let is_new = |&(x, y): &(i32, i32)| pixels[(y * SIDE + x) as usize] & NEW != 0;
        assert!(points().all(|(x, y)| is_new(&(x, y)) == is_new(&(x - x % width, y - y % height))));
        assert_eq!(points().filter(is_new).count(), pixels.len() / 2, "{kind}");
        let in_corner = points().filter(|(x, y)| x.max(y) < &(SIDE / 2)).filter(is_new).count();
        assert!((pixels.len() / 16..pixels.len() * 3 / 16).contains(&in_corner), "{kind}");
    }
}

#[test]
fn zooms_trail_outlines_over_the_old_picture() {
    for (kind, insets) in [(47, [24, 26, 28]), (48, [20, 22, 24])] {
        for ((x, y), pixel) in points().zip(midpoint(kind, SIDE, 1)) {
            let inset = x.min(y).min(SIDE - 1 - x.max(y));
            let inversion = if insets.contains(&inset) { 0xFF_FFFF } else { 0 };
            assert_eq!(pixel, (y * SIDE + x) as u32 ^ inversion, "{kind}");
        }
    }
}

#[test]
fn a_wipe_moves_in_whole_chunks() {
    assert_eq!(midpoint(1, 10, 3).iter().take(10).filter(|&pixel| pixel & NEW != 0).count(), 3);
}

#[test]
fn the_changing_area_is_around_all_that_changes() {
    for depth in DEPTHS {
        let wipe = Transition { changing_area_only: true, ..transition(1, 1) };
        let mut stage = Stage::new(8, 1, depth);
        stage.present(scene(vec![bitmap("r", 4, 0)]));
        assert!(!stage.present_through(scene(vec![bitmap("r", 4, 0)]), wipe));
        assert!(stage.present_through(scene(vec![bitmap("bbb", 5, 0)]), wipe));
        stage.advance_transition(Fraction::new(1, 2));
        assert_eq!(letters(stage.picture()), "gggggbgg");
    }
}

#[test]
fn any_transition_suits_an_area_of_any_shape() {
    for (kind, (width, height)) in
        (1..=52).flat_map(|kind| [(1, 1), (1, 37), (29, 2)].map(|size| (kind, size)))
    {
        let mut stage = Stage::new(width, height, StageDepth::Direct);
        stage.present_through(scene(Vec::new()), transition(kind, kind * 4 % 7 * 40));
        stage.advance_transition(Fraction::new(9, 10));
        assert!(stage.picture().pixels().iter().all(|pixel| pixel >> 24 == 0xFF), "{kind}");
    }
}
