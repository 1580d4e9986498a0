//! Imaging Lingo: drawing into an image, or straight onto the stage.

mod derive;
mod dither;
mod format;
mod surface;
mod transfer;

use std::rc::Rc;

use director_formats::Shape;
use director_formats::cast::LineDirection;
use footlight_core::{Point, Rect};

pub(crate) use derive::bitmap_of;
pub use dither::Remapping;
pub use format::PixelFormat;
pub(crate) use surface::Surface;
pub use transfer::{Destination, Transfer};

use crate::Image;

/// One change to some pixels. A *value* is what [`PixelFormat::value_of`] gives.
#[derive(Clone, Debug, Hash)]
pub enum Stroke {
    Pixel(Point, u32),
    /// The size is that of `rect`, and the shape's own is not used.
    Shape {
        shape: Shape,
        rect: Rect,
        outline: u32,
        inside: u32,
    },
    /// Gives the value to the pixel, and to all of the same colour that are joined to it.
    Flood(Point, u32),
    Copy(Box<Transfer>),
    Alpha(u8),
    /// Takes each pixel's alpha from the index of an image of the same size.
    AlphaFrom(Rc<Image>),
}

impl Stroke {
    /// A line that includes both its ends. The pen hangs below and to the right of them.
    pub fn line(mut shape: Shape, from: Point, to: Point, value: u32) -> Self {
        let rises = (to.x < from.x) != (to.y < from.y);
        shape.line_direction = if rises { LineDirection::Rising } else { LineDirection::Falling };
        let pen = |point| Rect::sized(point, shape.line_size.into(), shape.line_size.into());
        Self::Shape { shape, rect: pen(from).union(pen(to)), outline: value, inside: value }
    }

    /// The part of an image with these `bounds` that may change.
    pub fn area(&self, bounds: Rect) -> Option<Rect> {
        bounds.intersection(match self {
            Self::Pixel(point, _) => Rect::sized(*point, 1, 1),
            Self::Shape { rect, .. } => *rect,
            Self::Copy(transfer) => transfer.destination.bounds(),
            Self::Flood(..) | Self::Alpha(_) | Self::AlphaFrom(_) => bounds,
        })
    }
}
