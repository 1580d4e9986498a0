//! Bytes to instructions.

use footlight_core::{ByteOrder, Reader, Truncated};

use crate::form::{END, FIRST_MODE, STOP_VERB};
use crate::instruction::{INDIRECT, NUMBER_BITS};
use crate::{Argument, Group, INSTRUCTIONS, Instruction, Op, Operand, Place, Value, Variable};

const DEEPEST_NESTING: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("unknown opcode 0x{0:02X}")]
    UnknownOpcode(u8),
    #[error("unknown sub-opcode 0x{1:02X} of `{0}`")]
    UnknownPart(&'static str, u8),
    #[error("the script ends inside an instruction")]
    Truncated,
    #[error("expressions are nested too deeply")]
    TooDeep,
}

impl From<Truncated> for DecodeError {
    fn from(_: Truncated) -> Self {
        Self::Truncated
    }
}

/// The instruction at `offset`, and the offset of the next.
pub fn decode(code: &[u8], offset: usize) -> Result<(Instruction, usize), DecodeError> {
    let mut decoder = Decoder { reader: Reader::new(code, ByteOrder::Little).at(offset), depth: 0 };
    let instruction = decoder.instruction()?;
    Ok((instruction, decoder.reader.position()))
}

/// How many bytes come before the zero that ends a text, or all of them if none does.
pub fn text_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match bytes.get(length..) {
            None | Some([] | [0, ..]) => return length.min(bytes.len()),
            Some([0xFF, 1 | 2 | 3 | 8, ..]) => 2,
            Some([0xFF, ..]) => 4,
            Some(_) => 1,
        };
    }
}

struct Decoder<'a> {
    reader: Reader<'a>,
    depth: u32,
}

impl Decoder<'_> {
    fn instruction(&mut self) -> Result<Instruction, DecodeError> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(DecodeError::TooDeep);
        }
        let opcode = self.reader.u8()?;
        let instruction = self.among(&INSTRUCTIONS, opcode, DecodeError::UnknownOpcode(opcode));
        self.depth -= 1;
        instruction
    }

    fn among(
        &mut self,
        group: &Group,
        opcode: u8,
        unknown: DecodeError,
    ) -> Result<Instruction, DecodeError> {
        let form = group.by_opcode(opcode).ok_or(unknown)?;
        let mut arguments = Vec::with_capacity(form.operands.len());
        let mut modes = opcode;
        let number = |number| Argument::Value(Value::Number(number));
        for operand in form.operands {
            let argument = match *operand {
                Operand::Modes => {
                    modes = self.reader.u8()?;
                    continue;
                }
                Operand::UnusedMode => {
                    modes <<= 1;
                    continue;
                }
                Operand::UnlessStop if arguments == [number(STOP_VERB)] => break,
                Operand::UnlessStop => continue,
                Operand::Result | Operand::Source => Argument::Value(self.variable()?),
                Operand::Byte | Operand::Word => {
                    let is_variable = modes & FIRST_MODE != 0;
                    modes <<= 1;
                    Argument::Value(self.value(is_variable, matches!(operand, Operand::Word))?)
                }
                Operand::Constant(size) => {
                    let bytes = self.reader.bytes(size.into())?.iter().rev();
                    number(bytes.fold(0, |high, &low| high << 8 | i32::from(low)))
                }
                Operand::Flag(flag) => number((opcode & flag != 0).into()),
                Operand::List => Argument::List(self.list()?),
                Operand::Counted => Argument::List(self.counted(modes & FIRST_MODE != 0)?),
                Operand::Numbers => Argument::List(self.numbers()?),
                Operand::Text => Argument::Text(self.text()?),
                Operand::Jump => Argument::Jump(self.reader.i16()?),
                Operand::Choice(parts) => Argument::Parts(vec![self.part(parts, form.name)?]),
                Operand::Sequence(parts) => Argument::Parts(self.sequence(parts, form.name)?),
                Operand::Nested => Argument::Parts(vec![self.instruction()?]),
            };
            arguments.push(argument);
        }
        Ok(Instruction { form, arguments })
    }

    fn part(&mut self, group: &Group, whole: &'static str) -> Result<Instruction, DecodeError> {
        let opcode = self.reader.u8()?;
        self.among(group, opcode, DecodeError::UnknownPart(whole, opcode))
    }

    fn sequence(
        &mut self,
        group: &Group,
        whole: &'static str,
    ) -> Result<Vec<Instruction>, DecodeError> {
        let mut parts: Vec<Instruction> = Vec::new();
        while parts.last().is_none_or(|last| last.form.op != Op::PrintText) && !self.ends(END)? {
            parts.push(self.part(group, whole)?);
        }
        Ok(parts)
    }

    /// Takes the next byte if it is `end`.
    fn ends(&mut self, end: u8) -> Result<bool, Truncated> {
        let ends = self.reader.clone().u8()? == end;
        self.reader.skip(ends.into())?;
        Ok(ends)
    }

    fn value(&mut self, is_variable: bool, is_word: bool) -> Result<Value, Truncated> {
        match (is_variable, is_word) {
            (true, _) => self.variable(),
            (false, true) => Ok(Value::Number(self.reader.i16()?.into())),
            (false, false) => Ok(Value::Number(self.reader.u8()?.into())),
        }
    }

    fn variable(&mut self) -> Result<Value, Truncated> {
        let word = self.reader.u16()?;
        let place = Place::from_word(word & !INDIRECT);
        if word & INDIRECT == 0 {
            return Ok(Value::Variable(Variable::Plain(place)));
        }
        let index = self.reader.u16()?;
        Ok(Value::Variable(match index & INDIRECT {
            0 => Variable::Offset(place, index & NUMBER_BITS),
            _ => Variable::Indexed(place, Place::from_word(index & !INDIRECT)),
        }))
    }

    fn list(&mut self) -> Result<Vec<Value>, Truncated> {
        let mut values = Vec::new();
        while !self.ends(END)? {
            let is_variable = self.reader.u8()? & FIRST_MODE != 0;
            values.push(self.value(is_variable, true)?);
        }
        Ok(values)
    }

    fn counted(&mut self, words: bool) -> Result<Vec<Value>, Truncated> {
        (0..self.reader.u8()?).map(|_| self.value(false, words)).collect()
    }

    fn numbers(&mut self) -> Result<Vec<Value>, Truncated> {
        let mut values = Vec::new();
        while !self.ends(0)? {
            values.push(self.value(false, false)?);
        }
        Ok(values)
    }

    fn text(&mut self) -> Result<Vec<u8>, Truncated> {
        let text = self.reader.bytes(text_length(self.reader.rest()))?;
        self.reader.skip(1)?;
        Ok(text.to_vec())
    }
}
