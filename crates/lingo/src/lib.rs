//! The Lingo language: bytecode, compiler, values and virtual machine.

pub mod bytecode;
pub mod compiler;
