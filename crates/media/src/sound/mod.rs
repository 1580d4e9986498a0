//! Sampled sound. Opening reads only the header; samples are decoded when first asked for.

mod codec;
mod error;
mod file;
mod rate;

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

pub use codec::{Codec, Pcm, decode_flash_adpcm};
pub use error::{Result, SoundError};
use footlight_core::Encoding;
pub use rate::SampleRate;

const MOST_CHANNELS: u32 = 8;
/// 50 minutes of CD audio, or 512 MB when decoded.
const MOST_SAMPLES: u64 = 1 << 28;
/// How much silence may be added to reach the length that a header states. A header that
/// overstates by more belongs to a file that was cut short, or whose length was never filled in.
const MOST_PADDING: u64 = 8192;

/// A named place in a sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CuePoint {
    pub name: String,
    pub frame: u32,
}

/// What a header says about the samples that follow it.
#[derive(Clone, Debug)]
pub struct Format {
    pub codec: Codec,
    pub rate: SampleRate,
    pub channels: u32,
    /// `None` stands for as many as the data holds.
    pub frames: Option<u32>,
}

/// A frame is one sample for each channel.
#[derive(Clone)]
pub struct Sound {
    codec: Codec,
    rate: SampleRate,
    channels: usize,
    frames: u32,
    loop_frames: Option<Range<u32>>,
    cue_points: Vec<CuePoint>,
    data: Box<[u8]>,
    samples: OnceLock<Box<[i16]>>,
}

impl Sound {
    /// Opens a sound file, which is recognised by its contents.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        file::open(bytes)
    }

    /// Opens a Macintosh `snd ` resource.
    pub fn from_resource(bytes: &[u8]) -> Result<Self> {
        let (format, loop_frames, data) = file::resource::read(bytes)?;
        Ok(Self::new(format, data)?.with_loop(loop_frames))
    }

    /// Opens a `snd ` resource whose samples Afterburner has compressed as Shockwave Audio.
    pub fn from_shockwave_resource(bytes: &[u8]) -> Result<Self> {
        file::shockwave::open_resource(bytes)
    }

    /// A sound whose header is kept apart from its data.
    pub fn new(format: Format, data: &[u8]) -> Result<Self> {
        if !(1..=MOST_CHANNELS).contains(&format.channels) {
            return Err(SoundError::damaged(format_args!("it has {} channels", format.channels)));
        }
        format.rate.check()?;
        let channels = format.channels as usize;
        let held = format.codec.frames_in(data, channels);
        let stated = format.frames.map(u64::from);
        let frames = stated.filter(|&stated| stated <= held + MOST_PADDING).unwrap_or(held);
        if frames * u64::from(format.channels) > MOST_SAMPLES {
            return Err(SoundError::TooLong { frames });
        }
        Ok(Self {
            codec: format.codec,
            rate: format.rate,
            channels,
            frames: frames as u32,
            loop_frames: None,
            cue_points: Vec::new(),
            data: data.into(),
            samples: OnceLock::new(),
        })
    }

    /// Sets the loop, unless it is too short to be one. Editors mark "no loop" with the last two
    /// frames as often as with zeros.
    pub fn with_loop(mut self, frames: Range<u32>) -> Self {
        let frames = frames.start..frames.end.min(self.frames);
        self.loop_frames = (frames.len() > 2).then_some(frames);
        self
    }

    pub fn with_cue_points(mut self, mut cue_points: Vec<CuePoint>) -> Self {
        cue_points.sort_by_key(|cue| cue.frame);
        self.cue_points = cue_points;
        self
    }

    /// Sets the cue points from a table in the layout of Director's `cupt` chunk, unless it is
    /// empty.
    pub fn with_cue_table(self, table: &[u8], encoding: Encoding) -> Result<Self> {
        let cue_points = file::cue_table::read(table, self.rate, encoding)?;
        Ok(if cue_points.is_empty() { self } else { self.with_cue_points(cue_points) })
    }

    pub fn rate(&self) -> SampleRate {
        self.rate
    }

    /// From 1 to 8. The first two are left and right.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The size of a sample before decoding or compression.
    pub fn bits(&self) -> u32 {
        self.codec.bits()
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The part that repeats when the sound loops: never empty, and within the sound.
    pub fn loop_frames(&self) -> Option<Range<u32>> {
        self.loop_frames.clone()
    }

    /// In order of time. One may lie past the end.
    pub fn cue_points(&self) -> &[CuePoint] {
        &self.cue_points
    }

    /// Exactly `frames() * channels()` interleaved samples, decoded by the first call.
    pub fn samples(&self) -> &[i16] {
        self.samples.get_or_init(|| {
            let count = self.frames as usize * self.channels;
            self.codec.decode(&self.data, self.channels, count).into()
        })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, channels, rate, codec, .. } = self;
        write!(formatter, "[{frames} frames of {channels} channels at {rate}, {codec:?}]")
    }
}
