//! Bounds-checked reading of binary data.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    Big,
    Little,
}

/// The data ends before a field that it should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the data ends at byte {length}, but byte {needed} is needed")]
pub struct Truncated {
    pub length: usize,
    pub needed: usize,
}

/// A position in a byte slice, from which fields are read in turn.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    data: &'a [u8],
    position: usize,
    order: ByteOrder,
}

macro_rules! read_numbers {
    ($($number:ident),*) => {$(
        pub fn $number(&mut self) -> Result<$number, Truncated> {
            let bytes = self.array()?;
            Ok(match self.order {
                ByteOrder::Big => $number::from_be_bytes(bytes),
                ByteOrder::Little => $number::from_le_bytes(bytes),
            })
        }
    )*};
}

impl<'a> Reader<'a> {
    pub fn new(data: &'a [u8], order: ByteOrder) -> Self {
        Self { data, position: 0, order }
    }

    pub fn big_endian(data: &'a [u8]) -> Self {
        Self::new(data, ByteOrder::Big)
    }

    /// A second reader of the same data. A position past the end fails at its first read.
    pub fn at(&self, position: usize) -> Self {
        Self { position, ..*self }
    }

    pub fn order(&self) -> ByteOrder {
        self.order
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// What has not been read yet.
    pub fn rest(&self) -> &'a [u8] {
        self.data.get(self.position..).unwrap_or_default()
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Truncated> {
        let needed = self.position.saturating_add(count);
        let length = self.data.len();
        let bytes = self.data.get(self.position..needed).ok_or(Truncated { length, needed })?;
        self.position = needed;
        Ok(bytes)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), Truncated> {
        self.bytes(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Truncated> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    /// A string of bytes that follows its one-byte length.
    pub fn pascal_bytes(&mut self) -> Result<&'a [u8], Truncated> {
        let length = self.u8()?;
        self.bytes(length.into())
    }

    read_numbers!(u8, i8, u16, i16, u32, i32, u64, f32, f64);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_in_either_order() {
        assert_eq!(Reader::big_endian(&[1, 2]).u16(), Ok(0x0102));
        assert_eq!(Reader::new(&[1, 2], ByteOrder::Little).u16(), Ok(0x0201));
    }

    #[test]
    fn reading_past_the_end_says_how_far() {
        let reader = Reader::big_endian(&[1, 2, 3]);
        assert_eq!(reader.at(1).u32(), Err(Truncated { length: 3, needed: 5 }));
        assert!(reader.at(usize::MAX).u8().is_err());
    }
}
