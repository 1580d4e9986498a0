use director_formats::Ink;
use footlight_director_stage::{Quad, Turn};

use super::*;

fn hits_along(layer: &Layer, y: i32) -> String {
    (0..4).map(|x| if layer.hit(Point::new(x, y)) { 'x' } else { '-' }).collect()
}

fn matte(rows: &str, x: i32, y: i32) -> Layer {
    Layer { ink: Ink::Matte, ..bitmap(rows, x, y) }
}

#[test]
fn only_the_matte_ink_lets_the_mouse_through() {
    let keyed = Layer { ink: Ink::BackgroundTransparent, ..bitmap(".r.", 0, 0) };
    assert_eq!(hits_along(&keyed, 0), "xxx-");
    assert_eq!(hits_along(&matte(".r.", 0, 0), 0), "-x--");
    let oval =
        Layer::new(1, Content::Shape(shape(ShapeKind::Oval, false, 1)), Rect::new(0, 0, 4, 4));
    assert_eq!(hits_along(&oval, 0), "xxxx");
    let oval = Layer { ink: Ink::Matte, ..oval };
    assert_eq!([hits_along(&oval, 0), hits_along(&oval, 1)], ["-xx-", "xxxx"]);
}

#[test]
fn a_pixel_below_the_alpha_threshold_is_missed() {
    let plain = BitmapContent::new(row_of_pixels(&[0, 0x7F00_0000, 0x8000_0000]), palette());
    let with =
        |alpha_threshold| BitmapContent { use_alpha: true, alpha_threshold, ..plain.clone() };
    assert_eq!(hits_along(&layer_of(with(128), 0, 0), 0), "--x-");
    assert_eq!(hits_along(&layer_of(with(0), 0, 0), 0), "xxx-");
}

#[test]
fn the_outline_turns_with_the_layer() {
    let layer = matte("r..", 0, 0);
    let flip = Turn { flip_horizontal: true, ..Turn::default() };
    let quad = Quad::turned(layer.rect, Point::new(2, 0), flip);
    assert_eq!(hits_along(&Layer { quad, ..layer }, 0), "---x");
}

#[test]
fn outlines_are_compared_only_if_both_layers_have_the_matte_ink() {
    let corner = matte("rr r.", 0, 0);
    assert!(!corner.intersects(&matte("r", 1, 1)));
    assert!(corner.intersects(&bitmap("r", 1, 1)));
    assert!(corner.intersects(&matte("r", 0, 1)));
    assert!(!matte("r", 1, 1).within(&corner));
    assert!(bitmap("r", 1, 1).within(&corner));
    assert!(matte("r..", 1, 0).within(&corner));
    assert!(!bitmap("r..", 1, 0).within(&corner));
}
