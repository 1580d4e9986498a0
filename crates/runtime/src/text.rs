//! Text files as editors save them.

use footlight_core::Encoding;

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const DOS_END_OF_FILE: char = '\u{1A}';

/// The text of a file in UTF-8, UTF-16, Windows-1252 or Mac Roman, with `\n` ending its lines.
pub fn decode_text(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=u8::MAX, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=u8::MAX, ..] => decode_utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| decode_legacy(bytes), str::to_owned),
    };
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(DOS_END_OF_FILE);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// Only the classic Mac ended its lines with a carriage return alone.
fn decode_legacy(bytes: &[u8]) -> String {
    let from_mac = bytes.contains(&b'\r') && !bytes.contains(&b'\n');
    if from_mac { Encoding::MacRoman } else { Encoding::Windows1252 }.decode(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let files: [&[u8]; 7] = [
            b"a\xC3\xA9\n",
            b"\xEF\xBB\xBFa\xC3\xA9\r\n",
            b"a\xE9\r\n\x1A",
            b"a\x8E\r",
            b"\xFF\xFEa\0\xE9\0\r\0\n\0",
            b"\xFE\xFF\0a\0\xE9\0\n",
            b"a\0\xE9\0\n\0",
        ];
        for file in files {
            assert_eq!(decode_text(file), "aé\n", "{file:?}");
        }
    }
}
