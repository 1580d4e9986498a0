//! What a stage shows at one moment, as plain data that is cheap to make and to compare.

use std::rc::Rc;
use std::sync::Arc;

use director_formats::bitmap::{BitmapHeader, Depth, PixelsMut};
use director_formats::{Color, Ink, Member, Shape};
use footlight_core::{Point, Rect, Rgb};
use serde::{Deserialize, Serialize};

use crate::draw::pixel::{alpha, with_alpha};
use crate::{Image, Quad, SharedPalette};

/// In a text image, a pixel that is neither ink nor paper, such as the corner beside a shadow.
pub const OUTSIDE: u32 = 0x00FF_00FF;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    pub color: Color,
    /// Gives colours that are indices their meaning.
    pub palette: SharedPalette,
    /// During a fade or a colour cycle, what an indexed stage shows instead of `palette`.
    pub shown_palette: Option<SharedPalette>,
    /// An indexed stage draws an 8-bit bitmap in the nearest colours, not by its indices.
    pub remap_palettes: bool,
    /// From back to front.
    pub layers: Vec<Layer>,
}

impl Scene {
    pub fn new(color: Color, palette: SharedPalette, layers: Vec<Layer>) -> Self {
        Self { color, palette, shown_palette: None, remap_palettes: false, layers }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layer {
    /// Tells which layer of the scene before this one was the same sprite.
    pub key: u64,
    pub content: Content,
    /// The content is stretched to fill it.
    pub rect: Rect,
    /// Takes the place of `rect` for a layer that is flipped, rotated, skewed or distorted.
    pub quad: Option<Quad>,
    pub ink: Ink,
    /// From 0 (invisible) to 255 (opaque).
    pub opacity: u8,
    pub fore_color: Color,
    pub back_color: Color,
    /// The layer is not erased when it moves or goes.
    pub trails: bool,
    /// The layer is inverted, as a button is while pressed.
    pub hilite: bool,
}

impl Layer {
    /// Opaque, with the copy ink and in the content's own colours.
    pub fn new(key: u64, content: Content, rect: Rect) -> Self {
        Self {
            key,
            content,
            rect,
            quad: None,
            ink: Ink::Copy,
            opacity: u8::MAX,
            fore_color: Color::BLACK,
            back_color: Color::WHITE,
            trails: false,
            hilite: false,
        }
    }

    /// The rectangle around everything that the layer may draw.
    pub fn bounds(&self) -> Rect {
        self.quad.map_or(self.rect, Quad::bounds)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Content {
    /// Draws nothing, but has a place and answers the mouse.
    Empty,
    Bitmap(BitmapContent),
    /// Drawn at the size of the layer's `rect`, in the layer's colours.
    Shape(Shape),
    /// A shape that is filled with a tile in place of its pattern.
    Tiled(Shape, Box<Tile>),
    /// An image of 32 bits whose alpha tells how much of each pixel the text covers.
    ///
    /// The rest is paper (white, if `None`), except for pixels that are [`OUTSIDE`].
    Text {
        #[serde(with = "crate::album")]
        image: Rc<Image>,
        paper: Option<Rgb>,
    },
}

impl Content {
    /// Text as an image of its own, whose transparent pixels have the colour of the paper.
    pub fn text_image(self) -> Option<Rc<Image>> {
        let Self::Text { image, paper } = self else { return None };
        let (width, height, key) = (image.width(), image.height(), (image.key(), paper));
        let bare = with_alpha(paper.unwrap_or(Rgb::WHITE).to_pixel(), 0);
        Some(Image::lazy(width, height, key, move || {
            let mut bitmap = image.bitmap()?.clone();
            if let PixelsMut::Direct(pixels) = bitmap.pixels_mut() {
                pixels.iter_mut().filter(|pixel| alpha(**pixel) == 0).for_each(|it| *it = bare);
            }
            Ok(bitmap)
        }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BitmapContent {
    #[serde(with = "crate::album")]
    pub image: Rc<Image>,
    pub palette: SharedPalette,
    pub use_alpha: bool,
    /// With `use_alpha`, the least alpha of a pixel that answers the mouse.
    pub alpha_threshold: u8,
    /// For the mask ink, which without one is the copy ink.
    pub mask: Option<Mask>,
}

impl BitmapContent {
    pub fn new(image: Rc<Image>, palette: SharedPalette) -> Self {
        Self { image, palette, use_alpha: false, alpha_threshold: 0, mask: None }
    }

    pub(crate) fn has_alpha(&self) -> bool {
        self.use_alpha && self.image.bitmap().is_ok_and(|it| it.depth() == Depth::ThirtyTwo)
    }

    /// The picture of a bitmap member, in the palette that its header names.
    ///
    /// `cast` tells its cast from every other of the title, and begins any warning.
    pub fn of_member(
        member: &Arc<Member>,
        cast: &str,
        palette: SharedPalette,
    ) -> director_formats::Result<Self> {
        let header = member.bitmap_header()?;
        let key = (cast, member.number);
        let (member, cast) = (member.clone(), cast.to_owned());
        let decode = move || member.bitmap().map_err(|error| format!("{cast}: {error}"));
        let image = Image::lazy(header.width(), header.height(), key, decode);
        let BitmapHeader { use_alpha, alpha_threshold, .. } = header;
        Ok(Self { image, palette, use_alpha, alpha_threshold, mask: None })
    }
}

/// A part of a bitmap that repeats across the stage.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    bitmap: BitmapContent,
    rect: Rect,
}

impl Tile {
    /// `None` if none of the bitmap is in `rect`.
    pub fn new(bitmap: BitmapContent, rect: Rect) -> Option<Self> {
        Some(Self { rect: rect.intersection(bitmap.image.rect())?, bitmap })
    }

    pub(crate) fn bitmap(&self) -> &BitmapContent {
        &self.bitmap
    }

    /// The pixel of the bitmap that shows at a point of the stage.
    pub(crate) fn source(&self, Point { x, y }: Point) -> (u32, u32) {
        let (x, y) = (x.rem_euclid(self.rect.width()), y.rem_euclid(self.rect.height()));
        ((self.rect.left + x) as u32, (self.rect.top + y) as u32)
    }
}

/// The darker a pixel of the mask, the more opaque the bitmap. Beyond the mask it is invisible.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mask {
    #[serde(with = "crate::album")]
    pub image: Rc<Image>,
    pub palette: SharedPalette,
    /// Where the mask's top left corner is in the bitmap. Their registration points coincide,
    /// so this is the bitmap's less the mask's.
    pub offset: Point,
}
