//! The pictures of a `.MMM` movie (`DIB `): Windows bitmaps without a file header or colours.

use media::picture::{Still, decode_still};

use super::{Bitmap, BitmapHeader, Depth, Pixels};
use crate::{Error, Result};

const FILE_HEADER: u32 = 14;
const HEADER: u32 = 40;

/// Cropped or padded with white, should its size differ from the header's.
pub(super) fn decode(bytes: &[u8], header: &BitmapHeader) -> Result<Bitmap> {
    let fields = [0, 0, FILE_HEADER + HEADER].map(u32::to_le_bytes);
    let still = decode_still(&[b"BM", fields.as_flattened(), bytes].concat());
    let Still::Indexed { width: pitch, bits, indices, .. } = still.map_err(Error::damaged)? else {
        return Err(Error::damaged("it has more than 256 colours"));
    };
    let depth = Depth::from_bits(bits.into()).unwrap_or(Depth::Eight);
    let (width, height) = header.checked_size()?;
    // Windows counts from black, and the Macintosh from white.
    let last = u8::MAX >> (8 - bits);
    let index = |x: u32, y: u32| {
        let stored = indices.get(y as usize * pitch as usize + x as usize).filter(|_| x < pitch);
        stored.map_or(0, |stored| last - stored)
    };
    let indices = (0..height).flat_map(|y| (0..width).map(move |x| index(x, y))).collect();
    Ok(Bitmap { width, height, depth, pixels: Pixels::Indexed(indices) })
}
