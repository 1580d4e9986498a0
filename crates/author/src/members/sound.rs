//! Sound members, from sound files or notes.

use director_formats::MemberKind;
use media::sound::{Codec, CuePoint, Format, Pcm, SampleRate, Sound};

use super::{Job, Member};
use crate::error::Result;
use crate::source::{Text, VoiceSource};
use crate::synth;
use crate::write::Out;

const CUE_NAME_LENGTH: usize = 32;
/// Says that the samples in `sndS` are not compressed.
const PLAIN_SAMPLES: u128 = 0x6A52_8EF2_0810_11D0_B28A_0005_02E8_5810;

/// Samples as Director keeps them: unsigned at 8 bits, signed and big-endian at 16.
struct Samples {
    bytes: Vec<u8>,
    sound: Sound,
    bytes_per_sample: u32,
}

pub(super) fn build(job: &Job, path: &Text) -> Result<Member> {
    if job.source.linked == Some(true) {
        let linked_file = Some(job.project.encode_name(path)?);
        return Ok(Member { linked_file, ..member(job, Vec::new(), Vec::new())? });
    }
    let sound = Sound::open(&job.project.read(path)?)
        .map_err(|error| job.project.file_error(path, error))?;
    let is_usual = matches!((sound.channels(), sound.rate().hertz()), (1 | 2, 1..=0xFFFF));
    job.require(is_usual, "a sound has 1 or 2 channels and at most 65535 samples a second")?;
    embed(job, sound)
}

pub(super) fn synthesise(job: &Job, voices: &[VoiceSource]) -> Result<Member> {
    let (codec, rate) = (Codec::Pcm(Pcm::Unsigned8), SampleRate::from_hertz(synth::RATE));
    let format = Format { codec, rate, channels: 1, frames: None };
    let sound = Sound::new(
        format,
        &synth::render(job.project, &job.place, job.source.step.map(|step| step.0), voices)?,
    );
    embed(job, sound.map_err(|error| job.project.error(&job.place, error))?)
}

/// The Xtra's own layout is not known, so its data is the URL alone.
pub(super) fn stream(job: &Job, url: &Text) -> Result<Member> {
    const XTRA: &str = "swa";
    job.project.later_feature(true, &job.place, "Shockwave Audio")?;
    let url = job.project.encode_name(url)?;
    let specific = Out::new().length(XTRA.as_bytes()).bytes(XTRA.as_bytes());
    Ok(Member::new(MemberKind::Xtra(XTRA.to_owned()), specific.length(&url).bytes(&url)))
}

fn embed(job: &Job, sound: Sound) -> Result<Member> {
    let samples = Samples::new(sound);
    if job.project.is_version_4() {
        return member(job, vec![(b"snd ", samples.resource())], Vec::new());
    }
    let (header, cues) = (samples.header(), own_cues(job, &samples.sound));
    member(job, vec![(b"snd ", Vec::new()), (b"sndH", header), (b"sndS", samples.bytes)], cues)
}

fn member(
    job: &Job,
    chunks: Vec<(&'static [u8; 4], Vec<u8>)>,
    mut cues: Vec<Cue>,
) -> Result<Member> {
    let plays_once = job.source.loops != Some(true);
    let mut member = Member { chunks, plays_once, ..Member::new(MemberKind::Sound, Out::new()) };
    if job.source.cues.is_some() {
        job.project.later_feature(true, &job.place, "cue points")?;
        cues = listed_cues(job)?;
    }
    if !cues.is_empty() {
        member.chunks.push((b"cupt", cue_table(cues)));
    }
    Ok(member)
}

/// A time in milliseconds, and a name that follows its length.
type Cue = (u32, Vec<u8>);

/// Long names are cut to fit.
fn own_cues(job: &Job, sound: &Sound) -> Vec<Cue> {
    let cue = |cue: &CuePoint| {
        let mut name = job.project.encoding.encode(&cue.name);
        name.truncate(CUE_NAME_LENGTH - 1);
        name.insert(0, name.len() as u8);
        (sound.rate().milliseconds_at(cue.frame), name)
    };
    sound.cue_points().iter().map(cue).collect()
}

fn listed_cues(job: &Job) -> Result<Vec<Cue>> {
    let cue = |(name, &milliseconds)| {
        let name = job.project.encode_name(name)?;
        job.require(name.len() <= CUE_NAME_LENGTH, "a cue's name has at most 31 characters")?;
        Ok((milliseconds, name))
    };
    job.source.cues.iter().flatten().map(cue).collect()
}

fn cue_table(mut cues: Vec<Cue>) -> Vec<u8> {
    cues.sort_by_key(|(milliseconds, _)| *milliseconds);
    let mut out = Out::new().u32(cues.len() as u32);
    for (milliseconds, name) in cues {
        out = out.u32(milliseconds).bytes(&name).zeros(CUE_NAME_LENGTH - name.len());
    }
    out.into()
}

impl Samples {
    fn new(sound: Sound) -> Self {
        let words = sound.samples().iter().map(|sample| sample.to_be_bytes());
        let (bytes, bytes_per_sample) = match sound.bits() {
            8 => (words.map(|[upper, _]| upper ^ 0x80).collect(), 1),
            _ => (words.flatten().collect(), 2),
        };
        Self { bytes, sound, bytes_per_sample }
    }

    fn channels(&self) -> u32 {
        self.sound.channels() as u32
    }

    fn frame_length(&self) -> u32 {
        self.channels() * self.bytes_per_sample
    }

    fn loop_frames(&self) -> [u32; 2] {
        self.sound
            .loop_frames()
            .map_or([0, self.sound.frames()], |frames| [frames.start, frames.end])
    }

    /// The `sndH` chunk.
    fn header(&self) -> Vec<u8> {
        let (frames, rate) = (self.sound.frames(), self.sound.rate().hertz());
        let [loop_start, loop_end] = self.loop_frames();
        // Where playing starts, the loop, and where playing ends, each in bytes and in frames.
        let places = [0, loop_start, loop_end, frames].map(|at| [at * self.frame_length(), at]);
        (Out::new().u32(0).u32(self.bytes.len() as u32).words(places.as_flattened()))
            .words(&[frames, rate, rate * self.frame_length()])
            .zeros(16)
            .words(&[self.bytes_per_sample * 8, self.bytes_per_sample, self.channels()])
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
        let fixed_rate = self.sound.rate().units() as u32;
        let exponent = self.sound.rate().hertz().ilog2();
        (Out::new().u16(FORMAT).u16(0).u16(1).u16(PLAY_BUFFER).u16(0).u32(HEADER_OFFSET))
            .words(&[0, self.channels(), fixed_rate])
            .words(&self.loop_frames())
            .bytes(&[EXTENDED, MIDDLE_C])
            .u32(self.sound.frames())
            // The rate again, as an 80-bit float.
            .u16(EXPONENT_BIAS + exponent as u16)
            .words(&[fixed_rate << fixed_rate.leading_zeros(), 0])
            .zeros(12)
            .u16(self.bytes_per_sample as u16 * 8)
            .zeros(14)
            .bytes(&self.bytes)
            .into()
    }
}
