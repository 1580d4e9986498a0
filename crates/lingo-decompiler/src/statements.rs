//! The statements that take one line.

use lingo::bytecode::{Container, Entity, Instruction, Placement, Subject};

use crate::operands::Operands;
use crate::phrase::{Binding, Phrase, word};
use crate::reader::Reader;
use crate::{Fault, Result};

impl Reader<'_> {
    /// The statement whose operands these are.
    pub fn simple_statement(&self, stack: &mut Operands) -> Result<String> {
        use Instruction::*;
        let (before, rest) = self.code.split_at(stack.stop);
        let instruction = rest.first().ok_or(Fault::Unbalanced)?;
        if let Some(text) = before.last().and_then(|last| when(last, instruction)) {
            return Ok(text);
        }
        Ok(match instruction {
            Exit => "exit".into(),
            Set(_) | SetThe(_) | SetEntity(_) | SetProperty(_) => {
                self.change(instruction, stack)?
            }
            CallMethod(..) if stack.added.is_some() => self.change(instruction, stack)?,
            Put(placement, container) => {
                let place = self.container(container, stack)?;
                put(&stack.pop()?, *placement, &place)
            }
            PutChunk(placement, container) => {
                let place = self.chunk(self.container(container, stack)?, stack)?;
                put(&stack.pop()?, *placement, &place)
            }
            DeleteChunk(container @ Container::Field { .. }) => {
                format!("delete {}", self.narrowed(self.container(container, stack)?, stack)?.text)
            }
            DeleteChunk(container) => {
                format!("delete {}", self.chunk(self.container(container, stack)?, stack)?.text)
            }
            HiliteChunk { library } => {
                format!("hilite {}", self.narrowed(self.field(*library, stack)?, stack)?.text)
            }
            CallMethod(name, _) if before.last() == Some(&Swap) => {
                let placement = placement_of_method(name).ok_or(Fault::Unspeakable)?;
                let value = stack.pop()?;
                put(&value, placement, &stack.pop()?)
            }
            call => self.command(call, stack)?,
        })
    }

    fn change(&self, instruction: &Instruction, stack: &mut Operands) -> Result<String> {
        let value = stack.pop()?;
        let place = match instruction {
            Instruction::Set(variable) => Phrase::whole(self.variable(variable)?),
            Instruction::SetThe(name) => Phrase::prefixed(format!("the {}", word(name))),
            Instruction::SetEntity(entity) => self.entity(entity, stack)?,
            Instruction::SetProperty(name) => self.property(stack.pop()?, name),
            Instruction::CallMethod(name, _) if name.eq_ignore_ascii_case("setAt") => {
                let index = stack.pop()?;
                self.element(stack.pop()?, &index)
            }
            _ => return Err(Fault::Unspeakable),
        };
        Ok(match stack.added {
            Some(placement) => put(&value, placement, &place),
            None => self.assignment(place, &value),
        })
    }

    pub fn assignment(&self, place: Phrase, value: &Phrase) -> String {
        if self.has_dot_syntax() && place.binding == Binding::Whole {
            format!("{} = {}", place.text, value.text)
        } else {
            format!("set {} to {}", place.text, value.text)
        }
    }
}

fn put(value: &Phrase, placement: Placement, place: &Phrase) -> String {
    let preposition = match placement {
        Placement::Into => "into",
        Placement::After => "after",
        Placement::Before => "before",
    };
    format!("put {} {preposition} {}", value.text, place.text)
}

fn placement_of_method(name: &str) -> Option<Placement> {
    match name.to_lowercase().as_str() {
        "setcontents" => Some(Placement::Into),
        "setcontentsafter" => Some(Placement::After),
        "setcontentsbefore" => Some(Placement::Before),
        _ => None,
    }
}

/// `when keyDown then beep` keeps the rest of its line as a string, with the space after `then`.
fn when(value: &Instruction, action: &Instruction) -> Option<String> {
    let Instruction::SetEntity(Entity { subject: Subject::Movie, name, .. }) = action else {
        return None;
    };
    let Instruction::String(text) = value else { return None };
    let event = name.strip_suffix("Script")?;
    let is_line = text.starts_with(' ') && !text.contains(char::is_control);
    is_line.then(|| format!("when {event} then{text}"))
}
