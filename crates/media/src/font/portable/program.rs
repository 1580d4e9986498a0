//! A character's program: one outline, or several others moved and scaled.

use std::ops::Range;

use footlight_core::Reader;

use super::outline::Outline;
use super::{CUT_SHORT, FontError, Result, extras, unsigned};

const COMPOUND: u8 = 0x80;
const HAS_EXTRAS: u8 = 0x40;
const ELEMENT_COUNT: u8 = 0x3F;
const UNIT_SCALE: f32 = 4096.0;
/// Bounds the work for one character, whose elements may name each other in a circle.
const MOST_BYTES: usize = 8192;

/// Along one axis.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub scale: f32,
    pub offset: f32,
}

impl Stretch {
    const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    fn read(reader: &mut Reader, form: u8) -> Result<Self> {
        let scale = match form {
            0..=2 => 1.0,
            3 | 4 => f32::from(reader.i16()?) / UNIT_SCALE,
            _ => 0.0,
        };
        let offset = match form {
            1 | 3 => (reader.u8()? as i8).into(),
            2 | 4 => reader.i16()?.into(),
            _ => 0.0,
        };
        Ok(Self { scale, offset })
    }

    pub fn apply(self, coordinate: f32) -> f32 {
        coordinate * self.scale + self.offset
    }

    fn within(self, outer: Self) -> Self {
        Self { scale: self.scale * outer.scale, offset: outer.apply(self.offset) }
    }
}

pub(super) struct Part {
    pub outline: Outline,
    pub stretch: [Stretch; 2],
}

pub(super) fn read(programs: &[u8], place: Range<usize>) -> Result<Vec<Part>> {
    let mut pending = vec![(place, [Stretch::NONE; 2])];
    let (mut parts, mut spent) = (Vec::new(), 0);
    while let Some((place, stretch)) = pending.pop() {
        let program = programs.get(place.clone()).ok_or(CUT_SHORT)?;
        spent += program.len();
        if spent > MOST_BYTES {
            return Err(FontError::Damaged("a character is too intricate"));
        }
        let mut reader = Reader::big_endian(program);
        let Ok(flags) = reader.u8() else { continue };
        if flags & COMPOUND == 0 {
            parts.push(Part { outline: Outline::read(program)?, stretch });
            continue;
        }
        if flags & HAS_EXTRAS != 0 {
            extras(&mut reader)?;
        }
        let mut earliest = place.start;
        for _ in 0..flags & ELEMENT_COUNT {
            // Three digits in base six.
            let forms = reader.u8()?;
            let x = Stretch::read(&mut reader, forms % 6)?.within(stretch[0]);
            let y = Stretch::read(&mut reader, forms / 6 % 6)?.within(stretch[1]);
            pending.push((element_place(&mut reader, forms / 36, &mut earliest)?, [x, y]));
        }
    }
    Ok(parts)
}

/// Elements that are new are stored just before their character, from `earliest` backwards.
fn element_place(reader: &mut Reader, form: u8, earliest: &mut usize) -> Result<Range<usize>> {
    let mut packed = |bytes, offset_bits: u32| {
        unsigned(reader, bytes).map(|both| (both >> offset_bits, both % (1 << offset_bits)))
    };
    let (length, start) = match form {
        0..=2 => {
            let length = match form {
                2 => unsigned(reader, 2)?,
                high => usize::from(high) << 8 | unsigned(reader, 1)?,
            };
            *earliest = earliest.checked_sub(length).ok_or(CUT_SHORT)?;
            (length, *earliest)
        }
        3 => {
            let (length, distance) = packed(3, 15)?;
            (length, earliest.checked_sub(distance).ok_or(CUT_SHORT)?)
        }
        4 => packed(3, 15)?,
        5 => packed(4, 23)?,
        _ => (unsigned(reader, 2)?, unsigned(reader, 3)?),
    };
    Ok(start..start + length)
}
