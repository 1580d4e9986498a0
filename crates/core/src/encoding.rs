//! The character sets that titles store their text in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Encoding {
    MacRoman,
    #[default]
    Windows1252,
    ShiftJis,
    Utf8,
}

impl Encoding {
    pub fn decode(self, bytes: &[u8]) -> String {
        self.table().decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Writes `?` for each character that the set lacks.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            let mut buffer = [0; 4];
            let (encoded, _, lacking) = self.table().encode(character.encode_utf8(&mut buffer));
            bytes.extend_from_slice(if lacking { b"?" } else { &encoded });
        }
        bytes
    }

    fn table(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::MacRoman => encoding_rs::MACINTOSH,
            Self::Windows1252 => encoding_rs::WINDOWS_1252,
            Self::ShiftJis => encoding_rs::SHIFT_JIS,
            Self::Utf8 => encoding_rs::UTF_8,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_byte_is_another_letter_on_each_platform() {
        assert_eq!(Encoding::MacRoman.decode(&[0x8E]), "é");
        assert_eq!(Encoding::Windows1252.decode(&[0x8E]), "Ž");
        assert_eq!(Encoding::MacRoman.encode("é日"), [0x8E, b'?']);
    }
}
