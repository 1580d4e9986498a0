//! The chunks that hold compiled scripts: an `Lscr` for each, and one `Lnam` with all their names.
//!
//! Both are big-endian, whatever the order of the file around them.

mod decode;
mod encode;
mod float;
mod opcode;
mod read;
#[cfg(test)]
mod tests;
mod write;

use footlight_core::{Encoding, Truncated};

pub use read::read_scripts;
pub use write::{ScriptWriter, WrittenScripts};

/// How a cast stores its scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Director's version, times 100.
    pub version: u16,
    /// Whether they are listed by an `LctX` chunk (from 8.5 on), and not an `Lctx`.
    pub extended: bool,
    pub encoding: Encoding,
}

impl Format {
    /// The format that this version of Director writes.
    pub fn of(version: u16, encoding: Encoding) -> Self {
        Self { version, extended: version >= 850, encoding }
    }

    fn has_libraries(self) -> bool {
        self.version >= 500
    }

    /// Director 4 has 16-bit type codes in its values, and 80-bit floats.
    fn has_short_values(self) -> bool {
        self.version < 500
    }

    /// Code refers to an argument, local or literal by its index times this.
    fn stride(self) -> u32 {
        match (self.extended, self.has_short_values()) {
            (true, _) => 1,
            (false, true) => 6,
            (false, false) => 8,
        }
    }

    /// The same for the variable that is pushed before an instruction that works on it.
    fn stride_of_container(self, opcode: u8) -> u32 {
        let is_plain = self.version >= 700 && matches!(opcode, opcode::PUT | opcode::REFERENCE);
        if is_plain { 1 } else { self.stride() }
    }

    fn handler_record_length(self) -> usize {
        if self.extended { 46 } else { 42 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Truncated(#[from] Truncated),
    #[error("opcode {0:#04x} is unknown")]
    UnknownOpcode(u8),
    #[error("property {number} of bank {bank} is unknown")]
    UnknownEntity { bank: u32, number: i32 },
    #[error("there is no {kind} {index}")]
    Missing { kind: &'static str, index: u32 },
    #[error("{0}")]
    Malformed(&'static str),
    #[error("in handler {name:?}: {cause}")]
    InHandler { name: String, cause: Box<ReadError> },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("{0} is too large for a Director file")]
    TooLarge(&'static str),
    #[error("the script was compiled for another version of Director")]
    OtherVersion,
    #[error("a JavaScript script cannot be written")]
    JavaScript,
}

/// Where the fields of an `Lscr` begin. A table is a 16-bit count and a 32-bit offset.
mod header {
    pub const PARENT: usize = 22;
    pub const FLAGS: usize = 38;
    pub const FACTORY_NAME: usize = 48;
    pub const PROPERTIES: usize = 60;
    pub const GLOBALS: usize = 66;
    pub const HANDLERS: usize = 72;
    pub const LITERALS: usize = 78;
    pub const LITERAL_DATA: usize = 88;
    pub const LENGTH: usize = 92;
}

mod flag {
    pub const MOVIE_SCRIPT: u32 = 0x2;
    pub const FACTORY: u32 = 0x10;
    pub const HAS_FACTORIES: u32 = 0x100;
    pub const LOOSE_STATEMENTS: u32 = 0x200;
    /// Director sets these too on a script with loose statements.
    pub const WITH_LOOSE_STATEMENTS: u32 = 0x404;
    pub const JAVASCRIPT: u32 = 0x4000;
}

mod literal {
    pub const STRING: u32 = 1;
    pub const INTEGER: u32 = 4;
    pub const FLOAT: u32 = 9;
}

/// In the place of the index of a name, a script or an event.
const NONE: u16 = 0xFFFF;
/// Where an `Lnam` has the offset and the count of its names.
const NAMES_TABLE: usize = 16;
