//! The Xtras that a movie says it needs (`XTRl`).

use footlight_core::Reader;

use crate::item_list::ItemList;
use crate::{Config, Platform, Result};

const COUNT: usize = 4;
/// The first two bytes of an item that is a file name, by platform.
const MACINTOSH_FILE: [u8; 2] = [6, 2];
const WINDOWS_FILE: [u8; 2] = [6, 5];

/// Their file names on the movie's own platform. An Xtra that has none there is left out.
pub(crate) fn parse(bytes: &[u8], config: &Config) -> Result<Vec<String>> {
    let wanted = match config.platform {
        Platform::Macintosh => MACINTOSH_FILE,
        Platform::Windows => WINDOWS_FILE,
    };
    let mut reader = Reader::big_endian(bytes).at(COUNT);
    let mut names = Vec::new();
    for _ in 0..reader.u32()? {
        let length = reader.u32()? as usize;
        let list = ItemList::parse(reader.bytes(length)?)?;
        let mut items = (0..list.count).filter_map(|index| list.item(index).ok());
        if let Some(name) = items.find_map(|item| item.strip_prefix(&wanted)) {
            let mut name = Reader::big_endian(name);
            let length = name.u8()?.into();
            names.push(config.encoding.decode(name.bytes(length)?));
        }
    }
    Ok(names)
}
