//! How an instruction is laid out in bytes.

use crate::Op;

/// Ends a list of values or of parts.
pub(crate) const END: u8 = 0xFF;
/// The first of an opcode's mode bits. Each says that one operand is a variable.
pub(crate) const FIRST_MODE: u8 = 0x80;
/// The sentence verb that has no objects after it, and stops all sentences.
pub(crate) const STOP_VERB: i32 = 0xFE;

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// A variable that is written.
    Result,
    /// A variable that is read.
    Source,
    /// A byte, or a variable if the next mode bit is set.
    Byte,
    /// A word, or a variable if the next mode bit is set.
    Word,
    /// An unsigned number of this many bytes.
    Constant(u8),
    /// A byte that holds fresh mode bits. It is no argument.
    Modes,
    /// Passes over one mode bit. It is no argument.
    UnusedMode,
    /// A bit of the opcode itself, as the number 0 or 1.
    Flag(u8),
    /// Up to `0xFF`: words, each after a byte with its mode bit.
    List,
    /// A count, and that many numbers: words if the first mode bit is set, else bytes.
    Counted,
    /// Bytes up to a zero, as a list of numbers.
    Numbers,
    /// Bytes up to a zero that is not part of a message code.
    Text,
    /// A signed word, counted from the end of the instruction.
    Jump,
    /// Ends the instruction if the verb before it is the number 254. It is no argument.
    UnlessStop,
    /// One sub-instruction.
    Choice(&'static Group),
    /// Sub-instructions up to `0xFF`, or up to [`Op::PrintText`].
    Sequence(&'static Group),
    /// A whole instruction.
    Nested,
}

#[derive(Debug)]
pub struct Form {
    pub op: Op,
    /// The opcode with no mode bit set.
    pub code: u8,
    /// Unique within its group.
    pub name: &'static str,
    pub operands: &'static [Operand],
}

/// The instructions, or the sub-instructions of one of them.
#[derive(Debug)]
pub struct Group {
    /// The bits of an opcode that can tell its form.
    pub mask: u8,
    pub forms: &'static [Form],
    /// Other opcodes, each with the one that it stands for.
    pub aliases: &'static [(u8, u8)],
}

impl Form {
    /// The bits of the opcode that describe the operands.
    fn free_bits(&self) -> u8 {
        let (mut bits, mut mode) = (0, FIRST_MODE);
        for operand in self.operands {
            match operand {
                Operand::Modes => break,
                Operand::Flag(flag) => bits |= flag,
                Operand::Byte | Operand::Word | Operand::Counted => {
                    bits |= mode;
                    mode >>= 1;
                }
                _ => {}
            }
        }
        bits
    }
}

impl Group {
    pub fn by_opcode(&self, opcode: u8) -> Option<&'static Form> {
        let alias = self.aliases.iter().find(|(alias, _)| *alias == opcode);
        let code = alias.map_or(opcode, |(_, code)| *code) & self.mask;
        // No mode bit is among the lowest five, so most forms are told apart cheaply.
        let mut family = self.forms.iter().filter(|form| (form.code ^ code) & 0x1F == 0);
        family.find(|form| form.code == code & !form.free_bits())
    }

    pub fn by_name(&self, name: &str) -> Option<&'static Form> {
        self.forms.iter().find(|form| form.name == name)
    }
}
