//! A room as it is stored.

use std::collections::BTreeMap;

use footlight_core::{Point, Reader, Rgb, Truncated};

use super::block::{Children, HEADER_SIZE};
use super::image::Format;
use super::{Block, Image, Object};
use crate::{Error, Floor, Quad, Route, ScaleSlot, WalkBox};

/// A range of colours that rotates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// From 1, as scripts name it.
    pub number: u8,
    /// 16384 is a step every jiffy.
    pub rate: u16,
    pub backwards: bool,
    pub first: u8,
    pub last: u8,
}

/// All the bytes of a script's [`Block`] are code.
#[derive(Debug)]
pub struct Room {
    pub width: i32,
    pub height: i32,
    pub background: Image,
    /// How many z-planes can hide actors.
    pub planes: u8,
    pub palette: Vec<Rgb>,
    pub cycles: Vec<Cycle>,
    /// The boxes, routes and scale slots as they are on entering.
    pub floor: Floor,
    /// The first is in front.
    pub objects: Vec<Object>,
    pub entry_script: Option<Block>,
    pub exit_script: Option<Block>,
    pub local_scripts: BTreeMap<u8, Block>,
}

impl Room {
    pub(super) fn read(block: &Block) -> Result<Self, Error> {
        const MOST_PLANES: u16 = 8;
        let parts = block.children()?;
        let (width, height) =
            parts.require("RMHD")?.parse(|reader| Ok((reader.u16()?, reader.u16()?)))?;
        let pictures = parts.require("RMIM")?.children()?;
        let planes = pictures.require("RMIH")?.parse(Reader::u16)?.min(MOST_PLANES) as u8;
        let transparent = parts.find("TRNS").map_or(Ok(u8::MAX), |part| part.parse(Reader::u8))?;
        let format = Format { width, height, planes, transparent };
        let script = |tag| parts.find(tag).map(|script| script.after(HEADER_SIZE));
        Ok(Self {
            width: width.into(),
            height: height.into(),
            background: Image::new(pictures.require("IM00")?.clone(), format),
            planes,
            palette: parts.parse_or_default("CLUT", |reader| Ok(read_palette(reader.rest())))?,
            cycles: parts.parse_or_default("CYCL", read_cycles)?,
            floor: Floor {
                boxes: parts.parse_or_default("BOXD", read_boxes)?,
                routes: parts.parse_or_default("BOXM", |reader| Ok(read_routes(reader.rest())))?,
                scale_slots: parts.parse_or_default("SCAL", read_scale_slots)?,
            },
            objects: Object::read_all(&parts, format)?,
            entry_script: script("ENCD"),
            exit_script: script("EXCD"),
            local_scripts: read_local_scripts(&parts)?,
        })
    }

    pub fn object(&self, number: u16) -> Option<&Object> {
        self.objects.iter().find(|object| object.number == number)
    }
}

fn read_local_scripts(parts: &Children) -> Result<BTreeMap<u8, Block>, Error> {
    let numbered = |script: &Block| Ok((script.parse(Reader::u8)?, script.after(HEADER_SIZE + 1)));
    parts.all("LSCR").map(numbered).collect()
}

fn read_palette(bytes: &[u8]) -> Vec<Rgb> {
    let colours = bytes.as_chunks().0.iter().take(256);
    colours.map(|&[red, green, blue]| Rgb::new(red, green, blue)).collect()
}

fn read_cycles(reader: &mut Reader) -> Result<Vec<Cycle>, Truncated> {
    const BACKWARDS: u16 = 2;
    const MOST_CYCLES: u8 = 16;
    let mut reader = Reader::big_endian(reader.rest());
    let mut cycles = Vec::new();
    while let Ok(number @ 1..=MOST_CYCLES) = reader.u8() {
        reader.skip(2)?;
        let (rate, flags, [first, last]) = (reader.u16()?, reader.u16()?, reader.array()?);
        cycles.retain(|cycle: &Cycle| cycle.number != number);
        cycles.push(Cycle { number, rate, backwards: flags & BACKWARDS != 0, first, last });
    }
    Ok(cycles)
}

pub(super) fn read_point(reader: &mut Reader) -> Result<Point, Truncated> {
    Ok(Point::new(reader.i16()?.into(), reader.i16()?.into()))
}

fn read_boxes(reader: &mut Reader) -> Result<Vec<WalkBox>, Truncated> {
    let [count, _] = reader.array()?;
    let read_box = |_| {
        let mut corners = [Point::default(); 4];
        for corner in &mut corners {
            *corner = read_point(reader)?;
        }
        let [plane, flags] = reader.array()?;
        Ok(WalkBox { shape: Quad(corners), plane, flags, scale: reader.u16()? })
    };
    (0..count).map(read_box).collect()
}

/// Shipped rooms have matrices that stop short, so this takes what there is.
fn read_routes(bytes: &[u8]) -> Vec<Vec<Route>> {
    const END_OF_ROW: u8 = 0xFF;
    let rows = bytes.strip_prefix(&[END_OF_ROW]).unwrap_or(bytes).split(|&byte| byte == END_OF_ROW);
    let route = |&[first, last, through]: &[u8; 3]| Route { first, last, through };
    rows.take(256).map(|row| row.as_chunks().0.iter().map(route).collect()).collect()
}

fn read_scale_slots(reader: &mut Reader) -> Result<Vec<ScaleSlot>, Truncated> {
    const SLOT_SIZE: usize = 8;
    let count = (reader.rest().len() / SLOT_SIZE).min(256);
    let mut end = || Ok((reader.u16()?.into(), reader.u16()?.into()));
    let read_slot = |_| {
        let ((first_scale, first_y), (second_scale, second_y)) = (end()?, end()?);
        Ok(ScaleSlot { first_scale, first_y, second_scale, second_y })
    };
    (0..count).map(read_slot).collect()
}
