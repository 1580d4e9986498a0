//! The ways in which samples are stored.

mod ima;
mod mace;
mod mace_steps;
mod microsoft;
pub(super) mod mpeg;
mod pcm;

use footlight_core::ByteOrder::{Big, Little};
pub use ima::decode_flash_adpcm;
pub use pcm::Pcm;

use super::{Result, SoundError};

/// Codecs of QuickTime and the Sound Manager that are not decoded.
const OTHER_APPLE_CODECS: [(&[u8; 4], &str); 5] = [
    (b"QDMC", "QDesign Music"),
    (b"QDM2", "QDesign Music 2"),
    (b"Qclp", "Qualcomm PureVoice"),
    (b"GSM ", "GSM 6.10"),
    (b"mp4a", "AAC"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Codec {
    Pcm(Pcm),
    /// IMA ADPCM in Apple's packets (`ima4`).
    AppleIma,
    /// IMA ADPCM in the blocks of a WAV file.
    WaveIma {
        block_length: u16,
    },
    MicrosoftAdpcm {
        block_length: u16,
        predictors: Vec<[i16; 2]>,
    },
    Mace3,
    Mace6,
    /// MPEG audio of any layer. The first `delay` frames that it decodes to are not in the sound.
    Mpeg {
        delay: u32,
    },
}

impl Codec {
    /// The codec that AIFC and the Sound Manager name with these four letters.
    pub fn from_apple_tag(tag: &[u8; 4], bits: u32) -> Result<Self> {
        Ok(match &tag.map(|letter| letter.to_ascii_lowercase()) {
            b"none" | b"twos" => Self::Pcm(Pcm::signed(bits, Big)?),
            b"sowt" => Self::Pcm(Pcm::signed(bits, Little)?),
            b"raw " => Self::Pcm(Pcm::usual(bits, Big)?),
            b"in24" => Self::Pcm(Pcm::Signed24(Big)),
            b"in32" => Self::Pcm(Pcm::Signed32(Big)),
            b"fl32" => Self::Pcm(Pcm::Float32(Big)),
            b"fl64" => Self::Pcm(Pcm::Float64(Big)),
            b"alaw" => Self::Pcm(Pcm::ALaw),
            b"ulaw" => Self::Pcm(Pcm::MuLaw),
            b"ima4" => Self::AppleIma,
            b"mac3" => Self::Mace3,
            b"mac6" => Self::Mace6,
            _ => {
                let number = format_args!("codec '{}'", tag.escape_ascii());
                return Err(SoundError::other_codec(&OTHER_APPLE_CODECS, tag, number));
            }
        })
    }

    pub(super) fn bits(&self) -> u32 {
        match self {
            Self::Pcm(pcm) => pcm.bits(),
            Self::Mace3 | Self::Mace6 => 8,
            _ => 16,
        }
    }

    /// How many frames there are to each packet that a Sound Manager header counts.
    pub(super) fn frames_per_packet(&self) -> u32 {
        match self {
            Self::AppleIma => ima::PACKET_FRAMES as u32,
            Self::Mace3 | Self::Mace6 => mace::PACKET_FRAMES as u32,
            _ => 1,
        }
    }

    /// How many frames decoding will give.
    pub(super) fn frames_in(&self, data: &[u8], channels: usize) -> u64 {
        let in_packets = |length: usize| {
            (data.len() / length / channels) as u64 * u64::from(self.frames_per_packet())
        };
        let in_blocks = |length, frames_in: fn(&[u8], usize) -> usize| {
            blocks(data, length).map(|block| frames_in(block, channels) as u64).sum()
        };
        match self {
            Self::Pcm(pcm) => in_packets(pcm.length()),
            Self::AppleIma => in_packets(ima::PACKET_LENGTH),
            Self::Mace3 => in_packets(mace::THIRD_PACKET_LENGTH),
            Self::Mace6 => in_packets(mace::SIXTH_PACKET_LENGTH),
            Self::WaveIma { block_length } => in_blocks(*block_length, ima::frames_in_block),
            Self::MicrosoftAdpcm { block_length, .. } => {
                in_blocks(*block_length, microsoft::frames_in_block)
            }
            Self::Mpeg { delay } => mpeg::frames_in(data).saturating_sub((*delay).into()),
        }
    }

    /// Gives `count` interleaved samples, with silence for those that the data lacks.
    pub(super) fn decode(&self, data: &[u8], channels: usize, count: usize) -> Vec<i16> {
        let mut samples = vec![0; count];
        let output = Output { samples: &mut samples, channels };
        match self {
            Self::Pcm(pcm) => pcm.decode(data, output.samples),
            Self::AppleIma => ima::decode_packets(data, output),
            Self::Mace3 => mace::decode_third(data, output),
            Self::Mace6 => mace::decode_sixth(data, output),
            Self::WaveIma { block_length } => ima::decode_blocks(data, *block_length, output),
            Self::MicrosoftAdpcm { block_length, predictors } => {
                microsoft::decode(data, *block_length, predictors, output);
            }
            Self::Mpeg { delay } => mpeg::decode(data, *delay, output),
        }
        samples
    }
}

/// Interleaved samples, for codecs that decode one channel at a time.
struct Output<'a> {
    samples: &'a mut [i16],
    channels: usize,
}

impl Output<'_> {
    /// Takes as many samples as there is room for from what `decode` gives for each channel.
    fn fill<I: Iterator<Item = i16>>(self, decode: impl Fn(usize) -> I) {
        for channel in 0..self.channels {
            fill(self.samples.iter_mut().skip(channel).step_by(self.channels), decode(channel));
        }
    }
}

fn fill<'a>(places: impl IntoIterator<Item = &'a mut i16>, samples: impl Iterator<Item = i16>) {
    places.into_iter().zip(samples).for_each(|(place, sample)| *place = sample);
}

/// The last block may be short.
fn blocks(data: &[u8], length: u16) -> impl Iterator<Item = &[u8]> {
    data.chunks(length.max(1).into())
}

/// One channel's share of data in which the channels take turns, `N` bytes each.
fn turns<const N: usize>(
    data: &[u8],
    channel: usize,
    channels: usize,
) -> impl Iterator<Item = &[u8; N]> {
    data.as_chunks().0.chunks_exact(channels).map(move |turn| &turn[channel])
}

fn clip(sample: i64) -> i16 {
    sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
