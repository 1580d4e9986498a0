//! The numbers of the instructions.
//!
//! From 0x40 on an opcode has an operand, of one byte; with 0x40 or 0x80 added, of two or four.

use crate::bytecode::{Arguments, Instruction, Name, Operator, Placement};

pub const WITH_OPERAND: u8 = 0x40;

pub const EXIT_METHOD: u8 = 0x02;
pub const ZERO: u8 = 0x03;
pub const HILITE_CHUNK: u8 = 0x18;
pub const GET_FIELD: u8 = 0x1B;
pub const LIST: u8 = 0x1E;
pub const PROPERTY_LIST: u8 = 0x1F;
pub const INTEGER: u8 = 0x41;
pub const COMMAND_ARGUMENTS: u8 = 0x42;
pub const FUNCTION_ARGUMENTS: u8 = 0x43;
pub const LITERAL: u8 = 0x44;
pub const NAME: u8 = 0x46;
/// These are followed by an opcode for each kind of variable, in the order of [`container`].
pub const BEFORE_GET: u8 = 0x47;
pub const BEFORE_SET: u8 = 0x4D;
pub const JUMP: u8 = 0x53;
pub const JUMP_BACK: u8 = 0x54;
pub const JUMP_IF_FALSE: u8 = 0x55;
pub const CALL_LOCAL: u8 = 0x56;
pub const CALL_VARIABLE: u8 = 0x58;
pub const PUT: u8 = 0x59;
pub const PUT_CHUNK: u8 = 0x5A;
pub const DELETE_CHUNK: u8 = 0x5B;
pub const GET_ENTITY: u8 = 0x5C;
pub const SET_ENTITY: u8 = 0x5D;
pub const PEEK: u8 = 0x64;
pub const POP: u8 = 0x65;
pub const REFERENCE: u8 = 0x6D;
pub const INTEGER_16: u8 = 0x6E;
pub const INTEGER_32: u8 = 0x6F;
pub const FLOAT_32: u8 = 0x71;

/// The kinds of container, in the low four bits of an operand.
pub mod container {
    /// A global that the handler did not declare itself.
    pub const OUTER_GLOBAL: u8 = 1;
    pub const GLOBAL: u8 = 2;
    pub const PROPERTY: u8 = 3;
    pub const ARGUMENT: u8 = 4;
    pub const LOCAL: u8 = 5;
    pub const FIELD: u8 = 6;
}

/// In the high four bits of an operand.
pub const PLACEMENTS: [(u8, Placement); 3] =
    [(1, Placement::Into), (2, Placement::After), (3, Placement::Before)];

pub const PLAIN: [(u8, Instruction); 26] = {
    use Instruction::*;
    use Operator::*;
    [
        (0x01, Exit),
        (0x04, Binary(Multiply)),
        (0x05, Binary(Add)),
        (0x06, Binary(Subtract)),
        (0x07, Binary(Divide)),
        (0x08, Binary(Modulo)),
        (0x09, Negate),
        (0x0A, Binary(Join)),
        (0x0B, Binary(JoinWithSpace)),
        (0x0C, Binary(Less)),
        (0x0D, Binary(LessOrEqual)),
        (0x0E, Binary(NotEqual)),
        (0x0F, Binary(Equal)),
        (0x10, Binary(Greater)),
        (0x11, Binary(GreaterOrEqual)),
        (0x12, Binary(And)),
        (0x13, Binary(Or)),
        (0x14, Not),
        (0x15, Binary(Contains)),
        (0x16, Binary(Starts)),
        (0x17, GetChunk),
        (0x19, Intersects),
        (0x1A, Within),
        (0x1C, BeginTell),
        (0x1D, EndTell),
        (0x21, Swap),
    ]
};

type WithName = fn(Name) -> Instruction;
type WithNameAndArguments = fn(Name, Arguments) -> Instruction;

/// The operand of these is a name.
pub const NAMED: [(u8, WithName); 8] = [
    (0x45, Instruction::Symbol),
    (NAME, Instruction::GetUndeclared),
    (0x5F, Instruction::GetThe),
    (0x60, Instruction::SetThe),
    (0x61, Instruction::GetProperty),
    (0x62, Instruction::SetProperty),
    (0x70, Instruction::GetChainedProperty),
    (0x72, Instruction::GetTopLevel),
];

/// The operand of these is a name, and they follow a count of arguments.
pub const CALLS: [(u8, WithNameAndArguments); 5] = [
    (0x57, Instruction::Call),
    (0x63, Instruction::CallTold),
    (0x66, Instruction::TheFunction),
    (0x67, Instruction::CallMethod),
    (0x73, Instruction::New),
];

pub fn meaning<T: Clone>(table: &[(u8, T)], code: u8) -> Option<T> {
    table.iter().find(|entry| entry.0 == code).map(|entry| entry.1.clone())
}

pub fn number<T>(table: &[(u8, T)], is_it: impl Fn(&T) -> bool) -> u8 {
    table.iter().find(|entry| is_it(&entry.1)).expect("the tables hold every instruction").0
}
