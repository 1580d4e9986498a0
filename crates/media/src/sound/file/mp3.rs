//! MP3 files, and MPEG audio behind other headers.

use nanomp3::VbrTag;

use crate::sound::codec::mpeg::{self, Packet};
use crate::sound::{Codec, Format, Result, SampleRate, Sound, SoundError};

/// How far into a file without a tag the first packet may be.
const MOST_LEADING_BYTES: usize = 2048;
/// The frames by which any layer III decoder lags, on top of the delay that the encoder states.
const DECODER_DELAY: u32 = 529;

pub fn is_mp3(bytes: &[u8]) -> bool {
    nanomp3::id3v2_len(bytes) > 0 || Packet::find(bytes, MOST_LEADING_BYTES).is_some()
}

pub fn open(bytes: &[u8]) -> Result<Sound> {
    open_stream(nanomp3::strip_tags(bytes), 0, None)
}

/// `delay` and `frames` are what an outer header states. A LAME tag knows better.
pub fn open_stream(data: &[u8], delay: u32, frames: Option<u32>) -> Result<Sound> {
    let (format, first) = read_format(data, delay, frames)?;
    // The packet that holds a Xing or Info tag has no sound of its own.
    let Some(tag) = VbrTag::parse(first.bytes) else { return Sound::new(format, data) };
    let Some((delay, padding)) = tag.encoder_delay_padding else {
        return Sound::new(format, first.rest);
    };
    let stated = tag.frames.map_or(u64::MAX, |packets| u64::from(packets) * first.frames as u64);
    let frames = stated.saturating_sub(u64::from(delay) + u64::from(padding));
    let codec = Codec::Mpeg { delay: u32::from(delay) + DECODER_DELAY };
    // Files that were joined keep the first one's tag, which then says too little.
    let is_whole = stated >= mpeg::frames_in(first.rest);
    let frames = frames.try_into().ok().filter(|_| is_whole);
    Sound::new(Format { codec, frames, ..format }, first.rest)
}

/// The rate and the channels are those of the first packet, which is returned too.
pub fn read_format(data: &[u8], delay: u32, frames: Option<u32>) -> Result<(Format, Packet<'_>)> {
    let first = Packet::find(data, usize::MAX);
    let first = first.ok_or_else(|| SoundError::damaged("it holds no MPEG audio"))?;
    let (rate, channels) = (SampleRate::from_hertz(first.hertz), first.channels as u32);
    Ok((Format { codec: Codec::Mpeg { delay }, rate, channels, frames }, first))
}
