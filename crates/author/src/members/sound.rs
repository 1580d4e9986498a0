//! Sound members, from WAV files or notes.

use director_formats::MemberKind;

use super::{Job, Member, synth};
use crate::error::Result;
use crate::source::{Text, VoiceSource};
use crate::write::Out;

const CUE_NAME_LENGTH: usize = 32;
/// Says that the samples in `sndS` are not compressed.
const PLAIN_SAMPLES: u128 = 0x6A52_8EF2_0810_11D0_B28A_0005_02E8_5810;

/// Samples as Director keeps them: unsigned at 8 bits, signed and big-endian at 16.
struct Samples {
    bytes: Vec<u8>,
    rate: u32,
    channels: u32,
    bytes_per_sample: u32,
}

pub(super) fn build(job: &Job, path: &Text) -> Result<Member> {
    if job.source.linked == Some(true) {
        let linked_file = Some(job.project.encode_name(path)?);
        return Ok(Member { linked_file, ..member(job, Vec::new())? });
    }
    let samples = Samples::from_wav(&job.project.read(path)?)
        .map_err(|error| job.project.file_error(path, error))?;
    let is_usual = matches!((samples.channels, samples.rate), (1 | 2, 1..=0xFFFF));
    job.require(is_usual, "a sound has 1 or 2 channels and at most 65535 samples a second")?;
    embed(job, samples)
}

pub(super) fn synthesise(job: &Job, voices: &[VoiceSource]) -> Result<Member> {
    let bytes = synth::render(job, voices)?;
    embed(job, Samples { bytes, rate: synth::RATE, channels: 1, bytes_per_sample: 1 })
}

fn embed(job: &Job, samples: Samples) -> Result<Member> {
    let chunks = if job.project.is_version_4() {
        vec![(b"snd ", samples.resource())]
    } else {
        vec![(b"snd ", Vec::new()), (b"sndH", samples.header()), (b"sndS", samples.bytes)]
    };
    member(job, chunks)
}

fn member(job: &Job, chunks: Vec<(&'static [u8; 4], Vec<u8>)>) -> Result<Member> {
    let plays_once = job.source.loops != Some(true);
    let mut member = Member { chunks, plays_once, ..Member::new(MemberKind::Sound, Out::new()) };
    if job.source.cues.is_some() {
        job.project.later_feature(true, &job.place, "cue points")?;
        member.chunks.push((b"cupt", cue_points(job)?));
    }
    Ok(member)
}

fn cue_points(job: &Job) -> Result<Vec<u8>> {
    let mut cues: Vec<_> = job.source.cues.iter().flatten().collect();
    cues.sort_by_key(|(_, milliseconds)| **milliseconds);
    let mut out = Out::new().u32(cues.len() as u32);
    for (name, &milliseconds) in cues {
        let name = job.project.encode_name(name)?;
        job.require(name.len() <= CUE_NAME_LENGTH, "a cue's name has at most 31 characters")?;
        out = out.u32(milliseconds).bytes(&name).zeros(CUE_NAME_LENGTH - name.len());
    }
    Ok(out.into())
}

impl Samples {
    fn from_wav(file: &[u8]) -> hound::Result<Self> {
        let mut reader = hound::WavReader::new(file)?;
        let format = reader.spec();
        let mut bytes = Vec::new();
        if format.sample_format == hound::SampleFormat::Float {
            for sample in reader.samples::<f32>() {
                bytes.extend(((sample? * f32::from(i16::MAX)) as i16).to_be_bytes());
            }
        } else {
            for sample in reader.samples::<i32>() {
                let sample = sample?;
                match format.bits_per_sample {
                    8 => bytes.push((sample + 128) as u8),
                    bits => {
                        bytes.extend(((sample >> bits.saturating_sub(16)) as i16).to_be_bytes())
                    }
                }
            }
        }
        let bytes_per_sample = if format.bits_per_sample == 8 { 1 } else { 2 };
        Ok(Self {
            bytes,
            rate: format.sample_rate,
            channels: format.channels.into(),
            bytes_per_sample,
        })
    }

    fn frame_length(&self) -> u32 {
        self.channels * self.bytes_per_sample
    }

    fn frame_count(&self) -> u32 {
        self.bytes.len() as u32 / self.frame_length()
    }

    /// The `sndH` chunk.
    fn header(&self) -> Vec<u8> {
        let (length, frames) = (self.bytes.len() as u32, self.frame_count());
        (Out::new().u32(0).u32(length).zeros(24))
            .words(&[length, frames, frames, self.rate, self.rate * self.frame_length()])
            .zeros(16)
            .words(&[self.bytes_per_sample * 8, self.bytes_per_sample, self.channels])
            .u32(self.frame_length())
            .bytes(&PLAIN_SAMPLES.to_be_bytes())
            .into()
    }

    /// A Macintosh sound resource: one command that plays an extended sound header.
    fn resource(&self) -> Vec<u8> {
        const FORMAT: u16 = 2;
        const PLAY_BUFFER: u16 = 0x8051;
        const HEADER_OFFSET: u32 = 14;
        const EXTENDED: u8 = 0xFF;
        const MIDDLE_C: u8 = 60;
        const EXPONENT_BIAS: u16 = 0x3FFF;
        let exponent = self.rate.ilog2();
        (Out::new().u16(FORMAT).u16(0).u16(1).u16(PLAY_BUFFER).u16(0).u32(HEADER_OFFSET))
            .words(&[0, self.channels, self.rate << 16, 0, self.frame_count()])
            .bytes(&[EXTENDED, MIDDLE_C])
            .u32(self.frame_count())
            // The rate again, as an 80-bit float.
            .u16(EXPONENT_BIAS + exponent as u16)
            .words(&[self.rate << (31 - exponent), 0])
            .zeros(12)
            .u16(self.bytes_per_sample as u16 * 8)
            .zeros(14)
            .bytes(&self.bytes)
            .into()
    }
}
