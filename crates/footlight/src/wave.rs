//! Writes sound to a WAV file as it comes.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use footlight_runtime::{AUDIO_RATE, AudioFrame};

const STEREO: u16 = 2;
/// What the RIFF chunk holds besides the samples.
const HEADER_BYTES: u32 = 36;
const MOST_DATA_BYTES: u32 = u32::MAX - HEADER_BYTES;

pub struct WaveWriter {
    file: BufWriter<File>,
    data_bytes: u32,
}

impl WaveWriter {
    /// Until it is finished the file claims the greatest length, which readers take as unknown.
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut file = BufWriter::new(File::create(path)?);
        file.write_all(&header(AUDIO_RATE, STEREO, MOST_DATA_BYTES))?;
        Ok(Self { file, data_bytes: 0 })
    }

    pub fn write(&mut self, frames: &[AudioFrame]) -> io::Result<()> {
        let total = u64::from(self.data_bytes) + size_of_val(frames) as u64;
        if total > MOST_DATA_BYTES.into() {
            return Err(io::Error::other("a WAV file holds no more than 6 hours and 45 minutes"));
        }
        self.data_bytes = total as u32;
        let bytes = frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes());
        self.file.write_all(&bytes.collect::<Vec<_>>())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()?;
        match self.file.rewind() {
            Err(error) if error.kind() == io::ErrorKind::NotSeekable => return Ok(()),
            result => result?,
        }
        self.file.write_all(&header(AUDIO_RATE, STEREO, self.data_bytes))?;
        self.file.flush()
    }
}

/// A whole file, unless there are too many samples for one.
pub fn encode(hertz: u32, channels: u16, samples: &[i16]) -> Option<Vec<u8>> {
    let length = u32::try_from(size_of_val(samples)).ok().filter(|&it| it <= MOST_DATA_BYTES)?;
    let mut file = header(hertz, channels, length);
    file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    Some(file)
}

fn header(hertz: u32, channels: u16, data_bytes: u32) -> Vec<u8> {
    const FORMAT_BYTES: u32 = 16;
    const PCM: u16 = 1;
    let frame_bytes = channels.saturating_mul(size_of::<i16>() as u16);
    [
        &b"RIFF"[..],
        &(HEADER_BYTES + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &FORMAT_BYTES.to_le_bytes(),
        &PCM.to_le_bytes(),
        &channels.to_le_bytes(),
        &hertz.to_le_bytes(),
        &hertz.saturating_mul(frame_bytes.into()).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &(i16::BITS as u16).to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ]
    .concat()
}
