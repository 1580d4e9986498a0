//! What can be read from an image, and the images that can be made from it.

use std::rc::Rc;

use director_formats::bitmap::{Bitmap, Depth, Pixels};
use footlight_core::{Point, Rect, Rgb};

use super::PixelFormat;
use crate::draw::pixel::{WHITE, alpha};
use crate::{BitmapContent, Image};

fn value_in(bitmap: &Bitmap, Point { x, y }: Point) -> u32 {
    let offset = y as usize * bitmap.width() as usize + x as usize;
    match bitmap.pixels() {
        Pixels::Indexed(indices) => indices[offset].into(),
        Pixels::Direct(values) => values[offset],
    }
}

fn points(rect: Rect) -> impl Iterator<Item = Point> {
    (rect.top..rect.bottom)
        .flat_map(move |y| (rect.left..rect.right).map(move |x| Point::new(x, y)))
}

/// The value of white, in a palette that keeps to Director's order.
fn blank(depth: Depth) -> u32 {
    if depth <= Depth::Eight { 0 } else { WHITE }
}

impl Image {
    /// White and opaque.
    pub fn blank(width: u32, height: u32, depth: Depth) -> Rc<Self> {
        Self::lazy(width, height, (width, height, depth), move || {
            let count = width as usize * height as usize;
            bitmap_of(width, height, depth, std::iter::repeat_n(blank(depth), count))
        })
    }

    /// `None` outside the image.
    pub fn value(&self, point: Point) -> Result<Option<u32>, &str> {
        let bitmap = self.bitmap()?;
        Ok(self.rect().contains(point).then(|| value_in(bitmap, point)))
    }

    /// Any part of `rect` that lies beyond the image is white.
    pub fn cropped(&self, rect: Rect) -> Result<Rc<Self>, String> {
        let (bitmap, bounds) = (self.bitmap()?, self.rect());
        let [width, height] = [rect.width(), rect.height()].map(|side| side.max(0) as u32);
        media::picture::check_size(width, height).map_err(|error| error.to_string())?;
        let rows = if rect.is_empty() { Rect::default() } else { rect };
        let values = points(rows).map(|point| match bounds.contains(point) {
            true => value_in(bitmap, point),
            false => blank(bitmap.depth()),
        });
        let cropped = bitmap_of(width, height, bitmap.depth(), values)?;
        Ok(Self::with_key((self, rect), cropped))
    }

    /// Of 8 bits, with each pixel's alpha as its index. An alpha below `threshold` becomes 0.
    pub fn alpha_levels(&self, threshold: u8) -> Result<Rc<Self>, String> {
        let bitmap = self.bitmap()?;
        let levels = points(self.rect()).map(|point| match alpha(value_in(bitmap, point)) {
            _ if bitmap.depth() != Depth::ThirtyTwo => u8::MAX.into(),
            level if level < threshold => 0,
            level => level.into(),
        });
        let levels = bitmap_of(self.width(), self.height(), Depth::Eight, levels)?;
        Ok(Self::with_key((self, "alpha", threshold), levels))
    }

    /// Of 1 bit, and black where the matte ink draws.
    pub fn silhouette(&self) -> Result<Rc<Self>, String> {
        self.bitmap()?;
        let bits = self.matte().iter().map(|&is_solid| is_solid.into());
        let bits = bitmap_of(self.width(), self.height(), Depth::One, bits)?;
        Ok(Self::with_key((self, "matte"), bits))
    }
}

impl BitmapContent {
    pub fn format(&self) -> Result<PixelFormat, &str> {
        let depth = self.image.bitmap()?.depth();
        Ok(PixelFormat { depth, palette: self.palette.clone(), use_alpha: self.use_alpha })
    }

    /// The rectangle around everything that is not white. Empty if there is nothing.
    pub fn inked_rect(&self) -> Result<Rect, &str> {
        let (bitmap, format) = (self.image.bitmap()?, self.format()?);
        let is_inked = |point: &Point| {
            Rgb::from_pixel(format.pixel_of(value_in(bitmap, *point))) != Rgb::WHITE
        };
        let inked = points(self.image.rect()).filter(is_inked);
        Ok(inked.map(|point| Rect::sized(point, 1, 1)).reduce(Rect::union).unwrap_or_default())
    }
}

pub(crate) fn bitmap_of(
    width: u32,
    height: u32,
    depth: Depth,
    values: impl Iterator<Item = u32>,
) -> Result<Bitmap, String> {
    let pixels = match depth <= Depth::Eight {
        true => Pixels::Indexed(values.map(|value| value as u8).collect()),
        false => Pixels::Direct(values.collect()),
    };
    Bitmap::new(width, height, depth, pixels).ok_or_else(|| "an image is too large".to_owned())
}
