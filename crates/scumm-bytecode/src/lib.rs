//! The instruction set of SCUMM v5. One table, [`INSTRUCTIONS`], drives [`decode`], [`encode`] and
//! [`listing`].

mod decode;
mod encode;
mod form;
mod instruction;
mod listing;
mod table;
#[cfg(test)]
mod tests;

pub use decode::{DecodeError, decode, text_length};
pub use encode::{Mismatch, encode};
pub use form::{Form, Group, Operand};
pub use instruction::{Argument, Instruction, Place, Value, Variable};
pub use listing::listing;
pub use table::{INSTRUCTIONS, Op};
