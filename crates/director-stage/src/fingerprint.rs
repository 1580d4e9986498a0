//! A hash that is the same on every host, so that it can be stored.

use std::hash::{Hash, Hasher};

pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Fingerprint(0);
    value.hash(&mut hasher);
    hasher.finish()
}

struct Fingerprint(u64);

/// Every integer counts as one word, whatever the width of the host's `usize`.
macro_rules! write_as_word {
    ($($method:ident: $integer:ty),*) => {$(
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.0
    }

    /// Folds a wide product by the golden ratio, which spreads each bit both ways.
    fn write_u64(&mut self, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = (self.0 ^ word).wrapping_add(GOLDEN_RATIO);
        let product = u128::from(mixed) * u128::from(GOLDEN_RATIO);
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u8(byte));
    }

    write_as_word!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);
}
