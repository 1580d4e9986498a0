//! Who made a movie and where (`VWFI`).

use footlight_core::Encoding;

use crate::Result;
use crate::item_list::ItemList;

const FLAGS: usize = 12;
const REMAP_PALETTES: u32 = 0x40;
const ALLOW_OUTDATED_LINGO: u32 = 0x100;

const EARLY_SCRIPT: usize = 0;
const CREATED_BY: usize = 1;
const MODIFIED_BY: usize = 2;
const FOLDER: usize = 3;
const COPYRIGHT: usize = 7;
const ABOUT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MovieInfo {
    pub created_by: String,
    pub modified_by: String,
    /// The folder that the movie was saved in, against which its absolute links were made.
    pub folder: String,
    pub copyright: String,
    pub about: String,
    /// Bitmaps are drawn with the nearest colours of the current palette.
    pub remap_palettes: bool,
    /// Scripts may use the syntax of Director 3, such as `A11` for a member.
    pub allow_outdated_lingo: bool,
    /// The movie script of Director 3.
    pub(crate) early_script: String,
}

impl MovieInfo {
    pub(crate) fn parse(bytes: &[u8], encoding: Encoding) -> Result<Self> {
        let list = ItemList::parse(bytes)?;
        let flags = list.header.at(FLAGS).u32()?;
        Ok(Self {
            created_by: list.pascal_text(CREATED_BY, encoding)?,
            modified_by: list.pascal_text(MODIFIED_BY, encoding)?,
            folder: list.pascal_text(FOLDER, encoding)?,
            copyright: list.pascal_text(COPYRIGHT, encoding)?,
            about: list.pascal_text(ABOUT, encoding)?,
            remap_palettes: flags & REMAP_PALETTES != 0,
            allow_outdated_lingo: flags & ALLOW_OUTDATED_LINGO != 0,
            early_script: list.text(EARLY_SCRIPT, encoding)?,
        })
    }
}
