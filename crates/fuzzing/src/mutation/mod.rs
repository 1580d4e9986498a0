//! Ways of damaging an input that get past the first checks of what reads it.

mod chunks;
mod message_pack;

use test_support::Random;

pub use self::chunks::damage_file;
pub use self::message_pack::damage_values;
use crate::{below, pick};

/// The edges of each width of number.
const EDGES: [u32; 12] =
    [0, 1, 2, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0x7FFF_FFFF, 0x8000_0000, u32::MAX];
/// Most of the fields of a file or a chunk are this near its start.
const HEADER: usize = 96;

/// Changes a few bytes, and not their number.
fn damage(bytes: &mut [u8], random: &mut Random) {
    for _ in 0..=random.below(4) {
        let length = bytes.len();
        let near = below(random, length.min(HEADER));
        let anywhere = below(random, length);
        let at = *pick(random, &[near, near, anywhere, anywhere, length - near.min(length)]);
        let edge = *pick(random, &EDGES);
        let patch = match random.below(8) {
            0 => edge.to_be_bytes().to_vec(),
            1 => edge.to_le_bytes().to_vec(),
            2 => (edge as u16).to_be_bytes().to_vec(),
            3 => vec![edge as u8],
            4 => vec![random.below(256) as u8],
            5 => bytes[below(random, length)..].iter().take(below(random, 24)).copied().collect(),
            6 => Vec::from_iter(bytes.get(at).map(|byte| byte ^ (1 << random.below(8)))),
            _ => Vec::from_iter(bytes.get(at).map(|byte| byte.wrapping_add(edge as u8))),
        };
        // Fields lie at even places.
        let at = if patch.len() > 1 { at & !1 } else { at };
        bytes[at..].iter_mut().zip(patch).for_each(|(byte, new)| *byte = new);
    }
}

/// Drops, moves and repeats stretches. The last nests whatever a stretch opens.
pub fn damage_text(text: &[u8], random: &mut Random) -> Vec<u8> {
    let mut text = text.to_vec();
    for _ in 0..=random.below(3) {
        let start = below(random, text.len());
        let stretch = start..text.len().min(start + 1 + below(random, 16));
        let copy = text[stretch.clone()].to_vec();
        let (place, new) = match random.below(5) {
            0 => (stretch, Vec::new()),
            1 => (start..start, copy.repeat(below(random, 2000))),
            2 => (start..start, pick(random, &EDGES).to_string().into()),
            3 => (stretch, pick(random, &["é", "\0", "\"", "-", "\\", "\r"]).as_bytes().to_vec()),
            _ => {
                let at = below(random, text.len());
                (at..at, copy)
            }
        };
        text.splice(place, new);
    }
    text
}
