//! Compiled Lingo: the code of Director's own stack machine, the same for every version.

mod entity;
mod file;
mod instruction;
mod listing;
mod script;

pub(crate) use entity::bank;
pub use entity::{Entity, Subject};
pub use file::{Format, ReadError, ScriptWriter, WriteError, WrittenScripts, read_scripts};
pub use instruction::{
    Arguments, ChunkKind, Container, Instruction, Operator, Placement, StackEffect, Variable,
};
pub use listing::Listing;
pub use script::{Handler, Name, Script};
