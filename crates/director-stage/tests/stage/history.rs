//! What one scene leaves for the next, and when drawing happens.

use director_formats::Ink;
use director_formats::palette::Palette;
use footlight_director_stage::{Quad, Turn};
use test_support::Random;

use super::*;

#[test]
fn trails_stay_until_something_is_redrawn_over_them() {
    let brush = |x| Layer { trails: true, ink: Ink::Matte, ..bitmap(".r", x, 0) };
    let eraser = |x| Layer { key: 2, ..bitmap("b", x, 0) };
    let mut stage = Stage::new(5, 1, StageDepth::Direct);
    for x in 0..3 {
        stage.present(scene(vec![brush(x)]));
    }
    stage.present(scene(vec![eraser(2)]));
    assert_eq!(letters(stage.picture()), "grbrg");
    stage.present(scene(vec![eraser(4)]));
    assert_eq!(letters(stage.picture()), "grgrb");
    stage.repaint_all();
    stage.present(scene(vec![eraser(4)]));
    assert_eq!(letters(stage.picture()), "ggggb");
}

#[test]
fn an_indexed_stage_shows_its_indices_in_the_current_palette() {
    let all_blue = Some(SharedPalette::new(Palette::new([Rgb::new(0, 0, 255); 256])));
    for (depth, expected) in DEPTHS.into_iter().zip(["bb", "rg"]) {
        let mut stage = Stage::new(2, 1, depth);
        let scene = scene(vec![bitmap("r", 0, 0)]);
        stage.present(scene.clone());
        assert_eq!(letters(stage.picture()), "rg");
        stage.present(Scene { shown_palette: all_blue.clone(), ..scene });
        assert_eq!(letters(stage.picture()), expected);
    }
}

#[test]
fn remapping_draws_a_foreign_palette_in_its_own_colours() {
    let all_red = SharedPalette::new(Palette::new([Rgb::new(255, 0, 0); 256]));
    let scene = scene(vec![layer_of(BitmapContent::new(image("b"), all_red), 0, 0)]);
    let mut stage = Stage::new(1, 1, StageDepth::Indexed);
    for (remap_palettes, expected) in [(false, "b"), (true, "r")] {
        stage.present(Scene { remap_palettes, ..scene.clone() });
        assert_eq!(letters(stage.picture()), expected);
    }
}

#[test]
fn a_scene_that_nobody_sees_is_never_decoded() {
    let unseen = Image::lazy(1, 1, "key", || panic!("decoded"));
    let mut stage = Stage::new(1, 1, StageDepth::Direct);
    assert!(stage.present(scene(vec![layer_of(BitmapContent::new(unseen, palette()), 0, 0)])));
    assert!(stage.present(scene(vec![bitmap("r", 0, 0)])));
    assert!(!stage.present(scene(vec![bitmap("r", 0, 0)])));
    assert_eq!((letters(stage.picture()).as_str(), stage.revision()), ("r", 2));
}

fn random_layer(random: &mut Random, key: u64, may_trail: bool) -> Layer {
    let mut below = |bound: u64| random.below(bound) as usize;
    let content = match below(3) {
        0 => Content::Shape(Shape { pattern: below(9) as u16, ..shape(ShapeKind::Oval, true, 1) }),
        1 => Content::Text { image: row_of_pixels(&[0x80FF_0000, 0]), paper: None },
        _ => Content::Bitmap(BitmapContent::new(image(".r#b rb.# .#rr"), palette())),
    };
    let corner = Point::new(below(16) as i32 - 6, below(16) as i32 - 6);
    let rect = Rect::sized(corner, below(20) as i32, below(20) as i32);
    let turn = Turn { rotation: below(36_000) as i32, ..Turn::default() };
    Layer {
        quad: Quad::turned(rect, corner, turn).filter(|_| below(4) == 0),
        ink: Ink::ALL[below(20)],
        opacity: [255, 255, 100][below(3)],
        fore_color: color(['#', 'r'][below(2)]),
        trails: may_trail && below(12) == 0,
        hilite: below(9) == 0,
        ..Layer::new(key, content, rect)
    }
}

fn random_scenes(random: &mut Random, may_trail: bool) -> Vec<Scene> {
    let mut scene = scene((0..4).map(|key| random_layer(random, key, false)).collect());
    let change = |_| {
        let place = random.below(4) as usize;
        match random.below(40) {
            0 => scene.color = Color::Index(random.below(256) as u8),
            1 => scene.palette = SharedPalette::built_in(BuiltInPalette::ALL[place]),
            2..=6 => scene.layers.swap(place, (place + 1) % 4),
            _ => scene.layers[place] = random_layer(random, scene.layers[place].key, may_trail),
        }
        scene.clone()
    };
    (0..100).map(change).collect()
}

#[test]
fn redrawing_what_changed_equals_drawing_afresh() {
    for (seed, depth) in (0..6).zip(DEPTHS.into_iter().cycle()) {
        let mut stage = Stage::new(12, 12, depth);
        for scene in random_scenes(&mut Random(seed), false) {
            let mut fresh = Stage::new(12, 12, depth);
            fresh.present(scene.clone());
            stage.present(scene);
            assert!(stage.picture() == fresh.picture(), "seed {seed}");
        }
    }
}

#[test]
fn neither_looking_nor_saving_and_loading_changes_the_state() {
    let stored = |stage: &Stage| serde_json::to_string(stage).unwrap();
    for (seed, depth) in (0..20).zip(DEPTHS.into_iter().cycle()) {
        let mut random = Random(seed);
        let (mut unwatched, mut watched) = (Stage::new(12, 12, depth), Stage::new(12, 12, depth));
        for scene in random_scenes(&mut random, true) {
            assert_eq!(unwatched.present(scene.clone()), watched.present(scene));
            match random.below(8) {
                0..=2 => assert!(watched.picture() == unwatched.clone().picture(), "seed {seed}"),
                3 => watched = serde_json::from_str(&stored(&watched)).unwrap(),
                4 => assert!(stored(&watched) == stored(&unwatched), "seed {seed}"),
                _ => {}
            }
        }
    }
}

#[test]
fn a_layer_that_is_kept_from_scene_to_scene_looks_as_a_new_one_does() {
    for (seed, depth) in (0..400).zip(DEPTHS.into_iter().cycle()) {
        let mut random = Random(seed);
        let mut layer = random_layer(&mut random, 1, false);
        let mut stage = Stage::new(12, 12, depth);
        for _ in 0..12 {
            let corner = Point::new(random.below(17) as i32 - 8, random.below(3) as i32);
            layer.rect = Rect::sized(corner, layer.rect.width(), layer.rect.height());
            layer.opacity = [255, 255, 100, 7][random.below(4) as usize];
            let mut fresh = Stage::new(12, 12, depth);
            fresh.present(scene(vec![layer.clone()]));
            stage.present(scene(vec![layer.clone()]));
            assert!(stage.picture() == fresh.picture(), "seed {seed}");
        }
    }
}
