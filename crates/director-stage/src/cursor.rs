//! Mouse cursors made of cast members.

use director_formats::bitmap::{Bitmap, Pixels};
use footlight_core::{Cursor, Picture, Point, Rgb};

const SIDE: u32 = 16;
const TRANSPARENT: u32 = 0;

/// A black and white cursor from the top left 16 by 16 pixels of a bitmap.
///
/// White is opaque only where the mask is black. The hot spot is the registration point, or the
/// middle if that lies outside the cursor.
pub fn cursor(bitmap: &Bitmap, mask: Option<&Bitmap>, registration: Point) -> Cursor {
    let mut picture = Picture::filled(SIDE, SIDE, TRANSPARENT);
    let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    for (pixel, (x, y)) in picture.pixels_mut().iter_mut().zip(places) {
        if is_set(bitmap, x, y) {
            *pixel = Rgb::BLACK.to_pixel();
        } else if mask.is_some_and(|mask| is_set(mask, x, y)) {
            *pixel = Rgb::WHITE.to_pixel();
        }
    }
    let side = SIDE as i32;
    let is_inside = [registration.x, registration.y].iter().all(|part| (0..side).contains(part));
    let hot_spot = if is_inside { registration } else { Point::new(side / 2, side / 2) };
    Cursor::Picture { picture, hot_spot }
}

/// Whether a pixel of a bitmap that serves as a mask is there, and is not white.
pub fn is_set(bitmap: &Bitmap, x: u32, y: u32) -> bool {
    let offset = y as usize * bitmap.width() as usize + x as usize;
    x < bitmap.width()
        && y < bitmap.height()
        && match bitmap.pixels() {
            Pixels::Indexed(indices) => indices[offset] != 0,
            Pixels::Direct(colors) => Rgb::from_pixel(colors[offset]) != Rgb::WHITE,
        }
}
