//! The instructions of the register machine.
//!
//! A frame's registers are the handler's arguments, then its locals, then one for each place on
//! the operand stack of the bytecode. Wherever a frame can stop, each operand is in its own.

use serde::{Deserialize, Serialize};

use crate::bytecode::{ChunkKind, Operator, Placement};
use crate::{Str, Symbol};

pub(crate) type Register = u16;

/// A variable of a running handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    /// An index into the arguments followed by the locals.
    Local(u16),
    Property(Symbol),
    Global(Symbol),
}

/// A lowered handler.
#[derive(Debug, Default)]
pub(crate) struct Routine {
    /// Its index in the script.
    pub handler: u32,
    pub ops: Vec<Op>,
    pub texts: Vec<Str>,
    pub requests: Vec<Request>,
    pub places: Vec<Place>,
    pub parameters: usize,
    /// The number of parameters and locals.
    pub variables: usize,
    /// The number of registers.
    pub size: usize,
}

impl Routine {
    pub fn place_at(&self, position: u32, is_calling: bool) -> Option<Place> {
        let mut places = self.places.iter().copied();
        places.find(|place| (place.position, place.awaited.is_some()) == (position, is_calling))
    }
}

/// Where a frame can stop, in the terms of both the register form and the bytecode.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// The op that runs next.
    pub pc: u32,
    /// The bytecode instruction that runs next, or the call that has not returned.
    pub position: u32,
    pub operands: Register,
    pub awaited: Option<Awaited>,
}

/// What becomes of the result of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Awaited {
    pub register: Register,
    /// A statement sets `the result`.
    pub is_statement: bool,
}

/// How a call was written, which decides where its name is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// `name(...)`
    Function,
    /// `name(...)`, where the same script has a handler of that name, with this index.
    Local(u16),
    /// `receiver.name(...)`
    Method,
    /// `name(method, ...)`, where `name` is a variable. Its value follows the arguments.
    Variable,
    /// `new name(...)`
    New,
    /// `receiver.value`, the one property that may run Lingo.
    ValueProperty,
}

/// The arguments begin in the register that takes the result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CallOp {
    pub name: Symbol,
    pub style: Style,
    pub first: Register,
    pub count: u16,
}

/// One of the six comparisons, with the outcomes for which it holds as a set of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Comparison {
    Less = 0b001,
    Equal = 0b010,
    LessOrEqual = 0b011,
    Greater = 0b100,
    NotEqual = 0b101,
    GreaterOrEqual = 0b110,
}

impl Comparison {
    pub fn of(operator: Operator) -> Option<Self> {
        use Comparison::*;
        let all = [Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual];
        all.into_iter().find(|comparison| comparison.operator() == operator)
    }

    pub fn operator(self) -> Operator {
        match self {
            Self::Less => Operator::Less,
            Self::Equal => Operator::Equal,
            Self::LessOrEqual => Operator::LessOrEqual,
            Self::Greater => Operator::Greater,
            Self::NotEqual => Operator::NotEqual,
            Self::GreaterOrEqual => Operator::GreaterOrEqual,
        }
    }

    /// Neither side may be NaN.
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        let outcome = u8::from(left >= right) + u8::from(left > right);
        (self as u8 >> outcome) & 1 != 0
    }
}

/// `take` says that the source is not needed again, so that a string need not be shared.
/// `otherwise` is where an op goes if its fast path does not apply: to the call that it stands for.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum Op {
    Move { to: Register, from: Register },
    Take { to: Register, from: Register },
    Swap { first: Register },
    Int { to: Register, value: i32 },
    Float { to: Register, value: f64 },
    Symbol { to: Register, value: Symbol },
    Text { to: Register, index: u32 },
    List { first: Register, count: u16 },
    PropList { first: Register, pairs: u16 },

    GetGlobal { to: Register, name: Symbol },
    SetGlobal { name: Symbol, from: Register, take: bool },
    /// A property variable, which is most likely at `index` in the running object.
    GetOwn { to: Register, name: Symbol, index: u16 },
    SetOwn { name: Symbol, index: u16, from: Register, take: bool },
    /// Lets go of a variable's string just before it is set, so that it can grow in place.
    Release { slot: Slot },

    Add { to: Register, left: Register, right: Register },
    Subtract { to: Register, left: Register, right: Register },
    Multiply { to: Register, left: Register, right: Register },
    Divide { to: Register, left: Register, right: Register },
    Modulo { to: Register, left: Register, right: Register },
    AddInt { to: Register, left: Register, right: i32 },
    SubtractInt { to: Register, left: Register, right: i32 },
    MultiplyInt { to: Register, left: Register, right: i32 },
    DivideInt { to: Register, left: Register, right: i32 },
    ModuloInt { to: Register, left: Register, right: i32 },
    Negate { to: Register, from: Register },
    Not { to: Register, from: Register },
    And { to: Register, left: Register, right: Register },
    Or { to: Register, left: Register, right: Register },
    Compare { to: Register, comparison: Comparison, left: Register, right: Register },
    CompareInt { to: Register, comparison: Comparison, left: Register, right: i32 },
    /// `contains` or `starts`.
    Search { to: Register, operator: Operator, left: Register, right: Register },
    Join { to: Register, left: Register, right: Register, with_space: bool, take: bool },
    Chunk { to: Register, text: Register, kind: ChunkKind, first: Register, last: Register },
    CountChunks { to: Register, text: Register, kind: ChunkKind },

    Jump { target: u32 },
    JumpUnless { condition: Register, target: u32 },
    Branch { comparison: Comparison, left: Register, right: Register, otherwise: u32 },
    BranchInt { comparison: Comparison, left: Register, right: i32, otherwise: u32 },
    /// The edge of a loop, which costs time.
    Loop { head: u32 },
    /// Adds 1. While the counter is within the limit, it also does the work of the `Loop` after it
    /// and of the test at that loop's head.
    Count { counter: Register, limit: Register, body: u32 },
    CountToInt { counter: Register, limit: i32, body: u32 },

    GetAt { to: Register, list: Register, index: Register, otherwise: u32 },
    SetAt { list: Register, index: Register, from: Register, otherwise: u32 },
    GetKey { to: Register, list: Register, key: Symbol, otherwise: u32 },
    SetKey { list: Register, key: Symbol, from: Register, otherwise: u32 },
    Append { list: Register, from: Register, otherwise: u32 },
    CountItems { to: Register, list: Register, otherwise: u32 },
    /// `owner.name[index]`
    GetElement { to: Register, owner: Register, name: Symbol, index: Register, otherwise: u32 },
    GetProperty { to: Register, owner: Register, name: Symbol },
    SetProperty { owner: Register, name: Symbol, from: Register },

    Call { call: CallOp, is_statement: bool },
    Return { from: Register },
    Exit,
    /// An index into the routine's requests.
    Request { index: u32 },
    /// A line begins. It is only in code that is being debugged.
    Line { number: u32 },
}

const _: () = assert!(size_of::<Op>() <= 16);

/// An operation that may need the host. None of them runs Lingo.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum Request {
    GetThe { to: Register, name: Symbol },
    SetThe { name: Symbol, from: Register },
    GetUndeclared { to: Register, name: Symbol },
    /// Replaces `first` with the result of a builtin. A last argument of 0 may be `optional`.
    Builtin { name: Symbol, first: Register, count: u16, optional: bool },
    /// Makes a chunk reference to a variable.
    Refer { to: Register, slot: Slot },
    /// Reads a property, but gives a chunk reference to it if it holds a string.
    ReferToProperty { to: Register, owner: Register, name: Symbol },
    /// Replaces the eight values of a range with a chunk reference into `source`.
    Narrow { range: Register, source: Register },
    /// Replaces a chunk reference with its text.
    ChunkText { reference: Register },
    Put { placement: Placement, target: Register, from: Register },
    Delete { target: Register },
    Hilite { target: Register },
    BeginTell { target: Register },
    EndTell,
    EndAllTells,
}

impl Op {
    /// Where the op may jump to.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target } | Self::JumpUnless { target, .. } => Some(target),
            Self::Loop { head } => Some(head),
            Self::Branch { otherwise, .. }
            | Self::BranchInt { otherwise, .. }
            | Self::GetAt { otherwise, .. }
            | Self::SetAt { otherwise, .. }
            | Self::GetKey { otherwise, .. }
            | Self::SetKey { otherwise, .. }
            | Self::Append { otherwise, .. }
            | Self::CountItems { otherwise, .. }
            | Self::GetElement { otherwise, .. } => Some(otherwise),
            _ => None,
        }
    }
}
