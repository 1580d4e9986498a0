//! Reads the text, fonts, colours and paragraphs of Rich Text Format.

use std::collections::BTreeMap;

use footlight_core::{Encoding, Rgb};

use super::{Builder, DEEPEST_NESTING, LINE_BREAK, QUARTERS, RTF_EFFECTS, TWIPS, shortened};
use crate::text::{Alignment, CharacterStyle, Effect, ParagraphStyle, StyledText, Tab, TabKind};

const MOST_TABS: usize = 32;
const JAPANESE_CODE_PAGE: i32 = 932;
const JAPANESE_CHARACTER_SET: i32 = 128;

const SKIPPED_GROUPS: [&str; 8] =
    ["*", "info", "stylesheet", "pict", "header", "footer", "footnote", "fldinst"];

const CHARACTERS: [(&str, char); 15] = [
    ("\\", '\\'),
    ("{", '{'),
    ("}", '}'),
    ("~", '\u{A0}'),
    ("_", '-'),
    ("tab", '\t'),
    ("cell", '\t'),
    ("line", LINE_BREAK),
    ("bullet", '•'),
    ("endash", '–'),
    ("emdash", '—'),
    ("lquote", '‘'),
    ("rquote", '’'),
    ("ldblquote", '“'),
    ("rdblquote", '”'),
];

type Control = fn(&mut Reader, i32);

/// What each control word does with its number.
const CONTROLS: &[(&str, Control)] = &[
    ("fonttbl", |reader, _| reader.group.purpose = Purpose::Fonts),
    ("colortbl", |reader, _| reader.group.purpose = Purpose::Colours),
    ("mac", |reader, _| reader.encoding = Encoding::MacRoman),
    ("ansicpg", |reader, page| reader.be_japanese_if(page == JAPANESE_CODE_PAGE)),
    ("fcharset", |reader, set| {
        reader.japanese_fonts.extend((set == JAPANESE_CHARACTER_SET).then_some(reader.group.font))
    }),
    ("deff", |reader, number| reader.default_font = number),
    ("red", |reader, level| reader.colour.red = level as u8),
    ("green", |reader, level| reader.colour.green = level as u8),
    ("blue", |reader, level| reader.colour.blue = level as u8),
    ("f", |reader, number| reader.group.font = Some(number)),
    ("fs", |reader, half_points| reader.group.style.size = half_points / 2),
    ("cf", |reader, index| {
        reader.group.style.colour =
            reader.colours.get(index as usize).copied().unwrap_or(Rgb::BLACK);
    }),
    ("expnd", |reader, spacing| reader.group.style.spacing = spacing / QUARTERS),
    ("plain", |reader, _| (reader.group.style, reader.group.font) = Default::default()),
    ("ulnone", |reader, _| reader.group.style.effects.set(Effect::Underline, false)),
    ("nosupersub", |reader, _| {
        reader.group.style.effects.set(Effect::Superscript, false);
        reader.group.style.effects.set(Effect::Subscript, false);
    }),
    ("uc", |reader, count| reader.group.stand_ins = count),
    ("u", |reader, code| {
        char::from_u32((code as u16).into()).into_iter().for_each(|code| reader.character(code));
        reader.unread_stand_ins = reader.group.stand_ins;
    }),
    ("par", |reader, _| reader.end_paragraph()),
    ("row", |reader, _| reader.end_paragraph()),
    ("\r", |reader, _| reader.end_paragraph()),
    ("\n", |reader, _| reader.end_paragraph()),
    ("pard", |reader, _| reader.group.paragraph = ParagraphStyle::default()),
    ("ql", |reader, _| reader.group.paragraph.alignment = Alignment::Left),
    ("qc", |reader, _| reader.group.paragraph.alignment = Alignment::Centre),
    ("qr", |reader, _| reader.group.paragraph.alignment = Alignment::Right),
    ("qj", |reader, _| reader.group.paragraph.alignment = Alignment::Justify),
    ("li", |reader, twips| reader.group.paragraph.left_indent = twips / TWIPS),
    ("ri", |reader, twips| reader.group.paragraph.right_indent = twips / TWIPS),
    ("fi", |reader, twips| reader.group.paragraph.first_indent = twips / TWIPS),
    ("sb", |reader, twips| reader.group.paragraph.space_before = twips / TWIPS),
    ("sa", |reader, twips| reader.group.paragraph.space_after = twips / TWIPS),
    // A positive height is only the least that a line may have.
    ("sl", |reader, twips| {
        reader.group.paragraph.line_height = (twips < 0).then_some(twips / -TWIPS)
    }),
    ("tqc", |reader, _| reader.tab_kind = Some(TabKind::Centre)),
    ("tqr", |reader, _| reader.tab_kind = Some(TabKind::Right)),
    ("tqdec", |reader, _| reader.tab_kind = Some(TabKind::Decimal)),
    ("tx", |reader, twips| {
        let (kind, tabs) = (reader.tab_kind.take(), &mut reader.group.paragraph.tabs);
        tabs.push(Tab { kind: kind.unwrap_or(TabKind::Left), position: twips / TWIPS });
        tabs.truncate(MOST_TABS);
    }),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Purpose {
    #[default]
    Text,
    Fonts,
    Colours,
    Skipped,
}

#[derive(Clone, Default)]
struct Group {
    purpose: Purpose,
    font: Option<i32>,
    style: CharacterStyle,
    paragraph: ParagraphStyle,
    /// How many characters follow a Unicode one, for readers that do not know it.
    stand_ins: i32,
}

#[derive(Default)]
struct Reader {
    built: Builder,
    group: Group,
    outer: Vec<Group>,
    encoding: Encoding,
    fonts: BTreeMap<i32, String>,
    japanese_fonts: Vec<Option<i32>>,
    default_font: i32,
    font_name: String,
    colours: Vec<Rgb>,
    colour: Rgb,
    tab_kind: Option<TabKind>,
    unread_stand_ins: i32,
    /// The first byte of a character of two.
    lead_byte: Option<u8>,
}

pub(super) fn read(mut rtf: &str) -> StyledText {
    let mut reader = Reader::default();
    reader.group.stand_ins = 1;
    while let Some(first) = rtf.chars().next() {
        rtf = &rtf[first.len_utf8()..];
        match first {
            '{' if reader.outer.len() < DEEPEST_NESTING => reader.outer.push(reader.group.clone()),
            // The last paragraph keeps the style that it had inside the document's own group.
            '}' if reader.outer.len() <= 1 => break,
            '}' => reader.group = reader.outer.pop().unwrap_or_default(),
            '\\' => rtf = reader.control(rtf),
            '{' | '\r' | '\n' => {}
            _ => reader.character(first),
        }
    }
    reader.built.finish(&reader.group.paragraph)
}

impl Reader {
    /// Returns what follows it.
    fn control<'a>(&mut self, rtf: &'a str) -> &'a str {
        if let Some((digits, rest)) = rtf.strip_prefix('\'').and_then(|rtf| rtf.split_at_checked(2))
        {
            u8::from_str_radix(digits, 16).into_iter().for_each(|byte| self.byte(byte));
            return rest;
        }
        let rest = rtf.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        if rest.len() == rtf.len() {
            let (symbol, rest) = rtf.split_at(rtf.chars().next().map_or(0, char::len_utf8));
            self.obey(symbol, 1);
            return rest;
        }
        let digits = rest.strip_prefix('-').unwrap_or(rest);
        let after = digits.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse().unwrap_or(1);
        self.obey(&rtf[..rtf.len() - rest.len()], number);
        after.strip_prefix(' ').unwrap_or(after)
    }

    fn obey(&mut self, word: &str, number: i32) {
        if self.group.purpose == Purpose::Skipped || SKIPPED_GROUPS.contains(&word) {
            self.group.purpose = Purpose::Skipped;
        } else if let Some((_, control)) = CONTROLS.iter().find(|(name, _)| *name == word) {
            control(self, number);
        } else if let Some(&(_, effect)) = RTF_EFFECTS.iter().find(|(name, _)| *name == word) {
            self.group.style.effects.set(effect, number != 0);
        } else if let Some(&(_, character)) = CHARACTERS.iter().find(|(name, _)| *name == word) {
            self.character(character);
        }
    }

    fn be_japanese_if(&mut self, is_japanese: bool) {
        self.encoding = if is_japanese { Encoding::ShiftJis } else { self.encoding };
    }

    fn byte(&mut self, byte: u8) {
        let is_japanese =
            self.encoding == Encoding::ShiftJis || self.japanese_fonts.contains(&self.group.font);
        let leads = is_japanese && matches!(byte, 0x81..=0x9F | 0xE0..=0xFC);
        let text = match self.lead_byte.take() {
            Some(lead) => Encoding::ShiftJis.decode(&[lead, byte]),
            None if leads && self.unread_stand_ins <= 0 => return self.lead_byte = Some(byte),
            None if is_japanese => Encoding::ShiftJis.decode(&[byte]),
            None => self.encoding.decode(&[byte]),
        };
        text.chars().for_each(|character| self.character(character));
    }

    fn character(&mut self, character: char) {
        if self.unread_stand_ins > 0 {
            return self.unread_stand_ins -= 1;
        }
        if self.lead_byte.is_some() && character.is_ascii() {
            return self.byte(character as u8);
        }
        match (self.group.purpose, character) {
            (Purpose::Text, _) => {
                self.name_font();
                self.built.push(character, &self.group.style);
            }
            (Purpose::Fonts, ';') => {
                let name = shortened(&std::mem::take(&mut self.font_name));
                self.fonts.insert(self.group.font.unwrap_or_default(), name);
            }
            (Purpose::Fonts, _) => self.font_name.push(character),
            (Purpose::Colours, ';') => self.colours.push(std::mem::take(&mut self.colour)),
            (Purpose::Colours | Purpose::Skipped, _) => {}
        }
    }

    fn name_font(&mut self) {
        if let Some(name) = self.fonts.get(&self.group.font.unwrap_or(self.default_font)) {
            self.group.style.font.clone_from(name);
        }
    }

    fn end_paragraph(&mut self) {
        if self.group.purpose == Purpose::Text {
            self.name_font();
            self.built.end_paragraph(&self.group.style, &self.group.paragraph);
        }
    }
}
