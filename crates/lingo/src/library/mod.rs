//! The builtins that need no player.
//!
//! A top-level function here also serves as a method or a property of its first argument:
//! `x.abs` and `x.abs()` are `abs(x)`.

use crate::PureTopic;

pub const TOPICS: &[PureTopic] = &[];
