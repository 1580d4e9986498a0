//! Where the language differs from one version of Director, or one movie, to another.

use footlight_core::{Encoding, Time};
use serde::{Deserialize, Serialize};

use crate::semantics::Collation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Director's version times 100, for the compiler. Behaviour goes by the named rules below.
    pub version: u16,
    /// What `charToNum` and `numToChar` go by.
    pub encoding: Encoding,
    /// What the equality and order of strings go by.
    pub collation: Collation,
    /// Void compares as 0 does. Without this it is less than any number, and only `void = 0` holds.
    pub void_is_zero: bool,
    /// `#a = "a"`
    pub symbols_equal_strings: bool,
    /// `[1] = [1, 2]`
    pub lists_equal_longer_lists: bool,
    /// `[2, 2] = 2`
    pub lists_equal_their_items: bool,
    /// `getPos` and its kin find a list by its contents, and not only the very same list.
    pub searches_compare_lists: bool,
    /// `integer("2.5")` is 3 rather than void.
    pub integer_reads_fractions: bool,
    /// `integer(-2.0)` is -1: a half is added and the fraction dropped, whatever the sign.
    #[serde(default)]
    pub integer_adds_a_half: bool,
    /// `put rgb(1, 2, 3)` shows `color( 1, 2, 3 )`.
    pub rgb_prints_as_color: bool,
    /// `timeout(...)` is never a call of the movie's `on timeOut`.
    pub timeout_is_a_function: bool,
    /// What each turn of a `repeat` costs on the clock.
    #[serde(deserialize_with = "footlight_core::saving::cost")]
    pub loop_cost: Time,
    /// What each call of a handler costs on the clock.
    #[serde(deserialize_with = "footlight_core::saving::cost")]
    pub call_cost: Time,
}

impl Rules {
    /// `version` is Director's, times 100: 400, 850, 1000.
    pub fn new(version: u16, encoding: Encoding) -> Self {
        Self {
            version,
            encoding,
            collation: Collation::new(version, encoding),
            void_is_zero: version >= 500,
            symbols_equal_strings: version >= 500,
            lists_equal_longer_lists: version < 500,
            lists_equal_their_items: version < 600,
            searches_compare_lists: version >= 600,
            integer_reads_fractions: version >= 500,
            integer_adds_a_half: version < 500,
            rgb_prints_as_color: version >= 1000,
            timeout_is_a_function: version >= 800,
            loop_cost: Time::from_micros(1),
            call_cost: Time::from_micros(2),
        }
    }
}
