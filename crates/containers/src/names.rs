//! File names, and the paths that [`Files`](footlight_core::Files) takes.

use encoding_rs::SHIFT_JIS;
use footlight_core::Encoding;
use unicode_normalization::UnicodeNormalization;

/// The upper half of the character set of DOS.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                             └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

/// Where a name was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Dos,
    Windows,
    Macintosh,
}

impl System {
    /// Nothing records a name's character set, so it is judged by how it reads.
    pub fn decode(self, name: &[u8]) -> String {
        if let Ok(name) = str::from_utf8(name) {
            return name.to_owned();
        }
        as_japanese(name).unwrap_or_else(|| match self {
            Self::Dos => name.iter().map(|&byte| dos_character(byte)).collect(),
            Self::Windows => Encoding::Windows1252.decode(name),
            Self::Macintosh => Encoding::MacRoman.decode(name),
        })
    }
}

fn dos_character(byte: u8) -> char {
    let upper = byte.checked_sub(0x80).and_then(|index| CODE_PAGE_437.chars().nth(index.into()));
    upper.unwrap_or(byte.into())
}

/// An accented letter and the next often make one Japanese character, but seldom two in a row.
fn as_japanese(name: &[u8]) -> Option<String> {
    let text = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(name)?;
    let is_japanese = |character: char| ('\u{3040}'..='\u{9FFF}').contains(&character);
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(first, next)| is_japanese(first) && is_japanese(next)).then(|| text.to_string())
}

/// Mac OS X stores an accent apart from its letter, and titles do not.
pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

pub fn join(folder: &str, name: &str) -> String {
    let separator = if folder.is_empty() || name.is_empty() { "" } else { "/" };
    format!("{folder}{separator}{name}")
}

/// The folder and the name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// All before the extension, and the extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    let split = path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
    split.map_or((path, String::new()), |(stem, extension)| (stem, extension.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_names_are_read_in_the_set_that_suits_them() {
        assert_eq!(CODE_PAGE_437.chars().count(), 128);
        assert_eq!(System::Dos.decode(b"ch\x83teau \x82t\x82 \xE1"), "château été ß");
        assert_eq!(System::Macintosh.decode(b"d\x8Ebut"), "début");
        assert_eq!(System::Windows.decode(b"d\xE9but"), "début");
        assert_eq!(System::Dos.decode(b"\x83Q\x81[\x83\x80.dir"), "ゲーム.dir");
        assert_eq!(composed("de\u{301}but"), "début");
    }
}
