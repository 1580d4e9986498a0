//! The markers above the score (`VWLB`).

use footlight_core::{Encoding, Reader};

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub frame: u32,
    pub name: String,
    /// What the author wrote below the name in the Markers window.
    pub comment: String,
}

impl Label {
    /// Parses a `VWLB` chunk into labels in the order of their frames.
    pub fn parse_all(bytes: &[u8], encoding: Encoding) -> Result<Vec<Self>> {
        let mut table = Reader::big_endian(bytes);
        let count = usize::from(table.u16()?);
        // An extra entry marks the end of the last text.
        let texts = table.position() + (count + 1) * 4;
        let mut labels = Vec::new();
        for _ in 0..count {
            let (frame, start) = (table.u16()?.into(), table.u16()?);
            let length = table.at(table.position() + 2).u16()?.checked_sub(start);
            let length = length.ok_or_else(|| Error::damaged("a name ends before it starts"))?;
            let text = encoding.decode(table.at(texts + usize::from(start)).bytes(length.into())?);
            let (name, comment) = text.split_once('\r').unwrap_or((&text, ""));
            labels.push(Self { frame, name: name.to_owned(), comment: comment.to_owned() });
        }
        labels.sort_by_key(|label| label.frame);
        Ok(labels)
    }
}
