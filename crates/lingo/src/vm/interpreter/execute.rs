//! The dispatch loop.

use footlight_core::Time;

use super::registers::{Registers, copy};
use super::{must_pause, own_property, own_property_mut};
use crate::bytecode::Operator::{Add, Divide, Modulo, Multiply, Subtract};
use crate::code::{Awaited, CallOp, Op, Register, Request, Routine};
use crate::vm::builtins::Builtins;
use crate::{Context, Id, Object, Result, Value};

/// What the ops of one frame work on.
pub(super) struct Activation<'a, 'cx> {
    pub cx: &'a mut Context<'cx>,
    pub builtins: &'a Builtins,
    pub registers: Registers<'a>,
    pub receiver: Id<Object>,
    pub until: Time,
}

pub(super) enum Leave {
    Pause,
    Call(CallOp, Awaited),
    Return(Value),
    Request(Request),
}

impl Activation<'_, '_> {
    /// Runs ops from `resume_at` on, and leaves there the one that is to run next.
    #[inline(always)]
    #[rustfmt::skip]
    pub fn execute(&mut self, routine: &Routine, resume_at: &mut u32) -> Result<Leave> {
        let ops = &routine.ops[..];
        let mut pc = *resume_at as usize;
        macro_rules! or_jump {
            ($holds:expr, $target:expr) => { if !$holds { pc = $target as usize } };
        }
        let leave = loop {
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Move { to, from } => self.registers.copy(to, from),
                Op::Take { to, from } => self.registers.take(to, from),
                Op::Swap { first } => self.registers.0.swap(first.into(), usize::from(first) + 1),
                Op::Int { to, value } => self.registers[to] = Value::Int(value),
                Op::Float { to, value } => self.registers[to] = Value::Float(value),
                Op::Symbol { to, value } => self.registers[to] = Value::Symbol(value),
                Op::Text { to, index } => self.registers[to] = routine.texts[index as usize].clone().into(),
                Op::List { first, count } => self.list(first, count),
                Op::PropList { first, pairs } => self.prop_list(first, pairs),

                Op::GetGlobal { to, name } => copy(&mut self.registers[to], self.cx.globals.get(name)),
                Op::SetGlobal { name, from, take } => self.registers.store(self.cx.globals.get_mut(name), from, take),
                Op::GetOwn { to, name, index } => copy(&mut self.registers[to], own_property(self.cx, self.receiver, name, index)),
                Op::SetOwn { name, index, from, take } => self.registers.store(own_property_mut(self.cx, self.receiver, name, index), from, take),
                Op::Release { slot } => self.release(slot),

                Op::Add { to, left, right } => self.arithmetic(Add, to, left, right)?,
                Op::Subtract { to, left, right } => self.arithmetic(Subtract, to, left, right)?,
                Op::Multiply { to, left, right } => self.arithmetic(Multiply, to, left, right)?,
                Op::Divide { to, left, right } => self.arithmetic(Divide, to, left, right)?,
                Op::Modulo { to, left, right } => self.arithmetic(Modulo, to, left, right)?,
                Op::AddInt { to, left, right } => self.arithmetic_int(Add, to, left, right)?,
                Op::SubtractInt { to, left, right } => self.arithmetic_int(Subtract, to, left, right)?,
                Op::MultiplyInt { to, left, right } => self.arithmetic_int(Multiply, to, left, right)?,
                Op::DivideInt { to, left, right } => self.arithmetic_int(Divide, to, left, right)?,
                Op::ModuloInt { to, left, right } => self.arithmetic_int(Modulo, to, left, right)?,
                Op::Negate { to, from } => self.negate(to, from)?,
                Op::Not { to, from } => self.registers[to] = (!self.truth(from)?).into(),
                Op::And { to, left, right } => self.registers[to] = (self.truth(left)? & self.truth(right)?).into(),
                Op::Or { to, left, right } => self.registers[to] = (self.truth(left)? | self.truth(right)?).into(),
                Op::Compare { to, comparison, left, right } => self.registers[to] = self.compare(comparison, left, right)?.into(),
                Op::CompareInt { to, comparison, left, right } => self.registers[to] = self.compare_int(comparison, left, right)?.into(),
                Op::Search { to, operator, left, right } => self.search(operator, to, left, right)?,
                Op::Join { to, left, right, with_space, take } => self.join(to, left, right, with_space, take)?,
                Op::Chunk { to, text, kind, first, last } => self.chunk(to, text, kind, first, last)?,
                Op::CountChunks { to, text, kind } => self.count_chunks(to, text, kind)?,

                Op::Jump { target } => pc = target as usize,
                Op::JumpUnless { condition, target } => or_jump!(self.truth(condition)?, target),
                Op::Branch { comparison, left, right, otherwise } => or_jump!(self.compare(comparison, left, right)?, otherwise),
                Op::BranchInt { comparison, left, right, otherwise } => or_jump!(self.compare_int(comparison, left, right)?, otherwise),
                Op::Loop { head } => {
                    pc = head as usize;
                    self.cx.world.charge(self.cx.rules.loop_cost);
                    if must_pause(self.cx, self.until) {
                        break Leave::Pause;
                    }
                }
                Op::Count { counter, limit, body } => {
                    let limit = if let Value::Int(limit) = self.registers[limit] { limit } else { i32::MIN };
                    or_jump!(!self.count(counter, limit)?, body);
                }
                Op::CountToInt { counter, limit, body } => or_jump!(!self.count(counter, limit)?, body),

                Op::GetAt { to, list, index, otherwise } => or_jump!(self.get_at(to, list, index).is_some(), otherwise),
                Op::SetAt { list, index, from, otherwise } => or_jump!(self.set_at(list, index, from).is_some(), otherwise),
                Op::GetKey { to, list, key, otherwise } => or_jump!(self.get_key(to, list, key).is_some(), otherwise),
                Op::SetKey { list, key, from, otherwise } => or_jump!(self.set_key(list, key, from).is_some(), otherwise),
                Op::Append { list, from, otherwise } => or_jump!(self.append(list, from).is_some(), otherwise),
                Op::CountItems { to, list, otherwise } => or_jump!(self.count_items(to, list).is_some(), otherwise),
                Op::GetElement { to, owner, name, index, otherwise } => or_jump!(self.get_element(to, owner, name, index).is_some(), otherwise),
                Op::GetProperty { to, owner, name } => if !self.get_property(to, owner, name)? {
                    break Leave::Request(Request::GetProperty { to, owner, name });
                },
                Op::SetProperty { owner, name, from } => if self.set_property(owner, name, from).is_none() {
                    break Leave::Request(Request::SetProperty { owner, name, from });
                },

                Op::Call { call, is_statement } => break Leave::Call(call, Awaited { register: call.first, is_statement }),
                Op::Return { from } => break Leave::Return(self.result(from)),
                Op::Exit => break Leave::Return(Value::Void),
                Op::Request { index } => break Leave::Request(routine.requests[index as usize]),
            }
        };
        *resume_at = pc as u32;
        Ok(leave)
    }

    /// Steps a counter. If the loop goes on without a pause, charges for its edge and says so.
    #[inline(always)]
    fn count(&mut self, counter: Register, limit: i32) -> Result<bool> {
        let clock = self.cx.clock + self.cx.rules.loop_cost;
        if let Value::Int(value) = &mut self.registers[counter]
            && *value < limit
            && clock < self.until
            && !self.cx.heap.wants_collection()
        {
            *value += 1;
            self.cx.clock = clock;
            return Ok(true);
        }
        self.arithmetic_int(Add, counter, counter, 1)?;
        Ok(false)
    }

    /// Variables stay as they are, because `do` hands them back to its caller.
    #[inline(always)]
    fn result(&self, from: Register) -> Value {
        let mut result = Value::Void;
        copy(&mut result, &self.registers[from]);
        result
    }
}
