//! Loaded scripts.

use serde::{Deserialize, Serialize};

use crate::Symbol;

/// The host's name for a script, which must be the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ScriptKey(pub u64);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Slot {
    Global(Symbol),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Code {
    pub name: String,
    pub is_factory: bool,
    pub handler_names: Vec<Symbol>,
    pub properties: Vec<Symbol>,
}

impl Code {
    pub fn key(&self) -> Option<ScriptKey> {
        None
    }

    pub fn has_loose_statements(&self) -> bool {
        false
    }
}
