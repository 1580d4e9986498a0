//! Shockwave Audio: MP3 behind a header that states the delay and the exact length.

use footlight_core::{Encoding, Reader};

use super::{mp3, resource};
use crate::sound::{Format, Result, Sound};

const DELAY: usize = 16;
const SIGNATURE: usize = 36;
/// After 256 bytes of copyright notice.
const CUE_TABLE: usize = 320;

pub fn is_shockwave_audio(bytes: &[u8]) -> bool {
    Reader::big_endian(bytes).at(SIGNATURE).array() == Ok(*b"MACR")
}

/// A `.swa` file, which is also what a cast keeps when one is imported.
pub fn open(bytes: &[u8]) -> Result<Sound> {
    let mut file = Reader::big_endian(bytes);
    let header_length = file.u32()?;
    file.skip(header_length as usize)?;
    let mut fields = file.at(DELAY);
    let (delay, frames) = (fields.u32()?, fields.u32()?);
    // Both are -1 without a loop, and an empty range is none.
    let loop_frames = fields.u32()?..fields.u32()?;
    let sound = mp3::open_stream(file.rest(), delay, Some(frames))?.with_loop(loop_frames);
    match bytes.get(CUE_TABLE..file.position()) {
        None | Some([]) => Ok(sound),
        Some(table) => sound.with_cue_table(table, Encoding::MacRoman),
    }
}

/// A `snd ` resource in which the delay and MP3 have taken the place of the samples.
pub fn open_resource(bytes: &[u8]) -> Result<Sound> {
    let (stated, loop_frames, data) = resource::read(bytes)?;
    let mut data = Reader::big_endian(data);
    let delay = data.u32()?;
    let (format, _) = mp3::read_format(data.rest(), delay, stated.frames)?;
    Ok(Sound::new(Format { rate: stated.rate, ..format }, data.rest())?.with_loop(loop_frames))
}
