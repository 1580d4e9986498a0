//! The kinds of sound file.

mod aiff;
mod chunks;
pub(super) mod cue_table;
pub(super) mod resource;
mod wave;

use super::{Result, Sound, SoundError};

pub(super) fn open(bytes: &[u8]) -> Result<Sound> {
    match (bytes.get(..4), bytes.get(8..12)) {
        (Some(b"RIFF" | b"RIFX"), Some(b"WAVE")) => wave::open(bytes),
        (Some(b"FORM"), Some(b"AIFF" | b"AIFC")) => aiff::open(bytes),
        _ => Err(SoundError::NotSound),
    }
}

/// As much of the stated length as is there.
fn at_most(bytes: &[u8], length: u32) -> &[u8] {
    bytes.get(..length as usize).unwrap_or(bytes)
}

fn before_zero(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}
