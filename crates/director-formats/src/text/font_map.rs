//! The names of the fonts that fields refer to by number.

use std::collections::BTreeMap;

use footlight_core::{Encoding, Reader};

use crate::{Platform, Result};

use super::mapping;
use super::style::DEFAULT_FONT;

const MACINTOSH: u16 = 1;
const WINDOWS: u16 = 2;
/// Longer than any system allowed.
const LONGEST_NAME: usize = 255;
/// Each font takes a search of the mapping table.
const MOST_MAPPED_FONTS: usize = 256;

/// The numbers that every Macintosh gave its fonts, for movies without a map.
const MACINTOSH_FONTS: [(u16, &str); 9] = [
    (0, "Chicago"),
    (1, "Geneva"),
    (2, "New York"),
    (3, "Geneva"),
    (4, "Monaco"),
    (16, "Palatino"),
    (20, "Times"),
    (21, "Helvetica"),
    (22, "Courier"),
];

#[derive(Clone, Debug)]
struct Font {
    name: String,
    /// `None` if it is the file's.
    platform: Option<Platform>,
    /// Each size that is shown at another.
    sizes: Vec<(i32, i32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct FontMap {
    fonts: BTreeMap<u16, Font>,
    file_encoding: Encoding,
}

impl FontMap {
    pub fn empty(file_encoding: Encoding) -> Self {
        Self { fonts: BTreeMap::new(), file_encoding }
    }

    /// Reads an `Fmap` chunk: a table of fonts, then their names.
    pub fn from_fmap(chunk: &[u8], file_encoding: Encoding) -> Result<Self> {
        const TABLE: usize = 8;
        const COUNT: usize = TABLE + 8;
        const ENTRIES: usize = TABLE + 28;
        let mut map = Self::empty(file_encoding);
        let mut reader = Reader::big_endian(chunk);
        let names = TABLE.saturating_add(reader.u32()? as usize);
        let mut entries = reader.at(ENTRIES);
        for _ in 0..reader.at(COUNT).u32()? {
            let mut name = reader.at(names.saturating_add(entries.u32()? as usize));
            let (platform, number) = (entries.u16()?, entries.u16()?);
            let length = (name.u32()? as usize).min(LONGEST_NAME);
            let platform = match platform {
                MACINTOSH => Some(Platform::Macintosh),
                WINDOWS => Some(Platform::Windows),
                _ => None,
            };
            let name = platform_encoding(platform, file_encoding).decode(name.bytes(length)?);
            map.fonts.insert(number, Font { name, platform, sizes: Vec::new() });
        }
        Ok(map)
    }

    /// Reads the older `VWFM` chunk: the numbers, then the names.
    pub fn from_vwfm(chunk: &[u8], file_encoding: Encoding) -> Result<Self> {
        let mut map = Self::empty(file_encoding);
        let mut numbers = Reader::big_endian(chunk);
        let count = usize::from(numbers.u16()?);
        let mut names = numbers.at(numbers.position() + count * size_of::<u16>());
        for _ in 0..count {
            let name = file_encoding.decode(names.pascal_bytes()?);
            map.fonts.insert(numbers.u16()?, Font { name, platform: None, sizes: Vec::new() });
        }
        Ok(map)
    }

    /// Replaces the fonts of the other platform as the movie's mapping table says.
    pub fn shown_on(mut self, platform: Platform, read_table: impl Fn() -> Option<String>) -> Self {
        let table = std::cell::LazyCell::new(read_table);
        for font in self.fonts.values_mut().take(MOST_MAPPED_FONTS) {
            if let Some(own) = font.platform.filter(|&own| own != platform)
                && let Some(table) = &*table
            {
                let mapped = mapping::find(table, own, &font.name);
                (font.name, font.sizes) = (mapped.name, mapped.sizes);
            }
        }
        self
    }

    pub fn fonts(&self) -> impl Iterator<Item = (u16, &str)> {
        self.fonts.iter().map(|(number, font)| (*number, font.name.as_str()))
    }

    pub fn shown_size(&self, number: u16, size: i32) -> i32 {
        let mut sizes = self.fonts.get(&number).into_iter().flat_map(|font| &font.sizes);
        sizes.find(|(stored, _)| *stored == size).map_or(size, |&(_, shown)| shown)
    }

    /// A font's name, and the encoding of the text set in it.
    pub(super) fn font(&self, number: u16) -> (&str, Encoding) {
        if let Some(font) = self.fonts.get(&number) {
            return (&font.name, platform_encoding(font.platform, self.file_encoding));
        }
        let standard = MACINTOSH_FONTS.iter().find(|&&(standard, _)| standard == number);
        (standard.map_or(DEFAULT_FONT, |&(_, name)| name), self.file_encoding)
    }
}

/// Text stays in the character set of the platform that it was typed on.
fn platform_encoding(platform: Option<Platform>, file_encoding: Encoding) -> Encoding {
    match (file_encoding, platform) {
        (Encoding::MacRoman | Encoding::Windows1252, Some(Platform::Macintosh)) => {
            Encoding::MacRoman
        }
        (Encoding::MacRoman | Encoding::Windows1252, Some(Platform::Windows)) => {
            Encoding::Windows1252
        }
        _ => file_encoding,
    }
}
