//! Pictures from files, whether those are linked or kept in a member.

use std::sync::Arc;

use director_formats::PaletteId;
use director_formats::bitmap::{self, Depth, Pixels};
use director_formats::palette::{BuiltInPalette, Palette};
use director_stage::{Image, SharedPalette};
use footlight_core::Rgb;
use media::picture::{Pict, PictureError, Still, decode_still};

use super::{Bitmap, Media, StoredCast};
use crate::sprites::gifs::Gif;

type Stored = Arc<director_formats::Member>;

impl Media {
    /// A PICT member plays as a bitmap does.
    pub(super) fn of_pict(cast: &StoredCast, stored: &Stored) -> director_formats::Result<Self> {
        let palette = PaletteId::BuiltIn(BuiltInPalette::SystemMac.number());
        let Some(chunk) = stored.chunk(b"PICT")? else {
            return Ok(Self::Bitmap(Bitmap::blank(palette)));
        };
        let place = format!("{}: member {}", cast.file_name(), stored.number);
        let Some((width, height)) = Pict::recognise(&chunk.bytes).map(|pict| pict.size()) else {
            return Ok(Self::Damaged(format!("{place} is not a PICT picture")));
        };
        let image = Image::lazy(width, height, (cast.identity(), stored.number), move || {
            let still = decode_still(&chunk.bytes).map_err(|error| format!("{place}: {error}"))?;
            Ok(bitmap::Bitmap::from_picture(&still.into_picture()))
        });
        Ok(Self::Bitmap(Bitmap::new(image, Depth::ThirtyTwo, palette).centered()))
    }

    pub(super) fn of_gif(cast: &StoredCast, stored: &Stored) -> director_formats::Result<Self> {
        let (mut gif, file) = (Gif::default(), stored.gif_file()?);
        Ok(match gif.load(None, &file) {
            Err(cause) if !file.is_empty() => {
                Self::Damaged(format!("{}: member {}: {cause}", cast.file_name(), stored.number))
            }
            _ => Self::Gif(gif),
        })
    }
}

impl Bitmap {
    /// Registered at its centre. An indexed file has its own colours in place of `palette`.
    pub fn from_file(bytes: &[u8], palette: PaletteId) -> Result<Self, PictureError> {
        let (stored, own_palette, use_alpha) = match decode_still(bytes)? {
            Still::Direct { bits, picture } => {
                let depth = if bits == 16 { Depth::Sixteen } else { Depth::ThirtyTwo };
                let alphas = || picture.pixels().iter().map(|pixel| (pixel >> 24) as u8);
                // Many files have a fourth byte that is always 0, and means nothing.
                let use_alpha = alphas().any(|it| it < u8::MAX) && alphas().any(|it| it > 0);
                let pixels = Pixels::Direct(picture.pixels().to_vec());
                (
                    bitmap::Bitmap::new(picture.width(), picture.height(), depth, pixels),
                    None,
                    use_alpha,
                )
            }
            Still::Indexed { width, height, bits, mut colors, mut indices } => {
                let depth = indexed_depth(bits, &colors);
                put_white_first(depth, &mut colors, &mut indices);
                let stored = bitmap::Bitmap::new(width, height, depth, Pixels::Indexed(indices));
                (stored, Some(SharedPalette::new(Palette::new(colors))), false)
            }
        };
        let stored = stored.ok_or(PictureError::WrongLength)?;
        let depth = stored.depth();
        let plain = Self::new(Image::with_key(bytes, stored), depth, palette);
        Ok(Self { own_palette, use_alpha, ..plain }.centered())
    }
}

/// Director's bitmaps of 1 bit can only be black and white.
fn indexed_depth(bits: u8, colors: &[Rgb]) -> Depth {
    match bits {
        1 if colors.contains(&Rgb::BLACK) && colors.contains(&Rgb::WHITE) => Depth::One,
        ..=4 => Depth::Four,
        _ => Depth::Eight,
    }
}

/// The matte takes index 0 for white. A palette without white gives up an unused entry for it.
fn put_white_first(depth: Depth, colors: &mut Vec<Rgb>, indices: &mut [u8]) {
    colors.resize(1 << depth.bits(), Rgb::BLACK);
    let mut is_used = [false; 1 << u8::BITS];
    indices.iter().for_each(|&index| is_used[usize::from(index)] = true);
    let whites = || (0..colors.len()).filter(|&at| colors[at] == Rgb::WHITE);
    let Some(white) = whites().next().or((0..colors.len()).find(|&at| !is_used[at])) else {
        return;
    };
    for index in indices {
        if colors.get(usize::from(*index)) == Some(&Rgb::WHITE) {
            *index = 0;
        } else if *index == 0 {
            *index = white as u8;
        }
    }
    colors[white] = colors[0];
    colors[0] = Rgb::WHITE;
}
