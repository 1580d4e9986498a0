//! The settings of a movie or cast file (`VWCF`, and `DRCF` from Director 6).

use footlight_core::{Encoding, Reader, Rect};
use serde::{Deserialize, Serialize};

use crate::item_list::read_rect;
use crate::palette::BuiltInPalette;
use crate::{Color, MemberId, PaletteId, Result, Version};

const STAGE: usize = 4;
const MEMBER_RANGE: usize = 12;
const EARLY_TEMPO: usize = 16;
const STAGE_GREEN_AND_BLUE: usize = 18;
const STAGE_COLOR: usize = 26;
const COLOR_DEPTH: usize = 28;
const VERSION: usize = 36;
const TEMPO: usize = 54;
const PLATFORM: usize = 56;
const PROTECTION: usize = 58;
const PALETTE_OF_VERSION_4: usize = 70;
const PALETTE: usize = 76;

const WINDOWS: u16 = 2;
/// The protection field of a protected file is a multiple of this.
const PROTECTION_DIVISOR: i16 = 23;

/// Where a file was last saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Platform {
    Macintosh,
    Windows,
}

impl Platform {
    fn encoding(self) -> Encoding {
        match self {
            Self::Macintosh => Encoding::MacRoman,
            Self::Windows => Encoding::Windows1252,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub version: Version,
    /// The stage's place on the author's screen.
    pub stage: Rect,
    pub stage_color: Color,
    /// Bits per pixel of the author's screen.
    pub color_depth: u16,
    /// Frames a second until the tempo channel says otherwise.
    pub tempo: u16,
    pub palette: PaletteId,
    pub platform: Platform,
    /// The character set of all text in the file.
    pub encoding: Encoding,
    /// The numbers that the first cast spans. A Director 4 shared cast starts above the members
    /// of the movies that use it.
    pub first_member: u32,
    pub last_member: u32,
    /// Whether script source was removed so that Director cannot edit the file.
    pub protected: bool,
}

impl Config {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let fields = Reader::big_endian(bytes);
        let version = Version::from_internal(fields.at(VERSION).u16()?);
        if version < Version::D4 {
            return Self::parse_early(bytes, Platform::Macintosh);
        }
        let platform = match fields.at(PLATFORM).u16()? {
            WINDOWS => Platform::Windows,
            _ => Platform::Macintosh,
        };
        let [is_rgb, first] = fields.at(STAGE_COLOR).array()?;
        let [green, blue] = fields.at(STAGE_GREEN_AND_BLUE).array()?;
        let mut members = fields.at(MEMBER_RANGE);
        Ok(Self {
            version,
            stage: read_rect(&mut fields.at(STAGE))?,
            stage_color: Color::stored(version >= Version::D7 && is_rgb != 0, [first, green, blue]),
            color_depth: fields.at(COLOR_DEPTH).u16()?,
            tempo: fields.at(TEMPO).u16()?,
            palette: default_palette(&fields, version)?,
            platform,
            encoding: if version >= Version::D11 { Encoding::Utf8 } else { platform.encoding() },
            first_member: members.u16()?.into(),
            last_member: members.u16()?.into(),
            protected: fields.at(PROTECTION).i16()? % PROTECTION_DIVISOR == 0,
        })
    }

    /// Director 2 stops before the version, and Director 3 before the tempo and the platform.
    pub(crate) fn parse_early(bytes: &[u8], platform: Platform) -> Result<Self> {
        let fields = Reader::big_endian(bytes);
        let version = Version::from_internal(fields.at(VERSION).u16().unwrap_or_default());
        let mut members = fields.at(MEMBER_RANGE);
        Ok(Self {
            version: version.min(Version::D3_1),
            stage: read_rect(&mut fields.at(STAGE))?,
            stage_color: Color::Index(fields.at(STAGE_COLOR).u16()? as u8),
            color_depth: fields.at(COLOR_DEPTH).u16().unwrap_or(1),
            tempo: early_tempo(fields.at(EARLY_TEMPO).u8()? as i8),
            palette: PaletteId::BuiltIn(BuiltInPalette::SystemMac.number()),
            platform,
            encoding: platform.encoding(),
            first_member: members.u16()?.into(),
            last_member: members.u16()?.into(),
            protected: false,
        })
    }
}

/// The setting is how many ticks short of 16 a frame is.
fn early_tempo(setting: i8) -> u16 {
    const DEFAULT: u16 = 15;
    match 16 - i16::from(setting) {
        ticks @ 1.. => (60 / ticks as u16).max(1),
        _ => DEFAULT,
    }
}

fn default_palette(fields: &Reader, version: Version) -> Result<PaletteId> {
    let (cast_lib, number) = if version < Version::D5 {
        (1, fields.at(PALETTE_OF_VERSION_4).i16()?)
    } else {
        let mut palette = fields.at(PALETTE);
        (palette.i16()?, palette.i16()?)
    };
    // Built-in palettes count down from 0 here, and from -1 in the score and in Lingo.
    Ok(match u32::try_from(number) {
        Ok(number @ 1..) => PaletteId::Member(MemberId::new(cast_lib.max(1) as u16, number)),
        _ => PaletteId::BuiltIn(number.saturating_sub(1)),
    })
}
