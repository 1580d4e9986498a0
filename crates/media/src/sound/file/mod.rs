//! The kinds of sound file.

mod aiff;
mod chunks;
pub(super) mod cue_table;
mod mp3;
pub(super) mod resource;
pub(super) mod shockwave;
mod sun;
mod wave;

use footlight_core::MacBinary;

use super::{Result, Sound, SoundError};

type Open = fn(&[u8]) -> Result<Sound>;

pub(super) fn open(bytes: &[u8]) -> Result<Sound> {
    let data_fork = MacBinary::parse(bytes).map(|file| file.data_fork);
    let recognised = data_fork.into_iter().chain([bytes]).find_map(|it| Some((recognise(it)?, it)));
    let (open, contents) = recognised.ok_or(SoundError::NotSound)?;
    open(contents)
}

/// The kinds without a signature come last.
fn recognise(bytes: &[u8]) -> Option<Open> {
    Some(match (bytes.get(..4)?, bytes.get(8..12)?) {
        (b"RIFF" | b"RIFX", b"WAVE") => wave::open,
        (b"FORM", b"AIFF" | b"AIFC") => aiff::open,
        (b".snd", _) => sun::open,
        _ if shockwave::is_shockwave_audio(bytes) => shockwave::open,
        _ if resource::is_resource(bytes) => Sound::from_resource,
        _ if mp3::is_mp3(bytes) => mp3::open,
        _ => return None,
    })
}

/// As much of the stated length as is there.
fn at_most(bytes: &[u8], length: u32) -> &[u8] {
    bytes.get(..length as usize).unwrap_or(bytes)
}

fn before_zero(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}
