//! The content of a layer as tinted values, ready to combine with the stage.

use director_formats::bitmap::{Bitmap, Depth, Pixels};
use director_formats::palette::PALETTE_SIZE;
use director_formats::{Ink, Shape};
use footlight_core::{Point, Rgb};

use super::ink::{Brush, Colors, uses_matte};
use super::pixel::{BLACK, CLEAR, OPAQUE, WHITE, alpha, colorize, mix, multiply, with_alpha};
use super::space::Space;
use crate::placement::Placement;
use crate::shape::Row;
use crate::{BitmapContent, Image, Layer, Mask, OUTSIDE};

pub trait Source {
    fn brush(&self) -> &Brush<'_>;

    /// The value of one pixel of the content, which is drawn at `point` of the stage.
    fn value(&self, x: u32, y: u32, point: Point) -> u32;

    /// The values of neighbouring pixels from (`x`, `y`) on, drawn from `start` on.
    fn row(&self, x: u32, y: u32, start: Point, values: &mut [u32]) {
        for (step, value) in (0..).zip(values) {
            *value = self.value(x + step, y, Point::new(start.x + step as i32, start.y));
        }
    }

    /// Whether pixels that shrink into one are averaged, rather than all but one being dropped.
    fn is_averaged(&self) -> bool {
        false
    }
}

fn colors_of(layer: &Layer, space: Space) -> Colors {
    Colors { fore: space.value_of(layer.fore_color), back: space.value_of(layer.back_color) }
}

pub struct BitmapSource<'a> {
    space: Space<'a>,
    brush: Brush<'a>,
    bitmap: &'a Bitmap,
    /// The tinted value of each index.
    values: [u32; PALETTE_SIZE],
    /// The alpha bits to set in every pixel, so that an unused alpha channel does not count.
    forced_alpha: u32,
    cutout: Cutout<'a>,
}

pub enum Cutout<'a> {
    None,
    Matte(&'a [bool]),
    Mask(&'a Mask, &'a Bitmap),
}

impl<'a> BitmapSource<'a> {
    pub fn new(
        layer: &Layer,
        content: &'a BitmapContent,
        space: Space<'a>,
        remap: bool,
    ) -> Result<Self, &'a str> {
        let bitmap = content.image.bitmap()?;
        let is_one_bit = bitmap.depth() == Depth::One;
        let has_alpha = content.has_alpha();
        let (ink, cutout) = match (layer.ink, &content.mask) {
            (Ink::Mask, Some(mask)) => (Ink::Mask, Cutout::Mask(mask, mask.image.bitmap()?)),
            (Ink::Mask, None) => (Ink::Copy, Cutout::None),
            (ink, _) if uses_matte(ink, is_one_bit) && !has_alpha => {
                (ink, Cutout::Matte(content.image.matte()))
            }
            (ink, _) => (ink, Cutout::None),
        };
        let brush = Brush::new(space, ink, layer.opacity, colors_of(layer, space), is_one_bit);
        Self::with(brush, cutout, content, space, remap)
    }

    pub fn with<'c: 'a>(
        brush: Brush<'a>,
        cutout: Cutout<'a>,
        content: &'c BitmapContent,
        space: Space<'a>,
        remap: bool,
    ) -> Result<Self, &'c str> {
        let bitmap = content.image.bitmap()?;
        let mut values = [CLEAR; PALETTE_SIZE];
        if let Pixels::Indexed(_) = bitmap.pixels() {
            let is_foreign = remap && content.palette != *space.palette;
            let keeps_indices = space.indexed && bitmap.depth() == Depth::Eight && !is_foreign;
            let pixels = &content.palette.pixels_at(bitmap.depth())[..1 << bitmap.depth().bits()];
            for ((index, value), &pixel) in (0..).zip(&mut values).zip(pixels) {
                *value = brush.tint(match pixel {
                    _ if keeps_indices => OPAQUE | index,
                    WHITE => space.white(),
                    BLACK => space.black(),
                    _ => space.exact_value(pixel),
                });
            }
        }
        let forced_alpha = if content.has_alpha() { 0 } else { OPAQUE };
        Ok(Self { space, brush, bitmap, values, forced_alpha, cutout })
    }

    fn offset(&self, x: u32, y: u32) -> usize {
        y as usize * self.bitmap.width() as usize + x as usize
    }

    fn direct_value(&self, pixel: u32) -> u32 {
        self.brush.tint(self.space.value(pixel | self.forced_alpha))
    }
}

impl Source for BitmapSource<'_> {
    fn brush(&self) -> &Brush<'_> {
        &self.brush
    }

    #[inline(always)]
    fn value(&self, x: u32, y: u32, point: Point) -> u32 {
        let mut value = [CLEAR];
        self.row(x, y, point, &mut value);
        value[0]
    }

    #[inline(always)]
    fn row(&self, x: u32, y: u32, _: Point, values: &mut [u32]) {
        let offset = self.offset(x, y);
        match self.bitmap.pixels() {
            Pixels::Indexed(indices) => {
                for (value, &index) in values.iter_mut().zip(&indices[offset..]) {
                    *value = self.values[usize::from(index)];
                }
            }
            Pixels::Direct(pixels) if self.brush.is_plain() && !self.space.indexed => {
                for (value, &pixel) in values.iter_mut().zip(&pixels[offset..]) {
                    *value = pixel | self.forced_alpha;
                }
            }
            Pixels::Direct(pixels) => {
                for (value, &pixel) in values.iter_mut().zip(&pixels[offset..]) {
                    *value = self.direct_value(pixel);
                }
            }
        }
        match self.cutout {
            Cutout::None => {}
            Cutout::Matte(matte) => {
                for (value, &is_inside) in values.iter_mut().zip(&matte[offset..]) {
                    *value = if is_inside { *value } else { CLEAR };
                }
            }
            Cutout::Mask(mask, bitmap) => {
                for (value, x) in values.iter_mut().zip(x..) {
                    let opacity = mask_opacity(mask, bitmap, x, y).unwrap_or(0);
                    *value = with_alpha(*value, multiply(alpha(*value), opacity));
                }
            }
        }
    }

    fn is_averaged(&self) -> bool {
        !self.space.indexed
            && self.bitmap.depth() >= Depth::Eight
            && matches!(self.cutout, Cutout::None)
            && !self.brush.is_keyed()
    }
}

/// `None` beyond the mask.
fn mask_opacity(mask: &Mask, bitmap: &Bitmap, x: u32, y: u32) -> Option<u8> {
    let within = |position: u32, offset: i32, size: u32| {
        position.checked_sub_signed(offset).filter(|&part| part < size).map(|part| part as usize)
    };
    let x = within(x, mask.offset.x, bitmap.width())?;
    let offset = within(y, mask.offset.y, bitmap.height())? * bitmap.width() as usize + x;
    let color = Rgb::from_pixel(match bitmap.pixels() {
        Pixels::Indexed(indices) => {
            mask.palette.pixels_at(bitmap.depth())[usize::from(indices[offset])]
        }
        Pixels::Direct(pixels) => pixels[offset],
    });
    let brightness = (u32::from(color.red) + u32::from(color.green) + u32::from(color.blue)) / 3;
    Some(u8::MAX - brightness as u8)
}

pub struct ShapeSource<'a> {
    brush: Brush<'a>,
    shape: &'a Shape,
    width: u32,
    height: u32,
    /// The tinted values of the pattern's clear and set bits.
    values: [u32; 2],
}

impl<'a> ShapeSource<'a> {
    pub fn new(layer: &Layer, shape: &'a Shape, placement: &Placement, space: Space<'a>) -> Self {
        let colors = colors_of(layer, space);
        // QuickDraw's eight pen modes treat a pattern as a bitmap of one bit. The other inks
        // see it in its colours.
        let is_pen_mode = layer.ink.number() <= Ink::NotGhost.number();
        let (pattern, brush_colors) = match layer.ink {
            _ if is_pen_mode && layer.opacity == u8::MAX => (Colors::plain(space), colors),
            Ink::BackgroundTransparent => (colors, Colors { fore: space.black(), ..colors }),
            _ => (colors, Colors::plain(space)),
        };
        let brush = Brush::new(space, layer.ink, layer.opacity, brush_colors, false);
        let values = [pattern.back, pattern.fore].map(|value| brush.tint(value));
        Self { brush, shape, width: placement.width, height: placement.height, values }
    }

    fn value_in(&self, row: &Row, x: u32, point: Point) -> u32 {
        row.is_foreground(self.shape, x, point).map_or(CLEAR, |bit| self.values[usize::from(bit)])
    }
}

impl Source for ShapeSource<'_> {
    fn brush(&self) -> &Brush<'_> {
        &self.brush
    }

    fn value(&self, x: u32, y: u32, point: Point) -> u32 {
        self.value_in(&Row::new(self.shape, self.width, self.height, y), x, point)
    }

    fn row(&self, x: u32, y: u32, start: Point, values: &mut [u32]) {
        let row = Row::new(self.shape, self.width, self.height, y);
        for (step, value) in (0..).zip(values) {
            *value = self.value_in(&row, x + step, Point::new(start.x + step as i32, start.y));
        }
    }
}

pub struct TextSource<'a> {
    space: Space<'a>,
    brush: Brush<'a>,
    pixels: &'a [u32],
    width: usize,
    /// The layer's foreground colour, as a pixel.
    fore: u32,
    /// The paper as a pixel, unless the ink leaves it out.
    paper: Option<u32>,
    /// The tinted values of bare paper and of solid black text, which keep their exact index.
    paper_value: u32,
    black_value: u32,
}

impl<'a> TextSource<'a> {
    pub fn new(
        layer: &Layer,
        image: &'a Image,
        paper: Option<Rgb>,
        space: Space<'a>,
    ) -> Result<Self, &'a str> {
        let Pixels::Direct(pixels) = image.bitmap()?.pixels() else {
            return Err("text was drawn without an alpha channel");
        };
        let colors = colors_of(layer, space);
        let is_bare = matches!(layer.ink, Ink::BackgroundTransparent | Ink::Transparent);
        let ink = if is_bare { Ink::Copy } else { layer.ink };
        let brush = Brush::new(space, ink, layer.opacity, Colors::plain(space), false);
        // A layer's background colour shows only where the member's paper is white.
        let paper = match paper {
            None | Some(Rgb::WHITE) => colors.back,
            Some(color) => space.exact_value(color.to_pixel()),
        };
        Ok(Self {
            space,
            pixels,
            width: image.width() as usize,
            fore: if colors.fore == space.black() { BLACK } else { space.pixel(colors.fore) },
            paper: (!is_bare).then(|| space.pixel(paper)),
            paper_value: if is_bare { CLEAR } else { brush.tint(paper) },
            black_value: brush.tint(colors.fore),
            brush,
        })
    }
}

impl Source for TextSource<'_> {
    fn brush(&self) -> &Brush<'_> {
        &self.brush
    }

    fn value(&self, x: u32, y: u32, _: Point) -> u32 {
        match self.pixels[y as usize * self.width + x as usize] {
            OUTSIDE => CLEAR,
            BLACK => self.black_value,
            pixel if alpha(pixel) == 0 => self.paper_value,
            pixel => {
                let pixel = colorize(pixel, self.fore, WHITE);
                let pixel = self.paper.map_or(pixel, |paper| mix(paper, pixel, alpha(pixel)));
                self.brush.tint(self.space.value(pixel))
            }
        }
    }
}
