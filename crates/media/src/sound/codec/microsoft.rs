//! Microsoft ADPCM: four bits correct a prediction from the last two samples.

use footlight_core::{ByteOrder, Reader};

use super::{Output, blocks, clip};

/// For each channel: a predictor's number, a step and two samples.
const HEADER_LENGTH: usize = 7;
/// Predictors and step factors are in 256ths.
const FRACTION_BITS: u32 = 8;
/// By the size of the last correction.
const STEP_FACTORS: [i64; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];
const SMALLEST_STEP: i64 = 16;
const LARGEST_STEP: i64 = i32::MAX as i64;

struct Channel {
    predictor: [i16; 2],
    step: i64,
    last: i16,
    before_last: i16,
}

impl Channel {
    /// Each field of a block's header is given for every channel in turn.
    fn read(
        block: &[u8],
        channel: usize,
        channels: usize,
        predictors: &[[i16; 2]],
    ) -> Option<Self> {
        let header = Reader::new(block.get(..HEADER_LENGTH * channels)?, ByteOrder::Little);
        let field =
            |index: usize| header.at(channels + 2 * (index * channels + channel)).i16().ok();
        Some(Self {
            predictor: predictors.get(usize::from(block[channel])).copied().unwrap_or_default(),
            step: field(0)?.into(),
            last: field(1)?,
            before_last: field(2)?,
        })
    }

    fn expand(&mut self, correction: i8) -> i16 {
        let [near, far] = self.predictor.map(i64::from);
        let predicted = i64::from(self.last) * near + i64::from(self.before_last) * far;
        self.before_last = self.last;
        self.last = clip((predicted >> FRACTION_BITS) + i64::from(correction) * self.step);
        let factor = STEP_FACTORS[usize::from(correction.unsigned_abs())];
        self.step = ((self.step * factor) >> FRACTION_BITS).clamp(SMALLEST_STEP, LARGEST_STEP);
        self.last
    }
}

pub fn frames_in_block(block: &[u8], channels: usize) -> usize {
    block.len().checked_sub(HEADER_LENGTH * channels).map_or(0, |codes| 2 + codes * 2 / channels)
}

pub fn decode(data: &[u8], block_length: u16, predictors: &[[i16; 2]], output: Output) {
    let channels = output.channels;
    output.fill(|channel| {
        let expand_block = move |block| {
            let mut state = Channel::read(block, channel, channels, predictors)?;
            let first = [state.before_last, state.last].into_iter();
            let codes = block[HEADER_LENGTH * channels..].iter().flat_map(signed_nibbles);
            let rest = codes.skip(channel).step_by(channels).map(move |code| state.expand(code));
            Some(first.chain(rest).take(frames_in_block(block, channels)))
        };
        blocks(data, block_length).filter_map(expand_block).flatten()
    });
}

fn signed_nibbles(&byte: &u8) -> [i8; 2] {
    [byte, byte << 4].map(|upper| upper as i8 >> 4)
}
