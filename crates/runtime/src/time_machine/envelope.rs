//! What the files of states and of recordings have in common.
//!
//! Each is a signature, a version and a checksum, and then its contents, deflated.

use footlight_core::LoadError;
use footlight_core::saving::{decode, encode};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Title;

/// Higher levels take several times as long, and save little.
const COMPRESSION_LEVEL: u8 = 2;
/// More than the limits on a title's lists, images and files allow together.
const MOST_BYTES: usize = 1 << 30;

/// Why a state or a recording cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The bytes are something else than what is named.
    #[error("it is not a Footlight {0}")]
    WrongKind(&'static str),
    /// It has this version of the format, which a later Footlight wrote.
    #[error("it is from a newer Footlight (format {0})")]
    TooNew(u32),
    /// It has been cut short or changed.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It belongs to the title of this name, or to another edition of it.
    #[error("it is from another title, \"{0}\"")]
    OtherTitle(String),
    /// It needs a file or a member that the title lacks.
    #[error("it does not fit the title's files: {0}")]
    Misfit(String),
    /// It may be tried again when the file has arrived.
    #[error("a file has not arrived yet")]
    WaitingForFile,
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::NotYet => Self::WaitingForFile,
            LoadError::Misfit(cause) => Self::Misfit(cause),
            LoadError::Damaged(cause) => Self::Damaged(cause),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// The title that a state or a recording belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Owner {
    identity: String,
    pub name: String,
}

impl Owner {
    pub fn of(title: &Title) -> Self {
        Self { identity: title.identity.clone(), name: title.name().to_owned() }
    }

    pub fn check(&self, title: &Title) -> Result<(), Refusal> {
        match self.identity == title.identity {
            true => Ok(()),
            false => Err(Refusal::OtherTitle(self.name.clone())),
        }
    }
}

pub(super) struct Format {
    pub name: &'static str,
    pub signature: &'static [u8; 16],
    /// Goes up with every change that an older Footlight would misread.
    pub version: u32,
}

impl Format {
    pub fn seal(&self, contents: &impl Serialize) -> Vec<u8> {
        let packed = compress_to_vec(&encode(contents), COMPRESSION_LEVEL);
        let checksum = xxh3_64(&packed).to_le_bytes();
        [&self.signature[..], &self.version.to_le_bytes(), &checksum, &packed].concat()
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Refusal> {
        let damaged = |cause: &str| Refusal::Damaged(cause.to_owned());
        let rest = bytes.strip_prefix(self.signature).ok_or(Refusal::WrongKind(self.name))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            return Err(Refusal::TooNew(version));
        }
        let parts = rest.split_first_chunk();
        let whole = parts.filter(|(sum, packed)| u64::from_le_bytes(**sum) == xxh3_64(packed));
        let (_, packed) = whole.ok_or_else(|| damaged("its checksum is wrong"))?;
        Ok(decode(&unpack(packed).map_err(damaged)?)?)
    }
}

/// A blank image packs as tightly as a bomb, so only the size can tell them apart.
fn unpack(mut packed: &[u8]) -> Result<Vec<u8>, &'static str> {
    const TOO_LARGE: &str = "it unpacks to more than there is room for";
    let (mut state, mut buffer) = (InflateState::new_boxed(DataFormat::Raw), vec![0; 1 << 16]);
    let mut contents = Vec::new();
    loop {
        let step = inflate(&mut state, packed, &mut buffer, MZFlush::None);
        let status = step.status.map_err(|_| "it cannot be unpacked")?;
        let is_allowed = contents.len() + step.bytes_written <= MOST_BYTES;
        if !is_allowed || contents.try_reserve(step.bytes_written).is_err() {
            return Err(TOO_LARGE);
        }
        contents.extend_from_slice(&buffer[..step.bytes_written]);
        packed = &packed[step.bytes_consumed..];
        if status == MZStatus::StreamEnd {
            return Ok(contents);
        }
    }
}
