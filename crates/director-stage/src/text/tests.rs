//! Most cases use Monaco 9, whose characters are all 6 pixels wide and whose lines are 11 tall.

use director_formats::text::{Alignment, BoxType, ButtonKind, Tab, TabKind, TextKind, TextMember};
use footlight_core::{Picture, Point};

use super::canvas::alpha;
use super::*;
use crate::OUTSIDE;

const ALL: std::ops::Range<usize> = 0..usize::MAX;

fn member(kind: TextKind, width: i32, text: &str) -> TextMember {
    let mut member = TextMember::new(kind);
    member.frame.width = width;
    member.content.set_text(text);
    member.content.change_style(ALL, |style| (style.font, style.size) = ("Monaco".into(), 9));
    member
}

fn lay_out(member: &TextMember) -> TextLayout {
    TextLayout::new(member, &Fonts::default())
}

fn line_starts(member: &TextMember) -> Vec<usize> {
    lay_out(member).lines().iter().map(|line| line.characters.start).collect()
}

fn is_inked(picture: &Picture, x: u32, y: u32) -> bool {
    picture.pixel(x, y).is_some_and(|pixel| alpha(pixel) > 0)
}

#[test]
fn lines_break_after_blanks_and_hyphens_or_else_within_a_word() {
    let starts = |text| line_starts(&member(TextKind::Text, 30, text));
    assert_eq!(starts("ab cd   ef"), [0, 8]);
    assert_eq!(starts("ab-cde"), [0, 3]);
    assert_eq!(starts("abcdefghijk"), [0, 5, 10]);
    assert_eq!(starts("a\r\rb\r"), [0, 2, 3, 5]);
    assert_eq!(starts("a\r\nb\n\nc"), [0, 2, 5, 6]);
    assert_eq!(starts(""), [0]);
}

#[test]
fn without_word_wrap_only_line_ends_break() {
    let mut text = member(TextKind::Text, 30, "a long line\rb");
    text.frame.word_wrap = false;
    assert_eq!(line_starts(&text), [0, 12]);
}

#[test]
fn alignment_ignores_hanging_blanks() {
    let lefts = |alignment| {
        let mut text = member(TextKind::Text, 40, "a b  cdefg");
        text.content.change_paragraphs(ALL, |paragraph| paragraph.alignment = alignment);
        [0, 2, 5].map(|position| lay_out(&text).location_of(position).x)
    };
    assert_eq!(lefts(Alignment::Centre), [11, 23, 5]);
    assert_eq!(lefts(Alignment::Right), [22, 34, 10]);
    assert_eq!(lefts(Alignment::Justify), [0, 34, 0]);
}

#[test]
fn tabs_align_what_follows_them() {
    for (kind, left) in
        [(TabKind::Left, 60), (TabKind::Centre, 48), (TabKind::Right, 36), (TabKind::Decimal, 54)]
    {
        let mut text = member(TextKind::Text, 200, "a\t1.50");
        assert_eq!(lay_out(&text).location_of(2).x, 24);
        text.content.change_paragraphs(ALL, |style| style.tabs = vec![Tab { kind, position: 60 }]);
        assert_eq!(lay_out(&text).location_of(2).x, left, "{kind:?}");
    }
}

#[test]
fn a_box_adjusts_to_its_text_unless_it_is_fixed() {
    let mut field = member(TextKind::Field, 80, "a\rb\rc");
    (field.frame.border, field.frame.margin, field.frame.box_shadow) = (1, 4, 4);
    assert_eq!(lay_out(&field).size(), (94, 43));
    (field.frame.box_type, field.frame.height) = (BoxType::Fixed, 20);
    assert_eq!(lay_out(&field).size(), (94, 30));
    field.frame.box_type = BoxType::Scroll;
    assert_eq!(lay_out(&field).size(), (110, 30));
}

#[test]
fn points_map_to_characters_and_carets() {
    let layout = lay_out(&member(TextKind::Text, 60, "abc\rde"));
    assert_eq!(layout.location_of(5), Point::new(6, 20));
    assert_eq!(layout.location_of(99), Point::new(12, 20));
    assert_eq!(layout.character_at(Point::new(11, 5)), Some(1));
    assert_eq!(layout.character_at(Point::new(50, 15)), Some(5));
    assert_eq!(layout.character_at(Point::new(5, 22)), None);
    let carets = [(8, 5), (10, 5), (50, 5), (50, 99), (-5, -5)];
    assert_eq!(carets.map(|(x, y)| layout.caret_at(Point::new(x, y))), [1, 2, 3, 6, 0]);
}

#[test]
fn a_scroll_bar_moves_by_lines_pages_and_its_thumb() {
    let mut field = member(TextKind::Field, 50, &"a\r".repeat(29));
    (field.frame.box_type, field.frame.height, field.frame.scroll_top) =
        (BoxType::Scroll, 110, 110);
    let layout = lay_out(&field);
    let click = |y| {
        let point = Point::new(58, y);
        layout.scroll_top_after(layout.scroll_bar_part_at(point).unwrap(), point)
    };
    assert_eq!([5, 20, 55, 90, 105].map(click), [99, 11, 110, 209, 121]);
    assert_eq!(layout.scroll_top_after(ScrollBarPart::Thumb, Point::new(0, 999)), 220);
    assert_eq!(layout.scroll_bar_part_at(Point::new(49, 5)), None);
    assert_eq!([0, 24, 58].map(|position| layout.scroll_top_showing(position)), [0, 110, 220]);
}

#[test]
fn a_selection_is_inverted_and_an_empty_one_is_a_caret() {
    let layout = lay_out(&member(TextKind::Text, 60, "abcd"));
    let top_row = |selection| -> Vec<u32> {
        let picture = layout.rasterise(&Appearance { selection, ..Appearance::default() });
        (0..60).filter(|&x| is_inked(&picture, x, 0)).collect()
    };
    assert!(top_row(None).is_empty());
    assert_eq!(top_row(Some(1..3)), (6..18).collect::<Vec<_>>());
    assert_eq!(top_row(Some(2..2)), [11]);
}

#[test]
fn buttons_show_their_hilite() {
    for (kind, x, y) in
        [(ButtonKind::Push, 30, 7), (ButtonKind::CheckBox, 6, 5), (ButtonKind::Radio, 6, 5)]
    {
        let layout = lay_out(&member(TextKind::Button(kind), 40, "a"));
        for hilite in [false, true] {
            let picture = layout.rasterise(&Appearance { hilite, ..Appearance::default() });
            assert_eq!(is_inked(&picture, x, y), hilite, "{kind:?}");
            assert_eq!(picture.pixel(0, 0) == Some(OUTSIDE), kind == ButtonKind::Push);
        }
    }
}

#[test]
fn a_character_beyond_the_fonts_is_named() {
    assert_eq!(lay_out(&member(TextKind::Field, 60, "é\r\t")).missing_character(), None);
    assert_eq!(lay_out(&member(TextKind::Field, 60, "a日")).missing_character(), Some('日'));
}

#[test]
fn absurd_distances_still_give_a_picture_of_the_stated_size() {
    for distance in [i32::MIN, 0, i32::MAX] {
        for kind in [TextKind::Field, TextKind::Button(ButtonKind::Push)] {
            let mut text = member(kind, distance.min(40), "a\tb c\r");
            let frame = &mut text.frame;
            frame.box_type = BoxType::Scroll;
            [frame.height, frame.border, frame.margin, frame.scroll_top] = [distance.min(40); 4];
            [frame.box_shadow, frame.text_shadow] = [distance; 2];
            text.content.change_style(ALL, |style| [style.size, style.spacing] = [distance; 2]);
            text.content.change_paragraphs(ALL, |style| {
                [style.first_indent, style.right_indent, style.space_before] = [distance; 3];
                style.line_height = Some(distance);
            });
            let layout = lay_out(&text);
            let selection = Some(1..usize::MAX);
            let picture = layout.rasterise(&Appearance { selection, ..Appearance::default() });
            assert_eq!((picture.width() as i32, picture.height() as i32), layout.size());
        }
    }
}
