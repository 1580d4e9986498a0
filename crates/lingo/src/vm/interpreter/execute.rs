//! The dispatch loop.

use std::hint::cold_path;

use footlight_core::Time;

use super::{must_pause, own_property, own_property_mut};
use crate::bytecode::Operator::{Add, Divide, Modulo, Multiply, Subtract};
use crate::code::{Awaited, CallOp, Op, Register, Routine, Style};
use crate::vm::builtins::Builtins;
use crate::vm::registers::{Registers, copy, set};
use crate::{Context, HostRef, Id, Object, Result, Value};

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
    /// The result stays in its register, because `do` hands its variables back to its caller.
    Return(Option<Register>),
    Unfinished,
}

impl<'cx> Activation<'_, 'cx> {
    /// Runs ops from `resume_at` on, and leaves there the one that is to run next.
    #[inline(always)]
    #[rustfmt::skip]
    pub fn execute(&mut self, routine: &Routine, resume_at: &mut u32) -> Result<Leave> {
        let ops = &routine.ops[..];
        let mut rest = &ops[*resume_at as usize..];
        // A branch, and not a conditional move, lets the processor run ahead into the next op.
        macro_rules! or_jump {
            ($holds:expr, $target:expr) => { if !$holds { cold_path(); rest = &ops[$target as usize..] } };
        }
        let leave = loop {
            let Some(op) = rest.split_off_first() else { break Leave::Return(None) };
            match *op {
                Op::Move { to, from } => self.registers.copy(to, from),
                Op::Take { to, from } => self.registers.take(to, from),
                Op::Swap { first } => self.registers.0.swap(first.into(), usize::from(first) + 1),
                Op::Int { to, value } => self.registers.set_int(to, value),
                Op::Float { to, value } => self.registers.set_float(to, value),
                Op::Symbol { to, value } => set(&mut self.registers[to], || Value::Symbol(value)),
                Op::Text { to, index } => set(&mut self.registers[to], || Value::Str(routine.texts[index as usize].clone())),
                Op::List { first, count } => self.apart().list(first, count),
                Op::PropList { first, pairs } => self.apart().prop_list(first, pairs),

                Op::GetGlobal { to, name } => copy(&mut self.registers[to], self.cx.globals.get(name)),
                Op::SetGlobal { name, from, take } => self.registers.store(self.cx.globals.get_mut(name), from, take),
                Op::GetOwn { to, name, index } => copy(&mut self.registers[to], own_property(self.cx, self.receiver, name, index)),
                Op::SetOwn { name, index, from, take } => self.registers.store(own_property_mut(self.cx, self.receiver, name, index), from, take),
                Op::Release { slot } => self.apart().release(slot),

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
                Op::Negate { to, from } => self.apart().negate(to, from)?,
                Op::Not { to, from } => self.test(to, |this| Ok(!this.truth(from)?))?,
                Op::And { to, left, right } => self.test(to, |this| Ok(this.truth(left)? & this.truth(right)?))?,
                Op::Or { to, left, right } => self.test(to, |this| Ok(this.truth(left)? | this.truth(right)?))?,
                Op::Compare { to, comparison, left, right } => self.test(to, |this| this.compare(comparison, left, right))?,
                Op::CompareInt { to, comparison, left, right } => self.test(to, |this| this.compare_int(comparison, left, right))?,
                Op::Search { to, operator, left, right } => self.apart().search(operator, to, left, right)?,
                Op::Join { to, left, right, with_space, take } => self.apart().join(to, left, right, with_space, take)?,
                Op::Chunk { to, text, kind, first, last } => self.apart().chunk(to, text, kind, first, last)?,
                Op::CountChunks { to, text, kind } => self.apart().count_chunks(to, text, kind)?,

                Op::Jump { target } => rest = &ops[target as usize..],
                Op::JumpUnless { condition, target } => or_jump!(self.truth(condition)?, target),
                Op::Branch { comparison, left, right, otherwise } => or_jump!(self.compare(comparison, left, right)?, otherwise),
                Op::BranchInt { comparison, left, right, otherwise } => or_jump!(self.compare_int(comparison, left, right)?, otherwise),
                Op::Loop { head } => {
                    rest = &ops[head as usize..];
                    self.cx.world.charge(self.cx.rules.loop_cost);
                    if must_pause(self.cx, self.until) {
                        break Leave::Pause;
                    }
                }
                Op::Count { counter, limit, body } => {
                    let limit = if let Value::Int(limit) = self.registers[limit] { limit } else { i32::MIN };
                    if self.count(counter, limit)? { rest = &ops[body as usize..] }
                }
                Op::CountToInt { counter, limit, body } => if self.count(counter, limit)? { rest = &ops[body as usize..] },

                Op::GetAt { to, list, index, otherwise } => or_jump!(self.get_at(to, list, index).is_some(), otherwise),
                Op::SetAt { list, index, from, otherwise } => or_jump!(self.set_at(list, index, from).is_some(), otherwise),
                Op::GetKey { to, list, key, otherwise } => or_jump!(self.get_key(to, list, key).is_some(), otherwise),
                Op::SetKey { list, key, from, otherwise } => or_jump!(self.set_key(list, key, from).is_some(), otherwise),
                Op::Append { list, from, otherwise } => or_jump!(self.append(list, from).is_some(), otherwise),
                Op::CountItems { to, list, otherwise } => or_jump!(self.count_items(to, list).is_some(), otherwise),
                Op::GetElement { to, owner, name, index, otherwise } => or_jump!(self.apart().get_element(to, owner, name, index).is_some(), otherwise),
                Op::GetProperty { to, owner, name } => if !self.get_property(to, owner, name)? {
                    break Leave::Unfinished;
                },
                Op::SetProperty { owner, name, from } => if self.set_property(owner, name, from).is_none() {
                    break Leave::Unfinished;
                },

                Op::Call { call, is_statement } => if is_statement || self.make_reference(call).is_none() {
                    break Leave::Call(call, Awaited { register: call.first, is_statement });
                },
                Op::Return { from } => break Leave::Return(Some(from)),
                Op::Exit => break Leave::Return(None),
                Op::Request { .. } | Op::Line { .. } => break Leave::Unfinished,
            }
        };
        *resume_at = (ops.len() - rest.len()) as u32;
        Ok(leave)
    }

    /// Carries out a call such as `sprite(3)`.
    #[inline(always)]
    fn make_reference(&mut self, call: CallOp) -> Option<()> {
        let CallOp { name, style: Style::Function, first, count: 1 } = call else { return None };
        let (Value::Int(id), kind) = (&self.registers[first], self.builtins.numbered_kind(name)?)
        else {
            return None;
        };
        let reference = HostRef::new(kind, *id, 0);
        let is_builtin = self.cx.movie_handler(name).is_none();
        is_builtin.then(|| set(&mut self.registers[first], || Value::Host(reference)))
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

    /// A copy for an op that is not inlined, so that this one can stay in machine registers.
    #[inline(always)]
    fn apart(&mut self) -> Activation<'_, 'cx> {
        Activation { cx: self.cx, registers: Registers(self.registers.0), ..*self }
    }
}
