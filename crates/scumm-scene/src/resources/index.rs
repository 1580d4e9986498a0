//! The index file: sizes, where each resource is, and how the objects start out.

use std::collections::BTreeMap;

use footlight_core::{Reader, Truncated};

use super::Block;
use crate::Error;

/// How much of everything the game's scripts may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub variables: u16,
    pub bit_variables: u16,
    pub room_objects: u16,
    pub charsets: u16,
    pub inventory: u16,
}

/// An object at the start of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InitialObject {
    pub owner: u8,
    pub state: u8,
    /// Class 1 is the lowest bit.
    pub classes: u32,
}

/// A room's number, and an offset from that room's tag.
pub(super) type Place = (u8, u32);

pub(super) struct Index {
    pub limits: Limits,
    pub room_names: BTreeMap<u8, String>,
    pub scripts: Vec<Place>,
    pub sounds: Vec<Place>,
    pub costumes: Vec<Place>,
    pub charsets: Vec<Place>,
    pub objects: Vec<InitialObject>,
}

impl Index {
    pub fn read(file: &Block) -> Result<Self, Error> {
        const LIMITS_SIZE: usize = 18;
        let blocks = file.blocks_from(0)?;
        let limits = blocks.require("MAXS")?;
        if limits.contents().len() > LIMITS_SIZE {
            return Err(Error::OtherVersion("v6 or later"));
        }
        Ok(Self {
            limits: limits.parse(read_limits)?,
            room_names: blocks.parse_or_default("RNAM", read_room_names)?,
            scripts: blocks.require("DSCR")?.parse(read_directory)?,
            sounds: blocks.parse_or_default("DSOU", read_directory)?,
            costumes: blocks.parse_or_default("DCOS", read_directory)?,
            charsets: blocks.parse_or_default("DCHR", read_directory)?,
            objects: blocks.require("DOBJ")?.parse(read_objects)?,
        })
    }
}

fn read_limits(reader: &mut Reader) -> Result<Limits, Truncated> {
    let field = |number: usize| reader.at(number * 2).u16();
    Ok(Limits {
        variables: field(0)?,
        bit_variables: field(2)?,
        room_objects: field(3)?,
        charsets: field(5)?,
        inventory: field(8)?,
    })
}

fn read_room_names(reader: &mut Reader) -> Result<BTreeMap<u8, String>, Truncated> {
    const NAME_SIZE: usize = 9;
    let mut names = BTreeMap::new();
    while let Ok(room @ 1..) = reader.u8() {
        let letters = reader.bytes(NAME_SIZE)?.iter().map(|byte| !byte);
        names.insert(room, letters.take_while(u8::is_ascii_graphic).map(char::from).collect());
    }
    Ok(names)
}

/// A count, a byte for each entry, and then a long word for each.
fn read_directory(reader: &mut Reader) -> Result<Vec<Place>, Truncated> {
    let count = reader.u16()?;
    reader.bytes(count.into())?.iter().map(|&byte| Ok((byte, reader.u32()?))).collect()
}

fn read_objects(reader: &mut Reader) -> Result<Vec<InitialObject>, Truncated> {
    let object = |(both, classes)| InitialObject { owner: both & 15, state: both >> 4, classes };
    Ok(read_directory(reader)?.into_iter().map(object).collect())
}
