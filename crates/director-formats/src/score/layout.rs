//! The five generations of channel record.

use footlight_core::Reader;

use super::SpanId;
use crate::{MemberId, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// And Director 3.
    Director2,
    Director4,
    Director5,
    Director6,
    /// Director 7 and every later version.
    Director7,
}

impl Layout {
    pub fn of(record_length: u16, has_spans: bool) -> Option<Self> {
        match (record_length, has_spans) {
            (20, false) => Some(Self::Director4),
            (24, false) => Some(Self::Director5),
            (24, true) => Some(Self::Director6),
            (48..=255, true) => Some(Self::Director7),
            _ => None,
        }
    }

    /// How many records the main channels take before the first sprite's.
    pub fn main_records(self) -> u16 {
        match self {
            Self::Director2 | Self::Director4 | Self::Director5 => 2,
            Self::Director6 | Self::Director7 => 6,
        }
    }
}

/// What is needed to decode the records of one score.
pub(super) struct Records<'a> {
    pub layout: Layout,
    pub cast_lib: &'a dyn Fn(i16) -> u16,
}

impl Records<'_> {
    pub fn of_version_4(&self) -> Self {
        Self { layout: Layout::Director4, cast_lib: self.cast_lib }
    }

    /// Reads a reference to a cast, which Director 4 does not have.
    pub fn cast_lib(&self, reader: &mut Reader) -> Result<u16> {
        const OWN_CAST: i16 = -1;
        Ok((self.cast_lib)(if self.layout == Layout::Director4 {
            OWN_CAST
        } else {
            reader.i16()?
        }))
    }

    pub fn member(&self, reader: &mut Reader) -> Result<Option<MemberId>> {
        let (cast_lib, number) = (self.cast_lib(reader)?, reader.u16()?);
        Ok((number != 0).then_some(MemberId::new(cast_lib, number.into())))
    }

    pub fn span(&self, reader: &mut Reader) -> Result<Option<SpanId>> {
        Ok(Some(SpanId(reader.u32()?)).filter(|id| id.0 != 0))
    }
}
