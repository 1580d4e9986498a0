//! What the readers share: stored text, whose runs count bytes, and stored colours.

use footlight_core::{Encoding, Reader, Rgb};

use crate::Result;
use crate::item_list::read_rect;

/// Builds a string from stored bytes, remembering where each character began.
#[derive(Default)]
pub(super) struct Decoded {
    pub text: String,
    starts: Vec<usize>,
    consumed: usize,
}

impl Decoded {
    pub fn push(&mut self, bytes: &[u8], encoding: Encoding) {
        let text = encoding.decode(bytes);
        let mut start = self.consumed;
        self.consumed += bytes.len();
        for character in text.chars() {
            self.starts.push(start.min(self.consumed));
            start += stored_length(character, encoding);
        }
        self.text.push_str(&text);
    }

    /// The position of the character that starts at a byte offset.
    pub fn position(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start < offset)
    }
}

fn stored_length(character: char, encoding: Encoding) -> usize {
    const HALF_WIDTH_KANA: std::ops::RangeInclusive<char> = '\u{FF61}'..='\u{FF9F}';
    match encoding {
        Encoding::Utf8 => character.len_utf8(),
        Encoding::ShiftJis if !character.is_ascii() && !HALF_WIDTH_KANA.contains(&character) => 2,
        _ => 1,
    }
}

/// A QuickDraw colour, which has 16 bits for each channel.
pub(super) fn wide_colour(reader: &mut Reader) -> Result<Rgb> {
    let [red, _, green, _, blue, _] = reader.array()?;
    Ok(Rgb::new(red, green, blue))
}

pub(super) fn rect_size(reader: &mut Reader) -> Result<(i32, i32)> {
    let rect = read_rect(reader)?;
    Ok((rect.width().max(0), rect.height().max(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_offsets_become_character_positions() {
        let mut decoded = Decoded::default();
        decoded.push("a•".as_bytes(), Encoding::Utf8);
        decoded.push(&[0x93, 0xFA, b'b'], Encoding::ShiftJis);
        assert_eq!(decoded.text, "a•日b");
        assert_eq!([0, 1, 4, 6, 99].map(|offset| decoded.position(offset)), [0, 1, 2, 3, 4]);
    }
}
