//! Lingo bytecode back to source.
//!
//! Where several spellings mean the same, the one is chosen that compiles to the code in hand. So
//! the source is in the verbose syntax before Director 7, and mostly in the dot syntax from then on.

mod calls;
mod control;
mod declarations;
mod jumps;
mod operands;
mod phrase;
mod places;
mod reader;
mod script;
mod source;
mod statements;

pub use script::decompile;
pub use source::{HandlerMap, Source, Step};

/// Why a handler's code is not that of any Lingo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("its stack does not balance")]
    Unbalanced,
    #[error("a jump belongs to no statement")]
    StrayJump,
    #[error("an instruction has no Lingo")]
    Unspeakable,
    #[error("it is nested too deeply")]
    TooDeep,
    #[error("it is too large")]
    TooLarge,
}

type Result<T> = std::result::Result<T, Fault>;
