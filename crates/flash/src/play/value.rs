//! The values that actions work with.

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::NodeId;

const LONGEST_TEXT: usize = 1 << 16;
const LONGEST_NAME: usize = 255;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Undefined,
    Truth(bool),
    Number(f64),
    Text(Rc<str>),
    Clip(NodeId),
}

impl Value {
    /// As in Flash 4, what is no number counts as 0.
    pub fn number(&self) -> f64 {
        match self {
            Self::Truth(truth) => u8::from(*truth).into(),
            Self::Number(number) => *number,
            Self::Text(text) => {
                text.trim().parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(0.0)
            }
            Self::Undefined | Self::Clip(_) => 0.0,
        }
    }

    pub(super) fn as_name(&self) -> String {
        self.to_string().chars().take(LONGEST_NAME).collect()
    }

    /// The bytes of its text.
    pub(super) fn weight(&self) -> usize {
        if let Self::Text(text) = self { text.len() } else { 0 }
    }

    pub(super) fn truth(&self) -> bool {
        matches!(self, Self::Clip(_)) || self.number().abs() > 0.0
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        // Platforms differ in the bits of what is not a number.
        Self::Number(if number.is_nan() { f64::NAN } else { number })
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text[..text.floor_char_boundary(LONGEST_TEXT)].into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined | Self::Clip(_) => Ok(()),
            Self::Truth(truth) => write!(out, "{truth}"),
            Self::Text(text) => out.write_str(text),
            Self::Number(number) if number.is_infinite() => {
                out.write_str(if *number > 0.0 { "Infinity" } else { "-Infinity" })
            }
            // Flash shows 15 digits, and no sign for zero.
            Self::Number(number) => {
                write!(out, "{}", format!("{number:.14e}").parse().unwrap_or(*number) + 0.0)
            }
        }
    }
}
