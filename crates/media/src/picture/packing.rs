//! Ways of packing pixels that several formats share.

/// Expands PackBits runs of `unit` bytes. What goes beyond `length` is dropped.
pub fn unpack_runs(mut packed: &[u8], unit: usize, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((&code, rest)) = packed.split_first().filter(|_| bytes.len() < length) {
        let (taken, times) = match code {
            0..0x80 => ((usize::from(code) + 1) * unit, 1),
            0x80 => (0, 0),
            _ => (unit, 0x101 - usize::from(code)),
        };
        let (run, rest) = rest.split_at(taken.min(rest.len()));
        (0..times).for_each(|_| bytes.extend_from_slice(run));
        packed = rest;
    }
    bytes.truncate(length);
    bytes
}

/// One of the indices of 1, 2, 4 or 8 bits that are packed in `row`, from the high bits down.
pub fn index_at(row: &[u8], bits: u8, place: usize) -> u8 {
    let bits = usize::from(bits);
    row.get(place * bits / 8).map_or(0, |byte| byte << (place * bits % 8) >> (8 - bits))
}

/// An opaque pixel from five bits each of red, green and blue.
pub fn from_555(word: u16) -> u32 {
    let [red, green, blue] = [10, 5, 0].map(|shift| (word >> shift) as u8 & 0x1F);
    let [red, green, blue] = [red, green, blue].map(|level| level << 3 | level >> 2);
    u32::from_be_bytes([u8::MAX, red, green, blue])
}
