//! The builtins that need no player.
//!
//! A top-level function here also serves as a method or a property of its first argument:
//! `x.abs` and `x.abs()` are `abs(x)`.

mod colors;
mod dates;
mod geometry;
mod lists;
mod maths;
mod prop_lists;
mod sorting;
mod strings;
mod transforms;
mod types;
mod vectors;

use crate::{PureFunction as Function, PureProperty as Property, PureTopic};

pub use dates::date;
pub use lists::duplicate;
pub use prop_lists::{find_key, set_key};

pub const TOPICS: &[PureTopic] = &[
    types::TOPIC,
    maths::TOPIC,
    strings::TOPIC,
    lists::TOPIC,
    prop_lists::TOPIC,
    geometry::TOPIC,
    colors::TOPIC,
    dates::TOPIC,
    vectors::TOPIC,
    transforms::TOPIC,
];
