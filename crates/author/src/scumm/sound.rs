//! Sound resources and speech.

use super::block::{block, chunk, words};
use super::music;
use super::names::Names;
use super::source::{DiscSource, Named, SoundSource, SpeechSource};
use crate::document::{Document, Place};
use crate::error::Result;
use crate::source::in_source_order;
use crate::synth;

pub(super) fn build(document: &Document, source: &SoundSource, place: &Place) -> Result<Vec<u8>> {
    let version = match (&source.synth, &source.music, &source.disc) {
        (Some(voices), None, None) => {
            let samples = synth::render(document, place, source.step.map(|step| step.0), voices)?;
            let data = chunk("AUdt", &voice_blocks(&samples));
            chunk("SBL ", &[chunk("AUhd", &[0, 0, 0x80]), data].concat())
        }
        (None, Some(parts), None) => chunk("ADL ", &music::build(document, source, parts, place)?),
        (None, None, Some(disc)) => return Ok(block("SOUN", &disc_cue(disc))),
        _ => return Err(document.error(place, "give `synth`, `music` or `disc`")),
    };
    Ok(block("SOUN", &chunk("SOU ", &version)))
}

fn disc_cue(source: &DiscSource) -> Vec<u8> {
    const SIZE_AND_KIND: [u8; 16] = [24, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0];
    let track = [source.track, source.plays.unwrap_or(1)];
    [&SIZE_AND_KIND[..], &track, &source.start, &source.end].concat()
}

/// The contents of `MONSTER.SOU`. Each line is added to the names.
pub(super) fn speech_file(
    document: &Document,
    lines: &Named<SpeechSource>,
    names: &mut Names,
) -> Result<Vec<u8>> {
    const SIGNATURE: &[u8] = b"Creative Voice File\x1A";
    const HEADER_SIZE_VERSION_AND_CHECK: [u16; 3] = [26, 0x010A, 0x1129];
    let mut file = chunk("SOU ", &[]);
    for (name, line) in in_source_order(lines) {
        let samples = synth::render(document, &name.span(), line.step.map(|it| it.0), &line.synth)?;
        let times: Vec<_> = line.mouth.iter().flat_map(|time| time.to_be_bytes()).collect();
        let mouth = block("VCTL", &times);
        names.speech.insert(name.get_ref().clone(), [file.len() as u32, mouth.len() as u32]);
        let header = words(HEADER_SIZE_VERSION_AND_CHECK);
        file.extend([&mouth, SIGNATURE, &header, &voice_blocks(&samples)].concat());
    }
    Ok(file)
}

/// The body of a Creative Voice file.
fn voice_blocks(samples: &[u8]) -> Vec<u8> {
    const SOUND_DATA: u8 = 1;
    const UNCOMPRESSED: u8 = 0;
    const END: u8 = 0;
    const TIME_CONSTANT: u8 = (256 - 1_000_000u32.div_ceil(synth::RATE)) as u8;
    let length = (samples.len() as u32 + 2).to_le_bytes();
    [&[SOUND_DATA], &length[..3], &[TIME_CONSTANT, UNCOMPRESSED], samples, &[END]].concat()
}
