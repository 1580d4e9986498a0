//! The ops that the interpreter hands over, because they may need the host.

use super::Vm;
use super::builtins::Builtin;
use super::interpreter::{own_property, own_property_mut};
use super::registers::copy;
use crate::code::{Op, Register, Request, Slot};
use crate::{ChunkRef, ChunkSource, Error, Host, Result, Symbol, Value};

impl<H: Host> Vm<H> {
    #[inline]
    pub(super) fn finish_op(&mut self, op: Op) -> Result<()> {
        match (op, self.stack.frames.last()) {
            (Op::GetProperty { to, owner, name }, _) => {
                let to = self.register_index(to);
                let value = self.property(&self.read(owner), name)?;
                copy(&mut self.stack.registers[to], &value);
                Ok(())
            }
            (Op::SetProperty { owner, name, from }, _) => {
                self.set_property(&self.read(owner), name, &self.read(from))
            }
            (Op::Request { index }, Some(frame)) => {
                self.serve(frame.routine.requests[index as usize])
            }
            _ => Err(Error::expected("An op that needs the host")),
        }
    }

    #[inline(always)]
    fn read(&self, register: Register) -> Value {
        let mut value = Value::Void;
        copy(&mut value, &self.stack.registers[self.register_index(register)]);
        value
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        let base = self.register_index(0);
        let (to, value) = match request {
            Request::GetThe { to, name } => (to, self.the(name)?),
            Request::GetUndeclared { to, name } => (to, self.undeclared(name)?),
            Request::Builtin { name, first, count, optional } => {
                (first, self.builtin_of_registers(name, first, count.into(), optional)?)
            }
            Request::Refer { to, slot } => {
                let reference = ChunkRef { source: ChunkSource::Variable(slot), path: Vec::new() };
                (to, Value::Chunk(self.heap.add(reference)))
            }
            Request::ReferToProperty { to, owner, name } => {
                (to, self.refer_to_property(self.read(owner), name)?)
            }
            Request::Narrow { range, source } => (range, self.narrow(range, &self.read(source))?),
            Request::ChunkText { reference } => {
                (reference, self.text_of(&self.read(reference))?.into())
            }

            Request::SetThe { name, from } => return self.set_the(name, &self.read(from)),
            Request::Put { placement, target, from } => {
                return self.put(placement, &self.read(target), &self.read(from));
            }
            Request::Delete { target } => return self.delete(&self.read(target)),
            Request::Hilite { target } => return self.hilite(&self.read(target)),
            Request::BeginTell { target } => return self.begin_tell(&self.read(target)),
            Request::EndTell => return self.end_tells(1),
            Request::EndAllTells => return self.end_tells(u16::MAX),
        };
        copy(&mut self.stack.registers[base + usize::from(to)], &value);
        Ok(())
    }

    /// Where a register of the innermost frame is on the stack.
    pub(super) fn register_index(&self, register: Register) -> usize {
        self.stack.frames.last().map_or(0, |frame| frame.base) + usize::from(register)
    }

    fn builtin_of_registers(
        &mut self,
        name: Symbol,
        first: Register,
        count: usize,
        optional: bool,
    ) -> Result<Value> {
        self.with_arguments(first, count, |vm, arguments| {
            arguments.pop_if(|last| optional && matches!(last, Value::Int(0) | Value::Void));
            vm.call_builtin(name, arguments)
        })
    }

    fn begin_tell(&mut self, target: &Value) -> Result<()> {
        H::enter_tell(self, target)?;
        if let Some(frame) = self.stack.frames.last_mut() {
            frame.tells = frame.tells.saturating_add(1);
        }
        Ok(())
    }

    fn end_tells(&mut self, most: u16) -> Result<()> {
        let Some(frame) = self.stack.frames.last_mut() else { return Ok(()) };
        let count = frame.tells.min(most);
        frame.tells -= count;
        (0..count).for_each(|_| H::leave_tell(self));
        Ok(())
    }

    /// A variable of the innermost handler.
    pub(super) fn variable(&self, slot: Slot) -> Option<&Value> {
        let frame = self.stack.frames.last()?;
        match slot {
            Slot::Local(index) => self.stack.variables(frame).get(usize::from(index)),
            Slot::Property(name) => Some(own_property(self, frame.receiver, name, 0)),
            Slot::Global(name) => Some(self.globals.get(name)),
        }
    }

    pub(super) fn variable_mut(&mut self, slot: Slot) -> Option<&mut Value> {
        let frame = self.stack.frames.last()?;
        match slot {
            Slot::Local(index) => self.stack.registers[frame.base..][..frame.routine.variables]
                .get_mut(usize::from(index)),
            Slot::Property(name) => {
                Some(own_property_mut(&mut self.world, frame.receiver, name, 0))
            }
            Slot::Global(name) => Some(self.world.globals.get_mut(name)),
        }
    }

    /// What a name that was not resolved when it was compiled means in the innermost handler.
    fn variable_named(&self, name: Symbol) -> Value {
        let spelling = self.symbols.name(name);
        let own = self.stack.frames.last().and_then(|frame| {
            let names = self.variable_names(frame);
            let local = names.iter().position(|own| own.eq_ignore_ascii_case(spelling));
            let local = local.and_then(|index| self.stack.variables(frame).get(index));
            self.object_property(frame.receiver, name).or(local)
        });
        own.unwrap_or(self.globals.get(name)).clone()
    }

    /// The same, or else a constant such as `void` or `pi`.
    pub(super) fn undeclared(&mut self, name: Symbol) -> Result<Value> {
        match (self.variable_named(name), self.tables.index.function(name).top_level) {
            (Value::Void, Some(Builtin::Pure(constant))) if constant.body.most == 0 => {
                constant.call(&mut self.context(), &[])
            }
            (value, _) => Ok(value),
        }
    }
}
