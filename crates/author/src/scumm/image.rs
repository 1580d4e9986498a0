//! The pictures of rooms and objects, painted in layers.

use toml::Spanned;

use super::Game;
use super::block::{HEADER_SIZE, block, long_offsets, offsets, short_offsets};
use super::source::{Key, LayerSource};
use super::strips::{self, OPAQUE_CODECS, STRIP_WIDTH, TRANSPARENT_CODECS};
use crate::error::Result;

pub(super) struct Image {
    width: usize,
    pixels: Vec<Option<u8>>,
    /// For each pixel, the last of the z-planes that cover it.
    planes: Vec<u8>,
}

/// How an image is stored.
pub(super) struct Format<'a> {
    /// Each strip takes the next of these. With none, it takes the shortest.
    pub codecs: &'a [u8],
    /// The colour that stands for an unpainted pixel.
    pub transparent: u8,
    pub planes: u8,
}

impl Image {
    pub fn blank([width, height]: [usize; 2], color: Option<u8>) -> Self {
        Self { width, pixels: vec![color; width * height], planes: vec![0; width * height] }
    }

    pub fn painted(
        mut self,
        game: &Game,
        key: &Key,
        layers: &[Spanned<LayerSource>],
    ) -> Result<Self> {
        for layer in layers {
            let source = layer.get_ref();
            let art = match (&source.pixels, &source.color) {
                (Some(pixels), None) => game.pixel_art(pixels, key)?,
                (None, Some(color)) => vec![vec![Some(game.palette.index(color))]],
                _ => return Err(game.document.error(&layer.span(), "give `pixels` or `color`")),
            };
            self.paint(source, &art);
        }
        Ok(self)
    }

    /// Repeats the art to fill the layer's size.
    fn paint(&mut self, layer: &LayerSource, art: &[Vec<Option<u8>>]) {
        let scale = layer.scale.map_or(1, |scale| usize::from(scale.0));
        let [left, top] = layer.at.map_or([0; 2], |at| at.0.map(isize::from));
        let [width, height] = match layer.size {
            Some(size) => size.0.map(|length| length.0.into()),
            None if layer.color.is_some() => [isize::MAX as usize; 2],
            None => [art[0].len() * scale, art.len() * scale],
        };
        let inside = |place: usize, start, length| {
            usize::try_from(place as isize - start).ok().filter(|&it| it < length)
        };
        for index in 0..self.pixels.len() {
            if let Some(x) = inside(index % self.width, left, width)
                && let Some(y) = inside(index / self.width, top, height)
                && let Some(color) = art[y / scale % art.len()][x / scale % art[0].len()]
            {
                self.pixels[index] = Some(color);
                self.planes[index] = layer.plane.map_or(0, |plane| plane.0 as u8);
            }
        }
    }

    /// The `IMxx` block, in which 0 is a room's background and the rest an object's states.
    pub fn encode(&self, number: usize, format: &Format) -> std::result::Result<Vec<u8>, String> {
        let count = self.width / STRIP_WIDTH;
        let strips = (0..count).map(|strip| self.encode_strip(strip, format));
        let strips = strips.collect::<std::result::Result<Vec<_>, _>>()?;
        let table = long_offsets(offsets(HEADER_SIZE + 4 * count, &strips));
        let mut blocks = block("SMAP", &[table, strips.concat()].concat());
        for plane in 1..=format.planes {
            let strips: Vec<_> = (0..count).map(|strip| self.encode_mask(strip, plane)).collect();
            let table = short_offsets(offsets(HEADER_SIZE + 2 * count, &strips))
                .ok_or_else(|| format!("z-plane {plane} takes more than 64 KiB"))?;
            blocks.extend(block(&format!("ZP{plane:02}"), &[table, strips.concat()].concat()));
        }
        Ok(block(&format!("IM{number:02X}"), &blocks))
    }

    fn rows<'a, T>(&self, of: &'a [T], strip: usize) -> impl Iterator<Item = &'a [T]> {
        of.chunks(self.width).map(move |row| &row[strip * STRIP_WIDTH..][..STRIP_WIDTH])
    }

    fn encode_strip(&self, strip: usize, format: &Format) -> std::result::Result<Vec<u8>, String> {
        let pixels = || self.rows(&self.pixels, strip).flatten();
        let rows: Vec<_> = pixels().map(|pixel| pixel.unwrap_or(format.transparent)).collect();
        if !format.codecs.is_empty() {
            return strips::encode(format.codecs[strip % format.codecs.len()], &rows);
        }
        let codecs = if pixels().any(Option::is_none) { TRANSPARENT_CODECS } else { OPAQUE_CODECS };
        let encoded = codecs.into_iter().flat_map(|codec| strips::encode(codec, &rows));
        Ok(encoded.min_by_key(Vec::len).unwrap_or_default())
    }

    fn encode_mask(&self, strip: usize, plane: u8) -> Vec<u8> {
        let byte = |row: &[u8]| row.iter().fold(0, |byte, &it| byte << 1 | u8::from(it >= plane));
        strips::encode_mask(&self.rows(&self.planes, strip).map(byte).collect::<Vec<_>>())
    }
}
