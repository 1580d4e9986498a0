//! A picture whose alpha says how much ink covers the paper.

use footlight_core::{Picture, Point, Rect, Rgb};

/// Bare paper.
const BLANK: u32 = 0;

pub(super) struct Canvas {
    picture: Picture,
    /// Always within the picture.
    clip: Rect,
}

impl Canvas {
    pub fn new(bounds: Rect) -> Self {
        let picture = Picture::filled(bounds.right as u32, bounds.bottom as u32, BLANK);
        Self { picture, clip: bounds }
    }

    pub fn into_picture(self) -> Picture {
        self.picture
    }

    pub fn within(&mut self, clip: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.intersection(clip).unwrap_or_default();
        draw(self);
        self.clip = outer;
    }

    pub fn set(&mut self, rect: Rect, pixel: u32) {
        self.change(rect, |_| pixel);
    }

    pub fn fill(&mut self, rect: Rect, colour: Rgb) {
        self.set(rect, ink(colour, u8::MAX));
    }

    pub fn frame(&mut self, rect: Rect, thickness: i32, colour: Rgb) {
        self.fill(Rect { bottom: rect.top + thickness, ..rect }, colour);
        self.fill(Rect { top: rect.bottom - thickness, ..rect }, colour);
        self.fill(Rect { right: rect.left + thickness, ..rect }, colour);
        self.fill(Rect { left: rect.right - thickness, ..rect }, colour);
    }

    pub fn clear(&mut self, point: Point) {
        self.set(Rect::sized(point, 1, 1), BLANK);
    }

    /// Adds ink to a pixel.
    pub fn cover(&mut self, point: Point, colour: Rgb, coverage: u8) {
        if coverage > 0 && self.clip.contains(point) {
            let index = point.y as usize * self.picture.width() as usize + point.x as usize;
            let pixel = &mut self.picture.pixels_mut()[index];
            *pixel = ink(colour, coverage.saturating_add(alpha(*pixel)));
        }
    }

    /// Swaps ink and paper.
    pub fn invert(&mut self, rect: Rect, colour: Rgb) {
        self.change(rect, |pixel| ink(colour, u8::MAX - alpha(pixel)));
    }

    fn change(&mut self, rect: Rect, change: impl Fn(u32) -> u32) {
        let Some(rect) = rect.intersection(self.clip) else { return };
        let width = self.picture.width() as usize;
        let rows = self.picture.pixels_mut().chunks_exact_mut(width);
        for row in rows.take(rect.bottom as usize).skip(rect.top as usize) {
            let span = &mut row[rect.left as usize..rect.right as usize];
            span.iter_mut().for_each(|pixel| *pixel = change(*pixel));
        }
    }
}

pub(super) fn alpha(pixel: u32) -> u8 {
    pixel.to_be_bytes()[0]
}

fn ink(colour: Rgb, coverage: u8) -> u32 {
    match coverage {
        0 => BLANK,
        _ => u32::from_be_bytes([coverage, colour.red, colour.green, colour.blue]),
    }
}
