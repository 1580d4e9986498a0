//! A Paige document, which holds the text and styles of rich text and text members.
//!
//! Each release of Paige added values to the end of its records, so their lengths are worked out
//! from the sections themselves.

use footlight_core::{Encoding, Rgb};

use crate::{Error, Result};

use super::decode::Decoded;
use super::packed::{self, Record, Section, Value};
use super::style::DEFAULT_FONT;
use super::{
    Alignment, CharacterStyle, Effect, LineMetrics, ParagraphStyle, StyledText, Tab, TabKind,
};

mod section {
    pub const DOCUMENT: u32 = 0;
    pub const TEXT: u32 = 2;
    pub const STYLE_RUNS: u32 = 4;
    pub const PARAGRAPH_RUNS: u32 = 5;
    pub const STYLES: u32 = 6;
    pub const PARAGRAPHS: u32 = 7;
    pub const FONTS: u32 = 8;
    pub const LINKS: u32 = 0x128;
}

/// Places in the document's record, and what their values mean.
mod document {
    pub const VERSION: usize = 0;
    pub const PLATFORM: usize = 1;
    pub const FLAGS: usize = 2;
    pub const BACKGROUND: usize = 30;

    pub const FIRST_UTF8_VERSION: i32 = 0x4_0003;
    pub const WINDOWS: i32 = 0x100;
    pub const NO_WRAP: i32 = 1;
}

mod style {
    pub const FONT: usize = 0;
    pub const ASCENT: usize = 3;
    pub const DESCENT: usize = 4;
    pub const LEADING: usize = 5;
    pub const COLOUR: usize = 9;
    pub const SIZE: usize = 18;
    pub const SPACING: usize = 24;
    pub const EFFECTS: usize = 39;
}

mod paragraph {
    pub const ALIGNMENT: usize = 0;
    pub const LEFT_INDENT: usize = 3;
    pub const RIGHT_INDENT: usize = 4;
    pub const FIRST_INDENT: usize = 5;
    pub const LINE_HEIGHT: usize = 8;
    pub const SPACE_BEFORE: usize = 10;
    pub const SPACE_AFTER: usize = 11;
    pub const TAB_COUNT: usize = 29;
    pub const TABS: usize = 30;

    pub const TAB_LENGTH: usize = 4;
    pub const MOST_TABS: usize = 32;
    /// How many values follow the tabs, by version. Other lengths are tried if this one fails.
    pub const TAILS: [(i32, usize); 2] = [(0x1_0012, 6), (0x4_0001, 24)];
    pub const LONGEST_TAIL: usize = 64;
}

const EFFECT_PLACES: [(usize, Effect); 10] = [
    (0, Effect::Bold),
    (1, Effect::Italic),
    (2, Effect::Underline),
    (3, Effect::Outline),
    (4, Effect::Shadow),
    (5, Effect::Condense),
    (6, Effect::Extend),
    (11, Effect::Strikeout),
    (12, Effect::Superscript),
    (13, Effect::Subscript),
];

/// Longer than any address that a browser of the time took.
const LONGEST_LINK: usize = 2048;

pub(super) struct Document {
    pub content: StyledText,
    pub background: Rgb,
    pub word_wrap: bool,
}

pub(super) fn read(chunk: &[u8], file_encoding: Encoding) -> Result<Document> {
    let sections = packed::sections(chunk);
    let find = |key| sections.iter().find(|section| section.key == key);
    let require = |key| find(key).ok_or(Error::damaged("a section is missing"));

    let header = require(section::DOCUMENT)?.values()?;
    let header = Record(&header);
    let encoding = encoding(header, file_encoding)?;
    let mut decoded = Decoded::default();
    for block in sections.iter().filter(|section| section.key == section::TEXT) {
        decoded.push(Record(&block.values()?).bytes(0).unwrap_or_default(), encoding);
    }

    let fonts = read_fonts(require(section::FONTS)?, encoding)?;
    let styles = read_styles(require(section::STYLES)?, &fonts)?;
    let mut styles = read_runs(require(section::STYLE_RUNS)?, &styles, &decoded)?;
    if let Some(links) = find(section::LINKS) {
        styles = with_links(&styles, &read_links(links, &decoded, encoding)?);
    }
    let paragraphs =
        read_paragraphs(require(section::PARAGRAPHS)?, header.number(document::VERSION)?)?;
    let paragraphs = read_runs(require(section::PARAGRAPH_RUNS)?, &paragraphs, &decoded)?;
    Ok(Document {
        content: StyledText::with_runs(decoded.text, styles, paragraphs),
        background: colour(header, document::BACKGROUND)?,
        word_wrap: header.number(document::FLAGS)? & document::NO_WRAP == 0,
    })
}

pub(super) fn is_document(chunk: &[u8]) -> bool {
    !packed::sections(chunk).is_empty()
}

/// None, if they cannot be read.
pub(super) fn font_names(chunk: &[u8], encoding: Encoding) -> Vec<String> {
    let fonts = packed::sections(chunk).into_iter().find(|section| section.key == section::FONTS);
    fonts.and_then(|fonts| read_fonts(&fonts, encoding).ok()).unwrap_or_default()
}

fn encoding(header: Record, file_encoding: Encoding) -> Result<Encoding> {
    Ok(if header.number(document::VERSION)? >= document::FIRST_UTF8_VERSION {
        Encoding::Utf8
    } else if file_encoding == Encoding::ShiftJis {
        Encoding::ShiftJis
    } else if header.number(document::PLATFORM)? & document::WINDOWS != 0 {
        Encoding::Windows1252
    } else {
        Encoding::MacRoman
    })
}

fn colour(record: Record, place: usize) -> Result<Rgb> {
    let channel = |offset| record.number(place + offset).map(|wide| (wide >> 8) as u8);
    Ok(Rgb::new(channel(0)?, channel(1)?, channel(2)?))
}

/// Rounds a 16.16 fixed-point number.
fn whole(fixed: i32) -> i32 {
    fixed.saturating_add(1 << 15) >> 16
}

fn equal_records<'v, 'a>(
    values: &'v [Value<'a>],
    count: usize,
) -> impl Iterator<Item = Record<'v, 'a>> {
    values.chunks_exact((values.len() / count.max(1)).max(1)).map(Record)
}

fn read_fonts(section: &Section, encoding: Encoding) -> Result<Vec<String>> {
    let name = |font: Record| {
        let field = font.bytes(0).ok_or(Error::damaged("a font has no name"))?;
        Ok(encoding.decode(footlight_core::Reader::big_endian(field).pascal_bytes()?))
    };
    equal_records(&section.values()?, section.count).map(name).collect()
}

fn read_styles(section: &Section, fonts: &[String]) -> Result<Vec<CharacterStyle>> {
    let values = section.values()?;
    // The first value is the style of the insertion point.
    let records = equal_records(values.get(1..).unwrap_or_default(), section.count);
    records.map(|record| read_style(record, fonts)).collect()
}

fn read_style(record: Record, fonts: &[String]) -> Result<CharacterStyle> {
    let font = fonts.get(record.unsigned(style::FONT)?).or(fonts.first());
    let ascent = record.short(style::ASCENT)?;
    let descent = record.short(style::DESCENT)? + record.short(style::LEADING)?;
    let is_set = |place| record.number(style::EFFECTS + place).is_ok_and(|value| value != 0);
    let effects = EFFECT_PLACES.into_iter().filter(|&(place, _)| is_set(place));
    Ok(CharacterStyle {
        font: font.map_or(DEFAULT_FONT, String::as_str).to_owned(),
        size: whole(record.number(style::SIZE)?),
        effects: effects.map(|(_, effect)| effect).collect(),
        colour: colour(record, style::COLOUR)?,
        spacing: whole(record.number(style::SPACING)?),
        saved_metrics: (ascent > 0).then_some(LineMetrics { ascent, descent }),
        ..CharacterStyle::default()
    })
}

fn read_paragraphs(section: &Section, version: i32) -> Result<Vec<ParagraphStyle>> {
    let values = section.values()?;
    let known = paragraph::TAILS.iter().rev().find(|&&(first, _)| first <= version);
    let records = known
        .map(|&(_, tail)| tail)
        .into_iter()
        .chain(0..=paragraph::LONGEST_TAIL)
        .find_map(|tail| paragraph_records(&values, section.count, tail))
        .ok_or(Error::damaged("the paragraph styles do not add up"))?;
    records.into_iter().map(read_paragraph).collect()
}

/// The records up to their last tab, if `tail` more values after each use the section up exactly.
fn paragraph_records<'v, 'a>(
    mut values: &'v [Value<'a>],
    count: usize,
    tail: usize,
) -> Option<Vec<Record<'v, 'a>>> {
    let mut records = Vec::new();
    for _ in 0..count {
        let tabs = Record(values).unsigned(paragraph::TAB_COUNT).ok()?.min(paragraph::MOST_TABS);
        let (record, rest) =
            values.split_at_checked(paragraph::TABS + tabs * paragraph::TAB_LENGTH)?;
        records.push(Record(record));
        values = rest.get(tail..)?;
    }
    values.is_empty().then_some(records)
}

fn read_paragraph(record: Record) -> Result<ParagraphStyle> {
    let tabs = record.0[paragraph::TABS..].chunks_exact(paragraph::TAB_LENGTH);
    Ok(ParagraphStyle {
        alignment: match record.number(paragraph::ALIGNMENT)? {
            1 => Alignment::Centre,
            2 => Alignment::Right,
            3 => Alignment::Justify,
            _ => Alignment::Left,
        },
        line_height: Some(record.number(paragraph::LINE_HEIGHT)?).filter(|&height| height > 0),
        left_indent: record.number(paragraph::LEFT_INDENT)?,
        right_indent: record.number(paragraph::RIGHT_INDENT)?,
        first_indent: record.number(paragraph::FIRST_INDENT)?,
        space_before: record.number(paragraph::SPACE_BEFORE)?,
        space_after: record.number(paragraph::SPACE_AFTER)?,
        tabs: tabs.map(|tab| read_tab(Record(tab))).collect::<Result<_>>()?,
    })
}

fn read_tab(record: Record) -> Result<Tab> {
    let kind = match record.number(0)? as u8 {
        2 => TabKind::Centre,
        3 => TabKind::Right,
        4 => TabKind::Decimal,
        _ => TabKind::Left,
    };
    Ok(Tab { kind, position: record.number(1)? })
}

/// Pairs of an offset and an index into `table`, each at a later character than the one before.
fn read_runs<T: Clone>(
    section: &Section,
    table: &[T],
    decoded: &Decoded,
) -> Result<Vec<(usize, T)>> {
    let mut runs: Vec<(usize, T)> = Vec::new();
    for run in section.values()?.chunks_exact(2).map(Record) {
        let position = decoded.position(run.unsigned(0)?);
        let value = table.get(run.unsigned(1)?).or(table.first());
        let value = value.ok_or(Error::damaged("a run has no style"))?;
        if runs.last().is_none_or(|&(last, _)| last < position) {
            runs.push((position, value.clone()));
        }
    }
    Ok(runs)
}

/// Where each link begins, with its data, and where it ends.
fn read_links(
    section: &Section,
    decoded: &Decoded,
    encoding: Encoding,
) -> Result<Vec<(usize, Option<String>)>> {
    const DATA: usize = 11;
    let values = section.values()?;
    let mut rest = values.as_slice();
    let mut edges = Vec::new();
    while rest.len() >= DATA {
        let link = Record(rest);
        let data = link.bytes(DATA);
        if let Some(data) = data {
            let data = encoding.decode(&data[..data.len().min(LONGEST_LINK)]);
            edges.push((decoded.position(link.unsigned(0)?), Some(data)));
            edges.push((decoded.position(link.unsigned(1)?), None));
        }
        rest = &rest[DATA + usize::from(data.is_some())..];
    }
    edges.sort_by_key(|&(position, _)| position);
    Ok(edges)
}

/// Splits the style runs wherever a link begins or ends.
fn with_links(
    styles: &[(usize, CharacterStyle)],
    links: &[(usize, Option<String>)],
) -> Vec<(usize, CharacterStyle)> {
    fn at<T>(runs: &[(usize, T)], position: usize) -> Option<&T> {
        let passed = runs.partition_point(|&(start, _)| start <= position);
        runs[..passed].last().map(|(_, value)| value)
    }
    let mut starts: Vec<usize> =
        styles.iter().map(|run| run.0).chain(links.iter().map(|edge| edge.0)).collect();
    starts.sort_unstable();
    starts.dedup();
    let style = |start| {
        let link = at(links, start).cloned().flatten();
        Some((start, CharacterStyle { link, ..at(styles, start)?.clone() }))
    };
    starts.into_iter().filter_map(style).collect()
}
