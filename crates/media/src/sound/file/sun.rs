//! Sun and NeXT `.au` files.

use footlight_core::ByteOrder::Big;
use footlight_core::Reader;

use super::at_most;
use crate::sound::{Codec, Format, Pcm, Result, SampleRate, Sound, SoundError};

const OTHER_CODECS: [(u32, &str); 4] =
    [(23, "G.721 ADPCM"), (24, "G.722 ADPCM"), (25, "G.723 ADPCM"), (26, "G.723 ADPCM")];

pub fn open(bytes: &[u8]) -> Result<Sound> {
    let mut header = Reader::big_endian(bytes).at(4);
    let (start, length) = (header.u32()?, header.u32()?);
    let codec = Codec::Pcm(match header.u32()? {
        1 => Pcm::MuLaw,
        2 => Pcm::Signed8,
        3 => Pcm::Signed16(Big),
        4 => Pcm::Signed24(Big),
        5 => Pcm::Signed32(Big),
        6 => Pcm::Float32(Big),
        7 => Pcm::Float64(Big),
        27 => Pcm::ALaw,
        other => {
            let number = format_args!("Sun encoding {other}");
            return Err(SoundError::other_codec(&OTHER_CODECS, other, number));
        }
    });
    let (rate, channels) = (SampleRate::from_hertz(header.u32()?), header.u32()?);
    let data = at_most(header.at(start as usize).rest(), length);
    Sound::new(Format { codec, rate, channels, frames: None }, data)
}
