//! A track's sound, as a sound like any other.

use footlight_core::{ByteOrder, Time};
use media::sound::{Codec, Format, Pcm, SampleRate, Sound};

use crate::track::Edit;
use crate::{Result, VideoError};

/// 25 minutes of CD audio.
const MOST_EDITED_SAMPLES: u64 = 1 << 27;

pub(crate) enum SoundFormat {
    Apple {
        tag: [u8; 4],
        bits: u32,
        channels: u32,
        rate: SampleRate,
    },
    /// The `fmt ` chunk of a WAV file.
    Wave(Vec<u8>),
    /// The data says what it is.
    Mpeg,
}

impl SoundFormat {
    pub fn open(&self, data: &[u8]) -> Result<Sound> {
        Ok(match *self {
            Self::Apple { ref tag, bits, channels, rate } => {
                let codec = Codec::from_apple_tag(tag, bits)?;
                Sound::new(Format { codec, rate, channels, frames: None }, data)?
            }
            Self::Wave(ref header) => Sound::open(&wave_file(header, data))?,
            Self::Mpeg => Sound::open(data)?,
        })
    }
}

fn wave_file(header: &[u8], data: &[u8]) -> Vec<u8> {
    let chunk = |tag: &[u8], body: &[u8]| {
        [tag, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", header), &chunk(b"data", data)].concat())
}

/// Cuts and joins a sound as its edits say. One that needs neither stays undecoded.
pub(crate) fn edited(sound: Sound, edits: &[Edit]) -> Result<Sound> {
    if matches!(edits, [Edit { from: Some(Time::ZERO), .. }]) {
        return Ok(sound);
    }
    let (rate, channels) = (sound.rate(), sound.channels());
    let samples_in = |time: Time| {
        let second = u128::from(Time::SECOND.flicks() * SampleRate::UNITS_PER_HERTZ);
        let frames = u128::from(time.flicks()) * u128::from(rate.units()) / second;
        frames.min(MOST_EDITED_SAMPLES.into()) as usize * channels
    };
    let (mut data, mut end) = (Vec::new(), Time::ZERO);
    for edit in edits {
        end += edit.duration;
        if samples_in(end) as u64 >= MOST_EDITED_SAMPLES {
            return Err(VideoError::damaged("its sound is too long"));
        }
        let source = edit.from.and_then(|from| sound.samples().get(samples_in(from)..));
        let samples = source.unwrap_or_default().iter().chain(std::iter::repeat(&0));
        let count = samples_in(end) - data.len() / size_of::<i16>();
        data.extend(samples.take(count).flat_map(|sample| sample.to_le_bytes()));
    }
    let codec = Codec::Pcm(Pcm::signed(i16::BITS, ByteOrder::Little)?);
    Ok(Sound::new(Format { codec, rate, channels: channels as u32, frames: None }, &data)?)
}
