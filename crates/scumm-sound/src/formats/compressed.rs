//! FLAC and Ogg Vorbis, in which owners keep their CD tracks and speech.

use std::io::Cursor;
use std::ops::RangeInclusive;

use claxon::FlacReader;
use footlight_core::{ByteOrder, Reader};
use lewton::inside_ogg::OggStreamReader;
use media::sound::{Result, SoundError};

const FLAC: &[u8] = b"fLaC";
const OGG_PAGE: &[u8] = b"OggS";
/// 50 minutes of CD audio.
const MOST_FRAMES: u64 = 1 << 27;
const RATES: RangeInclusive<u32> = 1..=768_000;

/// Gives at most this many interleaved samples, and stops where the file is damaged.
pub type Decode = fn(&[u8], usize) -> Vec<i16>;

pub struct Header {
    pub hertz: u32,
    pub channels: usize,
    pub frames: u32,
    pub decode: Decode,
}

/// `None` for a file of another kind.
pub fn read_header(file: &[u8]) -> Result<Option<Header>> {
    let (hertz, channels, frames, decode): (_, _, _, Decode) = if file.starts_with(FLAC) {
        let info = FlacReader::new(file).map_err(SoundError::damaged)?.streaminfo();
        (info.sample_rate, info.channels as usize, info.samples, decode_flac)
    } else if file.starts_with(OGG_PAGE) {
        let info = OggStreamReader::new(Cursor::new(file)).map_err(SoundError::damaged)?.ident_hdr;
        (info.audio_sample_rate, info.audio_channels.into(), last_granule(file), decode_vorbis)
    } else {
        return Ok(None);
    };
    match frames {
        None => Err(SoundError::damaged("it does not say how long it is")),
        Some(frames) if frames > MOST_FRAMES => Err(SoundError::TooLong { frames }),
        Some(frames) if RATES.contains(&hertz) && matches!(channels, 1 | 2) => {
            Ok(Some(Header { hertz, channels, frames: frames as u32, decode }))
        }
        Some(_) => Err(SoundError::unsupported(format!("{channels} channels at {hertz} Hz"))),
    }
}

/// Each page says how many frames have been completed by its end.
fn last_granule(file: &[u8]) -> Option<u64> {
    const VERSION_AND_FLAGS: usize = 2;
    const SERIAL_SEQUENCE_AND_CHECKSUM: usize = 12;
    let mut reader = Reader::new(file, ByteOrder::Little);
    let granules = std::iter::from_fn(|| {
        reader.bytes(OGG_PAGE.len() + VERSION_AND_FLAGS).ok()?.strip_prefix(OGG_PAGE)?;
        let granule = reader.u64().ok()?;
        reader.skip(SERIAL_SEQUENCE_AND_CHECKSUM).ok()?;
        let length = reader.pascal_bytes().ok()?.iter().map(|&segment| usize::from(segment)).sum();
        reader.skip(length).ok().map(|()| granule)
    });
    granules.filter(|&granule| granule != u64::MAX).last()
}

fn decode_flac(file: &[u8], count: usize) -> Vec<i16> {
    let Ok(mut reader) = FlacReader::new(file) else { return Vec::new() };
    let bits = reader.streaminfo().bits_per_sample;
    let to_word = |sample| ((i64::from(sample) << i16::BITS) >> bits) as i16;
    reader.samples().map_while(|sample| sample.ok().map(to_word)).take(count).collect()
}

fn decode_vorbis(file: &[u8], count: usize) -> Vec<i16> {
    let Ok(mut reader) = OggStreamReader::new(Cursor::new(file)) else { return Vec::new() };
    std::iter::from_fn(|| reader.read_dec_packet_itl().ok()?).flatten().take(count).collect()
}
