//! Picture files to and from [`Picture`].

mod animation;
mod bmp;
mod gif;
mod jpeg;
mod packing;
mod pict;
mod png;
mod still;
mod targa;
mod tiff;

use footlight_core::Picture;

pub use self::animation::Animation;
pub use self::jpeg::decode_jpeg;
pub use self::pict::Pict;
pub use self::png::{decode_png, encode_png};
pub use self::still::{Still, decode_still};

/// The most pixels that a picture may have: 256 MiB once decoded.
pub const MAX_PIXELS: u64 = 1 << 26;
/// Decoders keep something for each row, so a thin picture must not be endlessly tall.
const LONGEST_SIDE: u32 = u16::MAX as u32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    #[error("bad PNG picture: {0}")]
    Png(String),
    #[error("bad JPEG picture: {0}")]
    Jpeg(String),
    #[error("bad BMP picture: {0}")]
    Bmp(String),
    #[error("bad GIF picture: {0}")]
    Gif(String),
    #[error("bad PICT picture: {0}")]
    Pict(String),
    #[error("bad TIFF picture: {0}")]
    Tiff(String),
    /// Names a part of its format that is not decoded.
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("it is not a BMP, GIF, JPEG, PICT, PNG, Targa or TIFF picture")]
    UnknownFormat,
    #[error("a picture of {width} by {height} pixels is too large")]
    TooLarge { width: u32, height: u32 },
    #[error("the picture's data does not match its size")]
    WrongLength,
}

/// Refuses a size that would take more than [`MAX_PIXELS`].
pub fn check_size(width: u32, height: u32) -> Result<(), PictureError> {
    if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(())
}

/// From grey, grey and alpha, RGB or RGBA samples.
fn from_samples(
    width: u32,
    height: u32,
    samples: &[u8],
    channels: usize,
) -> Result<Picture, PictureError> {
    let pixel = |samples: &[u8]| match *samples {
        [grey] => Some([255, grey, grey, grey]),
        [grey, alpha] => Some([alpha, grey, grey, grey]),
        [red, green, blue] => Some([255, red, green, blue]),
        [red, green, blue, alpha] => Some([alpha, red, green, blue]),
        _ => None,
    };
    let pixels = samples.chunks(channels.max(1)).filter_map(pixel).map(u32::from_be_bytes);
    Picture::from_pixels(width, height, pixels.collect()).ok_or(PictureError::WrongLength)
}
