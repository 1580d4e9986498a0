//! Macintosh `snd ` resources: Sound Manager commands, one of which points to a sound header.

use std::ops::Range;

use footlight_core::{ByteOrder, Reader};

use crate::sound::{Codec, Format, Pcm, Result, SampleRate, SoundError};

const SYNTHESIZER_LENGTH: usize = 6;
const PARAMETERS_LENGTH: usize = 6;
/// A resource with more is a tune, or another kind of file.
const MOST_COMMANDS: u16 = 16;
/// The two commands that carry samples, with the bit which says that they hold an offset.
const SOUND_COMMAND: u16 = 0x8050;
const BUFFER_COMMAND: u16 = 0x8051;

const STANDARD: u8 = 0;
const EXTENDED: u8 = 0xFF;
const COMPRESSED: u8 = 0xFE;

// Offsets in the extended and the compressed header.
const EXTENDED_BITS: usize = 48;
const CODEC_TAG: usize = 40;
const CODEC_NUMBER: usize = 56;
const COMPRESSED_BITS: usize = 62;
const LONG_HEADER_LENGTH: usize = 64;

pub fn is_resource(bytes: &[u8]) -> bool {
    find_header(bytes).is_ok()
}

/// The format, the loop and the data.
pub fn read(bytes: &[u8]) -> Result<(Format, Range<u32>, &[u8])> {
    let mut header = Reader::big_endian(find_header(bytes)?);
    let (_pointer, length_or_channels) = (header.u32()?, header.u32()?);
    let rate = SampleRate::from_fixed(header.u32()?);
    let loop_frames = header.u32()?..header.u32()?;
    let (kind, _base_note) = (header.u8()?, header.u8()?);
    let (codec, packets) = match kind {
        STANDARD => {
            let (codec, frames) = (Codec::Pcm(Pcm::Unsigned8), Some(length_or_channels));
            return Ok((Format { codec, rate, channels: 1, frames }, loop_frames, header.rest()));
        }
        EXTENDED => (plain(header.at(EXTENDED_BITS).u16()?)?, header.u32()?),
        COMPRESSED => (compressed(&header)?, header.u32()?),
        _ => return Err(SoundError::damaged(format_args!("its header is of kind {kind}"))),
    };
    let frames = packets.checked_mul(codec.frames_per_packet());
    let format = Format { codec, rate, channels: length_or_channels, frames };
    Ok((format, loop_frames, header.at(LONG_HEADER_LENGTH).rest()))
}

fn find_header(bytes: &[u8]) -> Result<&[u8]> {
    let mut reader = Reader::big_endian(bytes);
    match (reader.u16()?, reader.u16()?) {
        (1, synthesizers) => reader.skip(usize::from(synthesizers) * SYNTHESIZER_LENGTH)?,
        (2, _references) => {}
        _ => return Err(SoundError::NotSound),
    }
    let mut has_samples = false;
    for _ in 0..reader.u16()?.min(MOST_COMMANDS) {
        has_samples |= matches!(reader.u16()?, SOUND_COMMAND | BUFFER_COMMAND);
        reader.skip(PARAMETERS_LENGTH)?;
    }
    // HyperCard's resources state a wrong offset. The header always follows the commands.
    has_samples.then(|| reader.rest()).ok_or_else(|| SoundError::unsupported("synthesizer notes"))
}

fn plain(bits: u16) -> Result<Codec> {
    Pcm::usual(bits.into(), ByteOrder::Big).map(Codec::Pcm)
}

fn compressed(header: &Reader) -> Result<Codec> {
    let bits = header.at(COMPRESSED_BITS).u16()?;
    let tag = match (header.at(CODEC_NUMBER).i16()?, header.at(CODEC_TAG).array()?) {
        (3, _) => *b"MAC3",
        (4, _) => *b"MAC6",
        (0, [0, 0, 0, 0]) => return plain(bits),
        (..=0, tag) => tag,
        (number, _) => {
            return Err(SoundError::unsupported(format_args!("Sound Manager codec {number}")));
        }
    };
    Codec::from_apple_tag(&tag, bits.into())
}
