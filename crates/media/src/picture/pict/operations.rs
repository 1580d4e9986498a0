//! Reading a picture's operations, and carrying them out.

use std::collections::BTreeMap;

use footlight_core::{Encoding, Picture, Point, Reader, Rect, Rgb};

use super::outline::{Form, Outline};
use super::pixel_map::{PixelMap, decompress};
use super::port::{BLACK, COPY, OR, Port, WHITE, XOR};
use super::{Result, color, point, rect};
use crate::font::{FontRequest, Fonts, LARGEST_SIZE};

const END: u16 = 0xFF;
const BOLD: u8 = 1;
const ITALIC: u8 = 2;
const UNDERLINE: u8 = 4;
const USUAL_TEXT_SIZE: i32 = 12;

#[derive(Clone)]
enum Pattern {
    /// Eight rows of eight, set for the foreground colour.
    Bits([u8; 8]),
    Pixels(Picture),
}

impl Pattern {
    const SOLID: Self = Self::Bits([u8::MAX; 8]);

    fn at(&self, Point { x, y }: Point, fore: u32, back: u32) -> Option<u32> {
        match self {
            Self::Bits(rows) => {
                Some(if rows[(y & 7) as usize] << (x & 7) >= 0x80 { fore } else { back })
            }
            Self::Pixels(tile) => {
                let wrapped = |at: i32, side: u32| at.rem_euclid(side as i32) as u32;
                tile.pixel(wrapped(x, tile.width()), wrapped(y, tile.height()))
            }
        }
    }
}

/// What is left of the operations, and the settings that those before have made.
pub struct Recording<'a> {
    data: Reader<'a>,
    is_version_2: bool,
    port: &'a mut Port,
    pen: Point,
    pen_size: Point,
    pen_mode: u16,
    pen_pattern: Pattern,
    fill_pattern: Pattern,
    back_pattern: Pattern,
    corner: Point,
    last_rect: Rect,
    last_polygon: Outline,
    last_region: Outline,
    text: Text,
    /// The depth of the last bitmap in direct colours.
    direct_bits: Option<u8>,
}

#[derive(Default)]
struct Text {
    at: Point,
    font: u16,
    size: i32,
    face: u8,
    names: BTreeMap<u16, String>,
    fonts: Fonts,
}

impl<'a> Recording<'a> {
    pub fn new(data: Reader<'a>, is_version_2: bool, port: &'a mut Port) -> Self {
        Self {
            data,
            is_version_2,
            port,
            pen: Point::default(),
            pen_size: Point::new(1, 1),
            pen_mode: COPY,
            pen_pattern: Pattern::SOLID,
            fill_pattern: Pattern::SOLID,
            back_pattern: Pattern::Bits([0; 8]),
            corner: Point::default(),
            last_rect: Rect::default(),
            last_polygon: Outline::default(),
            last_region: Outline::default(),
            text: Text::default(),
            direct_bits: None,
        }
    }

    /// Gives the depth of its bitmaps, if they are in direct colours.
    pub fn play(mut self) -> Result<Option<u8>> {
        loop {
            let code = if self.is_version_2 {
                self.data.skip(self.data.position() % 2)?;
                self.data.u16()?
            } else {
                self.data.u8()?.into()
            };
            if code == END {
                return Ok(self.direct_bits);
            }
            self.perform(code)?;
        }
    }

    fn perform(&mut self, code: u16) -> Result<()> {
        let data = &mut self.data;
        match code {
            0x01 => self.port.clip = Some(Outline::read_region(data)?),
            0x02 => self.back_pattern = Pattern::Bits(data.array()?),
            0x03 => self.text.font = data.u16()?,
            0x04 => self.text.face = data.u8()?,
            0x07 => self.pen_size = point(data)?,
            0x08 => self.pen_mode = data.u16()?,
            0x09 => self.pen_pattern = Pattern::Bits(data.array()?),
            0x0A => self.fill_pattern = Pattern::Bits(data.array()?),
            0x0B => self.corner = point(data)?,
            0x0C => {
                let shift = Point::new(data.i16()?.into(), data.i16()?.into());
                let corner = in_16_bits(self.port.bounds.top_left() + shift);
                self.port.bounds = self.port.bounds.offset(corner - self.port.bounds.top_left());
            }
            0x0D => self.text.size = data.i16()?.into(),
            0x0E => self.port.fore = planar_color(data.u32()?),
            0x0F => self.port.back = planar_color(data.u32()?),
            0x12 => self.back_pattern = pixel_pattern(data, self.port)?,
            0x13 => self.pen_pattern = pixel_pattern(data, self.port)?,
            0x14 => self.fill_pattern = pixel_pattern(data, self.port)?,
            0x1A => self.port.fore = color(data)?,
            0x1B => self.port.back = color(data)?,
            0x20..=0x23 => {
                let from = if code & 1 == 0 { point(data)? } else { self.pen };
                self.pen = match code {
                    0x20 | 0x21 => point(data)?,
                    _ => in_16_bits(from + Point::new(data.i8()?.into(), data.i8()?.into())),
                };
                self.line(from, self.pen)?;
            }
            0x28..=0x2B => self.write(code)?,
            0x2C => {
                let length = data.u16()?;
                let mut entry = Reader::big_endian(data.bytes(length.into())?);
                self.text
                    .names
                    .insert(entry.u16()?, Encoding::MacRoman.decode(entry.pascal_bytes()?));
            }
            0x30..=0x8F => self.shape(code)?,
            0x90 | 0x91 | 0x98..=0x9B => self.bitmap(code)?,
            0x8200 => self.compressed()?,
            _ => {
                let length = length_of_other(code, data)?;
                data.skip(length)?;
            }
        }
        Ok(())
    }

    /// The pen hangs below and to the right of each point.
    fn line(&mut self, from: Point, to: Point) -> Result<()> {
        let (offset, fore, back) = (to - from, self.port.fore, self.port.back);
        let steps = offset.x.abs().max(offset.y.abs()).max(1);
        for step in 0..=steps {
            let along = |length: i32| {
                (2 * i64::from(length) * i64::from(step) + i64::from(steps))
                    .div_euclid(2 * i64::from(steps)) as i32
            };
            let at = from + Point::new(along(offset.x), along(offset.y));
            let area = Rect::sized(at, self.pen_size.x, self.pen_size.y);
            self.port.draw(area, self.pen_mode, 1, |at| self.pen_pattern.at(at, fore, back))?;
        }
        Ok(())
    }

    /// The code has the kind of shape, whether it is the last one again, and what to do with it.
    fn shape(&mut self, code: u16) -> Result<()> {
        let (kind, is_new, verb, data) = (code >> 4, code & 8 == 0, code & 7, &mut self.data);
        match kind {
            7 if is_new => self.last_polygon = Outline::read_polygon(data)?,
            8 if is_new => self.last_region = Outline::read_region(data)?,
            _ if is_new => self.last_rect = rect(data)?,
            _ => {}
        }
        let form = match kind {
            4 => Form::Rounded(self.corner),
            5 => Form::OVAL,
            6 => Form::Wedge { start: data.i16()?.into(), sweep: data.i16()?.into() },
            _ => Form::Rect,
        };
        let in_rect = Outline { bounds: self.last_rect, form };
        let outline = match kind {
            7 => &self.last_polygon,
            8 => &self.last_region,
            _ => &in_rect,
        };
        let (pattern, mode) = match (verb, &outline.form) {
            (0, Form::Polygon(corners)) => {
                return corners.clone().windows(2).try_for_each(|ends| self.line(ends[0], ends[1]));
            }
            (0 | 1, _) => (&self.pen_pattern, self.pen_mode),
            (2, _) => (&self.back_pattern, COPY),
            (3, _) => (&Pattern::SOLID, XOR),
            (4, _) => (&self.fill_pattern, COPY),
            _ => return Ok(()),
        };
        let (pen, fore, back) = (self.pen_size, self.port.fore, self.port.back);
        self.port.draw(outline.bounds, mode, outline.cost(), |at| {
            let is_covered =
                if verb == 0 { outline.is_on_frame(at, pen) } else { outline.contains(at) };
            pattern.at(at, fore, back).filter(|_| is_covered)
        })
    }

    fn write(&mut self, code: u16) -> Result<()> {
        let (data, text, fore) = (&mut self.data, &mut self.text, self.port.fore);
        let mut step = |is_given: bool| if is_given { data.u8().map(i32::from) } else { Ok(0) };
        let shift = Point::new(step(code & 1 != 0)?, step(code & 2 != 0)?);
        text.at = if code == 0x28 { point(data)? } else { in_16_bits(text.at + shift) };
        let size = if text.size > 0 { text.size.min(LARGEST_SIZE) } else { USUAL_TEXT_SIZE };
        let font = text.fonts.get(FontRequest {
            name: text.names.get(&text.font).map_or(font_name(text.font), String::as_str),
            size,
            bold: text.face & BOLD != 0,
            italic: text.face & ITALIC != 0,
            anti_aliased: false,
        });
        let mut at = text.at;
        for character in Encoding::MacRoman.decode(data.pascal_bytes()?).chars() {
            self.port.charge((size * size) as u64)?;
            for (offset, _) in font.glyph(character).pixels() {
                self.port.draw(Rect::sized(at + offset, 1, 1), OR, 1, |_| Some(fore))?;
            }
            at.x += font.advance(character);
        }
        let underline = Rect::new(text.at.x, at.y + 1, at.x, at.y + 2);
        self.port.draw(underline, OR, 1, |_| (text.face & UNDERLINE != 0).then_some(fore))
    }

    fn bitmap(&mut self, code: u16) -> Result<()> {
        let data = &mut self.data;
        if code >= 0x9A {
            let _address = data.u32()?;
        }
        let map = PixelMap::read(data, self.port.back, self.port.fore)?;
        let (source, target, mode) = (rect(data)?, rect(data)?, data.u16()?);
        let mask =
            if code & 1 != 0 { Outline::read_region(data)? } else { Outline::of_rect(target) };
        self.port.charge(map.bounds.width() as u64 * map.bounds.height() as u64)?;
        let picture = map.read_rows(data, code >= 0x98)?;
        self.direct_bits = self.direct_bits.max((map.bits > 8).then_some(map.bits));
        let source = source.offset(Point::default() - map.bounds.top_left());
        self.port.draw(target, mode, 1, |at| {
            stretched(&picture, source, target, at).filter(|_| mask.contains(at))
        })
    }

    /// What follows is for computers without QuickTime, and says so; or it is another band.
    fn compressed(&mut self) -> Result<()> {
        let length = self.data.u32()?;
        let (picture, target) = decompress(self.data.bytes(length as usize)?)?;
        let source = Rect::new(0, 0, picture.width() as i32, picture.height() as i32);
        self.port.charge(picture.pixels().len() as u64)?;
        self.port.is_muted = false;
        self.port.draw(target, COPY, 1, |at| stretched(&picture, source, target, at))?;
        self.direct_bits = Some(32);
        self.port.is_muted = true;
        Ok(())
    }
}

fn stretched(picture: &Picture, source: Rect, target: Rect, at: Point) -> Option<u32> {
    let along = |start: i32, offset: i32, from: i32, to: i32| {
        (i64::from(start) + i64::from(offset) * i64::from(from) / i64::from(to)) as u32
    };
    let x = along(source.left, at.x - target.left, source.width(), target.width());
    picture.pixel(x, along(source.top, at.y - target.top, source.height(), target.height()))
}

/// QuickDraw's coordinates wrap round.
fn in_16_bits(Point { x, y }: Point) -> Point {
    Point::new((x as i16).into(), (y as i16).into())
}

fn pixel_pattern(data: &mut Reader, port: &mut Port) -> Result<Pattern> {
    const ONE_COLOR: u16 = 2;
    let (kind, _in_black_and_white) = (data.u16()?, data.u64()?);
    Ok(Pattern::Pixels(match kind {
        ONE_COLOR => Picture::filled(1, 1, color(data)?),
        _ => {
            let map = PixelMap::read(data, WHITE, BLACK)?;
            port.charge(map.bounds.width() as u64 * map.bounds.height() as u64)?;
            map.read_rows(data, true)?
        }
    }))
}

/// One of the eight colours of the first QuickDraw, which has a bit for each of a printer's inks.
fn planar_color(planes: u32) -> u32 {
    let [cyan, magenta, yellow, black] = [0x100, 0x80, 0x40, 0x20];
    let light = |ink: u32| if planes & (ink | black) == 0 { u8::MAX } else { 0 };
    Rgb::new(light(cyan), light(magenta), light(yellow)).to_pixel()
}

fn font_name(number: u16) -> &'static str {
    match number {
        0 => "Chicago",
        2 => "New York",
        4 => "Monaco",
        16 => "Palatino",
        20 => "Times",
        21 => "Helvetica",
        22 => "Courier",
        _ => "Geneva",
    }
}

/// What is left of an operation that draws nothing here: a comment, a fine setting, a spare code.
fn length_of_other(code: u16, data: &mut Reader) -> Result<usize> {
    Ok(match code {
        0x11 => 1,
        0x05 | 0x15 | 0x16 | 0xA0 => 2,
        0x06 => 4,
        0x1D | 0x1F => 6,
        0x10 => 8,
        0x24..=0x2F | 0x92..=0x9F | 0xA2..=0xAF => data.u16()?.into(),
        0xA1 => (data.u32()? as u16).into(),
        0xD0..=0xFE | 0x8100.. => data.u32()? as usize,
        0x100..0x8000 => usize::from(code >> 8) * 2,
        _ => 0,
    })
}
