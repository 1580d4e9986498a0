//! MPEG audio. The stream is cut into packets here (the standard calls them frames), so that its
//! length is known without decoding, and a damaged packet costs only its own samples.

use nanomp3::{Decoder, MAX_SAMPLES_PER_FRAME};

use super::{Output, fill};

const SYNC: u32 = 0x7FF;
const MPEG_1: u32 = 3;
const MONO: u32 = 3;
const HERTZ_OF_MPEG_1: [u32; 3] = [44_100, 48_000, 32_000];
/// Kilobits a second for each layer, from index 1.
const BIT_RATES_OF_MPEG_1: [[u32; 14]; 3] = [
    [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];
/// The second row is for layers II and III.
const BIT_RATES_OF_MPEG_2: [[u32; 14]; 2] = [
    [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
/// Other data can look like a header, but hardly like this many in a row.
const CONVINCING_RUN: usize = 3;

#[derive(Clone, Copy)]
pub struct Packet<'a> {
    pub bytes: &'a [u8],
    /// What follows it in the stream.
    pub rest: &'a [u8],
    pub hertz: u32,
    pub channels: usize,
    pub frames: usize,
}

impl<'a> Packet<'a> {
    fn at_start_of(data: &'a [u8]) -> Option<Self> {
        let header =
            Some(u32::from_be_bytes(*data.first_chunk()?)).filter(|it| it >> 21 == SYNC)?;
        let field = |lowest: u32, width: u32| header >> lowest & ((1 << width) - 1);
        let (version, layer) = (field(19, 2), 4 - field(17, 2) as usize);
        let divisor = [Some(4), None, Some(2), Some(1)][version as usize]?;
        let hertz = HERTZ_OF_MPEG_1.get(field(10, 2) as usize)? / divisor;
        let (frames, slot_length, bit_rates) = match (version, layer) {
            (MPEG_1, 1) => (384, 4, BIT_RATES_OF_MPEG_1[0]),
            (MPEG_1, 2 | 3) => (1152, 1, BIT_RATES_OF_MPEG_1[layer - 1]),
            (_, 1) => (384, 4, BIT_RATES_OF_MPEG_2[0]),
            (_, 2) => (1152, 1, BIT_RATES_OF_MPEG_2[1]),
            (_, 3) => (576, 1, BIT_RATES_OF_MPEG_2[1]),
            _ => return None,
        };
        let bytes_a_second = bit_rates.get(field(12, 4).checked_sub(1)? as usize)? * 1000 / 8;
        let slots = frames * bytes_a_second / hertz / slot_length + field(9, 1);
        let (bytes, rest) = data.split_at_checked((slots * slot_length) as usize)?;
        let channels = if field(6, 2) == MONO { 1 } else { 2 };
        Some(Self { bytes, rest, hertz, channels, frames: frames as usize })
    }

    /// The first packet that starts within `reach` bytes, and is followed by more or by the end.
    pub fn find(data: &'a [u8], reach: usize) -> Option<Self> {
        (0..reach.min(data.len())).filter_map(|start| Self::at_start_of(&data[start..])).find(
            |&packet| {
                let run = std::iter::successors(Some(packet), Self::adjacent);
                run.enumerate().any(|(index, it)| index + 1 == CONVINCING_RUN || it.rest.is_empty())
            },
        )
    }

    fn adjacent(&self) -> Option<Self> {
        Self::at_start_of(self.rest)
            .filter(|next| (next.hertz, next.frames) == (self.hertz, self.frames))
    }
}

fn packets(data: &[u8]) -> impl Iterator<Item = Packet<'_>> {
    std::iter::successors(Packet::find(data, usize::MAX), |packet| {
        packet.adjacent().or_else(|| Packet::find(packet.rest, usize::MAX))
    })
}

pub fn frames_in(data: &[u8]) -> u64 {
    packets(data).map(|packet| packet.frames as u64).sum()
}

pub(super) fn decode(data: &[u8], delay: u32, output: Output) {
    let mut decoder = Decoder::new();
    let frames = packets(data).flat_map(|packet| {
        let mut samples = [0_i16; MAX_SAMPLES_PER_FRAME];
        if decoder.decode(packet.bytes, &mut samples).1.is_err() {
            samples.fill(0);
        }
        // A stream may change between mono and stereo.
        (0..packet.frames).map(move |frame| {
            [0, packet.channels - 1].map(|channel| samples[frame * packet.channels + channel])
        })
    });
    for (places, frame) in
        output.samples.chunks_mut(output.channels).zip(frames.skip(delay as usize))
    {
        fill(places, frame.into_iter());
    }
}
