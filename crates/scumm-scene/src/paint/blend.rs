//! A transition part of the way through.

use footlight_core::{Picture, Point, Rect, Rgb};

use super::canvas::points;
use crate::SCREEN_WIDTH;
use crate::resources::STRIP_WIDTH;
use crate::transition::{Effect, Transition};

/// Mixes `old` into `area` of `new`. A picture that is absent is black.
pub fn blend(
    transition: &Transition,
    area: Rect,
    old: Option<&Picture>,
    new: Option<&Picture>,
    out: &mut Picture,
) {
    let size = Point::new(area.width(), area.height());
    let read = |picture: Option<&Picture>, at: Point| {
        let pixel =
            picture.and_then(|picture| picture.pixel(at.x as u32, (area.top + at.y) as u32));
        pixel.unwrap_or(Rgb::BLACK.to_pixel())
    };
    let whole = Rect::sized(Point::default(), size.x, size.y);
    let part = |length: i32| length * transition.elapsed / transition.jiffies;
    for at in points(whole) {
        let pixel = if let Effect::Scroll(way) = transition.effect {
            let source = at - Point::new(way.x * part(size.x), way.y * part(size.y));
            let wrapped = Point::new(source.x.rem_euclid(size.x), source.y.rem_euclid(size.y));
            read(if whole.contains(source) { old } else { new }, wrapped)
        } else {
            let (turn, turns) = turn(transition.effect, at, size);
            read(if turn < part(turns) { new } else { old }, at)
        };
        out.pixels_mut()[((area.top + at.y) * SCREEN_WIDTH + at.x) as usize] = pixel;
    }
}

/// When a pixel changes, and out of how many turns.
fn turn(effect: Effect, at: Point, size: Point) -> (i32, i32) {
    let (x, y) = (at.x / STRIP_WIDTH, at.y / STRIP_WIDTH);
    let (columns, rows) = (size.x / STRIP_WIDTH, (size.y + STRIP_WIDTH - 1) / STRIP_WIDTH);
    let (from_side, from_end) = (x.min(columns - 1 - x), y.min(rows - 1 - y));
    let rings = (rows + 1) / 2;
    match effect {
        Effect::Inwards => (from_side.min(from_end), rings),
        Effect::Outwards => (rings - 1 - from_side.min(from_end), rings),
        Effect::FromTopLeft => (x.max(y), columns),
        Effect::FromTopRight => ((columns - 1 - x).max(y), columns),
        Effect::FromCorners => (from_side.max(from_end), columns / 2),
        Effect::FromSides | Effect::Scroll(_) => (from_side, columns / 2),
        Effect::Dissolve(block) => (scatter(at.y / block.y * size.x + at.x / block.x).into(), 256),
    }
}

/// Looks random, and is the same every time.
fn scatter(number: i32) -> u8 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let mixed = number.cast_unsigned().wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ mixed >> 15).wrapping_mul(GOLDEN_RATIO) >> 24) as u8
}
