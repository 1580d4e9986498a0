//! The file format of Paige, the text engine inside Director: sections of numbers written in
//! hexadecimal digits, with repeats shortened.

use footlight_core::Reader;

use crate::{Error, Result};

const BYTES: u8 = 0;
const END: u8 = 3;
const REPEAT: u8 = 0x80;
const COUNTED: u8 = 0x40;
/// Real sections have a few numbers for each byte; a damaged one could have a hundred.
const MOST_VALUES: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Number(i32),
    Bytes(&'a [u8]),
}

pub(super) struct Section<'a> {
    pub key: u32,
    /// How many records it holds.
    pub count: usize,
    data: &'a [u8],
}

/// Stops at padding, or at a section that is cut short, as the last and least sometimes is.
pub(super) fn sections(chunk: &[u8]) -> Vec<Section<'_>> {
    let mut reader = Reader::big_endian(chunk);
    std::iter::from_fn(|| section(&mut reader)).collect()
}

fn section<'a>(reader: &mut Reader<'a>) -> Option<Section<'a>> {
    let mut field = |digits| {
        u32::from_str_radix(std::str::from_utf8(reader.bytes(digits).ok()?).ok()?, 16).ok()
    };
    let (key, length, count) = (field(4)?, field(8)?, field(8)?);
    Some(Section { key, count: count as usize, data: reader.bytes(length as usize).ok()? })
}

impl<'a> Section<'a> {
    pub fn values(&self) -> Result<Vec<Value<'a>>> {
        let mut reader = Reader::big_endian(self.data);
        let mut values = Vec::new();
        let mut last = 0;
        loop {
            match reader.u8().unwrap_or(END) {
                END => return Ok(values),
                BYTES => {
                    let length = number(&mut reader)? as u32 as usize;
                    reader.skip(b",".len())?;
                    values.push(Value::Bytes(reader.bytes(length)?));
                }
                code if code & REPEAT != 0 => {
                    let count = if code & COUNTED != 0 { reader.u8()? } else { 1 };
                    values.extend(std::iter::repeat_n(Value::Number(last), count.into()));
                }
                _ => {
                    last = number(&mut reader)?;
                    values.push(Value::Number(last));
                }
            }
            if values.len() > MOST_VALUES {
                return Err(Error::damaged("a section is too long"));
            }
        }
    }
}

fn number(reader: &mut Reader) -> Result<i32> {
    let negative = reader.rest().starts_with(b"-");
    reader.skip(negative.into())?;
    let mut value = 0_i32;
    while let Some(digit) = reader.rest().first().and_then(|&byte| char::from(byte).to_digit(16)) {
        value = (value << 4) | digit as i32;
        reader.skip(1)?;
    }
    Ok(if negative { value.wrapping_neg() } else { value })
}

/// The values of one record, by their place in it.
#[derive(Clone, Copy)]
pub(super) struct Record<'v, 'a>(pub &'v [Value<'a>]);

impl<'a> Record<'_, 'a> {
    pub fn number(self, place: usize) -> Result<i32> {
        match self.0.get(place) {
            Some(&Value::Number(number)) => Ok(number),
            _ => Err(Error::damaged("a number is missing")),
        }
    }

    /// A number that was stored in 16 bits, and so may be written without its sign.
    pub fn short(self, place: usize) -> Result<i32> {
        Ok((self.number(place)? as i16).into())
    }

    /// A count, an index or an offset.
    pub fn unsigned(self, place: usize) -> Result<usize> {
        Ok(self.number(place)? as u32 as usize)
    }

    pub fn bytes(self, place: usize) -> Option<&'a [u8]> {
        match self.0.get(place) {
            Some(&Value::Bytes(bytes)) => Some(bytes),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::{Bytes, Number};
    use super::*;

    #[test]
    fn numbers_repeat_and_bytes_are_counted() {
        let chunk = b"00070000001200000002\x02-1F\x81\x01A\xC2\x02\x003,a\x03b\x020\x03\0";
        let sections = sections(chunk);
        assert_eq!((sections.len(), sections[0].key, sections[0].count), (1, 7, 2));
        let [minus, ten] = [Number(-31), Number(10)];
        let expected = [minus, minus, ten, ten, ten, Bytes(b"a\x03b"), Number(0)];
        assert_eq!(sections[0].values().unwrap(), expected);
    }
}
