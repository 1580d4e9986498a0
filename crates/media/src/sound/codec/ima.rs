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

#[derive(Clone, Copy, Default)]
struct Channel {
    sample: i16,
    step_number: usize,
}

impl Channel {
    fn new(sample: i16, step_number: usize) -> Self {
        Self { sample, step_number: step_number.min(STEPS.len() - 1) }
    }

    /// A code is a sign and three bits, which stand for a whole step, a half and a quarter.
    fn expand(&mut self, code: u8) -> i16 {
        let step = i64::from(STEPS[self.step_number]);
        let part = |shift: u8| if code & (4 >> shift) == 0 { 0 } else { step >> shift };
        let distance = part(0) + part(1) + part(2) + (step >> 3);
        let sample = i64::from(self.sample) + if code & 8 == 0 { distance } else { -distance };
        let change = STEP_CHANGES[usize::from(code & 7)];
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
