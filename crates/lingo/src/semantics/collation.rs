//! Equality, order and searching of strings, which differ by version and platform.

use std::cmp::Ordering;

use footlight_core::Encoding;
use serde::{Deserialize, Serialize};

use super::alphabets::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collation {
    Mac,
    Japanese,
    Windows4,
    Windows5,
    Windows6,
    Windows7,
    /// The order of a Western Windows, where a letter is equal to its capital and nothing else.
    Modern,
}

struct Alphabet {
    order: &'static str,
    /// Characters that are not in `order`, each with the one whose place it shares.
    twins: &'static [(char, char)],
    /// Where each ASCII character is in `order`.
    ascii_places: [u16; 128],
}

static MAC: Alphabet = Alphabet::new(MAC_ORDER, &[('ı', 'i')]);
static WINDOWS_4: Alphabet = Alphabet::new(WINDOWS_4_ORDER, &[]);
static WINDOWS_6: Alphabet = Alphabet::new(WINDOWS_6_ORDER, &[]);
static WINDOWS_7: Alphabet = Alphabet::new(WINDOWS_7_ORDER, &[('\u{ad}', '\0')]);

impl Alphabet {
    const fn new(order: &'static str, twins: &'static [(char, char)]) -> Self {
        let mut ascii_places = [0; 128];
        let mut place = 0;
        while place < order.len() {
            let byte = order.as_bytes()[place];
            if byte.is_ascii() {
                ascii_places[byte as usize] = place as u16;
            }
            place += 1;
        }
        Self { order, twins, ascii_places }
    }

    fn place(&self, character: char) -> usize {
        if let Some(place) = self.ascii_places.get(character as usize) {
            return usize::from(*place);
        }
        let twin = self.twins.iter().find(|(own, _)| *own == character);
        let listed = self.order.find(twin.map_or(character, |(_, twin)| *twin));
        listed.unwrap_or(self.order.len() + character as usize)
    }

    /// One place for all the forms of a letter, whatever their case and accent.
    fn letter_place(&self, character: char) -> usize {
        let place = self.place(character);
        if place > self.place('z').max(self.place('Z')) {
            return place;
        }
        let nearest_ascii = self.order.as_bytes()[..=place].iter().rfind(|byte| byte.is_ascii());
        match nearest_ascii.filter(|byte| byte.is_ascii_alphabetic()) {
            Some(letter) => self.place(letter.to_ascii_uppercase().into()),
            None => place,
        }
    }
}

impl Collation {
    /// `version` is Director's, times 100.
    pub fn new(version: u16, encoding: Encoding) -> Self {
        match (encoding, version) {
            (Encoding::MacRoman, _) => Self::Mac,
            (Encoding::ShiftJis, _) => Self::Japanese,
            (Encoding::Windows1252, ..500) => Self::Windows4,
            (Encoding::Windows1252, ..600) => Self::Windows5,
            (Encoding::Windows1252, ..700) => Self::Windows6,
            (Encoding::Windows1252, ..800) => Self::Windows7,
            _ => Self::Modern,
        }
    }

    /// The character that stands for all those equal to this one.
    fn fold(self, character: char) -> char {
        if character.is_ascii() {
            return character.to_ascii_uppercase();
        }
        let equals = match self {
            Self::Mac => MAC_EQUALS,
            Self::Japanese => JAPANESE_EQUALS,
            Self::Windows4 => WINDOWS_4_EQUALS,
            Self::Windows5 | Self::Windows6 | Self::Windows7 => WINDOWS_5_EQUALS,
            Self::Modern => return character.to_lowercase().next().unwrap_or(character),
        };
        let group = equals.split('|').find(|group| group.contains(character));
        group.and_then(|group| group.chars().next()).unwrap_or(character)
    }

    fn folded(self, text: &str) -> impl Iterator<Item = char> {
        text.chars().map(move |character| self.fold(character))
    }

    #[inline]
    pub fn equal(self, left: &str, right: &str) -> bool {
        left.eq_ignore_ascii_case(right) || self.folded(left).eq(self.folded(right))
    }

    /// As a dictionary has it: case and accents count only between strings of the same letters.
    pub fn order(self, left: &str, right: &str) -> Ordering {
        let alphabet = match self {
            Self::Mac | Self::Japanese => &MAC,
            Self::Windows4 | Self::Windows5 => &WINDOWS_4,
            Self::Windows6 | Self::Modern => &WINDOWS_6,
            Self::Windows7 => &WINDOWS_7,
        };
        let by = |place: fn(&Alphabet, char) -> usize| {
            let place = |character| (self.double_byte_code(character), place(alphabet, character));
            left.chars().map(place).cmp(right.chars().map(place))
        };
        by(Alphabet::letter_place).then_with(|| by(Alphabet::place))
    }

    /// Kana and kanji come after all else, in the order of Shift-JIS and not of Unicode.
    fn double_byte_code(self, character: char) -> Option<[u8; 2]> {
        const IDEOGRAPHIC_SPACE: char = '\u{3000}';
        let is_japanese = self == Self::Japanese && character >= IDEOGRAPHIC_SPACE;
        let encode = || Encoding::ShiftJis.encode(character.encode_utf8(&mut [0; 4]));
        is_japanese.then(encode)?.try_into().ok()
    }

    pub fn starts(self, text: &str, prefix: &str) -> bool {
        let mut text = self.folded(text);
        self.folded(prefix).all(|wanted| text.next() == Some(wanted))
    }

    /// How many characters of `text` come before the first `part`.
    pub fn find(self, text: &str, part: &str) -> Option<usize> {
        /// Up to this length, trying each position is quicker than making folded copies.
        const SHORT_PART: usize = 32;
        if (1..=SHORT_PART).contains(&part.len()) && part.is_ascii() {
            let mut windows = text.as_bytes().windows(part.len());
            let found = windows.position(|window| window.eq_ignore_ascii_case(part.as_bytes()));
            let searched = &text[..found.map_or(text.len(), |start| start + part.len())];
            if searched.is_ascii() {
                return found;
            }
        }
        let text: String = self.folded(text).collect();
        let start = text.find(&self.folded(part).collect::<String>())?;
        Some(text[..start].chars().count())
    }
}
