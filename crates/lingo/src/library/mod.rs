//! The builtins that need no player.
//!
//! A top-level function here also serves as a method or a property of its first argument:
//! `x.abs` and `x.abs()` are `abs(x)`.

mod lists;
mod maths;
mod prop_lists;
mod sorting;
mod strings;
mod types;

use crate::{PureFunction as Function, PureProperty as Property, PureTopic};

pub use prop_lists::{find_key, set_key};

pub const TOPICS: &[PureTopic] =
    &[types::TOPIC, maths::TOPIC, strings::TOPIC, lists::TOPIC, prop_lists::TOPIC];
