//! The header that Director 6 and later keep apart from the samples (`sndH` and `sndS`).

use footlight_core::{ByteOrder, Reader};
use media::sound::{Codec, Format, Pcm, Result, SampleRate, Sound};

const LOOP_START: usize = 20;
const LOOP_END: usize = 28;
const FRAMES: usize = 40;
const RATE: usize = 44;
const BITS: usize = 68;
const CHANNELS: usize = 76;

pub(super) fn open(header: &[u8], data: &[u8]) -> Result<Sound> {
    let field = |offset| Reader::big_endian(header).at(offset).u32();
    let format = Format {
        codec: Codec::Pcm(Pcm::usual(field(BITS)?, ByteOrder::Big)?),
        rate: SampleRate::from_hertz(field(RATE)?),
        channels: field(CHANNELS)?,
        frames: Some(field(FRAMES)?),
    };
    Ok(Sound::new(format, data)?.with_loop(field(LOOP_START)?..field(LOOP_END)?))
}
