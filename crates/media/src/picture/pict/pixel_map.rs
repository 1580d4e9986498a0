//! The bitmaps in a picture: indexed, in direct colours, or compressed by QuickTime.

use footlight_core::{Picture, Point, Reader, Rect, Rgb};

use super::{Fault, Result, color, rect};
use crate::picture::packing::{from_555, index_at, unpack_runs};
use crate::picture::{PictureError, check_size, decode_jpeg, decode_png};

const HAS_COLORS: u16 = 0x8000;
const PITCH: u16 = 0x3FFF;
/// In the flags of a colour table: its entries are in order, whatever index they give.
const IN_ORDER: u16 = 0x8000;
const UNPACKED: u16 = 1;
const WITHOUT_PADDING: u16 = 2;
const SHORTEST_PACKED_ROW: usize = 8;
/// The packed length of a longer row takes two bytes.
const LONGEST_SHORT_ROW: usize = 250;

/// The header of a bitmap. Its rows come after other fields.
pub struct PixelMap {
    pub bounds: Rect,
    pub bits: u8,
    pitch: usize,
    packing: u16,
    components: usize,
    colors: Vec<u32>,
}

impl PixelMap {
    /// One that has no colours of its own is drawn in `back` and `fore`.
    pub fn read(data: &mut Reader, back: u32, fore: u32) -> Result<Self> {
        let (flags, bounds) = (data.u16()?, rect(data)?);
        let pitch = usize::from(flags & PITCH);
        let mut map =
            Self { bounds, bits: 1, pitch, packing: 0, components: 1, colors: vec![back, fore] };
        if flags & HAS_COLORS != 0 {
            let fields = Reader::big_endian(data.bytes(36)?);
            map.packing = fields.at(2).u16()?;
            map.bits = fields.at(19).u8()?;
            map.components = fields.at(20).u16()?.into();
            map.colors = if map.bits <= 8 { color_table(data)? } else { Vec::new() };
        }
        let least_pitch = (bounds.width().max(0) as usize * usize::from(map.bits)).div_ceil(8);
        // Some writers count only the three components of a pixel of 32 bits.
        let fits = pitch >= if map.bits == 32 { least_pitch / 4 * 3 } else { least_pitch };
        if !matches!(map.bits, 1 | 2 | 4 | 8 | 16 | 32) || bounds.is_empty() || !fits {
            return Err(Fault::Damaged("the header of a bitmap makes no sense"));
        }
        Ok(map)
    }

    pub fn read_rows(&self, data: &mut Reader, may_be_packed: bool) -> Result<Picture> {
        let (width, height) = (self.bounds.width() as usize, self.bounds.height() as u32);
        check_size(width as u32, height)?;
        let is_packed =
            may_be_packed && self.pitch >= SHORTEST_PACKED_ROW && self.packing != UNPACKED;
        let opaque = |red, green, blue| Rgb::new(red, green, blue).to_pixel();
        let mut pixels = Vec::new();
        for _ in 0..height {
            if is_packed && self.bits == 32 && self.packing == WITHOUT_PADDING {
                let row = data.bytes(3 * width)?.as_chunks().0.iter();
                pixels.extend(row.map(|&[red, green, blue]| opaque(red, green, blue)));
                continue;
            }
            let row =
                if is_packed { self.unpack_row(data)? } else { data.bytes(self.pitch)?.to_vec() };
            let byte = |at: usize| row.get(at).copied().unwrap_or_default();
            pixels.extend((0..width).map(|x| match self.bits {
                32 if !is_packed => opaque(byte(4 * x + 1), byte(4 * x + 2), byte(4 * x + 3)),
                32 if self.components == 4 => {
                    u32::from_be_bytes([0, 1, 2, 3].map(|it| byte(it * width + x)))
                }
                32 => opaque(byte(x), byte(width + x), byte(2 * width + x)),
                16 => from_555(u16::from_be_bytes([byte(2 * x), byte(2 * x + 1)])),
                bits => self.colors[usize::from(index_at(&row, bits, x))],
            }));
        }
        Ok(Picture::from_pixels(width as u32, height, pixels).ok_or(PictureError::WrongLength)?)
    }

    fn unpack_row(&self, data: &mut Reader) -> Result<Vec<u8>> {
        let length = if self.pitch > LONGEST_SHORT_ROW { data.u16()? } else { data.u8()?.into() };
        Ok(unpack_runs(data.bytes(length.into())?, if self.bits == 16 { 2 } else { 1 }, self.pitch))
    }
}

/// Always of 256 entries.
fn color_table(data: &mut Reader) -> Result<Vec<u32>> {
    let (_seed, flags, last) = (data.u32()?, data.u16()?, data.i16()?);
    let mut colors = vec![Rgb::BLACK.to_pixel(); 1 << u8::BITS];
    for place in 0..=last {
        let (index, color) = (data.i16()?, color(data)?);
        colors[usize::from(if flags & IN_ORDER != 0 { place } else { index } as u8)] = color;
    }
    Ok(colors)
}

/// An image that QuickTime compressed, and where its matrix puts it.
pub fn decompress(record: &[u8]) -> Result<(Picture, Rect)> {
    const MATRIX: usize = 2;
    const MATTE_LENGTH: usize = 38;
    const MASK_LENGTH: usize = 64;
    let record = Reader::big_endian(record);
    let mut data = record.at(MASK_LENGTH);
    let (matte_length, mask_length) = (record.at(MATTE_LENGTH).u32()?, data.u32()?);
    if matte_length > 0 {
        return Err(PictureError::Unsupported("PICT with a QuickTime matte".into()).into());
    }
    data.skip(mask_length as usize)?;
    let mut description = data.clone();
    data.skip(description.u32()? as usize)?;
    let picture = match &description.array()? {
        b"jpeg" => decode_jpeg(data.rest())?,
        b"png " => decode_png(data.rest())?,
        codec => {
            let feature = format!("PICT in the codec '{}'", codec.escape_ascii());
            return Err(PictureError::Unsupported(feature).into());
        }
    };
    let entry = |index: usize| record.at(MATRIX + 4 * index).i32().map(i64::from);
    let whole =
        |fixed: i64| ((fixed + 0x8000) >> 16).clamp(i16::MIN.into(), i16::MAX.into()) as i32;
    let corner = Point::new(whole(entry(6)?), whole(entry(7)?));
    let width = whole(entry(0)? * i64::from(picture.width()));
    let height = whole(entry(4)? * i64::from(picture.height()));
    Ok((picture, Rect::sized(corner, width, height)))
}
