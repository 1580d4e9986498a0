//! What a container says about a track's pictures.

use footlight_core::{ByteOrder, Rgb};

use crate::codec::Codec;
use crate::{Result, VideoError};

const LONGEST_SIDE: u32 = 4096;

const CODECS: [(&[u8; 4], Codec); 18] = [
    (b"cvid", Codec::Cinepak),
    (b"svq1", Codec::Sorenson),
    (b"svqi", Codec::Sorenson),
    (b"rle ", Codec::Animation),
    (b"smc ", Codec::Graphics),
    (b"rpza", Codec::AppleVideo),
    (b"azpr", Codec::AppleVideo),
    (b"cram", Codec::MicrosoftVideo),
    (b"msvc", Codec::MicrosoftVideo),
    (b"wham", Codec::MicrosoftVideo),
    (b"\x01\0\0\0", Codec::MicrosoftRle),
    (b"\x02\0\0\0", Codec::MicrosoftRle),
    (b"mrle", Codec::MicrosoftRle),
    (b"\0\0\0\0", Codec::Raw),
    (b"raw ", Codec::Raw),
    (b"jpeg", Codec::Jpeg),
    (b"mjpa", Codec::Jpeg),
    (b"mjpg", Codec::Jpeg),
];

const OTHER_CODECS: [(&[u8; 4], &str); 12] = [
    (b"rt21", "Indeo 2"),
    (b"iv31", "Indeo 3"),
    (b"iv32", "Indeo 3"),
    (b"iv41", "Indeo 4"),
    (b"iv50", "Indeo 5"),
    (b"svq3", "Sorenson 3"),
    (b"mjpb", "Motion JPEG B"),
    (b"h263", "H.263"),
    (b"avc1", "H.264"),
    (b"mp4v", "MPEG-4"),
    (b"dvc ", "DV"),
    (b"dvcp", "DV"),
];

pub(crate) struct PictureFormat {
    pub tag: [u8; 4],
    pub width: u32,
    pub height: u32,
    /// Bits in a pixel.
    pub depth: u16,
    pub is_gray: bool,
    pub palette: Vec<Rgb>,
    /// Of a pixel's bytes.
    pub order: ByteOrder,
    pub is_bottom_up: bool,
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    match width.max(height) <= LONGEST_SIDE {
        true => Ok(()),
        false => Err(VideoError::damaged(format_args!("it is {width} by {height} pixels"))),
    }
}

impl PictureFormat {
    pub fn codec(&self) -> Result<Codec> {
        let is_it = |tag: &[u8; 4]| tag.eq_ignore_ascii_case(&self.tag);
        CODECS.iter().find(|(tag, _)| is_it(tag)).map(|(_, codec)| *codec).ok_or_else(|| {
            VideoError::OtherCodec(match OTHER_CODECS.iter().find(|(tag, _)| is_it(tag)) {
                Some((_, name)) => (*name).to_owned(),
                None => format!("'{}'", self.tag.escape_ascii()),
            })
        })
    }

    pub fn indexed(&self, index: u8) -> u32 {
        self.palette.get(usize::from(index)).unwrap_or(&Rgb::BLACK).to_pixel()
    }

    /// Replaces `pixels` with those that are packed in some bytes.
    pub fn unpack(&self, bytes: &[u8], pixels: &mut Vec<u32>) -> Result<()> {
        pixels.clear();
        let is_big = self.order == ByteOrder::Big;
        match self.depth {
            depth @ (1 | 2 | 4 | 8) => pixels.extend(bytes.iter().flat_map(|byte| {
                let shifts = (0..8).step_by(depth.into());
                shifts.map(move |shift| self.indexed(byte << shift >> (8 - depth)))
            })),
            16 => pixels.extend(bytes.as_chunks().0.iter().map(|&pair| {
                high_color(if is_big { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) })
            })),
            depth @ (24 | 32) => pixels.extend(bytes.chunks_exact(usize::from(depth / 8)).map(
                |pixel| match *pixel {
                    [.., red, green, blue] if is_big => Rgb::new(red, green, blue).to_pixel(),
                    _ => Rgb::new(pixel[2], pixel[1], pixel[0]).to_pixel(),
                },
            )),
            depth => return Err(VideoError::damaged(format_args!("a pixel has {depth} bits"))),
        }
        Ok(())
    }
}

/// From five bits each of red, green and blue.
pub(crate) fn high_color(color: u16) -> u32 {
    let [red, green, blue] = [10, 5, 0].map(|shift| {
        let level = (color >> shift) as u8 & 0x1F;
        level << 3 | level >> 2
    });
    Rgb::new(red, green, blue).to_pixel()
}

/// From levels that may be out of range.
pub(crate) fn clipped_color(levels: [i32; 3]) -> u32 {
    let [red, green, blue] = levels.map(|level| level.clamp(0, u8::MAX.into()) as u8);
    Rgb::new(red, green, blue).to_pixel()
}
