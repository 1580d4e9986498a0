//! Tells a Japanese file from a Western one. Only its fonts say so.

use footlight_core::Encoding;

use super::{FontMap, paige};
use crate::container::Container;

const MACINTOSH_SYSTEM_FONT: &str = "Osaka";
/// The numbers of the Macintosh's fonts of the Japanese script.
const JAPANESE_FONT_NUMBERS: std::ops::Range<u16> = 0x4000..0x4200;
/// Every Paige document names the system's font, so a few of them are enough.
const DOCUMENTS_TRIED: usize = 8;
/// Longer chunks hold fonts and pictures.
const LONGEST_TEXT_CHUNK: usize = 1 << 16;

/// Western Macintoshes could have Osaka too, so that font counts only if there is kana to set in it.
pub(crate) fn is_japanese(container: &Container) -> bool {
    let chunks = |tags: &'static [&[u8; 4]]| {
        let entries = container.entries();
        entries
            .filter(move |(_, tag, length)| tags.contains(&&tag.0) && *length <= LONGEST_TEXT_CHUNK)
            .filter_map(|(id, ..)| Some(container.chunk(id).ok()?.bytes))
    };
    let maps = chunks(&[b"Fmap"]).map(|map| FontMap::from_fmap(&map, Encoding::ShiftJis));
    let old_maps = chunks(&[b"VWFM"]).map(|map| FontMap::from_vwfm(&map, Encoding::ShiftJis));
    let maps: Vec<FontMap> = maps.chain(old_maps).flatten().collect();
    let documents = chunks(&[b"XMED", b"RTE0"]).take(DOCUMENTS_TRIED);
    let of_documents =
        documents.flat_map(|document| paige::font_names(&document, Encoding::ShiftJis));
    let mut names: Vec<String> = of_documents.collect();
    names.extend(maps.iter().flat_map(FontMap::fonts).map(|(_, name)| name.to_owned()));
    if names.iter().any(|name| is_japanese_name(name)) {
        return true;
    }
    let mut numbers = maps.iter().flat_map(FontMap::fonts).map(|(number, _)| number);
    let has_japanese_font = names.iter().any(|name| name.starts_with(MACINTOSH_SYSTEM_FONT))
        || numbers.any(|number| JAPANESE_FONT_NUMBERS.contains(&number));
    let documents = chunks(&[b"XMED", b"RTE0"]).filter(|chunk| paige::is_document(chunk));
    let mut texts = chunks(&[b"STXT", b"VWLB", b"CASt"]).chain(documents);
    has_japanese_font && texts.any(|text| has_kana(&text))
}

/// Nearly every Japanese font has one of these in its name.
fn is_japanese_name(name: &str) -> bool {
    ["ＭＳ", "ゴシック", "明朝", "ヒラギノ", "等幅"].iter().any(|word| name.contains(word))
}

/// Two in a row, which would be nonsense like `ÉAÉC` in a Western character set.
fn has_kana(bytes: &[u8]) -> bool {
    let is_kana = |pair: &[u8]| matches!(pair, [0x82, 0x9F..=0xF1] | [0x83, 0x40..=0x96]);
    bytes.windows(4).any(|four| four.chunks(2).all(is_kana))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn western_text_is_not_taken_for_japanese() {
        assert!(has_kana(&Encoding::ShiftJis.encode("Go: スタート")));
        assert!(!has_kana(&Encoding::MacRoman.encode("ÉTÉ, Ça, ÉCOLE")));
        let name = |bytes: Vec<u8>| is_japanese_name(&Encoding::ShiftJis.decode(&bytes));
        assert!(name(Encoding::ShiftJis.encode("ＭＳ Ｐゴシック")));
        assert!(!name(Encoding::MacRoman.encode("Écriture Élégante")));
    }
}
