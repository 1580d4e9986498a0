//! Runs the instructions that push values, on a stack of phrases.

use std::ops::Range;

use lingo::bytecode::Instruction::{self, *};
use lingo::bytecode::{Operator, Placement};

use crate::phrase::{Binding, Form, Phrase, listed, word};
use crate::reader::Reader;
use crate::{Fault, Result};

/// What a run of instructions leaves on the stack.
#[derive(Default)]
pub struct Operands {
    phrases: Vec<Phrase>,
    /// Where the code of the lowest value ends.
    pub first_end: usize,
    /// The instruction that ended the run.
    pub stop: usize,
    /// Set if the top value is added to a property, as in `put "s" after x.name`.
    pub added: Option<Placement>,
}

impl Operands {
    pub fn count(&self) -> usize {
        self.phrases.len()
    }

    pub fn pop(&mut self) -> Result<Phrase> {
        self.phrases.pop().ok_or(Fault::Unbalanced)
    }

    /// The top values, the lowest first.
    pub fn take(&mut self, count: u32) -> Result<Vec<Phrase>> {
        let rest = self.phrases.len().checked_sub(count as usize).ok_or(Fault::Unbalanced)?;
        Ok(self.phrases.split_off(rest))
    }

    fn pair(&mut self) -> Result<(Phrase, Phrase)> {
        let second = self.pop()?;
        Ok((self.pop()?, second))
    }
}

impl Reader<'_> {
    /// Reads as far as an instruction that pushes nothing, or that begins a `case` or a loop.
    pub fn operands(&mut self, range: Range<usize>) -> Result<Operands> {
        let mut stack = Operands { stop: range.start, ..Operands::default() };
        // How many values lie under the old text of a property that is being added to.
        let mut under_old_text = None;
        loop {
            let rest = self.code.get(stack.stop..range.end).unwrap_or_default();
            let count = stack.count();
            let is_added = count > 0 && under_old_text == Some(count - 1);
            stack.stop += match rest {
                [] => return Ok(stack),
                [Peek(_), ..] if under_old_text.is_none() && reads_old_text(rest, count) => {
                    under_old_text = Some(count);
                    count + 1
                }
                [Peek(_), ..] => return Ok(stack),
                [Binary(Operator::Join), ..] if is_added => {
                    stack.added = Some(Placement::After);
                    1
                }
                [Swap, Binary(Operator::Join), ..] if is_added => {
                    stack.added = Some(Placement::Before);
                    2
                }
                [Swap, ..] => {
                    let (lower, upper) = stack.pair()?;
                    stack.phrases.extend([upper, lower]);
                    1
                }
                [next, ..] if next.stack_effect().pushes == 0 => return Ok(stack),
                [next, ..] => {
                    let phrase = self.value(next, &mut stack)?;
                    self.budget.spend(phrase.text.len())?;
                    stack.phrases.push(phrase);
                    1
                }
            };
            if stack.count() == 1 {
                stack.first_end = stack.stop;
            }
        }
    }

    /// The code in `range`, which must be one expression.
    pub fn expression(&mut self, range: Range<usize>) -> Result<Phrase> {
        let mut stack = self.operands(range.clone())?;
        if stack.stop == range.end && stack.count() == 1 {
            stack.pop()
        } else {
            Err(Fault::Unbalanced)
        }
    }

    fn value(&self, instruction: &Instruction, stack: &mut Operands) -> Result<Phrase> {
        Ok(match instruction {
            Integer(value) => Phrase::integer(*value),
            Float(value) => Phrase::float(*value)?,
            String(text) => Phrase::string(text),
            Symbol(name) => Phrase::symbol(name),
            List(count) => Phrase::whole(format!("[{}]", listed(stack.take(*count)?))),
            PropertyList(pairs) => property_list(&stack.take(pairs.saturating_mul(2))?),
            Get(variable) => Phrase::whole(self.variable(variable)?),
            GetUndeclared(name) | GetTopLevel(name) => Phrase::whole(word(name)),
            Binary(operator) => {
                let (left, right) = stack.pair()?;
                Phrase::binary(left, *operator, right)
            }
            Negate => {
                let negated = stack.pop()?.enclosed_if(|it| it.binding < Binding::Whole);
                Phrase::prefixed(format!("-{negated}"))
            }
            Not => Phrase::prefixed(format!("not {}", stack.pop()?.operand())),
            Intersects => relation(stack.pair()?, "intersects"),
            Within => relation(stack.pair()?, "within"),
            GetThe(name) => Phrase::prefixed(format!("the {}", word(name))),
            TheFunction(name, arguments) => Phrase::prefixed(match arguments.count {
                0 => format!("the {}", word(name)),
                1 => format!("the {} of {}", word(name), stack.pop()?.operand()),
                _ => return Err(Fault::Unspeakable),
            }),
            GetEntity(entity) => self.entity(entity, stack)?,
            GetProperty(name) => self.property(stack.pop()?, name),
            GetChainedProperty(name) => self.property(stack.pop()?, name).with_form(Form::Other),
            GetField { library } => self.field(*library, stack)?,
            GetChunk => {
                let text = stack.pop()?;
                self.chunk(text, stack)?
            }
            Reference(container) => self.container(container, stack)?,
            call => self.function(call, stack)?,
        })
    }
}

/// Whether the code copies all `count` values on the stack, to read the property that they name.
fn reads_old_text(code: &[Instruction], count: usize) -> bool {
    let Some((read, copies)) = code.get(..=count).and_then(<[_]>::split_last) else { return false };
    matches!(read, GetProperty(_) | GetEntity(_) | CallMethod(..))
        && read.stack_effect().pops as usize == count
        && copies.iter().all(|copy| matches!(copy, Peek(depth) if *depth as usize + 1 == count))
}

fn property_list(phrases: &[Phrase]) -> Phrase {
    let pairs = phrases.as_chunks().0.iter();
    let pairs: Vec<_> = pairs.map(|[key, value]| format!("{}: {}", key.text, value.text)).collect();
    Phrase::whole(if pairs.is_empty() { "[:]".into() } else { format!("[{}]", pairs.join(", ")) })
}

fn relation((left, right): (Phrase, Phrase), verb: &str) -> Phrase {
    let text = format!("sprite {} {verb} {}", left.before_of(), right.operand());
    Phrase { text, binding: Binding::Relation, form: Form::Other }
}
