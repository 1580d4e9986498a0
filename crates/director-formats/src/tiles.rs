//! The tiles that a movie has made of its own bitmaps (`VWTL`).

use footlight_core::{Reader, Rect};

use crate::item_list::read_rect;
use crate::{MemberId, Result, Version};

/// The pattern number of the first of the eight tiles.
pub const FIRST_TILE: u16 = 57;

/// A part of a bitmap, measured from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub member: MemberId,
    pub rect: Rect,
}

/// `None` where the movie keeps the built-in tile.
pub type Tiles = [Option<Tile>; 8];

pub(crate) fn parse(bytes: &[u8], version: Version) -> Result<Tiles> {
    let (mut reader, mut tiles) = (Reader::big_endian(bytes), Tiles::default());
    for tile in &mut tiles {
        let _pointer = reader.u32()?;
        let cast_lib = if version < Version::D5 { 1 } else { reader.u16()?.max(1) };
        let (number, rect) = (reader.u16()?, read_rect(&mut reader)?);
        *tile =
            (number > 0).then_some(Tile { member: MemberId::new(cast_lib, number.into()), rect });
    }
    Ok(tiles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_names_its_cast_from_version_5() {
        let second = |version, record: &[u16]| {
            let mut words = vec![0; record.len() * 8];
            words[record.len()..][..record.len()].copy_from_slice(record);
            let bytes: Vec<u8> = words.into_iter().flat_map(u16::to_be_bytes).collect();
            let [first, second, ..] = parse(&bytes, version).unwrap();
            assert_eq!(first, None);
            second.map(|tile| (tile.member, tile.rect))
        };
        let rect = Rect::new(2, 1, 18, 17);
        assert_eq!(
            second(Version::D4, &[9, 9, 7, 1, 2, 17, 18]),
            Some((MemberId::new(1, 7), rect))
        );
        let later = second(Version::D5, &[9, 9, 3, 7, 1, 2, 17, 18]);
        assert_eq!(later, Some((MemberId::new(3, 7), rect)));
    }
}
