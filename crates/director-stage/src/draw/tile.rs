//! A shape that is filled with a colour tile.

use director_formats::{Ink, Shape};
use footlight_core::Point;

use super::ink::{Brush, Colors};
use super::pixel::CLEAR;
use super::source::{BitmapSource, Cutout, Source};
use super::space::Space;
use crate::placement::Placement;
use crate::shape::Row;
use crate::{Layer, Tile};

pub struct TileSource<'a> {
    bitmap: BitmapSource<'a>,
    shape: &'a Shape,
    tile: &'a Tile,
    placement: &'a Placement,
    /// The tinted value of the outline.
    outline: u32,
}

impl<'a> TileSource<'a> {
    /// A tile keeps its own colours, whatever those of the layer.
    pub fn new<'l: 'a>(
        layer: &Layer,
        (shape, tile): (&'l Shape, &'l Tile),
        placement: &'a Placement,
        space: Space<'a>,
        remap: bool,
    ) -> Result<Self, &'l str> {
        let mut colors = Colors::plain(space);
        if layer.ink == Ink::BackgroundTransparent {
            colors.back = space.value_of(layer.back_color);
        }
        let brush = Brush::new(space, layer.ink, layer.opacity, colors, false);
        let outline = brush.tint(space.value_of(layer.fore_color));
        let bitmap = BitmapSource::with(brush, Cutout::None, tile.bitmap(), space, remap)?;
        Ok(Self { bitmap, shape, tile, placement, outline })
    }

    fn row_at(&self, y: u32) -> Row {
        Row::new(self.shape, self.placement.width, self.placement.height, y)
    }

    fn value_in(&self, row: &Row, x: u32, point: Point) -> u32 {
        if row.is_within_outline(x) {
            let (x, y) = self.tile.source(point);
            return self.bitmap.value(x, y, point);
        }
        if row.encloses(x) { self.outline } else { CLEAR }
    }
}

impl Source for TileSource<'_> {
    fn brush(&self) -> &Brush<'_> {
        self.bitmap.brush()
    }

    fn value(&self, x: u32, y: u32, point: Point) -> u32 {
        self.value_in(&self.row_at(y), x, point)
    }

    fn row(&self, x: u32, y: u32, start: Point, values: &mut [u32]) {
        let row = self.row_at(y);
        for ((value, x), across) in values.iter_mut().zip(x..).zip(start.x..) {
            *value = self.value_in(&row, x, Point::new(across, start.y));
        }
    }
}
