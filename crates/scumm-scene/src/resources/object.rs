//! An object as it is stored in its room.

use std::collections::BTreeMap;

use footlight_core::{Point, Reader, Rect, Truncated};

use super::block::Children;
use super::image::Format;
use super::room::read_point;
use super::{Block, Image, STRIP_WIDTH};
use crate::{Error, Facing};

/// The entry that answers every verb.
const ANY_VERB: u8 = 0xFF;
const LAST_STATE: u8 = 15;

#[derive(Debug)]
pub struct Object {
    pub number: u16,
    pub bounds: Rect,
    /// The index in the room's objects of another, and the state that it must have for this one
    /// to be there.
    pub parent: Option<(usize, u8)>,
    /// Where an actor stands to use it, and which way it then looks.
    pub walk_to: Point,
    pub facing: Facing,
    /// Without the closing zero.
    pub name: Vec<u8>,
    /// Each verb, with where its script starts in the bytes of `code`.
    pub verbs: Vec<(u8, u16)>,
    /// The whole `VERB` block.
    pub code: Option<Block>,
    /// How far into the object's `OBCD` block `code` starts.
    pub code_offset: usize,
    /// By state.
    pub images: BTreeMap<u8, Image>,
}

impl Object {
    /// Where the script for `verb` starts in the bytes of `code`.
    pub fn entry_point(&self, verb: u8) -> Option<usize> {
        let entry = self.verbs.iter().find(|&&(listed, _)| listed == verb || listed == ANY_VERB);
        entry.map(|&(_, offset)| offset.into())
    }

    pub(super) fn read_all(room: &Children, format: Format) -> Result<Vec<Self>, Error> {
        // Parents are named by a byte.
        const MOST_OBJECTS: usize = 255;
        let mut pictures = BTreeMap::new();
        for block in room.all("OBIM") {
            let parts = block.children()?;
            pictures.insert(parts.require("IMHD")?.parse(Reader::u16)?, parts);
        }
        let read = |block| {
            let mut object = Self::read(block)?;
            if let Some(parts) = pictures.get(&object.number) {
                object.add_images(parts, format);
            }
            Ok(object)
        };
        room.all("OBCD").take(MOST_OBJECTS).map(read).collect()
    }

    fn read(block: &Block) -> Result<Self, Error> {
        let parts = block.children()?;
        let name = parts.find("OBNA").map_or(&[][..], Block::contents);
        let code = parts.find("VERB").cloned();
        Ok(Self {
            name: name.iter().copied().take_while(|&byte| byte != 0).collect(),
            verbs: parts.parse_or_default("VERB", read_verbs)?,
            code_offset: code.as_ref().map_or(0, |code| code.offset() - block.offset()),
            code,
            ..parts.require("CDHD")?.parse(Self::read_header)?
        })
    }

    fn read_header(reader: &mut Reader) -> Result<Self, Truncated> {
        /// How older tools wrote "state 1".
        const PARENT_IS_ON: u8 = 0x80;
        let number = reader.u16()?;
        let [x, y, width, height] = reader.array()?.map(|strips| i32::from(strips) * STRIP_WIDTH);
        let [flags, parent] = reader.array()?;
        let parent_state = if flags == PARENT_IS_ON { 1 } else { flags & LAST_STATE };
        Ok(Self {
            number,
            bounds: Rect::sized(Point::new(x, y), width, height),
            parent: usize::from(parent).checked_sub(1).map(|index| (index, parent_state)),
            walk_to: read_point(reader)?,
            facing: Facing::from_code(reader.u8()?),
            name: Vec::new(),
            verbs: Vec::new(),
            code: None,
            code_offset: 0,
            images: BTreeMap::new(),
        })
    }

    fn add_images(&mut self, parts: &Children, room: Format) {
        let (width, height) = (self.bounds.width() as u16, self.bounds.height() as u16);
        for state in 1..=LAST_STATE {
            if let Some(block) = parts.find(&format!("IM{state:02X}")) {
                let format = Format { width, height, ..room };
                self.images.insert(state, Image::new(block.clone(), format));
            }
        }
    }
}

fn read_verbs(reader: &mut Reader) -> Result<Vec<(u8, u16)>, Truncated> {
    let mut verbs = Vec::new();
    while let Ok(verb @ 1..) = reader.u8() {
        verbs.push((verb, reader.u16()?));
    }
    Ok(verbs)
}
