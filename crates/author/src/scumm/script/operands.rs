//! Instructions as the table of the instruction set describes them.

use scumm_bytecode::{
    Argument, Form, Group, INSTRUCTIONS, Instruction, Operand, Place, Value, Variable,
};

use super::{Assembler, Label, Parsed, member};
use crate::scumm::names::variable;

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, group: &Group) -> Parsed<Instruction> {
        let form = member(group, self.scanner.expect_word("an instruction")?, Vec::new())?.form;
        self.operands(form, form.operands)
    }

    /// Reads some of a form's operands.
    pub(super) fn operands(
        &mut self,
        form: &'static Form,
        operands: &[Operand],
    ) -> Parsed<Instruction> {
        let mut arguments = Vec::new();
        for operand in operands {
            let argument = match *operand {
                Operand::UnlessStop if self.scanner.is_at_end() => break,
                Operand::UnlessStop | Operand::Modes | Operand::UnusedMode => continue,
                operand => {
                    if !arguments.is_empty() {
                        self.scanner.take(",");
                    }
                    self.nested(|this| this.argument(operand))?
                }
            };
            arguments.push(argument);
        }
        Ok(Instruction { form, arguments })
    }

    fn argument(&mut self, operand: Operand) -> Parsed<Argument> {
        Ok(match operand {
            Operand::Flag(_) if self.scanner.is_at_end() => Argument::Value(Value::Number(0)),
            Operand::List | Operand::Counted | Operand::Numbers => Argument::List(self.list()?),
            Operand::Text => Argument::Text(self.text()?),
            Operand::Jump => {
                self.target = Some(Label::Written(self.scanner.expect_word("a label")?));
                Argument::Jump(0)
            }
            Operand::Choice(group) => self.parts(group, false)?,
            Operand::Sequence(group) => self.parts(group, true)?,
            Operand::Nested => self.parts(&INSTRUCTIONS, false)?,
            _ => Argument::Value(self.value()?),
        })
    }

    fn parts(&mut self, group: &Group, is_sequence: bool) -> Parsed<Argument> {
        let is_bracketed = self.scanner.take("(");
        let mut parts = Vec::new();
        while if is_sequence { !self.scanner.is_at_end() } else { parts.is_empty() } {
            parts.push(match group.by_name("text") {
                Some(form) if self.scanner.peek() == Some('"') => {
                    self.operands(form, form.operands)?
                }
                _ => self.instruction(group)?,
            });
            self.scanner.take(",");
        }
        if is_bracketed {
            self.scanner.expect(")")?;
        }
        Ok(Argument::Parts(parts))
    }

    /// An empty list can be left out at the end of an instruction.
    fn list(&mut self) -> Parsed<Vec<Value>> {
        let mut values = Vec::new();
        if !self.scanner.is_at_end() {
            self.scanner.expect("[")?;
            while !self.scanner.take("]") {
                values.push(self.value()?);
                self.scanner.take(",");
            }
        }
        Ok(values)
    }

    pub(super) fn value(&mut self) -> Parsed<Value> {
        let value = self.plain_value()?;
        let Value::Variable(Variable::Plain(place)) = value else { return Ok(value) };
        if !self.scanner.take_adjacent("[") {
            return Ok(value);
        }
        let element = match self.plain_value()? {
            Value::Number(distance @ 0..0x1000) => Variable::Offset(place, distance as u16),
            Value::Variable(Variable::Plain(index)) => Variable::Indexed(place, index),
            _ => return Err("an index is a variable, or a number from 0 to 4095".to_owned()),
        };
        self.scanner.expect("]")?;
        Ok(Value::Variable(element))
    }

    fn plain_value(&mut self) -> Parsed<Value> {
        if self.scanner.take("'") {
            let character = self.scanner.character().map_or(0, u32::from);
            return self.scanner.expect("'").map(|()| Value::Number(character as i32));
        }
        let is_negative = self.scanner.take("-");
        let word = self.scanner.expect_word("a value")?;
        let local = self.locals.iter().position(|&name| name == word);
        let value = local.map(|it| variable(Place::Local(it as u16))).or(self.names.value(word));
        match value.ok_or_else(|| format!("{word:?} is not the name of anything"))? {
            Value::Number(number) if is_negative => Ok(Value::Number(-number)),
            Value::Variable(_) if is_negative => Err(format!("write `0 - {word}`")),
            value => Ok(value),
        }
    }
}
