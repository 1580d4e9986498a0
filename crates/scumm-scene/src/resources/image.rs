//! The pictures of rooms and objects, with the z-planes that hide actors.

use footlight_core::{ByteOrder, Picture, Reader, Rgb};

use super::block::HEADER_SIZE;
use super::{Block, Lazy, STRIP_WIDTH, cached, strip};
use crate::Error;

const STRIP: usize = STRIP_WIDTH as usize;
/// Several times the largest room of any game.
const MOST_PIXELS: usize = 1 << 22;

/// What an image's block leaves to its room or object to say.
#[derive(Clone, Copy, Debug)]
pub(super) struct Format {
    pub width: u16,
    pub height: u16,
    pub planes: u8,
    pub transparent: u8,
}

#[derive(Debug)]
pub struct Image {
    block: Block,
    format: Format,
    bitmap: Lazy<Bitmap>,
}

/// A decoded [`Image`]. Its rows run from the top down.
#[derive(Debug)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub colours: Vec<u8>,
    /// For each pixel, a bit for each z-plane that covers it. Plane 1 is the lowest.
    pub depths: Vec<u8>,
    /// A bit for each z-plane that the image has.
    pub planes: u8,
    /// For each strip, the colour that is left undrawn.
    pub transparent: Vec<Option<u8>>,
}

impl Image {
    pub(super) fn new(block: Block, format: Format) -> Self {
        Self { block, format, bitmap: Lazy::new() }
    }

    pub fn bitmap(&self) -> Result<&Bitmap, Error> {
        cached(&self.bitmap, || self.decode())
    }

    fn decode(&self) -> Result<Bitmap, Error> {
        let (strips, height) = (usize::from(self.format.width) / STRIP, self.format.height.into());
        let width = strips * STRIP;
        if width * height > MOST_PIXELS {
            return Err(self.block.damaged(format!("an image claims {width}x{height} pixels")));
        }
        let mut bitmap = Bitmap {
            width,
            height,
            colours: vec![0; width * height],
            depths: vec![0; width * height],
            planes: 0,
            transparent: vec![None; strips],
        };
        let parts = self.block.children()?;
        bitmap.read_colours(parts.require("SMAP")?, self.format.transparent)?;
        for plane in 0..self.format.planes {
            if let Some(block) = parts.find(&format!("ZP{:02}", plane + 1)) {
                bitmap.read_plane(block, 1 << plane);
            }
        }
        Ok(bitmap)
    }
}

impl Bitmap {
    /// Transparent pixels have no alpha.
    pub fn to_picture(&self, palette: &[Rgb]) -> Picture {
        let mut picture = Picture::filled(self.width as u32, self.height as u32, 0);
        for (index, (pixel, &colour)) in
            picture.pixels_mut().iter_mut().zip(&self.colours).enumerate()
        {
            if self.transparent[index % self.width / STRIP] != Some(colour) {
                *pixel = palette.get(usize::from(colour)).unwrap_or(&Rgb::BLACK).to_pixel();
            }
        }
        picture
    }

    fn read_colours(&mut self, block: &Block, transparent: u8) -> Result<(), Error> {
        let offsets: Vec<u32> =
            block.parse(|reader| self.transparent.iter().map(|_| reader.u32()).collect())?;
        for (number, offset) in offsets.into_iter().enumerate() {
            let data = block.after(offset as usize);
            let strip =
                strip::decode(data.bytes(), self.height).map_err(|why| data.damaged(why))?;
            self.transparent[number] = strip.has_transparency.then_some(transparent);
            for (row, colours) in self.colours.chunks_mut(self.width).zip(strip.rows) {
                row[number * STRIP..][..STRIP].copy_from_slice(&colours);
            }
        }
        Ok(())
    }

    /// A strip without data hides nothing.
    fn read_plane(&mut self, block: &Block, bit: u8) {
        self.planes |= bit;
        let mut offsets = Reader::new(block.bytes(), ByteOrder::Little).at(HEADER_SIZE);
        for number in 0..self.transparent.len() {
            let Ok(offset @ 1..) = offsets.u16() else { continue };
            let mask = strip::decode_mask(block.after(offset.into()).bytes(), self.height);
            for (row, bits) in self.depths.chunks_mut(self.width).zip(mask) {
                for (x, depth) in row[number * STRIP..][..STRIP].iter_mut().enumerate() {
                    *depth |= if bits << x & 0x80 != 0 { bit } else { 0 };
                }
            }
        }
    }
}
