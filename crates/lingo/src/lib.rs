//! The Lingo language: bytecode, compiler, values and virtual machine.
