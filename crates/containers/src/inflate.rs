//! Reading from anywhere in a deflated stream, such as a disc image in a zip archive.

use std::cell::RefCell;

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush};

use crate::blob::{Blob, Source};
use crate::{Result, unreadable};

/// The distance between the places that inflating can resume from. Each takes 43 kB.
const STRIDE: u64 = 2 << 20;
const BUFFER_LENGTH: usize = 32 << 10;
/// A read longer than this is refused if it is also [`MOST_EXPANSION`] times the whole stream.
const LONGEST_UNCHECKED: usize = 64 << 20;
const MOST_EXPANSION: u64 = 100;
/// A disc's image may be mostly empty, so this much can be skipped however well it is packed.
const FARTHEST_UNCHECKED: u64 = 1 << 30;
/// More than a DVD of two layers.
const LONGEST_STREAM: u64 = 9 << 30;

pub(crate) struct Inflated {
    packed: Blob,
    /// The one at `index` has given `(index + 1) * STRIDE` bytes.
    checkpoints: RefCell<Vec<Position>>,
    /// Where the last read ended. It is not kept near the start, so small files cost no memory.
    latest: RefCell<Option<Position>>,
}

#[derive(Clone)]
struct Position {
    state: Box<InflateState>,
    taken: u64,
    given: u64,
}

impl Inflated {
    pub fn new(packed: Blob) -> Self {
        Self { packed, checkpoints: RefCell::default(), latest: RefCell::default() }
    }

    fn nearest_before(&self, offset: u64) -> Position {
        let checkpoints = self.checkpoints.borrow();
        let latest = self.latest.take();
        let passed = checkpoints.iter().chain(&latest).filter(|position| position.given <= offset);
        passed.max_by_key(|position| position.given).cloned().unwrap_or_else(|| Position {
            state: InflateState::new_boxed(DataFormat::Raw),
            taken: 0,
            given: 0,
        })
    }
}

/// For a read of `length` bytes that ends at `end`, and is made from `packed` bytes.
fn check_expansion(length: usize, end: u64, packed: u64) -> Result<()> {
    let most = packed.saturating_mul(MOST_EXPANSION);
    let is_too_long = length > LONGEST_UNCHECKED && length as u64 > most;
    if is_too_long || end > most.clamp(FARTHEST_UNCHECKED, LONGEST_STREAM) {
        return Err(unreadable("it would unpack to an implausible size"));
    }
    Ok(())
}

impl Source for Inflated {
    fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>> {
        let end = offset + length as u64;
        check_expansion(length, end, self.packed.len())?;
        let mut position = self.nearest_before(offset);
        let (mut bytes, mut buffer) = (Vec::new(), vec![0; BUFFER_LENGTH]);
        let (mut input, mut used) = (Vec::new(), 0);
        while position.given < end {
            if used == input.len() {
                (input, used) = (self.packed.read_up_to(position.taken, BUFFER_LENGTH)?, 0);
            }
            let is_wanted = position.given >= offset;
            let goal = if is_wanted { end } else { offset };
            let room = (goal - position.given).min(STRIDE - position.given % STRIDE);
            let output = &mut buffer[..room.min(BUFFER_LENGTH as u64) as usize];
            let step = inflate(&mut position.state, &input[used..], output, MZFlush::None);
            if step.bytes_consumed == 0 && step.bytes_written == 0 {
                return Err(unreadable("its compressed data is damaged"));
            }
            used += step.bytes_consumed;
            position.taken += step.bytes_consumed as u64;
            position.given += step.bytes_written as u64;
            if is_wanted {
                bytes.extend_from_slice(&output[..step.bytes_written]);
            }
            // The stream's length may be mostly padding, which costs nothing in an outer archive.
            check_expansion(bytes.len(), position.given, position.taken)?;
            let mut checkpoints = self.checkpoints.borrow_mut();
            if position.given == (checkpoints.len() as u64 + 1) * STRIDE {
                checkpoints.push(position.clone());
            }
        }
        self.latest.replace((position.given >= STRIDE).then_some(position));
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use test_support::Random;

    use super::*;

    #[test]
    fn reads_in_any_order_give_the_right_bytes() {
        let plain: Vec<u8> = (0..STRIDE * 2 + 999).map(|index| (index / 1021) as u8).collect();
        let packed = miniz_oxide::deflate::compress_to_vec(&plain, 1);
        let blob = Blob::new(plain.len() as u64, Inflated::new(packed.into()));
        let mut random = Random(7);
        let offsets = (0..8).map(|_| random.below(blob.len()));
        for offset in offsets.chain([STRIDE - 5, STRIDE, blob.len() - 1, 0]) {
            let read = blob.read_up_to(offset, 70_000).unwrap();
            assert!(!read.is_empty() && plain[offset as usize..].starts_with(&read), "{offset}");
        }
    }

    #[test]
    fn a_stream_that_is_short_or_absurd_is_refused() {
        let packed = Blob::from(miniz_oxide::deflate::compress_to_vec(b"short", 1));
        let cause = |length| {
            Blob::new(length, Inflated::new(packed.clone())).read_all().unwrap_err().to_string()
        };
        assert_eq!(cause(6), "its compressed data is damaged");
        assert_eq!(cause(1 << 29), "it would unpack to an implausible size");
    }

    #[test]
    fn a_bomb_is_not_skipped_through() {
        let blob = Blob::new(1 << 40, Inflated::new(vec![0; 1 << 20].into()));
        let cause = blob.read(1 << 31, 1).unwrap_err().to_string();
        assert_eq!(cause, "it would unpack to an implausible size");
    }
}
