//! Pixels that are open to change.

use std::ops::Range;

use director_formats::Shape;
use director_formats::bitmap::{Pixels, PixelsMut};
use footlight_core::{Point, Rect};

use super::{PixelFormat, Stroke};
use crate::draw::pixel::{COLOR, with_alpha};
use crate::flood::flood;
use crate::shape::Row;

pub(crate) struct Surface<'a> {
    pub pixels: PixelsMut<'a>,
    pub bounds: Rect,
    pub format: &'a PixelFormat,
    /// Set in every value that is written: a stage has no transparent pixels.
    pub forced_bits: u32,
}

impl Surface<'_> {
    /// Fails, and draws nothing, if a picture that the stroke uses cannot be decoded.
    pub fn apply(&mut self, stroke: &Stroke) -> Result<(), String> {
        let Some(area) = stroke.area(self.bounds) else { return Ok(()) };
        match stroke {
            Stroke::Pixel(point, value) => self.set(self.offset(*point), *value),
            Stroke::Shape { shape, rect, outline, inside } => {
                self.draw_shape(shape, *rect, area, [*outline, *inside]);
            }
            Stroke::Flood(point, value) => self.flood_fill(*point, *value),
            Stroke::Copy(transfer) => transfer.draw(self, area)?,
            Stroke::Alpha(alpha) => self.set_alpha(std::iter::repeat(*alpha)),
            Stroke::AlphaFrom(image) => {
                if let Pixels::Indexed(levels) = image.bitmap()?.pixels() {
                    self.set_alpha(levels.iter().copied());
                }
            }
        }
        Ok(())
    }

    /// `point` is within the bounds.
    pub fn offset(&self, point: Point) -> usize {
        point.y as usize * self.bounds.right as usize + point.x as usize
    }

    #[inline]
    pub fn get(&self, offset: usize) -> u32 {
        match &self.pixels {
            PixelsMut::Indexed(indices) => indices[offset].into(),
            PixelsMut::Direct(values) => values[offset],
        }
    }

    #[inline]
    pub fn set(&mut self, offset: usize, value: u32) {
        self.fill(offset..offset + 1, value);
    }

    #[inline]
    fn fill(&mut self, offsets: Range<usize>, value: u32) {
        match &mut self.pixels {
            PixelsMut::Indexed(indices) => indices[offsets].fill(value as u8),
            PixelsMut::Direct(values) => values[offsets].fill(value | self.forced_bits),
        }
    }

    fn draw_shape(&mut self, shape: &Shape, rect: Rect, area: Rect, [outline, inside]: [u32; 2]) {
        let (width, height) = (rect.right.abs_diff(rect.left), rect.bottom.abs_diff(rect.top));
        for y in area.top..area.bottom {
            let row = Row::new(shape, width, height, y.abs_diff(rect.top));
            let start = self.offset(Point::new(0, y));
            let offset = |column: i64| {
                let x = (column + i64::from(rect.left)).clamp(area.left.into(), area.right.into());
                start + x as usize
            };
            let [left, middle, right] = row.spans();
            let middle = shape.filled.then_some((middle, inside));
            for (span, value) in [(left, outline), (right, outline)].into_iter().chain(middle) {
                self.fill(offset(span.start)..offset(span.end.max(span.start)), value);
            }
        }
    }

    fn flood_fill(&mut self, point: Point, value: u32) {
        if !self.bounds.contains(point) {
            return;
        }
        let color = self.get(self.offset(point)) & COLOR;
        let size = (self.bounds.right as usize, self.bounds.bottom as usize);
        let seeds = vec![(point.x as usize, point.y as usize)];
        let reached = flood(size, seeds, |offset| self.get(offset) & COLOR == color);
        for (offset, _) in reached.into_iter().enumerate().filter(|(_, is_reached)| *is_reached) {
            self.set(offset, value);
        }
    }

    fn set_alpha(&mut self, levels: impl Iterator<Item = u8>) {
        if let PixelsMut::Direct(values) = &mut self.pixels {
            for (value, level) in values.iter_mut().zip(levels) {
                *value = with_alpha(*value, level) | self.forced_bits;
            }
        }
    }
}
