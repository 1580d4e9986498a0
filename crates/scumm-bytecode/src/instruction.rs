//! An instruction apart from its bytes.

use crate::Form;

#[derive(Clone, Debug)]
pub struct Instruction {
    pub form: &'static Form,
    pub arguments: Vec<Argument>,
}

impl PartialEq for Instruction {
    fn eq(&self, other: &Self) -> bool {
        self.form.op == other.form.op && self.arguments == other.arguments
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Value(Value),
    List(Vec<Value>),
    /// Without its final zero.
    Text(Vec<u8>),
    /// Counted from the end of the instruction.
    Jump(i16),
    /// Sub-instructions, or one nested instruction.
    Parts(Vec<Instruction>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i32),
    Variable(Variable),
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Global(u16),
    Local(u16),
    Bit(u16),
}

/// A variable as an instruction names it: a place, and perhaps a distance from that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Plain(Place),
    Offset(Place, u16),
    Indexed(Place, Place),
}

const BIT: u16 = 0x8000;
const LOCAL: u16 = 0x4000;
/// In a variable's word: another word follows. In that word: it is a variable.
pub(crate) const INDIRECT: u16 = 0x2000;
pub(crate) const NUMBER_BITS: u16 = 0x0FFF;

impl Place {
    pub fn from_word(word: u16) -> Self {
        if word & BIT != 0 {
            Self::Bit(word & !BIT)
        } else if word & LOCAL != 0 {
            Self::Local(word & NUMBER_BITS)
        } else {
            Self::Global(word)
        }
    }

    pub fn word(self) -> u16 {
        match self {
            Self::Global(number) => number,
            Self::Local(number) => number | LOCAL,
            Self::Bit(number) => number | BIT,
        }
    }

    /// The place `distance` further on.
    pub fn offset(self, distance: i32) -> Self {
        Self::from_word(self.word().wrapping_add(distance as u16))
    }
}
