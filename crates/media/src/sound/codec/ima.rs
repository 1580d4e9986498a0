//! IMA ADPCM: four bits a sample, in Apple's packets or in the blocks of a WAV file.

use super::{Output, blocks, clip, turns};

pub const PACKET_LENGTH: usize = 34;
pub const PACKET_FRAMES: usize = 64;
/// A packet starts with the upper bits of the last sample, above a step number in these bits.
const PACKET_STEP_BITS: i16 = 0x7F;
/// In a block, channels take turns of this many bytes. The first turn is a header.
const TURN_LENGTH: usize = 4;

const STEP_CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];
const STEPS: [u16; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];

/// Flash has codes of 2 to 5 bits. These are the changes of step for each size, without the sign.
const FLASH_STEP_CHANGES: [&[isize]; 4] = [
    &[-1, 2],
    &[-1, -1, 2, 4],
    &STEP_CHANGES,
    &[-1, -1, -1, -1, -1, -1, -1, -1, 1, 2, 4, 6, 8, 10, 13, 16],
];
const FLASH_PACKET_FRAMES: usize = 4096;

/// The interleaved samples of one block of Flash's ADPCM.
pub fn decode_flash_adpcm(data: &[u8], channels: usize) -> Vec<i16> {
    let mut bits =
        data.iter().flat_map(|byte| (0..8).rev().map(move |at| usize::from(byte >> at & 1)));
    let mut read =
        |count: usize| (0..count).try_fold(0usize, |code, _| Some(code << 1 | bits.next()?));
    let (size, mut states) = (read(2).unwrap_or(0) + 2, vec![Channel::default(); channels]);
    let sample = |index: usize| {
        let state = &mut states[index % channels];
        if (index / channels).is_multiple_of(FLASH_PACKET_FRAMES) {
            *state = Channel::new(read(16)? as i16, read(6)?);
            return Some(state.sample);
        }
        let code = read(size)?;
        Some(state.expand_by(code, size, FLASH_STEP_CHANGES[size - 2]))
    };
    let mut samples: Vec<i16> = (0..).map_while(sample).collect();
    samples.truncate(samples.len() / channels * channels);
    samples
}

#[derive(Clone, Copy, Default)]
struct Channel {
    sample: i16,
    step_number: usize,
}

impl Channel {
    fn new(sample: i16, step_number: usize) -> Self {
        Self { sample, step_number: step_number.min(STEPS.len() - 1) }
    }

    fn expand(&mut self, code: u8) -> i16 {
        self.expand_by(code.into(), 4, &STEP_CHANGES)
    }

    /// A code of `size` bits is a sign, and then bits that stand for a whole step, a half and so on.
    #[inline]
    fn expand_by(&mut self, code: usize, size: usize, changes: &[isize]) -> i16 {
        let (step, sign) = (i64::from(STEPS[self.step_number]), 1usize << (size - 1));
        let part = |shift: usize| if code & (sign >> 1 >> shift) == 0 { 0 } else { step >> shift };
        let distance = (0..size - 1).map(part).sum::<i64>() + (step >> (size - 1));
        let sample = i64::from(self.sample) + if code & sign == 0 { distance } else { -distance };
        let change = changes[code & (sign - 1)];
        *self = Self::new(clip(sample), self.step_number.saturating_add_signed(change));
        self.sample
    }

    fn expand_packet(
        &mut self,
        [high, low, codes @ ..]: &[u8; PACKET_LENGTH],
    ) -> [i16; PACKET_FRAMES] {
        let header = i16::from_be_bytes([*high, *low]);
        let stated = Self::new(header & !PACKET_STEP_BITS, (header & PACKET_STEP_BITS) as usize);
        // While the header agrees with the last packet, that one's lower bits are kept.
        let agrees = stated.step_number == self.step_number
            && stated.sample.abs_diff(self.sample) <= PACKET_STEP_BITS as u16;
        if !agrees {
            *self = stated;
        }
        std::array::from_fn(|index| self.expand(nibbles(&codes[index / 2])[index % 2]))
    }
}

fn nibbles(byte: &u8) -> [u8; 2] {
    [byte & 15, byte >> 4]
}

pub fn decode_packets(data: &[u8], output: Output) {
    let channels = output.channels;
    output.fill(|channel| {
        let mut state = Channel::default();
        turns(data, channel, channels).flat_map(move |packet| state.expand_packet(packet))
    });
}

pub fn frames_in_block(block: &[u8], channels: usize) -> usize {
    let turns = block.len() / TURN_LENGTH / channels;
    turns.checked_sub(1).map_or(0, |turns| 1 + turns * TURN_LENGTH * 2)
}

pub fn decode_blocks(data: &[u8], block_length: u16, output: Output) {
    let channels = output.channels;
    output.fill(|channel| {
        blocks(data, block_length)
            .filter_map(move |block| expand_block(turns(block, channel, channels)))
            .flatten()
    });
}

fn expand_block<'a>(
    mut turns: impl Iterator<Item = &'a [u8; TURN_LENGTH]>,
) -> Option<impl Iterator<Item = i16>> {
    let &[low, high, step_number, _] = turns.next()?;
    let mut state = Channel::new(i16::from_le_bytes([low, high]), step_number.into());
    let first = [state.sample].into_iter();
    Some(first.chain(turns.flatten().flat_map(nibbles).map(move |code| state.expand(code))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flash_s_two_bit_codes_are_a_sign_and_a_step() {
        // The size, a first sample of 100, step number 0, and then the codes 01, 01, 10 and 11.
        let block = [0b0000_0000, 0b0001_1001, 0b0000_0000, 0b0101_1011];
        assert_eq!(decode_flash_adpcm(&block, 1), [100, 110, 123, 118, 103]);
    }
}
