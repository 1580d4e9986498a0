//! The frames of running handlers, and their registers.

use std::rc::Rc;
use std::{iter, mem};

use super::registers::{copy, copy_within, set};
use crate::code::{Awaited, Place, Routine};
use crate::{Error, Handler, Id, Object, Result, Value, World};

/// The most handlers that may be on the stack, and the most tasks.
pub(super) const MAX_DEPTH: usize = 5000;
const MAX_REGISTERS: usize = 4 << 20;

#[derive(Clone, Default)]
pub(super) struct Stack {
    pub frames: Vec<Frame>,
    /// Those that no frame is using hold leftovers, which are never read.
    pub registers: Vec<Value>,
    /// The arguments for which a handler has no parameter, which `param` can still read.
    pub extras: Vec<Value>,
}

#[derive(Clone)]
pub(super) struct Frame {
    pub routine: Rc<Routine>,
    /// Whose code this is.
    pub object: Id<Object>,
    /// Whose properties it sees: the same, except in `do` and `value`.
    pub receiver: Id<Object>,
    /// Its first register.
    pub base: usize,
    pub pc: u32,
    /// How many arguments it was given.
    pub arguments: u32,
    /// Where its extra arguments begin.
    pub extras: u32,
    /// How many `tell` blocks it is inside.
    pub tells: u16,
    /// Set while it waits for a call. A frame that stopped at its start or in a loop has none.
    pub awaited: Option<Awaited>,
}

impl Frame {
    /// A frame that is at no place is in the middle of a statement.
    pub fn place(&self) -> Option<Place> {
        let mut places = self.routine.places.iter().copied();
        places.find(|place| (place.pc, place.awaited) == (self.pc, self.awaited))
    }
}

#[cold]
pub(super) fn too_deep() -> Error {
    Error::new(format_args!("Stack overflow: calls are nested {MAX_DEPTH} deep"))
}

#[cold]
fn too_many_values() -> Error {
    Error::new("Stack overflow: the running handlers hold too many values")
}

impl Stack {
    /// The first register above every frame.
    pub fn top(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.base + frame.routine.size)
    }

    #[inline]
    pub fn reserve(&mut self, end: usize) -> Result<()> {
        if end > self.registers.len() { self.grow(end) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, end: usize) -> Result<()> {
        if end > MAX_REGISTERS {
            return Err(too_many_values());
        }
        self.registers.resize(end, Value::Void);
        Ok(())
    }

    /// Starts a handler whose `count` arguments are in the registers from `base` on.
    #[inline(always)]
    pub fn enter(
        &mut self,
        world: &mut World,
        Handler { object, index }: Handler,
        base: usize,
        count: usize,
    ) -> Result<()> {
        if self.frames.len() >= MAX_DEPTH {
            return Err(too_deep());
        }
        let routine = world.heap[object].code.routine(index, &world.symbols)?.clone();
        self.reserve(base + routine.size)?;
        let extras = self.extras.len() as u32;
        if count > routine.parameters {
            self.keep_extras(base + routine.parameters, base + count)?;
        }
        let unset = base + count.min(routine.parameters)..base + routine.variables;
        for variable in &mut self.registers[unset] {
            set(variable, || Value::Void);
        }
        world.clock += world.rules.call_cost;
        // Unlike `push`, this builds the frame in place, for the reason given in `registers`.
        self.frames.extend(iter::once_with(|| Frame {
            routine,
            object,
            receiver: object,
            base,
            pc: 0,
            arguments: count as u32,
            extras,
            tells: 0,
            awaited: None,
        }));
        Ok(())
    }

    #[inline(never)]
    fn keep_extras(&mut self, start: usize, end: usize) -> Result<()> {
        if self.extras.len() + end - start > MAX_REGISTERS {
            return Err(too_many_values());
        }
        self.extras.extend(self.registers[start..end].iter_mut().map(mem::take));
        Ok(())
    }

    /// Puts values in the registers above every frame, and says where they begin.
    pub fn place_on_top(&mut self, values: Vec<Value>) -> Result<usize> {
        let base = self.top();
        self.reserve(base + values.len())?;
        for (register, value) in self.registers[base..].iter_mut().zip(values) {
            *register = value;
        }
        Ok(base)
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        let Some(frame) = self.frames.last() else { return };
        if self.extras.len() > frame.extras as usize {
            self.extras.truncate(frame.extras as usize);
        }
        self.frames.truncate(self.frames.len() - 1);
    }

    /// Hands the innermost frame the result of its call.
    #[inline(always)]
    pub fn deliver(&mut self, world: &mut World, value: &Value) {
        let Some(frame) = self.frames.last() else { return };
        let Some(Awaited { register, is_statement }) = frame.awaited else { return };
        let register = &mut self.registers[frame.base + usize::from(register)];
        if !is_statement {
            copy(register, value);
        } else if !value.is_void() {
            world.result = value.clone();
        }
    }

    /// The same, for a result that is in a register above the frame, or else void.
    #[inline(always)]
    pub fn deliver_register(&mut self, world: &mut World, from: Option<usize>) {
        let Some(frame) = self.frames.last() else { return };
        match (frame.awaited, from) {
            (Some(Awaited { register, is_statement: false }), Some(from)) => {
                copy_within(&mut self.registers, frame.base + usize::from(register), from);
            }
            (_, Some(from)) => self.deliver(world, &self.registers[from].clone()),
            (_, None) => self.deliver(world, &Value::Void),
        }
    }

    /// The parameters and locals of a frame.
    pub fn variables(&self, frame: &Frame) -> &[Value] {
        &self.registers[frame.base..][..frame.routine.variables]
    }

    pub fn extras(&self, frame: &Frame) -> &[Value] {
        let count = (frame.arguments as usize).saturating_sub(frame.routine.parameters);
        &self.extras[frame.extras as usize..][..count]
    }
}
