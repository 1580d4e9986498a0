use director_formats::Ink;
use footlight_core::Cursor;
use footlight_director_stage::{Mask, OUTSIDE, Quad, Turn, cursor};

use super::*;

/// The one pixel of a 32-bit stage of colour `under`.
fn drawn_over(under: u32, layer: Layer) -> u32 {
    let mut stage = Stage::new(1, 1, StageDepth::Direct);
    stage.present(Scene::new(Color::Rgb(Rgb::from_pixel(under)), palette(), vec![layer]));
    stage.picture().pixels()[0] & 0xFF_FFFF
}

fn dot(pixel: u32, use_alpha: bool) -> Layer {
    layer_of(
        BitmapContent { use_alpha, ..BitmapContent::new(row_of_pixels(&[pixel]), palette()) },
        0,
        0,
    )
}

#[test]
fn the_matte_keeps_white_that_is_closed_in_even_diagonally() {
    let ring = bitmap(".r. r.r .r.", 0, 0);
    assert_draws(ring.clone(), ".r. r.r .r.");
    assert_draws(Layer { ink: Ink::Matte, ..ring.clone() }, "grg r.r grg");
    assert_draws(Layer { ink: Ink::BackgroundTransparent, ..ring }, "grg rgr grg");
    let hook = bitmap("rrrrr r...r r.r.r rrr.r", 0, 0);
    assert_draws(Layer { ink: Ink::Matte, ..hook }, "rrrrr rgggr rgrgr rrrgr");
}

#[test]
fn background_transparent_leaves_out_the_layer_s_own_background() {
    let layer =
        Layer { ink: Ink::BackgroundTransparent, back_color: color('r'), ..bitmap(".rb", 0, 0) };
    assert_draws(layer, ".gb");
}

#[test]
fn black_and_white_take_the_layer_s_colours() {
    assert_draws(
        Layer { fore_color: color('r'), back_color: color('b'), ..bitmap("#.", 0, 0) },
        "rb",
    );
    let gray = Layer { fore_color: color('r'), ..dot(0x40_4040, false) };
    assert_eq!(drawn_over(0, gray), 0xFF_4040);
}

#[test]
fn a_mask_shows_only_what_is_under_its_black() {
    let mask = Some(Mask { image: image("#.#"), palette: palette(), offset: Point::new(1, 0) });
    let content = BitmapContent { mask, ..BitmapContent::new(image("rrrrr"), palette()) };
    assert_draws(Layer { ink: Ink::Mask, ..layer_of(content, 0, 0) }, "grgrg");
}

#[test]
fn inks_at_32_bits_follow_the_manual() {
    let cases = [
        (Ink::Copy, 0xF0_2080),
        (Ink::NotCopy, 0x0F_DF7F),
        (Ink::Transparent, 0x30_0080),
        (Ink::NotGhost, 0xF0_6080),
        (Ink::Add, 0x20_6000),
        (Ink::AddPin, 0xFF_60FF),
        (Ink::Subtract, 0x40_2000),
        (Ink::SubtractPin, 0x00_2000),
        (Ink::Lightest, 0xF0_4080),
        (Ink::Darkest, 0x30_2080),
        (Ink::Lighten, 0xF0_2080),
        (Ink::Darken, 0xF0_2080),
    ];
    for (ink, expected) in cases {
        assert_eq!(
            drawn_over(0x30_4080, Layer { ink, ..dot(0xF0_2080, false) }),
            expected,
            "{ink:?}"
        );
    }
    let filter = Layer { back_color: color('r'), fore_color: color('b'), ..dot(0x50_6070, false) };
    assert_eq!(drawn_over(0, Layer { ink: Ink::Darken, ..filter }), 0x50_00FF);
}

#[test]
fn alpha_counts_only_if_the_member_uses_it_and_multiplies_the_blend() {
    assert_eq!(drawn_over(0, dot(0x00C8_0000, false)), 0xC8_0000);
    assert_eq!(drawn_over(0, dot(0x80C8_0000, true)), 0x64_0000);
    assert_eq!(drawn_over(0, Layer { opacity: 128, ..dot(0x80C8_0000, true) }), 0x32_0000);
}

#[test]
fn stretching_takes_the_pixel_at_the_floor_wherever_the_clip_is() {
    let stretched = |left| Layer { rect: Rect::new(left, 0, left + 7, 1), ..bitmap("r#b", 0, 0) };
    assert_draws(stretched(0), "rrr##bb");
    assert_draws(stretched(-2), "r##bbgg");
}

#[test]
fn shrinking_at_32_bits_averages() {
    let content = BitmapContent::new(row_of_pixels(&[0x10_0000, 0x30_00FF]), palette());
    assert_eq!(
        drawn_over(0, Layer { rect: Rect::new(0, 0, 1, 1), ..layer_of(content, 0, 0) }),
        0x20_007F
    );
}

#[test]
fn flips_and_quarter_turns_are_exact() {
    let turned = |turn| {
        let layer = bitmap("rb ## ..", 1, 0);
        Layer { quad: Quad::turned(layer.rect, Point::new(2, 1), turn), ..layer }
    };
    assert_draws(turned(Turn { flip_horizontal: true, ..Turn::default() }), "gbr g## g..");
    assert_draws(turned(Turn { rotation: 9000, ..Turn::default() }), ".#r .#b ggg");
}

#[test]
fn shapes_are_filled_outlined_or_patterned() {
    let sized =
        |shape, width, height| Layer::new(1, Content::Shape(shape), Rect::new(0, 0, width, height));
    assert_draws(sized(shape(ShapeKind::Rect, false, 1), 4, 3), "#### #gg# ####");
    assert_draws(sized(shape(ShapeKind::Rect, false, 0), 2, 1), "gg");
    assert_draws(sized(shape(ShapeKind::Oval, true, 0), 4, 4), "g##g #### #### g##g");
    assert_draws(sized(shape(ShapeKind::Oval, false, 1), 4, 4), "g##g #gg# #gg# g##g");
    let falling = shape(ShapeKind::Line, true, 1);
    assert_draws(sized(Shape { pattern: 15, ..falling }, 2, 1), "##");
    assert_draws(
        sized(Shape { pattern: 15, ..shape(ShapeKind::Rect, true, 1) }, 3, 3),
        "### #.# ###",
    );
    assert_draws(sized(falling, 4, 2), "##gg gg##");
    assert_draws(sized(Shape { line_direction: LineDirection::Rising, ..falling }, 2, 2), "g# #g");
    let checked = sized(Shape { pattern: 6, ..shape(ShapeKind::Rect, true, 0) }, 3, 2);
    let checked = Layer { fore_color: color('r'), back_color: color('b'), ..checked };
    assert_draws(checked.clone(), "rbr brb");
    assert_draws(Layer { ink: Ink::BackgroundTransparent, ..checked }, "rgr grg");
}

#[test]
fn text_has_paper_unless_the_background_is_transparent() {
    let image = row_of_pixels(&[0xFF00_0000, 0xFFFF_0000, 0, OUTSIDE]);
    let content = Content::Text { image, paper: Some(Rgb::new(0, 0, 255)) };
    let text = Layer::new(1, content, Rect::new(0, 0, 4, 1));
    assert_draws(text.clone(), "#rbg");
    assert_draws(Layer { ink: Ink::BackgroundTransparent, fore_color: color('r'), ..text }, "rrgg");
}

#[test]
fn a_hilite_inverts_what_is_inside_the_matte() {
    assert_draws(
        Layer { ink: Ink::Matte, hilite: true, ..bitmap(".#. #.# .#.", 0, 0) },
        "g.g .#. g.g",
    );
}

#[test]
fn the_largest_rectangles_and_wildest_quads_draw_only_what_is_visible() {
    let rect = Rect::new(i32::MIN, i32::MIN, i32::MAX, i32::MAX);
    assert_draws(Layer { rect, ..bitmap("r", 0, 0) }, "rr rr");
    let vast = Rect::new(-5, -5, i32::MAX, i32::MAX);
    assert_draws(Layer::new(1, Content::Shape(shape(ShapeKind::Rect, true, 0)), vast), "## ##");
    assert_draws(Layer::new(1, Content::Shape(shape(ShapeKind::Oval, true, 0)), vast), "gg gg");
    let quad = Some(Quad::new([(-1e30, -1e30), (1e30, -1e30), (1e30, 1e30), (f64::NAN, 1e30)]));
    assert_draws(Layer { quad, ..bitmap("r", 0, 0) }, "rr rr");
    assert_draws(Layer { quad: Some(Quad::new([(1.5, 1.5); 4])), ..bitmap("r", 0, 0) }, "gg gg");
}

#[test]
fn a_picture_that_cannot_be_decoded_is_blank_and_reported() {
    let image = Image::lazy(1, 1, "key", || Err("member 3 is damaged".to_owned()));
    let mut stage = Stage::new(1, 1, StageDepth::Direct);
    stage.present(scene(vec![layer_of(BitmapContent::new(image, palette()), 0, 0)]));
    assert_eq!(letters(stage.picture()), "g");
    assert_eq!(stage.take_warnings(), ["member 3 is damaged"]);
}

#[test]
fn a_cursor_is_white_only_inside_its_mask() {
    let (shape, mask) = (image("#.."), image("##."));
    let Cursor::Picture { picture, hot_spot } =
        cursor(shape.bitmap().unwrap(), mask.bitmap().ok(), Point::new(99, 0))
    else {
        panic!("not a picture");
    };
    assert_eq!(picture.pixels()[..3], [0xFF00_0000, 0xFFFF_FFFF, 0]);
    assert_eq!(hot_spot, Point::new(8, 8));
}

#[test]
fn a_tile_repeats_from_the_corner_of_the_stage() {
    let sheet = BitmapContent::new(image("... .rb .br"), palette());
    let tile = footlight_director_stage::Tile::new(sheet, Rect::new(1, 1, 9, 9)).unwrap();
    let content = Content::Tiled(shape(ShapeKind::Rect, true, 1), Box::new(tile));
    assert_draws(Layer::new(1, content, Rect::new(1, 0, 6, 4)), "g##### g#brb# g#rbr# g#####");
}
