//! Creative Voice files.

use footlight_core::{ByteOrder, Reader};
use media::sound::{Codec, Format, Pcm, Result, SampleRate, Sound, SoundError};

use super::at_most;
use super::recording::Recording;

const SIGNATURE: &[u8] = b"Creative Voice File\x1A";
const SOUND: u8 = 1;
const MORE_SOUND: u8 = 2;
const SILENCE: u8 = 3;
const MARKER: u8 = 4;
const TEXT: u8 = 5;
const REPEAT: u8 = 6;
const END_OF_REPEAT: u8 = 7;
const EXTENDED: u8 = 8;
const NEW_SOUND: u8 = 9;
const FOR_EVER: u16 = u16::MAX;
const SILENT_SAMPLE: u8 = 0x80;
const MOST_SAMPLES: usize = 1 << 26;

/// Bytes past the file's end are left alone.
pub fn read_file(bytes: &[u8]) -> Result<Recording> {
    let mut reader = Reader::new(bytes, ByteOrder::Little);
    if reader.bytes(SIGNATURE.len())? != SIGNATURE {
        return Err(SoundError::damaged("it is not a Creative Voice file"));
    }
    let header_length = reader.u16()?;
    read_blocks(reader.at(header_length.into()).rest())
}

pub fn read_blocks(bytes: &[u8]) -> Result<Recording> {
    let mut reader = Reader::new(bytes, ByteOrder::Little);
    let (mut samples, mut rate, mut repeat) = (Vec::new(), None, None);
    while let Ok([kind @ SOUND..=NEW_SOUND, low, middle, high]) = reader.array() {
        let length = u32::from_le_bytes([low, middle, high, 0]) as usize;
        let mut block = Reader::new(at_most(&mut reader, length), ByteOrder::Little);
        let here = samples.len() as u32;
        match kind {
            SOUND => {
                rate.get_or_insert(rate_of(block.u8()?));
                if block.u8()? != 0 {
                    return Err(SoundError::unsupported("Creative ADPCM"));
                }
                samples.extend(block.rest());
            }
            MORE_SOUND => samples.extend(block.rest()),
            SILENCE => {
                samples.resize(samples.len() + usize::from(block.u16()?) + 1, SILENT_SAMPLE);
                rate.get_or_insert(rate_of(block.u8()?));
            }
            REPEAT => {
                let times = Some(block.u16()?).filter(|&times| times != FOR_EVER);
                repeat = Some((here..u32::MAX, times.map(u32::from)));
            }
            END_OF_REPEAT => repeat.iter_mut().for_each(|(frames, _)| frames.end = here),
            EXTENDED | NEW_SOUND => return Err(SoundError::unsupported("16-bit or stereo VOC")),
            _ => debug_assert!(matches!(kind, MARKER | TEXT)),
        }
        if samples.len() > MOST_SAMPLES {
            return Err(SoundError::TooLong { frames: samples.len() as u64 });
        }
    }
    let rate = rate.ok_or_else(|| SoundError::damaged("it has no samples"))?;
    let format = Format { codec: Codec::Pcm(Pcm::Unsigned8), rate, channels: 1, frames: None };
    let mut recording = Recording::from(Sound::new(format, &samples)?);
    recording.repeat = repeat;
    Ok(recording)
}

/// A time constant gives a sample whole microseconds, so it can only come near the usual rates.
fn rate_of(time_constant: u8) -> SampleRate {
    SampleRate::from_hertz(match 256 - u32::from(time_constant) {
        90 | 91 => 11_025,
        45 | 46 => 22_050,
        microseconds => 1_000_000 / microseconds,
    })
}
