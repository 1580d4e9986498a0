//! Event sounds, and the streams that keep time with a timeline.

use std::ops::Range;

use footlight_core::ByteOrder;
use media::sound::{Codec, Format, Pcm, SampleRate, Sound, decode_flash_adpcm};
use swf::{AudioCompression, SoundEvent, SoundFormat};

/// A cue counts in samples of this rate, whatever its sound's.
const CUE_RATE: u64 = 44_100;

pub enum Obstacle {
    Codec(AudioCompression),
    Damage(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    Start,
    StartUnlessSounding,
    Stop,
}

/// An order to an event sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub sound: u16,
    pub kind: CueKind,
    pub frames: Range<u32>,
    pub repeats: u16,
    /// Of the left and the right, from 0 to 1.
    pub volumes: [f32; 2],
}

impl Cue {
    pub(super) fn new(id: u16, info: &swf::SoundInfo, sound: Option<&Sound>) -> Self {
        let (rate, length) = sound.map_or((0, 0), |it| (it.rate().hertz(), it.frames()));
        let frame = |sample: u32| {
            (u64::from(sample) * u64::from(rate) / CUE_RATE).min(length.into()) as u32
        };
        let levels = info.envelope.iter().flatten().map(|it| [it.left_volume, it.right_volume]);
        let loudest = levels.reduce(|one, other| [one[0].max(other[0]), one[1].max(other[1])]);
        Self {
            sound: id,
            kind: match info.event {
                SoundEvent::Event => CueKind::Start,
                SoundEvent::Start => CueKind::StartUnlessSounding,
                SoundEvent::Stop => CueKind::Stop,
            },
            frames: info.in_sample.map_or(0, frame)..info.out_sample.map_or(length, frame),
            repeats: info.num_loops.saturating_sub(1),
            volumes: loudest.unwrap_or([1.0; 2]).map(|volume| volume.min(1.0)),
        }
    }
}

pub fn whole(sound: &swf::Sound) -> Result<Sound, Obstacle> {
    let mut stream = Stream::new(sound.format.clone());
    let (delay, data) = match (sound.format.compression, sound.data) {
        (AudioCompression::Mp3, [low, high, data @ ..]) => {
            (i16::from_le_bytes([*low, *high]), data)
        }
        (_, data) => (0, data),
    };
    stream.append(data);
    stream.open(delay.max(0) as u32, Some(sound.num_samples))
}

pub struct Stream {
    format: SoundFormat,
    data: Vec<u8>,
    mp3_frames: u32,
}

impl Stream {
    pub fn new(format: SoundFormat) -> Self {
        Self { format, data: Vec::new(), mp3_frames: 0 }
    }

    pub fn has_samples(&self) -> bool {
        !self.data.is_empty()
    }

    /// Answers where in the sound the block starts.
    pub fn add(&mut self, block: &[u8]) -> u32 {
        if self.format.compression != AudioCompression::Mp3 {
            let frame_length = self.channels() * if self.is_narrow() { 1 } else { 2 };
            let start = self.data.len() / frame_length;
            self.append(block);
            return start as u32;
        }
        let start = self.mp3_frames;
        let [low, high, _, _, data @ ..] = block else { return start };
        self.mp3_frames = start.saturating_add(u16::from_le_bytes([*low, *high]).into());
        self.append(data);
        start
    }

    pub fn finish(self) -> Result<Sound, Obstacle> {
        self.open(0, None)
    }

    fn channels(&self) -> usize {
        1 + usize::from(self.format.is_stereo)
    }

    fn is_narrow(&self) -> bool {
        !self.format.is_16_bit && self.format.compression != AudioCompression::Adpcm
    }

    /// Each block of ADPCM stands alone, so it is decoded here.
    fn append(&mut self, data: &[u8]) {
        if self.format.compression == AudioCompression::Adpcm {
            let samples = decode_flash_adpcm(data, self.channels());
            self.data.extend(samples.into_iter().flat_map(i16::to_le_bytes));
        } else {
            self.data.extend(data);
        }
    }

    fn open(self, delay: u32, frames: Option<u32>) -> Result<Sound, Obstacle> {
        use AudioCompression::{Adpcm, Mp3, Uncompressed, UncompressedUnknownEndian};
        let codec = match self.format.compression {
            Mp3 => Codec::Mpeg { delay },
            Adpcm | Uncompressed | UncompressedUnknownEndian => Codec::Pcm(if self.is_narrow() {
                Pcm::Unsigned8
            } else {
                Pcm::Signed16(ByteOrder::Little)
            }),
            other => return Err(Obstacle::Codec(other)),
        };
        let rate = SampleRate::from_hertz(self.format.sample_rate.into());
        let format = Format { codec, rate, channels: self.channels() as u32, frames };
        Sound::new(format, &self.data).map_err(|error| Obstacle::Damage(error.to_string()))
    }
}
