//! WAV files.

use footlight_core::{ByteOrder, Reader};

use super::chunks::{Chunks, FILE_HEADER_LENGTH};
use crate::sound::{Codec, Format, Pcm, Result, SampleRate, Sound, SoundError};

pub fn open(bytes: &[u8]) -> Result<Sound> {
    let chunks = Chunks(Reader::new(bytes, ByteOrder::Little).at(FILE_HEADER_LENGTH));
    let mut header = chunks.required(b"fmt ")?;
    let (tag, channels, rate) = (header.u16()?, header.u16()?.into(), header.u32()?);
    if tag != 1 {
        return Err(SoundError::unsupported(format_args!("WAV format {tag:#06x}")));
    }
    let codec = Codec::Pcm(Pcm::usual(header.at(14).u16()?.into(), header.order())?);
    let format = Format { codec, rate: SampleRate::from_hertz(rate), channels, frames: None };
    Sound::new(format, chunks.required(b"data")?.rest())
}
