use footlight_core::Truncated;
use media::sound::SoundError;

pub type Result<T> = std::result::Result<T, VideoError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VideoError {
    #[error("it is not an AVI file, or a QuickTime file with its header")]
    UnknownFormat,
    #[error("the video is damaged: {0}")]
    Damaged(String),
    #[error("video codec {0}")]
    OtherCodec(String),
    #[error("{0}")]
    Sound(String),
}

impl VideoError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<Truncated> for VideoError {
    fn from(error: Truncated) -> Self {
        Self::damaged(error)
    }
}

impl From<SoundError> for VideoError {
    fn from(error: SoundError) -> Self {
        Self::Sound(error.to_string())
    }
}
