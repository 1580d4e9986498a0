//! Instructions to bytes.

use crate::form::{END, FIRST_MODE, STOP_VERB};
use crate::instruction::INDIRECT;
use crate::{Argument, Instruction, Op, Operand, Value, Variable};

/// What the original compiler puts in a byte that only carries mode bits.
const PLAIN_MODES: u8 = 0x01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the arguments of `{0}` do not fit its operands")]
pub struct Mismatch(pub &'static str);

/// Appends an instruction to `code`. A jump is always its last two bytes.
pub fn encode(instruction: &Instruction, code: &mut Vec<u8>) -> Result<(), Mismatch> {
    let mut encoder = Encoder { modes_at: code.len(), mode: FIRST_MODE, code };
    // The original interpreter knows this one only with all its bits set.
    let is_plain_draw = instruction.form.op == Op::DrawPlain;
    encoder.code.push(if is_plain_draw { END } else { instruction.form.code });
    let mismatch = Mismatch(instruction.form.name);
    let mut arguments = instruction.arguments.iter();
    let stop = Argument::Value(Value::Number(STOP_VERB));
    for operand in instruction.form.operands {
        match operand {
            Operand::Modes => encoder.fresh_modes(),
            Operand::UnusedMode => encoder.take_mode(false),
            Operand::UnlessStop if instruction.arguments.first() == Some(&stop) => break,
            Operand::UnlessStop => {}
            _ => match arguments.next().ok_or(mismatch)? {
                Argument::Parts(parts) => encoder.parts(*operand, parts, mismatch)?,
                argument => encoder.argument(*operand, argument).ok_or(mismatch)?,
            },
        }
    }
    arguments.next().map_or(Ok(()), |_| Err(mismatch))
}

struct Encoder<'a> {
    code: &'a mut Vec<u8>,
    modes_at: usize,
    mode: u8,
}

impl Encoder<'_> {
    fn fresh_modes(&mut self) {
        (self.modes_at, self.mode) = (self.code.len(), FIRST_MODE);
        self.code.push(PLAIN_MODES);
    }

    fn take_mode(&mut self, set: bool) {
        self.code[self.modes_at] |= self.mode * u8::from(set);
        self.mode >>= 1;
    }

    fn parts(
        &mut self,
        operand: Operand,
        parts: &[Instruction],
        mismatch: Mismatch,
    ) -> Result<(), Mismatch> {
        let text_at = parts.iter().position(|part| part.form.op == Op::PrintText);
        let needs_end = match operand {
            Operand::Choice(_) | Operand::Nested if parts.len() == 1 => false,
            Operand::Sequence(_) if text_at.is_none_or(|at| at + 1 == parts.len()) => {
                text_at.is_none()
            }
            _ => return Err(mismatch),
        };
        parts.iter().try_for_each(|part| encode(part, self.code))?;
        self.code.extend(needs_end.then_some(END));
        Ok(())
    }

    fn argument(&mut self, operand: Operand, argument: &Argument) -> Option<()> {
        match (operand, argument) {
            (Operand::Result | Operand::Source, Argument::Value(Value::Variable(variable))) => {
                self.variable(*variable);
            }
            (Operand::Byte, Argument::Value(value)) => self.value(*value, 1)?,
            (Operand::Word, Argument::Value(value)) => self.value(*value, 2)?,
            (Operand::Constant(size), Argument::Value(value)) => self.number(*value, size)?,
            (Operand::Flag(flag), Argument::Value(Value::Number(set))) => {
                self.code[self.modes_at] |= flag * u8::from(*set != 0);
            }
            (Operand::List, Argument::List(values)) => self.list(values)?,
            (Operand::Counted, Argument::List(values)) => {
                let wide = values.iter().any(|value| !matches!(value, Value::Number(0..=255)));
                self.take_mode(wide);
                self.code.push(values.len().try_into().ok()?);
                values.iter().try_for_each(|value| self.number(*value, 1 + u8::from(wide)))?;
            }
            (Operand::Numbers, Argument::List(values)) if !values.contains(&Value::Number(0)) => {
                values.iter().try_for_each(|value| self.number(*value, 1))?;
                self.code.push(0);
            }
            (Operand::Text, Argument::Text(text)) => self.code.extend(text.iter().chain(&[0])),
            (Operand::Jump, Argument::Jump(distance)) => self.code.extend(distance.to_le_bytes()),
            _ => return None,
        }
        Some(())
    }

    fn list(&mut self, values: &[Value]) -> Option<()> {
        let outer = (self.modes_at, self.mode);
        for value in values {
            self.fresh_modes();
            self.value(*value, 2)?;
        }
        (self.modes_at, self.mode) = outer;
        self.code.push(END);
        Some(())
    }

    fn value(&mut self, value: Value, size: u8) -> Option<()> {
        self.take_mode(matches!(value, Value::Variable(_)));
        match value {
            Value::Variable(variable) => self.variable(variable),
            Value::Number(_) => self.number(value, size)?,
        }
        Some(())
    }

    /// Takes a number that fits as either signed or unsigned.
    fn number(&mut self, value: Value, size: u8) -> Option<()> {
        let Value::Number(number) = value else { return None };
        let span = 1 << (8 * size);
        self.code.extend(&number.to_le_bytes()[..size.into()]);
        (-span / 2..span).contains(&number).then_some(())
    }

    fn variable(&mut self, variable: Variable) {
        let (place, index) = match variable {
            Variable::Plain(place) => (place, None),
            Variable::Offset(place, distance) => (place, Some(distance)),
            Variable::Indexed(place, index) => (place, Some(index.word() | INDIRECT)),
        };
        let word = place.word() | index.map_or(0, |_| INDIRECT);
        self.code.extend([word].into_iter().chain(index).flat_map(u16::to_le_bytes));
    }
}
