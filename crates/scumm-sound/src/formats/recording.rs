//! Sampled sound, whatever it was stored as.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use media::sound::{Result, SampleRate, Sound};

use super::compressed::{self, Decode};

pub struct Recording {
    pub rate: SampleRate,
    pub channels: usize,
    pub frames: u32,
    /// A stretch that is played again: so many times, or else for ever.
    pub repeat: Option<(Range<u32>, Option<u32>)>,
    samples: Samples,
}

enum Samples {
    Plain(Sound),
    Compressed { file: Arc<[u8]>, decode: Decode, decoded: OnceCell<Vec<i16>> },
}

impl Recording {
    /// Opens a sound file, which is recognised by its contents.
    pub fn open(file: Arc<[u8]>) -> Result<Self> {
        let Some(header) = compressed::read_header(&file)? else {
            return Sound::open(&file).map(Self::from);
        };
        let compressed::Header { hertz, channels, frames, decode } = header;
        let samples = Samples::Compressed { file, decode, decoded: OnceCell::new() };
        Ok(Self { rate: SampleRate::from_hertz(hertz), channels, frames, repeat: None, samples })
    }

    /// Interleaved, and decoded by the first call. Damage can leave fewer than were promised.
    pub fn samples(&self) -> &[i16] {
        match &self.samples {
            Samples::Plain(sound) => sound.samples(),
            Samples::Compressed { file, decode, decoded } => {
                decoded.get_or_init(|| decode(file, self.frames as usize * self.channels))
            }
        }
    }
}

impl From<Sound> for Recording {
    fn from(sound: Sound) -> Self {
        let (rate, channels, frames) = (sound.rate(), sound.channels(), sound.frames());
        Self { rate, channels, frames, repeat: None, samples: Samples::Plain(sound) }
    }
}
