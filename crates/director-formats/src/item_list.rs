//! The header and numbered items that member info, movie info and cast lists are made of.

use footlight_core::{Encoding, Point, Reader, Rect};

use crate::Result;

pub(crate) struct ItemList<'a> {
    /// Starts with its own length.
    pub header: Reader<'a>,
    offsets: Reader<'a>,
    pub count: usize,
    items: &'a [u8],
}

impl<'a> ItemList<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header = Reader::big_endian(bytes);
        let mut table = header.at(header.at(0).u32()? as usize);
        let count = usize::from(table.u16()?);
        let offsets = Reader::big_endian(table.bytes((count + 1) * 4)?);
        Ok(Self { header, offsets, count, items: table.rest() })
    }

    /// Empty past the end of the list, because each version adds items.
    pub fn item(&self, index: usize) -> Result<&'a [u8]> {
        if index >= self.count {
            return Ok(&[]);
        }
        let mut offsets = self.offsets.at(index * 4);
        let (start, end) = (offsets.u32()?, offsets.u32()?);
        let mut item = Reader::big_endian(self.items).at(start as usize);
        Ok(item.bytes(end.saturating_sub(start) as usize)?)
    }

    /// An item that is text up to its end or its first zero.
    pub fn text(&self, index: usize, encoding: Encoding) -> Result<String> {
        Ok(terminated_text(self.item(index)?, encoding))
    }

    /// An item that is text after a length byte.
    pub fn pascal_text(&self, index: usize, encoding: Encoding) -> Result<String> {
        let (&length, text) = self.item(index)?.split_first().unwrap_or((&0, &[]));
        Ok(encoding.decode(text.get(..length.into()).unwrap_or(text)))
    }
}

pub(crate) fn terminated_text(bytes: &[u8], encoding: Encoding) -> String {
    encoding.decode(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
}

/// A QuickDraw point, which has its vertical part first.
pub(crate) fn read_point(reader: &mut Reader) -> Result<Point> {
    let (y, x) = (reader.i16()?, reader.i16()?);
    Ok(Point::new(x.into(), y.into()))
}

/// A QuickDraw rectangle: top, left, bottom, right.
pub(crate) fn read_rect(reader: &mut Reader) -> Result<Rect> {
    let (near, far) = (read_point(reader)?, read_point(reader)?);
    Ok(Rect::new(near.x, near.y, far.x, far.y))
}
