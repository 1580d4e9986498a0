//! Why a sound cannot be played.

use std::fmt::Display;

use footlight_core::Truncated;

pub type Result<T> = std::result::Result<T, SoundError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    #[error("not a WAV, AIFF, MP3, Shockwave Audio, Sun or Macintosh sound")]
    NotSound,
    #[error("the sound is encoded as {0}, which is not supported")]
    UnsupportedCodec(String),
    #[error("the sound is too long: it has {frames} frames")]
    TooLong { frames: u64 },
    #[error("the sound is damaged: {0}")]
    Damaged(String),
}

impl SoundError {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub fn unsupported(codec: impl Display) -> Self {
        Self::UnsupportedCodec(codec.to_string())
    }

    /// Calls a codec by its name in `names`, or else by its number.
    pub(super) fn other_codec<T: PartialEq>(
        names: &[(T, &str)],
        tag: T,
        number: impl Display,
    ) -> Self {
        let known = names.iter().find(|(known, _)| *known == tag);
        known.map_or_else(|| Self::unsupported(number), |(_, name)| Self::unsupported(name))
    }
}

impl From<Truncated> for SoundError {
    fn from(truncated: Truncated) -> Self {
        Self::damaged(truncated)
    }
}
