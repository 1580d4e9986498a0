//! The ways in which samples are stored.

mod pcm;

use footlight_core::ByteOrder;
pub use pcm::Pcm;

use super::{Result, SoundError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Codec {
    Pcm(Pcm),
}

impl Codec {
    /// The codec that AIFC and the Sound Manager name with these four letters.
    pub fn from_apple_tag(tag: &[u8; 4], bits: u32) -> Result<Self> {
        Ok(match &tag.map(|letter| letter.to_ascii_lowercase()) {
            b"none" | b"twos" => Self::Pcm(Pcm::signed(bits, ByteOrder::Big)?),
            _ => return Err(SoundError::unsupported(format_args!("'{}'", tag.escape_ascii()))),
        })
    }

    pub(super) fn bits(&self) -> u32 {
        match self {
            Self::Pcm(pcm) => pcm.bits(),
        }
    }

    /// How many frames decoding will give.
    pub(super) fn frames_in(&self, data: &[u8], channels: usize) -> Result<u64> {
        Ok(match self {
            Self::Pcm(pcm) => (data.len() / pcm.length() / channels) as u64,
        })
    }

    pub(super) fn decode(&self, data: &[u8], _channels: usize) -> Vec<i16> {
        match self {
            Self::Pcm(pcm) => pcm.decode(data),
        }
    }
}
