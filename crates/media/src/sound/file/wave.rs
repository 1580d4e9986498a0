//! WAV files.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_core::{ByteOrder, Encoding, Reader};

use super::chunks::{Chunks, FILE_HEADER_LENGTH};
use super::{before_zero, mp3};
use crate::sound::{Codec, CuePoint, Format, Pcm, Result, SampleRate, Sound, SoundError};

const PCM: u16 = 0x01;
const MICROSOFT_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const MPEG: u16 = 0x50;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xFFFE;
const OTHER_CODECS: [(u16, &str); 9] = [
    (FLOAT, "floats of an unusual size"),
    (IMA_ADPCM, "IMA ADPCM of an unusual size"),
    (0x20, "Yamaha ADPCM"),
    (0x22, "TrueSpeech"),
    (0x31, "GSM 6.10"),
    (0x75, "Voxware MetaSound"),
    (0xFF, "AAC"),
    (0x160, "Windows Media Audio"),
    (0x161, "Windows Media Audio"),
];

// Offsets in the `fmt ` chunk.
const CHANNELS: usize = 2;
const BLOCK_LENGTH: usize = 12;
const PREDICTORS: usize = 20;
const EXTENSIBLE_TAG: usize = 24;
const MP3_DELAY: usize = 28;
// Offsets in the `smpl` chunk.
const LOOP_COUNT: usize = 28;
const FIRST_LOOP_START: usize = 44;
/// A cue's number and its frame have this much between them.
const CUE_MIDDLE_LENGTH: usize = 16;

pub fn open(bytes: &[u8]) -> Result<Sound> {
    let order = if bytes.starts_with(b"RIFX") { ByteOrder::Big } else { ByteOrder::Little };
    let chunks = Chunks(Reader::new(bytes, order).at(FILE_HEADER_LENGTH));
    let header = chunks.required(b"fmt ")?;
    let (codec, data) = (read_codec(&header)?, chunks.required(b"data")?.rest());
    // The count is needed where the last block is padded. Editors leave stale ones beside PCM.
    let count = chunks.optional(b"fact").and_then(|mut fact| fact.u32().ok());
    let frames = count.filter(|&count| count > 0 && !matches!(codec, Codec::Pcm(_)));
    let sound = if let Codec::Mpeg { delay } = codec {
        mp3::open_stream(data, delay, frames)?
    } else {
        let mut fields = header.at(CHANNELS);
        let (channels, rate) = (fields.u16()?.into(), SampleRate::from_hertz(fields.u32()?));
        Sound::new(Format { codec, rate, channels, frames }, data)?
    };
    Ok(sound.with_loop(read_loop(&chunks).unwrap_or_default()).with_cue_points(read_cues(&chunks)))
}

fn read_codec(header: &Reader) -> Result<Codec> {
    let tag = match header.at(0).u16()? {
        EXTENSIBLE => header.at(EXTENSIBLE_TAG).u32()? as u16,
        tag => tag,
    };
    let mut fields = header.at(BLOCK_LENGTH);
    let (block_length, bits) = (fields.u16()?, fields.u16()?);
    Ok(match (tag, bits) {
        (PCM, _) => Codec::Pcm(Pcm::usual(bits.into(), header.order())?),
        (FLOAT, 32) => Codec::Pcm(Pcm::Float32(header.order())),
        (FLOAT, 64) => Codec::Pcm(Pcm::Float64(header.order())),
        (A_LAW, _) => Codec::Pcm(Pcm::ALaw),
        (MU_LAW, _) => Codec::Pcm(Pcm::MuLaw),
        (IMA_ADPCM, 4) => Codec::WaveIma { block_length },
        (MICROSOFT_ADPCM, _) => {
            let mut table = header.at(PREDICTORS);
            let predictors = (0..table.u16()?).map(|_| Ok([table.i16()?, table.i16()?]));
            Codec::MicrosoftAdpcm { block_length, predictors: predictors.collect::<Result<_>>()? }
        }
        (MPEG, _) => Codec::Mpeg { delay: 0 },
        (MP3, _) => Codec::Mpeg { delay: header.at(MP3_DELAY).u16().unwrap_or(0).into() },
        _ => {
            let number = format_args!("WAV format {tag:#06x}");
            return Err(SoundError::other_codec(&OTHER_CODECS, tag, number));
        }
    })
}

fn read_loop(chunks: &Chunks) -> Option<Range<u32>> {
    let sampler = chunks.optional(b"smpl")?;
    sampler.at(LOOP_COUNT).u32().ok().filter(|&count| count > 0)?;
    let mut first_loop = sampler.at(FIRST_LOOP_START);
    let (first, last) = (first_loop.u32().ok()?, first_loop.u32().ok()?);
    Some(first..last.saturating_add(1))
}

fn read_cues(chunks: &Chunks) -> Vec<CuePoint> {
    let Some(mut table) = chunks.optional(b"cue ") else { return Vec::new() };
    let mut labels = read_labels(chunks);
    let count = table.u32().unwrap_or(0);
    let cue_point = |_| {
        let name = labels.remove(&table.u32().ok()?).unwrap_or_default();
        table.skip(CUE_MIDDLE_LENGTH).ok()?;
        Some(CuePoint { name, frame: table.u32().ok()? })
    };
    (0..count).map_while(cue_point).collect()
}

/// Names by cue number.
fn read_labels(chunks: &Chunks) -> BTreeMap<u32, String> {
    let lists = chunks.tagged(b"LIST").filter(|list| list.rest().starts_with(b"adtl"));
    let labels = lists.flat_map(|list| Chunks(list.at(4))).filter(|(tag, _)| tag == b"labl");
    labels
        .filter_map(|(_, mut label)| {
            Some((label.u32().ok()?, Encoding::Windows1252.decode(before_zero(label.rest()))))
        })
        .collect()
}
