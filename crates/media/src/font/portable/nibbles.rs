//! Numbers of any whole count of half bytes.

use super::{CUT_SHORT, Result};

pub(super) struct Nibbles<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Nibbles<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn remaining(&self) -> usize {
        self.bytes.len() * 2 - self.position
    }

    /// From the next whole byte on.
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position.div_ceil(2)..]
    }

    /// At most seven nibbles.
    pub fn unsigned(&mut self, count: u32) -> Result<i32> {
        (0..count).try_fold(0, |number, _| {
            let byte = self.bytes.get(self.position / 2).ok_or(CUT_SHORT)?;
            self.position += 1;
            Ok(number << 4 | i32::from(byte >> (self.position % 2 * 4) & 0xF))
        })
    }

    pub fn signed(&mut self, count: u32) -> Result<i32> {
        let unused = i32::BITS - 4 * count;
        Ok(self.unsigned(count)?.unbounded_shl(unused).unbounded_shr(unused))
    }
}
