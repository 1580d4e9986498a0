//! `copyPixels`, with the inks of the compositor.

use director_formats::bitmap::{Depth, PixelsMut};
use director_formats::{Color, Ink};
use footlight_core::{Point, Rect};

use super::dither::Remapper;
use super::{PixelFormat, Remapping, Surface};
use crate::draw::ink::{Brush, Colors};
use crate::draw::pixel::{CLEAR, OPAQUE, alpha};
use crate::draw::sample;
use crate::draw::source::{BitmapSource, Cutout, Source};
use crate::draw::space::Space;
use crate::placement::Placement;
use crate::{BitmapContent, Quad};

#[derive(Clone, Debug, Hash)]
pub struct Transfer {
    /// Its mask counts with any ink, unless it uses an alpha channel.
    pub source: BitmapContent,
    /// Any part that lies beyond the source is left out.
    pub source_rect: Rect,
    pub destination: Destination,
    pub ink: Ink,
    pub opacity: u8,
    pub fore_color: Color,
    pub back_color: Color,
    pub remapping: Remapping,
}

#[derive(Clone, Copy, Debug, Hash)]
pub enum Destination {
    Rect(Rect),
    Quad(Quad),
}

impl Destination {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rect(rect) => rect,
            Self::Quad(quad) => quad.bounds(),
        }
    }
}

impl Transfer {
    /// Opaque, with the copy ink and in the source's own colours.
    pub fn new(source: BitmapContent, source_rect: Rect, destination: Destination) -> Self {
        Self {
            source,
            source_rect,
            destination,
            ink: Ink::Copy,
            opacity: u8::MAX,
            fore_color: Color::BLACK,
            back_color: Color::WHITE,
            remapping: Remapping::default(),
        }
    }

    /// `area` is within both the surface and the destination.
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) -> Result<(), String> {
        let Some(placement) = self.placement() else { return Ok(()) };
        let (format, from) = (surface.format, self.source.format()?);
        let space = Space { palette: &format.palette, indexed: self.keeps_indices(&from, format) };
        let source = Window {
            whole: self.whole_source(space, &from)?,
            bounds: self.source.image.rect(),
            rect: self.source_rect,
        };
        let width = area.width() as usize;
        let mut remapper = Remapper::new(format, self.remapping, width);
        let (mut over, mut under) = (vec![CLEAR; width], vec![CLEAR; width]);
        for y in area.top..area.bottom {
            let start = Point::new(area.left, y);
            let first = surface.offset(start);
            sample(&source, &placement, start, &mut over);
            if let (Depth::ThirtyTwo, PixelsMut::Direct(pixels)) =
                (format.depth, &mut surface.pixels)
            {
                paint_in_place(source.brush(), &over, &mut pixels[first..][..width], format);
                continue;
            }
            for (pixel, offset) in under.iter_mut().zip(first..) {
                let value = surface.get(offset);
                *pixel = if space.indexed { OPAQUE | value } else { format.pixel_of(value) };
            }
            source.brush().paint(&over, &mut under);
            for (column, &pixel) in under.iter().enumerate() {
                if alpha(over[column]) != 0 {
                    let value = if space.indexed { pixel } else { remapper.value(column, pixel) };
                    surface.set(first + column, value);
                }
            }
            remapper.next_row();
        }
        Ok(())
    }

    fn placement(&self) -> Option<Placement> {
        let Rect { left, top, right, bottom } = self.source_rect;
        let quad = if let Destination::Quad(quad) = self.destination { Some(quad) } else { None };
        let size = (right.abs_diff(left), bottom.abs_diff(top));
        Placement::new(size, self.destination.bounds(), quad)
            .filter(|_| self.opacity > 0 && !self.source_rect.is_empty())
    }

    /// Between images of one palette, what computes no new colours acts on the indices.
    fn keeps_indices(&self, from: &PixelFormat, to: &PixelFormat) -> bool {
        let is_keyed = self.ink == Ink::BackgroundTransparent;
        let is_plain =
            self.fore_color == Color::BLACK && (is_keyed || self.back_color == Color::WHITE);
        (from.depth, to.depth) == (Depth::Eight, Depth::Eight)
            && from.palette == to.palette
            && (is_keyed || self.ink.number() <= Ink::Mask.number())
            && is_plain
            && self.opacity == u8::MAX
            && self.source.mask.is_none()
    }

    fn whole_source<'a>(
        &'a self,
        space: Space<'a>,
        from: &PixelFormat,
    ) -> Result<BitmapSource<'a>, &'a str> {
        // The colour to leave out must be one that the source can have.
        let back = match self.ink {
            Ink::BackgroundTransparent if !space.indexed => {
                from.pixel_of(from.value_of(self.back_color))
            }
            _ => space.value_of(self.back_color),
        };
        let colors = Colors { fore: space.value_of(self.fore_color), back };
        let brush = Brush::new(space, self.ink, self.opacity, colors, from.depth == Depth::One);
        let cutout = match &self.source.mask {
            _ if from.has_alpha() => Cutout::None,
            Some(mask) => Cutout::Mask(mask, mask.image.bitmap()?),
            None if self.ink == Ink::Matte => Cutout::Matte(self.source.image.matte()),
            None => Cutout::None,
        };
        BitmapSource::with(brush, cutout, &self.source, space, false)
    }
}

/// At 32 bits nothing has to be converted.
fn paint_in_place(brush: &Brush, over: &[u32], under: &mut [u32], format: &PixelFormat) {
    if !format.has_alpha() {
        for (under, &over) in under.iter_mut().zip(over) {
            *under |= if alpha(over) == 0 { 0 } else { OPAQUE };
        }
    }
    brush.paint(over, under);
}

/// A rectangle of a bitmap, which may reach beyond it.
struct Window<'a> {
    whole: BitmapSource<'a>,
    bounds: Rect,
    rect: Rect,
}

impl Source for Window<'_> {
    fn brush(&self) -> &Brush<'_> {
        self.whole.brush()
    }

    fn value(&self, x: u32, y: u32, point: Point) -> u32 {
        let x = self.rect.left.saturating_add_unsigned(x);
        let y = self.rect.top.saturating_add_unsigned(y);
        let is_inside = self.bounds.contains(Point::new(x, y));
        if is_inside { self.whole.value(x as u32, y as u32, point) } else { CLEAR }
    }

    fn row(&self, x: u32, y: u32, start: Point, values: &mut [u32]) {
        let x = self.rect.left.saturating_add_unsigned(x);
        let y = self.rect.top.saturating_add_unsigned(y);
        values.fill(CLEAR);
        let wanted = Rect::sized(Point::new(x, y), values.len() as i32, 1);
        if let Some(Rect { left, right, .. }) = wanted.intersection(self.bounds) {
            let values = &mut values[(left - x) as usize..(right - x) as usize];
            self.whole.row(left as u32, y as u32, start, values);
        }
    }

    fn is_averaged(&self) -> bool {
        self.whole.is_averaged() && self.bounds.encloses(self.rect)
    }
}
