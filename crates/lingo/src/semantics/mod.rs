//! What the operators mean, beyond the interpreter's fast paths for integers and floats.

pub mod arithmetic;
pub mod chunks;
pub mod compare;
pub mod convert;
pub mod print;

use serde::{Deserialize, Serialize};

/// The properties that change how values are printed and split.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub float_precision: i32,
    pub item_delimiter: char,
}

impl Default for Settings {
    fn default() -> Self {
        Self { float_precision: 4, item_delimiter: ',' }
    }
}
