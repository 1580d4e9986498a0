//! Big-endian fields, one after another.

use std::ops::Deref;

use footlight_core::{Point, Rect, Rgb};

#[derive(Default)]
pub(crate) struct Out(Vec<u8>);

impl Out {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn zeros(self, count: usize) -> Self {
        self.bytes(&vec![0; count])
    }

    pub fn u8(self, value: u8) -> Self {
        self.bytes(&[value])
    }

    pub fn u16(self, value: u16) -> Self {
        self.bytes(&value.to_be_bytes())
    }

    pub fn i16(self, value: i16) -> Self {
        self.bytes(&value.to_be_bytes())
    }

    pub fn u32(self, value: u32) -> Self {
        self.bytes(&value.to_be_bytes())
    }

    pub fn i32(self, value: i32) -> Self {
        self.bytes(&value.to_be_bytes())
    }

    pub fn words(self, values: &[u32]) -> Self {
        values.iter().copied().fold(self, Self::u32)
    }

    /// The length of some bytes, in 32 bits.
    pub fn length(self, of: &[u8]) -> Self {
        self.u32(of.len() as u32)
    }

    pub fn point(self, point: Point) -> Self {
        self.i16(point.y as i16).i16(point.x as i16)
    }

    pub fn rect(self, rect: Rect) -> Self {
        self.point(rect.top_left()).point(Point::new(rect.right, rect.bottom))
    }

    /// Sixteen bits a component.
    pub fn wide_color(self, Rgb { red, green, blue }: Rgb) -> Self {
        self.bytes(&[red, red, green, green, blue, blue])
    }

    /// Where each item starts and the last one ends, and then the items.
    pub fn offsets_and_items(mut self, items: &[Vec<u8>]) -> Self {
        let mut offset = 0;
        for item in items {
            self = self.u32(offset);
            offset += item.len() as u32;
        }
        self.u32(offset).bytes(&items.concat())
    }

    /// The list that member info, movie info and cast lists are: a header, then items.
    pub fn item_list(header: &[u8], items: &[Vec<u8>]) -> Self {
        let out = Self::new().u32(header.len() as u32 + 4).bytes(header);
        out.u16(items.len() as u16).offsets_and_items(items)
    }
}

impl Deref for Out {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<Out> for Vec<u8> {
    fn from(out: Out) -> Self {
        out.0
    }
}
