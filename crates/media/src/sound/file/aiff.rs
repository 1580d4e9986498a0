//! AIFF and its compressed form, AIFC.

use std::ops::Range;

use footlight_core::{Encoding, Reader};

use super::chunks::{Chunks, FILE_HEADER_LENGTH};
use crate::sound::{Codec, CuePoint, Format, Result, SampleRate, Sound};

/// Where the sustain loop is in the `INST` chunk.
const SUSTAIN_LOOP: usize = 8;
const NO_LOOPING: u16 = 0;

struct Marker {
    id: u16,
    cue: CuePoint,
}

pub fn open(bytes: &[u8]) -> Result<Sound> {
    let chunks = Chunks(Reader::big_endian(bytes).at(FILE_HEADER_LENGTH));
    let is_compressed = bytes.get(8..FILE_HEADER_LENGTH) == Some(b"AIFC");
    let format = read_format(chunks.required(b"COMM")?, is_compressed)?;
    let data = if format.frames == Some(0) { &[] } else { read_data(chunks.required(b"SSND")?)? };
    let markers = chunks.optional(b"MARK").map(read_markers).unwrap_or_default();
    let sustain = chunks.optional(b"INST").and_then(|chunk| read_loop(&chunk, &markers));
    Ok(Sound::new(format, data)?
        .with_loop(sustain.unwrap_or_default())
        .with_cue_points(markers.into_iter().map(|marker| marker.cue).collect()))
}

fn read_format(mut common: Reader, is_compressed: bool) -> Result<Format> {
    let (channels, packets, bits) = (common.u16()?.into(), common.u32()?, common.u16()?);
    let rate = SampleRate::from_extended(common.u16()?, common.u64()?);
    let tag = if is_compressed { common.array()? } else { *b"NONE" };
    let codec = Codec::from_apple_tag(&tag, bits.into())?;
    // Writers disagree on whether packets or frames are counted, so there the data decides.
    let frames = (packets == 0 || matches!(codec, Codec::Pcm(_))).then_some(packets);
    Ok(Format { codec, rate, channels, frames })
}

fn read_data<'a>(mut chunk: Reader<'a>) -> Result<&'a [u8]> {
    let (offset, _block_length) = (chunk.u32()?, chunk.u32()?);
    chunk.skip(offset as usize)?;
    Ok(chunk.rest())
}

fn read_markers(mut chunk: Reader) -> Vec<Marker> {
    let count = chunk.u16().unwrap_or(0);
    let marker = |_| {
        let (id, frame, name) = (chunk.u16().ok()?, chunk.u32().ok()?, chunk.pascal_bytes().ok()?);
        chunk = chunk.at(chunk.position().next_multiple_of(2));
        Some(Marker { id, cue: CuePoint { name: Encoding::MacRoman.decode(name), frame } })
    };
    (0..count).map_while(marker).collect()
}

fn read_loop(instrument: &Reader, markers: &[Marker]) -> Option<Range<u32>> {
    let mut sustain = instrument.at(SUSTAIN_LOOP);
    sustain.u16().ok().filter(|&mode| mode != NO_LOOPING)?;
    let mut frame = || {
        let id = sustain.u16().ok()?;
        markers.iter().find(|marker| marker.id == id).map(|marker| marker.cue.frame)
    };
    Some(frame()?..frame()?)
}
