//! Which pixel of a layer's content each pixel of the stage shows.

use std::ops::Range;

use footlight_core::{Point, Rect};

use crate::quad::Projection;
use crate::{Content, Layer, Quad};

pub(crate) struct Placement {
    pub width: u32,
    pub height: u32,
    pub target: Target,
}

pub(crate) enum Target {
    Upright { across: Stretch, down: Stretch },
    Projected(Projection),
}

/// Spreads the content over one axis of a rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    start: i32,
    length: u32,
    content_length: u32,
}

impl Stretch {
    /// `position` is within the rectangle, or at its far edge.
    pub fn source(self, position: i32) -> u32 {
        let offset = position.abs_diff(self.start);
        if self.is_unscaled() {
            return offset;
        }
        (u64::from(offset) * u64::from(self.content_length) / u64::from(self.length)) as u32
    }

    /// All the pixels of the content that fall at this position; at least one.
    pub fn sources(self, position: i32) -> Range<u32> {
        let first = self.source(position);
        first..self.source(position + 1).max(first + 1)
    }

    pub fn is_unscaled(self) -> bool {
        self.length == self.content_length
    }

    pub fn shrinks(self) -> bool {
        self.length < self.content_length
    }
}

impl Placement {
    /// `None` if the layer or its content has no area.
    pub fn of(layer: &Layer) -> Option<Self> {
        let Rect { left, top, right, bottom } = layer.rect;
        let (columns, rows) = (right.abs_diff(left), bottom.abs_diff(top));
        let (width, height) = match &layer.content {
            Content::Bitmap(bitmap) => (bitmap.image.width(), bitmap.image.height()),
            Content::Text { image, .. } => (image.width(), image.height()),
            Content::Shape(_) | Content::Tiled(..) | Content::Empty => (columns, rows),
        };
        Self::new((width, height), layer.rect, layer.quad)
    }

    /// Content of this size in `quad`, or else in `rect`.
    pub fn new((width, height): (u32, u32), rect: Rect, quad: Option<Quad>) -> Option<Self> {
        let stretch = |start: i32, end: i32, content_length| Stretch {
            start,
            length: end.abs_diff(start),
            content_length,
        };
        let target = match quad {
            Some(quad) => Target::Projected(quad.projection()?),
            None if rect.is_empty() => return None,
            None => Target::Upright {
                across: stretch(rect.left, rect.right, width),
                down: stretch(rect.top, rect.bottom, height),
            },
        };
        (width > 0 && height > 0).then_some(Self { width, height, target })
    }

    /// `point` is within the layer's bounds.
    pub fn source(&self, point: Point) -> Option<(u32, u32)> {
        match &self.target {
            Target::Upright { across, down } => {
                Some((across.source(point.x), down.source(point.y)))
            }
            Target::Projected(projection) => projection.source(point, self.width, self.height),
        }
    }

    /// Where a pixel of the content is among its rows.
    pub fn offset(&self, x: u32, y: u32) -> usize {
        y as usize * self.width as usize + x as usize
    }
}
