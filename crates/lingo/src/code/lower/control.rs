//! Jumps, loops and the ways out of a handler.

use super::{Lowering, Operand};
use crate::bytecode::Instruction;
use crate::code::{Comparison, Op, Place, Register, Request};
use crate::{Error, Result};

impl Lowering<'_> {
    pub(super) fn mark_targets(&mut self) -> Result<()> {
        for instruction in &self.handler.code {
            if let Instruction::Jump(target) | Instruction::JumpIfFalse(target) = instruction {
                let label = self.labels.get_mut(*target as usize);
                label.ok_or_else(|| Error::new("a jump leads outside it"))?.is_target = true;
            }
        }
        Ok(())
    }

    /// Where paths meet, makes them agree on the stack.
    pub(super) fn enter_position(&mut self) {
        if !self.labels[self.position].is_target {
            return;
        }
        if self.reachable {
            self.arrive_at(self.position);
        }
        self.labels[self.position].pc = self.pc();
        let Some(depth) = self.labels[self.position].depth else { return };
        self.drop_operands(self.stack.len() - self.settled.min(depth));
        for depth in self.stack.len()..depth {
            self.stack.push(Operand::Register(self.register_at(depth)));
        }
        self.settled = depth;
        self.reachable = true;
    }

    /// Leaving a `case` early leaves its value behind, so the shallowest path decides the depth.
    fn arrive_at(&mut self, position: usize) {
        self.settle();
        let depth = &mut self.labels[position].depth;
        *depth = Some(depth.map_or(self.stack.len(), |depth| depth.min(self.stack.len())));
    }

    pub(super) fn jump(&mut self, target: u32) -> Result<()> {
        self.reachable = false;
        if target as usize > self.position {
            self.arrive_at(target as usize);
            self.emit(Op::Jump { target });
            return Ok(());
        }
        let head = self.labels[target as usize];
        let depth = head.depth.filter(|&depth| depth <= self.stack.len());
        let operands = depth.ok_or_else(|| Error::new("a loop has no proper start"))? as Register;
        self.settle();
        self.fuse_counting(head.pc as usize);
        self.emit(Op::Loop { head: target });
        self.routine.places.push(Place { pc: head.pc, position: target, operands, awaited: None });
        Ok(())
    }

    /// Joins the step of `repeat with` to the test at the loop's head.
    fn fuse_counting(&mut self, head: usize) {
        const UP_TO: Comparison = Comparison::LessOrEqual;
        let body = head as u32 + 1;
        let Some([test, .., step]) = self.routine.ops.get_mut(head..) else { return };
        let Op::AddInt { to: counter, left, right: 1 } = *step else { return };
        match *test {
            _ if left != counter => {}
            Op::Branch { comparison: UP_TO, left, right: limit, .. } if left == counter => {
                *step = Op::Count { counter, limit, body };
            }
            Op::BranchInt { comparison: UP_TO, left, right: limit, .. } if left == counter => {
                *step = Op::CountToInt { counter, limit, body };
            }
            _ => {}
        }
    }

    pub(super) fn jump_if_false(&mut self, target: u32) -> Result<()> {
        let condition = self.pop_register();
        self.branch(target, Op::JumpUnless { condition, target })
    }

    /// Emits an op that may jump to `target`, once its operands are off the stack.
    pub(super) fn branch(&mut self, target: u32, op: Op) -> Result<()> {
        if target as usize <= self.position {
            return Err(Error::new("a condition jumps backwards"));
        }
        self.arrive_at(target as usize);
        self.emit(op);
        Ok(())
    }

    pub(super) fn exit(&mut self) {
        self.leave(Op::Exit);
    }

    /// `return`, which is written as a call.
    pub(super) fn return_first(&mut self, arguments: usize) {
        let Some(others) = arguments.checked_sub(1) else { return self.exit() };
        self.drop_operands(others);
        let from = self.pop_register();
        self.leave(Op::Return { from });
    }

    fn leave(&mut self, op: Op) {
        if self.has_tell {
            self.request(Request::EndAllTells);
        }
        self.emit(op);
        self.reachable = false;
    }

    /// Turns the labels in jumps into places in the ops.
    pub(super) fn link(&mut self) {
        for target in self.routine.ops.iter_mut().filter_map(Op::target_mut) {
            *target = self.labels[*target as usize].pc;
        }
    }
}
