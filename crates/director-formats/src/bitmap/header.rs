//! What a bitmap member says about its pixels.

use footlight_core::{Point, Reader, Rect};
use serde::{Deserialize, Serialize};

use super::{Bitmap, Depth, rows};
use crate::item_list::read_rect;
use crate::palette::BuiltInPalette;
use crate::{Error, Member, MemberId, MemberKind, PaletteId, Result, Version};

/// Set beside the pitch when a depth and a palette follow.
const HAS_COLOR: u16 = 0x8000;
const PITCH: u16 = 0x3FFF;

const DITHER: u8 = 0x08;
const USE_ALPHA: u8 = 0x10;
const CENTERED: u8 = 0x20;
const KEEPS_WHITE_SPACE: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BitmapHeader {
    /// Where the picture lies in the Paint window.
    pub rect: Rect,
    /// Measured from the picture's top left corner, as `the regPoint` is.
    pub registration: Point,
    pub depth: Depth,
    /// The bytes in one stored row.
    pub pitch: u16,
    /// A member with cast number 0 is in the same cast as the bitmap.
    pub palette: PaletteId,
    pub use_alpha: bool,
    /// The least alpha of a pixel that answers the mouse.
    pub alpha_threshold: u8,
    pub dither: bool,
    pub center_registration: bool,
    pub trim_white_space: bool,
}

impl BitmapHeader {
    fn read(
        mut data: Reader,
        version: Version,
        cast_lib: impl Fn(i16) -> Option<u16>,
    ) -> Result<Self> {
        let pitch = data.u16()?;
        let rect = read_rect(&mut data)?;
        // The rest of these bytes is the state of the Paint window.
        let [alpha_threshold, ..] = data.array::<8>()?;
        let (y, x) = (data.i16()?, data.i16()?);
        let flags = data.u8().unwrap_or_default();
        let (depth, palette) = if pitch & HAS_COLOR != 0 && !data.rest().is_empty() {
            (read_depth(&mut data)?, read_palette(&mut data, version, cast_lib)?)
        } else {
            (Depth::One, PaletteId::BuiltIn(BuiltInPalette::SystemMac.number()))
        };
        let has_alpha = version >= Version::D7;
        Ok(Self {
            rect,
            registration: Point::new(x.into(), y.into()) - rect.top_left(),
            depth,
            pitch: pitch & PITCH,
            palette,
            use_alpha: has_alpha && flags & USE_ALPHA != 0,
            alpha_threshold: if has_alpha { alpha_threshold } else { 0 },
            dither: flags & DITHER != 0,
            center_registration: flags & CENTERED != 0,
            trim_white_space: flags & KEEPS_WHITE_SPACE == 0,
        })
    }

    pub fn width(&self) -> u32 {
        self.rect.width().try_into().unwrap_or(0)
    }

    pub fn height(&self) -> u32 {
        self.rect.height().try_into().unwrap_or(0)
    }

    pub(super) fn checked_size(&self) -> Result<(u32, u32)> {
        media::picture::check_size(self.width(), self.height()).map_err(Error::damaged)?;
        Ok((self.width(), self.height()))
    }

    /// Decodes the contents of a `BITD` chunk.
    pub fn decode(&self, bytes: &[u8]) -> Result<Bitmap> {
        let (width, height) = self.checked_size()?;
        let pixels = rows::decode(self, bytes)?;
        Ok(Bitmap { width, height, depth: self.depth, pixels })
    }
}

fn read_depth(data: &mut Reader) -> Result<Depth> {
    let bits = data.u8()?.max(1);
    Depth::from_bits(bits.into())
        .ok_or_else(|| Error::damaged(format!("a bitmap cannot have {bits} bits to a pixel")))
}

fn read_palette(
    data: &mut Reader,
    version: Version,
    cast_lib: impl Fn(i16) -> Option<u16>,
) -> Result<PaletteId> {
    let cast_lib = if version < Version::D5 { 0 } else { cast_lib(data.i16()?).unwrap_or(0) };
    Ok(match data.i16()? {
        // Built-in palettes are stored counting down from 0.
        stored @ ..=0 => PaletteId::BuiltIn(stored.saturating_sub(1)),
        number => PaletteId::Member(MemberId::new(cast_lib, number.unsigned_abs().into())),
    })
}

impl Member {
    pub fn bitmap_header(&self) -> Result<BitmapHeader> {
        let read =
            |data| BitmapHeader::read(data, self.version, |stored| self.other_cast_lib(stored));
        self.read_specific(self.kind == MemberKind::Bitmap, "a bitmap", read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A picture of 3 by 2 pixels at (10, 20), registered at (11, 21).
    fn header(pitch: u16, tail: &[u16], version: Version) -> Result<BitmapHeader> {
        let words = [&[pitch, 20, 10, 22, 13, 0x8000, 0, 0, 0, 21, 11], tail].concat();
        let bytes: Vec<u8> = words.into_iter().flat_map(u16::to_be_bytes).collect();
        BitmapHeader::read(Reader::big_endian(&bytes), version, |stored| stored.try_into().ok())
    }

    #[test]
    fn a_short_header_is_of_one_bit() {
        let header = header(2, &[], Version::D4).unwrap();
        assert_eq!((header.width(), header.height(), header.depth), (3, 2, Depth::One));
        assert_eq!(header.registration, Point::new(1, 1));
    }

    #[test]
    fn later_versions_name_the_cast_of_the_palette() {
        let old = header(0x8004, &[8, 0xFF9C], Version::D4).unwrap();
        assert_eq!(old.palette, PaletteId::BuiltIn(-101));
        let new = header(0x8004, &[8, 2, 7], Version::D5).unwrap();
        assert_eq!(new.palette, PaletteId::Member(MemberId::new(2, 7)));
    }

    #[test]
    fn alpha_came_with_version_7() {
        let alpha = |version| {
            let header = header(0x800C, &[0x1020, 0xFFFF, 0], version).unwrap();
            (header.use_alpha, header.alpha_threshold)
        };
        assert_eq!([alpha(Version::D6), alpha(Version::D7)], [(false, 0), (true, 128)]);
    }

    #[test]
    fn an_impossible_depth_is_an_error() {
        assert!(header(0x8004, &[7, 0], Version::D4).is_err());
    }
}
