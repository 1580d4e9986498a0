//! The bars of the score, from Director 6: a sprite's frames, behaviours and name.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use footlight_core::{Encoding, Reader};
use serde::{Deserialize, Serialize};

use super::frames::Entries;
use super::layout::Records;
use crate::item_list::terminated_text;
use crate::{Error, MemberId, Result};

const KEY_FRAMES: usize = 40;
const BEHAVIOR_LENGTH: usize = 8;
/// Spans can point to the same entries, so their total has a limit of its own.
const MOST_BYTES: usize = 32 << 20;

/// Names a span within one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpanId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start_frame: u32,
    /// The last frame that the sprite is in.
    pub end_frame: u32,
    /// Where the author set the sprite, as offsets from the start. The score has every frame anyway.
    pub key_frames: Vec<u32>,
    /// In the order in which they get events.
    pub behaviors: Vec<Behavior>,
    /// Empty unless the author named the sprite, which MX 2004 allows.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Behavior {
    pub script: MemberId,
    /// The source of a property list with the instance's first values, or empty.
    pub parameters: String,
}

/// A span is three entries in a row: its frames, its behaviours and its name.
pub(super) fn read_all(
    entries: &Entries,
    ids: impl Iterator<Item = SpanId>,
    encoding: Encoding,
    records: &Records,
) -> Result<BTreeMap<SpanId, Span>> {
    let mut bytes_left = MOST_BYTES;
    let mut entry = |index: u32| {
        let bytes = entries.get(index)?;
        let left = bytes_left.checked_sub(bytes.len());
        bytes_left = left.ok_or_else(|| Error::damaged("its behaviours are far too large"))?;
        Ok::<_, Error>(bytes)
    };
    let mut spans = BTreeMap::new();
    for id in ids {
        let Entry::Vacant(vacancy) = spans.entry(id) else { continue };
        let mut frames = Reader::big_endian(entry(id.0)?);
        let (Ok(start_frame), Ok(end_frame)) = (frames.u32(), frames.u32()) else { continue };
        let offsets = frames.at(KEY_FRAMES).rest().as_chunks().0;
        let key_frames = offsets.iter().copied().map(u32::from_be_bytes).collect();
        let mut behaviors = Vec::new();
        for behavior in entry(id.0 + 1)?.as_chunks::<BEHAVIOR_LENGTH>().0 {
            let mut behavior = Reader::big_endian(behavior);
            let Some(script) = records.member(&mut behavior)? else { continue };
            let parameters = match behavior.u32()? {
                0 => String::new(),
                index => terminated_text(entry(index)?, encoding),
            };
            behaviors.push(Behavior { script, parameters });
        }
        let name = terminated_text(entry(id.0.saturating_add(2))?, encoding);
        vacancy.insert(Span { start_frame, end_frame, key_frames, behaviors, name });
    }
    Ok(spans)
}
