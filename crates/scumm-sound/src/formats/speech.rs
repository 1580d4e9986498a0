//! The speech file: each line is a list of the times at which the mouth changes, then a recording.

use footlight_core::Reader;
use media::sound::{Result, SoundError};

use super::recording::Recording;
use super::voc;

const PLAIN: &str = "sou";
/// The original, then the same lines as FLAC, Ogg Vorbis and MP3.
const EXTENSIONS: [&str; 4] = [PLAIN, "sof", "sog", "so3"];
const USUAL_STEM: &str = "monster";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouth {
    Moving,
    Still,
}

/// In jiffies from the start of the line. The mouth stops at the first, and starts at the second.
#[derive(Clone, Default)]
pub struct MouthTimes(Vec<u16>);

impl MouthTimes {
    fn read(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect())
    }

    /// After the last of the times it moves to the end of the line.
    pub fn at(&self, jiffy: u64) -> Mouth {
        match self.0.iter().position(|&time| jiffy <= time.into()) {
            Some(passed) if passed % 2 == 1 => Mouth::Still,
            _ => Mouth::Moving,
        }
    }
}

/// Picks the speech file among a folder's. It may also be named after the game.
pub fn find_file(names: &[String]) -> Option<&String> {
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        Some((stem != USUAL_STEM, EXTENSIONS.iter().position(|&known| known == extension)?))
    };
    names.iter().filter_map(|name| Some((rank(name)?, name))).min().map(|(_, name)| name)
}

/// `offset` is the line's place in the original file, as a script gives it.
pub fn read_line(name: &str, file: &[u8], offset: u32) -> Result<(MouthTimes, Recording)> {
    let reader = Reader::big_endian(file);
    if name.to_lowercase().ends_with(PLAIN) {
        read_plain(reader.at(offset as usize))
    } else {
        read_compressed(reader, offset)
    }
}

fn read_plain(mut reader: Reader) -> Result<(MouthTimes, Recording)> {
    const HEADER_LENGTH: u32 = 8;
    if !matches!(&reader.array()?, b"VCTL" | b"VTTL") {
        return Err(SoundError::damaged("no line starts there"));
    }
    let length = reader.u32()?.saturating_sub(HEADER_LENGTH);
    let times = MouthTimes::read(reader.bytes(length as usize)?);
    Ok((times, voc::read_file(reader.rest())?))
}

/// An index gives, for each original offset, the new one and the lengths of the two parts.
fn read_compressed(mut reader: Reader, offset: u32) -> Result<(MouthTimes, Recording)> {
    const ENTRY_LENGTH: usize = 16;
    let index_length = reader.u32()? as usize;
    let mut entries = reader.bytes(index_length)?.chunks_exact(ENTRY_LENGTH);
    let entry = entries.find_map(|entry| entry.strip_prefix(&offset.to_be_bytes()));
    let entry = entry.ok_or_else(|| SoundError::damaged("its index lacks that line"))?;
    let mut entry = Reader::big_endian(entry);
    reader.skip(entry.u32()? as usize)?;
    let times = MouthTimes::read(reader.bytes(entry.u32()? as usize)?);
    Ok((times, Recording::open(reader.bytes(entry.u32()? as usize)?.into())?))
}
