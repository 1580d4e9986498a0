//! Drawing on the picture of the screen.

use std::rc::Rc;

use footlight_core::{Picture, Placement, Point, Rect, Rgb};
use media::font::{Font, FontRequest};

use crate::Vm;

const FONT: FontRequest =
    FontRequest { name: "Arial", size: 12, bold: false, italic: false, anti_aliased: false };
/// No more of a title or a menu's text than this could be in view.
const LONGEST_LABEL: usize = 256;

/// The letters of title bars and menus.
pub struct Lettering(Rc<Font>);

impl Lettering {
    pub fn new(vm: &Vm) -> Self {
        Self(vm.host.movie.casts.resources.fonts.get(FONT))
    }

    pub fn width(&self, text: &str, widest: i32) -> i32 {
        printable(text).map(|character| self.0.advance(character)).sum::<i32>().min(widest)
    }
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().take(LONGEST_LABEL).filter(|character| !character.is_control())
}

/// Takes the coordinates of the screen, of which the picture shows `extent`.
pub struct Canvas {
    pub picture: Picture,
    extent: Rect,
    lettering: Lettering,
}

impl Canvas {
    /// `old` is used again if it has the right size, so every pixel must be painted.
    pub fn new(extent: Rect, old: Picture, lettering: Lettering) -> Self {
        let (width, height) = (extent.width().max(1), extent.height().max(1));
        let fits = (old.width(), old.height()) == (width as u32, height as u32);
        let picture = if fits { old } else { Picture::filled(width as u32, height as u32, 0) };
        Self { picture, extent: Rect::sized(extent.top_left(), width, height), lettering }
    }

    /// The rows of the part of `rect` that is in the picture, each with the place of its first pixel.
    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = (Point, &mut [u32])> {
        let extent = self.extent;
        let rect = rect.intersection(extent).unwrap_or(Rect::sized(extent.top_left(), 0, 0));
        let (first, width) = ((rect.left - extent.left) as usize, rect.width() as usize);
        let rows = self.picture.pixels_mut().chunks_mut(extent.width() as usize);
        let rows = (rect.top..rect.bottom).zip(rows.skip((rect.top - extent.top) as usize));
        rows.map(move |(y, row)| (Point::new(rect.left, y), &mut row[first..first + width]))
    }

    /// Draws in `rect`, but only at the points that `is_open` accepts.
    pub fn through_stencil(
        &mut self,
        rect: Rect,
        is_open: impl Fn(Point) -> bool,
        draw: impl FnOnce(&mut Self),
    ) {
        let behind: Vec<_> = self.rows(rect).map(|(_, row)| row.to_vec()).collect();
        draw(self);
        for ((start, row), behind) in self.rows(rect).zip(behind) {
            for (x, (pixel, behind)) in (start.x..).zip(row.iter_mut().zip(behind)) {
                if !is_open(Point::new(x, start.y)) {
                    *pixel = behind;
                }
            }
        }
    }

    pub fn fill(&mut self, rect: Rect, color: Rgb) {
        self.rows(rect).for_each(|(_, row)| row.fill(color.to_pixel()));
    }

    /// Everything but `hole`.
    pub fn fill_around(&mut self, hole: Rect, color: Rgb) {
        let all = self.extent;
        self.fill(Rect { bottom: hole.top, ..all }, color);
        self.fill(Rect { top: hole.bottom, ..all }, color);
        self.fill(Rect { right: hole.left, ..all }, color);
        self.fill(Rect { left: hole.right, ..all }, color);
    }

    pub fn outline(&mut self, rect: Rect, color: Rgb) {
        self.fill(Rect { bottom: rect.top + 1, ..rect }, color);
        self.fill(Rect { top: rect.bottom - 1, ..rect }, color);
        self.fill(Rect { right: rect.left + 1, ..rect }, color);
        self.fill(Rect { left: rect.right - 1, ..rect }, color);
    }

    /// A line of `length` pixels, each one `step` on from the last.
    pub fn stroke(&mut self, from: Point, step: Point, length: i32, color: Rgb) {
        for index in 0..length {
            self.fill(Rect::sized(from + Point::new(step.x * index, step.y * index), 1, 1), color);
        }
    }

    /// One line, from the left of `rect` and halfway down it, cut off at its edges.
    pub fn write(&mut self, rect: Rect, text: &str, color: Rgb) {
        let font = self.lettering.0.clone();
        let baseline = rect.top + (rect.height() + font.ascent() - font.descent()) / 2;
        let mut pen = Point::new(rect.left, baseline);
        for character in printable(text) {
            for (offset, coverage) in font.glyph(character).pixels() {
                if coverage > u8::MAX / 2 && rect.contains(pen + offset) {
                    self.fill(Rect::sized(pen + offset, 1, 1), color);
                }
            }
            pen.x += font.advance(character);
        }
    }

    /// A movie's picture, stretched to its place, as far as that lies in `clip`.
    pub fn show(&mut self, picture: &Picture, placement: Placement, clip: Rect) {
        let shown =
            placement.area.intersection(clip).and_then(|rect| rect.intersection(self.extent));
        let Some(shown) = shown else { return };
        let column = |x| placement.inward(Point::new(x, shown.top)).x as usize;
        let columns: Vec<_> = (shown.left..shown.right).map(column).collect();
        let is_unscaled = columns.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let width = picture.width() as usize;
        for (start, row) in self.rows(shown) {
            let source = &picture.pixels()[placement.inward(start).y as usize * width..][..width];
            match columns.first() {
                Some(&first) if is_unscaled => row.copy_from_slice(&source[first..][..row.len()]),
                _ => row.iter_mut().zip(&columns).for_each(|(pixel, &at)| *pixel = source[at]),
            }
        }
    }
}
