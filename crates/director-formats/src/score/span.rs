//! The bars of the score, from Director 6: a sprite's frames, behaviours and name.

use serde::{Deserialize, Serialize};

use crate::MemberId;

/// Names a span within one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpanId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start_frame: u32,
    /// The last frame that the sprite is in.
    pub end_frame: u32,
    /// In the order in which they get events.
    pub behaviors: Vec<Behavior>,
    /// Empty unless the author named the sprite, which MX 2004 allows.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Behavior {
    pub script: MemberId,
    /// The source of a property list with the instance's first values, or empty.
    pub parameters: String,
}
