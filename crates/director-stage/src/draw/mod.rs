//! Draws layers on the pixels of a stage, a row at a time.

pub(crate) mod ink;
pub(crate) mod pixel;
pub(crate) mod source;
pub(crate) mod space;
mod tile;

use std::ops::Range;

use footlight_core::{Picture, Point, Rect};
use source::{BitmapSource, ShapeSource, Source, TextSource};
use space::Space;
use tile::TileSource;

use crate::placement::{Placement, Target};
use crate::{Content, Layer, Scene, StageDepth};

pub(crate) struct Canvas<'a> {
    values: &'a mut Picture,
    scene: &'a Scene,
    space: Space<'a>,
    /// One row of the layer that is being drawn.
    row: Vec<u32>,
}

impl<'a> Canvas<'a> {
    pub fn new(values: &'a mut Picture, depth: StageDepth, scene: &'a Scene) -> Self {
        let space = Space { palette: &scene.palette, indexed: depth == StageDepth::Indexed };
        Self { values, scene, space, row: Vec::new() }
    }

    /// Fills with the stage colour. Like every `clip` here, this one is within the stage.
    pub fn erase(&mut self, clip: Rect) {
        let value = self.space.value_of(self.scene.color);
        for y in clip.top..clip.bottom {
            row_of(self.values, clip, y).fill(value);
        }
    }

    /// Fails, and draws nothing, if the layer's picture cannot be decoded.
    pub fn draw<'l>(&mut self, layer: &'l Layer, clip: Rect) -> Result<(), &'l str>
    where
        'a: 'l,
    {
        let Some(clip) = layer.bounds().intersection(clip) else { return Ok(()) };
        let Some(placement) = Placement::of(layer) else { return Ok(()) };
        let space = self.space;
        match &layer.content {
            _ if layer.opacity == 0 => return Ok(()),
            Content::Empty => return Ok(()),
            Content::Bitmap(content) => {
                let source = BitmapSource::new(layer, content, space, self.scene.remap_palettes)?;
                self.paint(&source, &placement, clip);
            }
            Content::Shape(shape) => {
                self.paint(&ShapeSource::new(layer, shape, &placement, space), &placement, clip);
            }
            Content::Tiled(shape, tile) => {
                let remap = self.scene.remap_palettes;
                let source = TileSource::new(layer, (shape, tile), &placement, space, remap)?;
                self.paint(&source, &placement, clip);
            }
            Content::Text { image, paper } => {
                self.paint(&TextSource::new(layer, image, *paper, space)?, &placement, clip);
            }
        }
        if layer.hilite {
            self.invert(layer, &placement, clip);
        }
        Ok(())
    }

    fn paint(&mut self, source: &impl Source, placement: &Placement, clip: Rect) {
        self.row.resize(clip.width() as usize, pixel::CLEAR);
        for y in clip.top..clip.bottom {
            sample(source, placement, Point::new(clip.left, y), &mut self.row);
            source.brush().paint(&self.row, row_of(self.values, clip, y));
        }
    }

    fn invert(&mut self, layer: &Layer, placement: &Placement, clip: Rect) {
        for y in clip.top..clip.bottom {
            for (value, x) in row_of(self.values, clip, y).iter_mut().zip(clip.left..) {
                if layer.is_solid(placement, Point::new(x, y)) {
                    *value ^= self.space.all_bits();
                }
            }
        }
    }
}

fn row_of(values: &mut Picture, clip: Rect, y: i32) -> &mut [u32] {
    let start = y as usize * values.width() as usize;
    &mut values.pixels_mut()[start..][clip.left as usize..clip.right as usize]
}

/// The values that a layer has for one row of the stage, from `start` on.
pub(crate) fn sample(
    source: &impl Source,
    placement: &Placement,
    start: Point,
    values: &mut [u32],
) {
    let points = (start.x..).map(|x| Point::new(x, start.y));
    match placement.target {
        Target::Upright { across, down }
            if (across.shrinks() || down.shrinks()) && source.is_averaged() =>
        {
            for (value, point) in values.iter_mut().zip(points) {
                *value = average(source, across.sources(point.x), down.sources(point.y), point);
            }
        }
        Target::Upright { across, down } if across.is_unscaled() => {
            source.row(across.source(start.x), down.source(start.y), start, values);
        }
        _ => {
            for (value, point) in values.iter_mut().zip(points) {
                let place = placement.source(point);
                *value = place.map_or(pixel::CLEAR, |(x, y)| source.value(x, y, point));
            }
        }
    }
}

/// Colours are weighted by their alpha, so that what is invisible leaves no fringe.
fn average(source: &impl Source, columns: Range<u32>, rows: Range<u32>, point: Point) -> u32 {
    let count = columns.len() as u64 * rows.len() as u64;
    let (mut weight, mut sums) = (0, [0; 3]);
    for y in rows {
        for x in columns.clone() {
            let [alpha, components @ ..] = source.value(x, y, point).to_be_bytes().map(u64::from);
            weight += alpha;
            for (sum, component) in sums.iter_mut().zip(components) {
                *sum += component * alpha;
            }
        }
    }
    let [red, green, blue] = sums.map(|sum| (sum / weight.max(1)) as u8);
    u32::from_be_bytes([(weight / count) as u8, red, green, blue])
}
