//! What the operators mean, beyond the interpreter's fast paths for integers and floats.

mod alphabets;
pub mod arithmetic;
mod calendar;
pub mod chunks;
mod collation;
mod color;
pub mod compare;
pub mod convert;
pub mod number;
pub mod print;
mod space;
pub(crate) mod walk;

use serde::{Deserialize, Serialize};

pub use collation::Collation;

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
