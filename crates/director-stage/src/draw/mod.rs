//! Draws layers on the pixels of a stage, a row at a time.

pub(crate) mod decals;
pub(crate) mod ink;
pub(crate) mod pixel;
pub(crate) mod source;
pub(crate) mod space;
mod tile;
pub(crate) mod vector;

use std::ops::Range;

use decals::{Coverage, Decal, Decals};
use footlight_core::{Picture, Point, Rect};
use ink::Operation;
use source::{BitmapSource, ShapeSource, Source, TextSource};
use space::Space;
use tile::TileSource;
use vector::Block;

use crate::fingerprint::fingerprint;
use crate::placement::{Placement, Target};
use crate::{Content, Layer, Scene, StageDepth};

pub(crate) struct Canvas<'a> {
    values: &'a mut Picture,
    scene: &'a Scene,
    space: Space<'a>,
    decals: &'a mut Decals,
    /// Stands for all that the values of a layer depend on, apart from the layer.
    setting: u64,
    /// One row of the layer that is being drawn.
    row: Vec<u32>,
}

impl<'a> Canvas<'a> {
    pub fn new(
        values: &'a mut Picture,
        depth: StageDepth,
        scene: &'a Scene,
        decals: &'a mut Decals,
    ) -> Self {
        let space = Space { palette: &scene.palette, indexed: depth == StageDepth::Indexed };
        let setting = fingerprint(&(&scene.palette, scene.remap_palettes));
        decals.begin_scene();
        Self { values, scene, space, decals, setting, row: Vec::new() }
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
        if layer.opacity == 0 || layer.content == Content::Empty {
            return Ok(());
        }
        let Some(placement) = Placement::of(layer) else { return Ok(()) };
        let sheet = Sheet { layer, placement, space: self.space, remap: self.scene.remap_palettes };
        match self.decals.get(layer, self.setting, || sheet.decal()) {
            Some(decal) => {
                let bounds = layer.bounds();
                let (within, width) =
                    (clip.top_left() - bounds.top_left(), bounds.width() as usize);
                let source = &decal.values[within.y as usize * width + within.x as usize..];
                let block = block_of(source, width, self.values, clip);
                sheet.combine(block, decal.operation, decal.coverage);
            }
            None => sheet.sample(clip, &mut self.row, &mut |y, row, operation| {
                let line = Rect::new(clip.left, y, clip.right, y + 1);
                let block = block_of(row, row.len(), self.values, line);
                sheet.combine(block, operation, Coverage::Translucent);
            })?,
        }
        if layer.hilite {
            self.invert(layer, &sheet.placement, clip);
        }
        Ok(())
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

/// A layer in its scene.
struct Sheet<'a> {
    layer: &'a Layer,
    placement: Placement,
    space: Space<'a>,
    remap: bool,
}

/// Is given the number of a row of the stage, a layer's values there, and how they are drawn.
type RowTaker<'a> = dyn FnMut(i32, &[u32], Operation) + 'a;

impl<'a> Sheet<'a> {
    fn sample(&self, clip: Rect, row: &mut Vec<u32>, take: &mut RowTaker) -> Result<(), &'a str> {
        let Self { layer, ref placement, space, remap } = *self;
        row.resize(clip.width() as usize, pixel::CLEAR);
        match &layer.content {
            Content::Empty => {}
            Content::Bitmap(content) => {
                self.rows(&BitmapSource::new(layer, content, space, remap)?, clip, row, take);
            }
            Content::Shape(shape) => {
                self.rows(&ShapeSource::new(layer, shape, placement, space), clip, row, take);
            }
            Content::Tiled(shape, tile) => {
                let source = TileSource::new(layer, (shape, tile), placement, space, remap)?;
                self.rows(&source, clip, row, take);
            }
            Content::Text { image, paper } => {
                self.rows(&TextSource::new(layer, image, *paper, space)?, clip, row, take);
            }
        }
        Ok(())
    }

    fn rows(&self, source: &impl Source, clip: Rect, row: &mut [u32], take: &mut RowTaker) {
        for y in clip.top..clip.bottom {
            sample(source, &self.placement, Point::new(clip.left, y), row);
            take(y, row, source.brush().operation());
        }
    }

    fn decal(&self) -> Option<Decal> {
        let bounds = self.layer.bounds();
        let mut values = Vec::with_capacity(bounds.width() as usize * bounds.height() as usize);
        let mut operation = Operation::Copy;
        let mut keep = |_, row: &[u32], how| {
            values.extend_from_slice(row);
            operation = how;
        };
        self.sample(bounds, &mut Vec::new(), &mut keep).ok()?;
        Some(Decal::new(values, operation))
    }

    fn combine(&self, block: Block, operation: Operation, coverage: Coverage) {
        let (space, opacity) = (self.space, self.layer.opacity);
        match (operation, coverage, opacity) {
            (Operation::Copy, Coverage::Solid, u8::MAX) => vector::copy(block),
            (Operation::Copy, Coverage::CutOut, u8::MAX) => vector::cut_out(block),
            (Operation::Copy, ..) if !space.indexed => vector::blend(block, opacity),
            _ => block.each_row(|source, stage| operation.paint(space, opacity, source, stage)),
        }
    }
}

/// `source` starts with the value for the top left corner of `clip`.
pub(crate) fn block_of<'a>(
    source: &'a [u32],
    source_width: usize,
    stage: &'a mut Picture,
    clip: Rect,
) -> Block<'a> {
    let stage_width = stage.width() as usize;
    let stage = &mut stage.pixels_mut()[clip.top as usize * stage_width + clip.left as usize..];
    let (columns, rows) = (clip.width() as usize, clip.height() as usize);
    Block { source, source_width, stage, stage_width, columns, rows }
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
        Target::Upright { across, down } => {
            let y = down.source(start.y);
            for (value, point) in values.iter_mut().zip(points) {
                *value = source.value(across.source(point.x), y, point);
            }
        }
        Target::Projected(ref projection) => {
            let places = projection.row(start, placement.width, placement.height);
            for ((value, point), place) in values.iter_mut().zip(points).zip(places) {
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
