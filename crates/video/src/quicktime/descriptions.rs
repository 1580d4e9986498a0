//! How a track's samples are coded.

use footlight_core::{ByteOrder, Reader, Rgb};
use media::sound::SampleRate;

use super::atom::Atom;
use crate::format::{PictureFormat, check_size};
use crate::soundtrack::SoundFormat;
use crate::track::{Content, TrackKind};
use crate::{Result, VideoError};

const FIRST_DESCRIPTION: usize = 8;
const MOST_DESCRIPTIONS: usize = 256;
// In the description of pictures.
const SIZE: usize = 24;
const DEPTH: usize = 74;
/// Added to a depth of up to 8.
const GRAY: u16 = 32;
// In the description of sound.
const VERSION: usize = 8;
const CHANNELS: usize = 16;
const RATE: usize = 24;
const PACKET: usize = 28;
const EXTENSIONS: usize = 44;

/// For one channel, the frames and bytes in a packet.
const PACKETS: [(&[u8; 4], u32, u32); 5] =
    [(b"ima4", 64, 34), (b"MAC3", 6, 2), (b"MAC6", 6, 1), (b"ulaw", 1, 1), (b"alaw", 1, 1)];

const SIXTEEN_COLORS: [u32; 16] = [
    0xFFFFFF, 0xFCF305, 0xFF6402, 0xDD0806, 0xF20884, 0x4600A5, 0x0000D4, 0x02ABEA, 0x1FB714,
    0x006411, 0x562C05, 0x90713A, 0xC0C0C0, 0x808080, 0x404040, 0x000000,
];

/// So many frames of sound take so many bytes.
#[derive(Clone, Copy)]
pub struct Packing {
    frames: u32,
    bytes: u32,
}

impl Packing {
    /// With a `sample_size` of 1, the tables count frames and not packets.
    pub fn length(self, samples: u32, sample_size: u32) -> u32 {
        match sample_size {
            1 => (samples / self.frames.max(1)).saturating_mul(self.bytes),
            _ => samples.saturating_mul(sample_size),
        }
    }
}

pub fn read(list: Atom, kind: TrackKind) -> Result<(Content, Option<Packing>)> {
    let mut descriptions = Atom(list.at(FIRST_DESCRIPTION).rest()).children();
    Ok(match kind {
        TrackKind::Video => {
            let formats = descriptions.take(MOST_DESCRIPTIONS).map(pictures);
            (Content::Pictures(formats.collect::<Result<_>>()?), None)
        }
        TrackKind::Sound => {
            let first = descriptions.next().ok_or(VideoError::damaged("a sound has no format"))?;
            let (format, packing) = sound(first)?;
            (Content::Sound(format), Some(packing))
        }
        _ => (Content::Other, None),
    })
}

fn sound((tag, description): ([u8; 4], Atom)) -> Result<(SoundFormat, Packing)> {
    let mut fields = description.at(CHANNELS);
    let (channels, bits) = (u32::from(fields.u16()?), u32::from(fields.u16()?));
    let packing = if description.at(VERSION).u16()? == 1 {
        let mut fields = description.at(PACKET);
        let (frames, _per_channel) = (fields.u32()?, fields.u32()?);
        Packing { frames, bytes: fields.u32()? }
    } else {
        let packet = PACKETS.iter().find(|(name, ..)| **name == tag);
        let (frames, bytes) = packet.map_or((1, bits / 8), |&(_, frames, bytes)| (frames, bytes));
        Packing { frames, bytes: bytes * channels }
    };
    let wave = Atom(description.at(EXTENSIONS).rest()).find(b"wave").and_then(|it| it.find(&tag));
    let rate = SampleRate::from_fixed(description.at(RATE).u32()?);
    let format = match (&tag, wave) {
        (b".mp3" | b"ms\0U", _) => SoundFormat::Mpeg,
        ([b'm', b's', ..], Some(header)) => SoundFormat::Wave(header.0.to_vec()),
        // The oldest files name no codec.
        ([0, 0, 0, 0], _) => SoundFormat::Apple { tag: *b"raw ", bits, channels, rate },
        _ => SoundFormat::Apple { tag, bits, channels, rate },
    };
    Ok((format, packing))
}

fn pictures((tag, description): ([u8; 4], Atom)) -> Result<PictureFormat> {
    let (mut size, mut colors) = (description.at(SIZE), description.at(DEPTH));
    let (width, height) = (size.u16()?.into(), size.u16()?.into());
    check_size(width, height)?;
    let (depth, has_table) = (colors.u16()?, colors.u16()? == 0);
    let is_gray = depth > GRAY;
    let depth = if is_gray { depth - GRAY } else { depth };
    let palette = match depth {
        0 | 9.. => Vec::new(),
        _ if has_table => color_table(colors).unwrap_or_else(|_| system_colors()),
        4 if !is_gray => SIXTEEN_COLORS.map(Rgb::from_pixel).to_vec(),
        8 if !is_gray => system_colors(),
        _ => grays(depth),
    };
    let (order, is_bottom_up) = (ByteOrder::Big, false);
    Ok(PictureFormat { tag, width, height, depth, is_gray, palette, order, is_bottom_up })
}

fn color_table(mut reader: Reader) -> Result<Vec<Rgb>> {
    let (_seed, _flags, last) = (reader.u32()?, reader.u16()?, reader.u16()?);
    let color = |_| {
        let [_, _, red, _, green, _, blue, _] = reader.array()?;
        Ok(Rgb::new(red, green, blue))
    };
    (0..=last.min(u8::MAX.into())).map(color).collect()
}

/// From white to black.
fn grays(depth: u16) -> Vec<Rgb> {
    let last = (1 << depth) - 1;
    let levels = (0..=last).map(|index: u32| u8::MAX - (index * 255 / last) as u8);
    levels.map(|level| Rgb::new(level, level, level)).collect()
}

/// The Macintosh's: a cube, ramps of the levels that it lacks, and black.
fn system_colors() -> Vec<Rgb> {
    const CUBE: [u8; 6] = [0xFF, 0xCC, 0x99, 0x66, 0x33, 0x00];
    const RAMP: [u8; 10] = [0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
    let cube = (0..215).map(|at| Rgb::new(CUBE[at / 36], CUBE[at / 6 % 6], CUBE[at % 6]));
    let ramps = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]
        .into_iter()
        .flat_map(|[r, g, b]| RAMP.map(|level| Rgb::new(level * r, level * g, level * b)));
    cube.chain(ramps).chain([Rgb::BLACK]).collect()
}
