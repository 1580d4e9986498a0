//! Bitstream's Portable Font Resource, in the compressed form (`PFR1`) that movies embed.

mod fit;
mod nibbles;
mod outline;
mod program;
mod strike;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_core::{Encoding, Reader, Truncated};
use zeno::Command;

pub(super) use fit::Fit;
use strike::Strike;
pub(super) use strike::StrikeGlyph;

const SIGNATURE: &[u8] = b"PFR1";
const FONT_OFFSET: usize = 27;
const PROGRAMS_OFFSET: usize = 35;
const BITMAP_FLAGS: usize = 42;
const TOP_ROW_FIRST: u8 = 2;

const HAS_EXTRAS: u8 = 0x80;
const PROPORTIONAL: u8 = 4;
const STRIKES_EXTRA: u8 = 1;

const NAME_RECORD: u16 = 1;
const METRICS_RECORD: u16 = 2;
const ORIGIN_RECORD: u16 = 0x8001;
const LIGHTEST_BOLD: u16 = 600;

type Result<T> = std::result::Result<T, FontError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    #[error("the font is not a Portable Font Resource")]
    NotPortable,
    #[error("the font is damaged: {0}")]
    Damaged(&'static str),
}

const CUT_SHORT: FontError = FontError::Damaged("it is cut short");

impl From<Truncated> for FontError {
    fn from(_: Truncated) -> Self {
        CUT_SHORT
    }
}

#[derive(Debug)]
struct Character {
    advance: i32,
    program: Range<usize>,
}

/// One style of one typeface: outlines, and perhaps bitmaps for some sizes.
#[derive(Debug, Default)]
pub struct PortableFont {
    /// What text calls it, such as `Arial *`.
    pub name: String,
    /// The font that it was recorded from.
    pub original_name: String,
    pub bold: bool,
    pub italic: bool,
    outline_units: i32,
    metrics_units: i32,
    ascent: i32,
    descent: i32,
    /// The heights at which letters line up, in pairs from the baseline's upwards.
    alignment_zones: Vec<i16>,
    characters: BTreeMap<char, Character>,
    strikes: Vec<Strike>,
    top_row_first: bool,
    /// The outlines and bitmaps.
    programs: Vec<u8>,
}

impl PortableFont {
    pub fn parse(file: &[u8]) -> Result<Self> {
        if !file.starts_with(SIGNATURE) {
            return Err(FontError::NotPortable);
        }
        let header = Reader::big_endian(file);
        let programs = unsigned(&mut header.at(PROGRAMS_OFFSET), 3)?;
        let (tables, programs) = file.split_at_checked(programs).ok_or(CUT_SHORT)?;
        let mut font = Self {
            top_row_first: header.at(BITMAP_FLAGS).u8()? & TOP_ROW_FIRST != 0,
            programs: programs.to_vec(),
            ..Self::default()
        };
        font.read(&mut header.at(unsigned(&mut header.at(FONT_OFFSET), 3)?), tables)?;
        for character in font.characters.values() {
            program::read(&font.programs, character.program.clone())?;
        }
        Ok(font)
    }

    fn read(&mut self, reader: &mut Reader, tables: &[u8]) -> Result<()> {
        reader.u16()?; // Its number in the file.
        (self.outline_units, self.metrics_units) = (reader.u16()?.into(), reader.u16()?.into());
        if self.outline_units == 0 || self.metrics_units == 0 {
            return Err(FontError::Damaged("it has no size"));
        }
        let [_, bottom, _, top] = [reader.i16()?, reader.i16()?, reader.i16()?, reader.i16()?];
        (self.ascent, self.descent) = (top.into(), -i32::from(bottom));
        let flags = reader.u8()?;
        let advance = if flags & PROPORTIONAL == 0 { reader.i16()? } else { 0 };
        let extras = if flags & HAS_EXTRAS != 0 { extras(reader)? } else { Vec::new() };
        let length = unsigned(reader, 3)?;
        self.read_records(reader.bytes(length)?)?;
        let zones = (0..reader.u8()?).map(|_| reader.i16().map_err(FontError::from));
        self.alignment_zones = zones.collect::<Result<_>>()?;
        reader.skip(6)?; // The zones' tolerances, and the usual widths of stems.
        self.characters = read_characters(reader, advance)?;
        if let Some((_, list)) = extras.iter().find(|(kind, _)| *kind == STRIKES_EXTRA) {
            self.strikes = strike::read_list(list, tables)?;
        }
        Ok(())
    }

    /// What the system said about the font when it was recorded.
    fn read_records(&mut self, mut records: &[u8]) -> Result<()> {
        const HEADER: usize = 4;
        let name = |bytes: &[u8]| {
            Encoding::Windows1252.decode(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
        };
        while let Ok(length @ HEADER..) = unsigned(&mut Reader::big_endian(records), 2) {
            let Some((record, rest)) = records.split_at_checked(length) else { break };
            let mut record = Reader::big_endian(record).at(size_of::<u16>());
            match record.u16()? {
                NAME_RECORD => self.name = name(record.rest()),
                ORIGIN_RECORD => self.original_name = name(record.at(HEADER + 3).rest()),
                METRICS_RECORD => {
                    record.skip(10)?;
                    (self.ascent, self.descent) = (record.i16()?.into(), record.i16()?.into());
                    record.skip(10)?; // The height, two leadings and two widths.
                    (self.bold, self.italic) = (record.u16()? >= LIGHTEST_BOLD, record.u8()? != 0);
                }
                _ => {}
            }
            records = rest;
        }
        Ok(())
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.characters.keys().copied().filter(|character| !character.is_control())
    }

    pub fn bitmap_sizes(&self) -> impl Iterator<Item = i32> {
        self.strikes.iter().map(|strike| strike.size)
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.characters.contains_key(&character)
    }

    pub(super) fn ascent(&self, size: i32) -> i32 {
        self.to_pixels(self.ascent, size)
    }

    pub(super) fn descent(&self, size: i32) -> i32 {
        self.to_pixels(self.descent, size)
    }

    pub(super) fn advance(&self, character: char, size: i32) -> Option<i32> {
        Some(self.to_pixels(self.characters.get(&character)?.advance, size))
    }

    /// No honest distance is more than a few ems.
    fn to_pixels(&self, units: i32, size: i32) -> i32 {
        let units = units.clamp(0, self.metrics_units * fit::MOST_EMS);
        (units * size + self.metrics_units / 2) / self.metrics_units
    }

    /// The picture that was recorded for exactly this size.
    pub(super) fn bitmap(&self, character: char, size: i32) -> Option<StrikeGlyph<'_>> {
        let strike = self.strikes.iter().find(|strike| strike.size == size)?;
        let program = self.programs.get(strike.programs.get(&character)?.clone())?;
        StrikeGlyph::read(program, self.top_row_first).ok()
    }

    /// In pixels, with y growing upwards.
    pub(super) fn outline(&self, character: char, size: i32, fit: Fit) -> Option<Vec<Command>> {
        let parts = program::read(&self.programs, self.characters.get(&character)?.program.clone());
        let grid = fit::Grid::new(size, self.outline_units, &self.alignment_zones, fit);
        Some(parts.ok()?.iter().flat_map(|part| grid.place(part)).collect())
    }
}

/// A big-endian number of up to four bytes.
fn unsigned(reader: &mut Reader, length: usize) -> Result<usize> {
    Ok(reader.bytes(length)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// A list of optional items, each with its kind.
fn extras<'a>(reader: &mut Reader<'a>) -> Result<Vec<(u8, &'a [u8])>> {
    let count = reader.u8()?;
    let item = |_| {
        let [length, kind] = reader.array()?;
        Ok((kind, reader.bytes(length.into())?))
    };
    (0..count).map(item).collect()
}

/// Each record says, in four fields of two bits, how it differs from the one before.
fn read_characters(reader: &mut Reader, mut advance: i16) -> Result<BTreeMap<char, Character>> {
    let mut characters = BTreeMap::new();
    let (mut code, mut end) = (0_u32, 0_usize);
    for _ in 0..reader.u16()? {
        let forms = usize::from(reader.u8()?);
        code = code.saturating_add(unsigned(reader, (forms & 3) % 3)? as u32);
        advance = match forms >> 2 & 3 {
            0 => advance,
            1 => advance.wrapping_add(reader.u8()?.into()),
            2 => advance.wrapping_sub(reader.u8()?.into()),
            _ => reader.i16()?,
        };
        let length = match forms >> 4 & 3 {
            3 => unsigned(reader, 2)?,
            high => high << 8 | unsigned(reader, 1)?,
        };
        let start = match forms >> 6 {
            bytes @ (0 | 1) => end.saturating_add(unsigned(reader, bytes)?),
            bytes => unsigned(reader, bytes)?,
        };
        end = start.saturating_add(length);
        let character = Character { advance: advance.into(), program: start..end };
        characters.extend(char::from_u32(code).map(|code| (code, character)));
        code = code.saturating_add(1);
    }
    Ok(characters)
}
