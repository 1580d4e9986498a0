//! The Lingo language: bytecode, compiler, values and virtual machine.
//!
//! [`bytecode`] and [`compiler`] make a script of a file or of source. A [`Vm`] runs scripts on
//! behalf of a [`Host`], which adds everything that is not the language: sprites, members, events.

pub mod bytecode;
mod code;
pub mod compiler;
mod error;
mod flow;
mod host;
pub mod library;
mod objects;
mod rules;
pub mod semantics;
mod table;
mod value;
mod vm;
mod world;

pub use code::{LineFinder, LineStart, ScriptKey};
pub use error::{CallSite, Error, Result, ScriptError};
pub use flow::{Call, Flow};
pub use host::{Host, HostValues};
pub use objects::{Handler, MovieScripts};
pub use rules::Rules;
pub use table::{
    Args, Entry, Function, Kind, MANY, Owner, Property, PureFunction, PureProperty, PureTopic,
    Topic,
};
pub use value::{
    Chunk, ChunkRef, ChunkSource, Color, Date, Heap, HostRef, Id, List, Object, PropList, ScriptId,
    Str, Symbol, Symbols, Transform, Value, Vector,
};
pub use vm::{Parked, Running, Saved, Stopped, Usage, Vm, catalogue, value_free};
pub use world::{Context, Globals, View, World};
