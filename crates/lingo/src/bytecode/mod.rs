//! Compiled Lingo: the code of Director's own stack machine, the same for every version.

mod entity;
mod instruction;
mod script;

pub use entity::{Entity, Subject};
pub use instruction::{
    Arguments, ChunkKind, Container, Instruction, Operator, Placement, StackEffect, Variable,
};
pub use script::{Handler, Name, Script};
