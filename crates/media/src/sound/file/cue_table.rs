//! Macromedia's table of cue points, in a cast's `cupt` chunk and in Shockwave Audio.

use footlight_core::{Encoding, Reader};

use super::{at_most, before_zero};
use crate::sound::{CuePoint, Result, SampleRate};

const NAME_LENGTH: usize = 32;

pub fn read(table: &[u8], rate: SampleRate, encoding: Encoding) -> Result<Vec<CuePoint>> {
    let mut table = Reader::big_endian(table);
    let count = table.u32()?;
    let cue_point = |_| {
        let frame = rate.frame_at(table.u32()?);
        let name = encoding.decode(name_in(&table.array()?));
        Ok(CuePoint { name, frame })
    };
    (0..count).map(cue_point).collect()
}

/// A cast puts the length first, and Shockwave Audio a zero last. A length is below any letter.
fn name_in(field: &[u8; NAME_LENGTH]) -> &[u8] {
    match field {
        [length, name @ ..] if usize::from(*length) < NAME_LENGTH => {
            at_most(name, (*length).into())
        }
        _ => before_zero(field),
    }
}
