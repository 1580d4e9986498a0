//! The outline and the colours of a vector shape.

use footlight_core::{Point, Reader, Rgb};
use serde::{Deserialize, Serialize};

use super::Member;
use super::flash::{float, point, stored_enum, switch};
use crate::error::Within;
use crate::{Error, Result};

const STYLE: usize = 0x80;

/// Colours and the `vertexList` are stored as Lingo values, each after the number of its type.
const SYMBOL: u32 = 2;
const LIST: u32 = 7;
const POINT: u32 = 8;
const PROPERTY_LIST: u32 = 10;
const COLOR: u32 = 18;
/// In place of a symbol's length, this marks the number of one that has been spelt already.
const SPELT_BEFORE: u32 = 1 << 31;

stored_enum!(FillMode: None, Solid, Gradient);
stored_enum!(GradientKind: Linear, Radial);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vertex {
    pub point: Point,
    /// Relative to the point: that of the curve which leaves it, and of the one which arrives.
    pub handles: [Point; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VectorShape {
    /// As `the vertexList`, with `None` for each `#newCurve`.
    pub vertices: Vec<Option<Vertex>>,
    pub closed: bool,
    pub stroke_width: f64,
    pub fill_mode: FillMode,
    pub gradient: GradientKind,
    /// A percentage.
    pub fill_scale: f64,
    pub fill_direction: f64,
    pub fill_offset: Point,
    pub fill_cycles: i32,
    pub stroke_color: Rgb,
    pub fill_color: Rgb,
    pub background: Rgb,
    pub end_color: Rgb,
}

impl Default for VectorShape {
    fn default() -> Self {
        Self {
            vertices: Vec::new(),
            closed: false,
            stroke_width: 1.0,
            fill_mode: FillMode::None,
            gradient: GradientKind::Linear,
            fill_scale: 100.0,
            fill_direction: 0.0,
            fill_offset: Point::default(),
            fill_cycles: 1,
            stroke_color: Rgb::BLACK,
            fill_color: Rgb::BLACK,
            background: Rgb::WHITE,
            end_color: Rgb::new(u8::MAX, 0, 0),
        }
    }
}

impl Member {
    pub fn vector_shape(&self) -> Result<VectorShape> {
        let mut reader = Reader::big_endian(self.xtra_data()?).at(STYLE);
        VectorShape::read(&mut reader).within(format_args!("member {}", self.number))
    }
}

impl VectorShape {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            closed: switch(reader)?,
            stroke_width: float(reader)?,
            fill_mode: FillMode::read(reader)?,
            gradient: GradientKind::read(reader)?,
            fill_scale: float(reader)?,
            fill_direction: float(reader)?,
            fill_offset: point(reader)?,
            fill_cycles: reader.i32()?,
            stroke_color: color(reader)?,
            fill_color: color(reader)?,
            background: color(reader)?,
            end_color: color(reader)?,
            vertices: vertices(reader)?,
        })
    }
}

fn expect(reader: &mut Reader, kind: u32) -> Result<()> {
    match reader.u32()? {
        found if found == kind => Ok(()),
        found => Err(Error::damaged(format_args!("a value has type {found} in place of {kind}"))),
    }
}

fn color(reader: &mut Reader) -> Result<Rgb> {
    expect(reader, COLOR)?;
    Ok(Rgb::new(reader.u32()? as u8, reader.u32()? as u8, reader.u32()? as u8))
}

fn vertices(reader: &mut Reader) -> Result<Vec<Option<Vertex>>> {
    expect(reader, LIST)?;
    let (mut vertices, mut symbols) = (Vec::new(), Vec::new());
    for _ in 0..reader.u32()? {
        let mut vertex = (reader.u32()? == PROPERTY_LIST).then(Vertex::default);
        for _ in 0..reader.u32()? {
            let name = symbol(reader, &mut symbols)?;
            let Some(vertex) = &mut vertex else { continue };
            expect(reader, POINT)?;
            let handle =
                [b"handle1", b"handle2"].iter().position(|it| name.eq_ignore_ascii_case(*it));
            *handle.map_or(&mut vertex.point, |index| &mut vertex.handles[index]) = point(reader)?;
        }
        vertices.push(vertex);
    }
    Ok(vertices)
}

fn symbol<'a>(reader: &mut Reader<'a>, spelt: &mut Vec<&'a [u8]>) -> Result<&'a [u8]> {
    expect(reader, SYMBOL)?;
    let length = reader.u32()?;
    if length & SPELT_BEFORE != 0 {
        let earlier = spelt.get((length - SPELT_BEFORE) as usize).copied();
        return earlier.ok_or_else(|| Error::damaged("a symbol is used before it is spelt"));
    }
    let name = reader.bytes(length as usize)?;
    spelt.push(name);
    Ok(name)
}
