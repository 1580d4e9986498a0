//! Where the language differs from one version of Director, or one movie, to another.

use footlight_core::{Encoding, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Director's version times 100, for the compiler. Behaviour goes by the named rules below.
    pub version: u16,
    /// What `charToNum` and the order of strings go by.
    pub encoding: Encoding,
    /// What each turn of a `repeat` costs on the clock.
    pub loop_cost: Time,
    /// What each call of a handler costs on the clock.
    pub call_cost: Time,
}

impl Rules {
    /// `version` is Director's, times 100: 400, 850, 1000.
    pub fn new(version: u16, encoding: Encoding) -> Self {
        Self { version, encoding, loop_cost: Time::from_micros(1), call_cost: Time::from_micros(2) }
    }
}
