//! Bitmap members: a header in the member, and pixels in its chunks.

mod dib;
mod header;
mod rows;

use footlight_core::{Picture, Rgb};
pub use header::BitmapHeader;
use media::picture::decode_jpeg;
use serde::{Deserialize, Serialize};

use crate::error::Within;
use crate::palette::Palette;
use crate::{Bytes, Error, Member, Result};

/// The discriminants are bits per pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Depth {
    One = 1,
    Two = 2,
    Four = 4,
    Eight = 8,
    Sixteen = 16,
    ThirtyTwo = 32,
}

impl Depth {
    pub fn from_bits(bits: u32) -> Option<Self> {
        [Self::One, Self::Two, Self::Four, Self::Eight, Self::Sixteen, Self::ThirtyTwo]
            .into_iter()
            .find(|depth| depth.bits() == bits)
    }

    pub fn bits(self) -> u32 {
        self as u32
    }
}

/// Rows from the top down, with no padding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pixels {
    /// A byte for each pixel, at any depth up to 8. At depth 1, 0 is white and 1 is black.
    Indexed(Vec<u8>),
    /// As in a [`Picture`].
    Direct(Vec<u32>),
}

/// [`Pixels`] that can be changed, but not their number.
pub enum PixelsMut<'a> {
    Indexed(&'a mut [u8]),
    Direct(&'a mut [u32]),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap {
    width: u32,
    height: u32,
    depth: Depth,
    pixels: Pixels,
}

impl Bitmap {
    /// `None` unless the pixels suit the depth and there are `width` times `height` of them.
    pub fn new(width: u32, height: u32, depth: Depth, pixels: Pixels) -> Option<Self> {
        let count = match &pixels {
            Pixels::Indexed(indices) if depth <= Depth::Eight => indices.len(),
            Pixels::Direct(colors) if depth > Depth::Eight => colors.len(),
            _ => return None,
        };
        let fits = count as u64 == u64::from(width) * u64::from(height);
        fits.then_some(Self { width, height, depth, pixels })
    }

    pub fn from_picture(picture: &Picture) -> Self {
        let (width, height) = (picture.width(), picture.height());
        let pixels = Pixels::Direct(picture.pixels().to_vec());
        Self { width, height, depth: Depth::ThirtyTwo, pixels }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn depth(&self) -> Depth {
        self.depth
    }

    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> PixelsMut<'_> {
        match &mut self.pixels {
            Pixels::Indexed(indices) => PixelsMut::Indexed(indices),
            Pixels::Direct(colors) => PixelsMut::Direct(colors),
        }
    }

    /// Alpha is kept as it is stored, whether or not the member uses it.
    pub fn to_picture(&self, palette: &Palette) -> Picture {
        let pixels = match &self.pixels {
            Pixels::Direct(colors) => colors.clone(),
            Pixels::Indexed(indices) => {
                let colors = palette.colors_at(self.depth).map(Rgb::to_pixel);
                indices.iter().map(|&index| colors[usize::from(index)]).collect()
            }
        };
        Picture::from_pixels(self.width, self.height, pixels).unwrap_or_default()
    }

    /// Takes the alpha of each pixel from an `ALFA` chunk.
    fn set_alpha(&mut self, bytes: &[u8]) {
        let Pixels::Direct(colors) = &mut self.pixels else { return };
        let plane = rows::alpha_plane(bytes, self.width as usize, self.height as usize);
        for (color, alpha) in colors.iter_mut().zip(plane) {
            *color = u32::from(alpha) << 24 | *color & 0x00FF_FFFF;
        }
    }
}

impl Member {
    /// Decodes the pixels of a bitmap member. They have the size that its header gives.
    ///
    /// A linked member has none: they are in its [`linked_file`](Self::linked_file).
    pub fn bitmap(&self) -> Result<Bitmap> {
        let header = self.bitmap_header()?;
        self.decode_bitmap(&header).within(format_args!("the picture of member {}", self.number))
    }

    fn decode_bitmap(&self, header: &BitmapHeader) -> Result<Bitmap> {
        if header.rect.is_empty() {
            return header.decode(&[]);
        }
        if let Some(bytes) = self.filled_chunk(b"DIB ")? {
            return dib::decode(&bytes, header);
        }
        // Beside a `BITD`, an `ediM` is only the original, kept for an external editor.
        let mut bitmap = match self.filled_chunk(b"BITD")? {
            Some(bytes) if !is_jpeg(&bytes) => return header.decode(&bytes),
            Some(bytes) => read_jpeg(&bytes, header)?,
            None => {
                let missing = || Error::damaged("it has no pixels");
                read_jpeg(&self.filled_chunk(b"ediM")?.ok_or_else(missing)?, header)?
            }
        };
        if let Some(bytes) = self.filled_chunk(b"ALFA")? {
            bitmap.set_alpha(&bytes);
        }
        Ok(bitmap)
    }

    pub(crate) fn filled_chunk(&self, tag: &[u8; 4]) -> Result<Option<Bytes>> {
        Ok(self.chunk(tag)?.map(|chunk| chunk.bytes).filter(|bytes| !bytes.is_empty()))
    }
}

fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xFF\xD8\xFF\xE0\x00\x10JFIF")
}

/// Cropped or padded with white, should its size differ from the header's.
fn read_jpeg(bytes: &[u8], header: &BitmapHeader) -> Result<Bitmap> {
    let picture = decode_jpeg(bytes).map_err(Error::damaged)?;
    let (width, height) = header.checked_size()?;
    let pixel = |x, y| picture.pixel(x, y).unwrap_or(Rgb::WHITE.to_pixel());
    let colors = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
    Ok(Bitmap { width, height, depth: Depth::ThirtyTwo, pixels: Pixels::Direct(colors) })
}
