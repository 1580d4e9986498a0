//! Operators, literals and chunk expressions.

use super::{Lowering, Operand};
use crate::Result;
use crate::bytecode::{ChunkKind, Instruction, Operator};
use crate::code::{Comparison, Op, Register, Request, Slot};

const RANGE: usize = ChunkKind::RANGE_OPERANDS as usize;

/// How many instructions of `s = s & a & b ...` are searched for the assignment.
const MAX_JOIN_CHAIN: usize = 32;

impl Lowering<'_> {
    pub(super) fn list(&mut self, count: u16) {
        let first = self.pop_settled(count.into());
        self.emit(Op::List { first, count });
        self.push_register();
    }

    pub(super) fn property_list(&mut self, pairs: u16) {
        let first = self.pop_settled(usize::from(pairs) * 2);
        self.emit(Op::PropList { first, pairs });
        self.push_register();
    }

    pub(super) fn unary(&mut self, op: impl FnOnce(Register, Register) -> Op) {
        let from = self.pop_register();
        let to = self.destination();
        self.emit(op(to, from));
    }

    pub(super) fn binary(&mut self, operator: Operator) -> Result<()> {
        use Operator::*;
        if let Some(comparison) = Comparison::of(operator) {
            return self.compare(comparison);
        }
        match (operator, self.peek(0)) {
            (Join | JoinWithSpace, _) => self.join(operator == JoinWithSpace),
            (Add | Subtract | Multiply | Divide | Modulo, Operand::Int(right)) => {
                self.drop_operands(1);
                self.unary(|to, left| match operator {
                    Add => Op::AddInt { to, left, right },
                    Subtract => Op::SubtractInt { to, left, right },
                    Multiply => Op::MultiplyInt { to, left, right },
                    Divide => Op::DivideInt { to, left, right },
                    _ => Op::ModuloInt { to, left, right },
                });
            }
            _ => {
                let right = self.pop_register();
                self.unary(|to, left| match operator {
                    Add => Op::Add { to, left, right },
                    Subtract => Op::Subtract { to, left, right },
                    Multiply => Op::Multiply { to, left, right },
                    Divide => Op::Divide { to, left, right },
                    Modulo => Op::Modulo { to, left, right },
                    And => Op::And { to, left, right },
                    Or => Op::Or { to, left, right },
                    _ => Op::Search { to, operator, left, right },
                });
            }
        }
        Ok(())
    }

    fn compare(&mut self, comparison: Comparison) -> Result<()> {
        let Some(&Instruction::JumpIfFalse(otherwise)) = self.ahead(1) else {
            match self.pop_int() {
                Ok(right) => self.unary(|to, left| Op::CompareInt { to, comparison, left, right }),
                Err(right) => self.unary(|to, left| Op::Compare { to, comparison, left, right }),
            }
            return Ok(());
        };
        self.position += 1;
        let op = match (self.pop_int(), self.pop_register()) {
            (Ok(right), left) => Op::BranchInt { comparison, left, right, otherwise },
            (Err(right), left) => Op::Branch { comparison, left, right, otherwise },
        };
        self.branch(otherwise, op)
    }

    /// Pops an integer constant, or else gives the operand's register.
    fn pop_int(&mut self) -> Result<i32, Register> {
        let Operand::Int(value) = self.peek(0) else { return Err(self.pop_register()) };
        self.drop_operands(1);
        Ok(value)
    }

    fn join(&mut self, with_space: bool) {
        let right = self.pop_register();
        let (left, mut take) = self.pop_owned();
        if let Some(slot) = self.overwritten_by_join() {
            take |= self.release(slot, left);
        }
        let to = self.destination();
        self.emit(Op::Join { to, left, right, with_space, take });
    }

    /// Lets go of a variable that is about to be set. Says whether `left` may be emptied for it.
    pub(super) fn release(&mut self, slot: Slot, left: Register) -> bool {
        let Slot::Local(local) = slot else {
            self.emit(Op::Release { slot });
            return false;
        };
        self.detach(local);
        local == left
    }

    /// The variable that this join and those after it are assigned to, if nothing reads it first.
    fn overwritten_by_join(&self) -> Option<Slot> {
        use Instruction::*;
        let mut read = Vec::new();
        for distance in (1..MAX_JOIN_CHAIN).step_by(2) {
            match self.ahead(distance)? {
                Set(variable) => return self.slot(variable).ok().filter(|s| !read.contains(s)),
                Get(variable) => read.push(self.slot(variable).ok()?),
                Integer(_) | String(_) => {}
                _ => return None,
            }
            let Binary(Operator::Join | Operator::JoinWithSpace) = self.ahead(distance + 1)? else {
                return None;
            };
        }
        None
    }

    pub(super) fn get_chunk(&mut self) {
        let range = &self.stack[self.stack.len() - 1 - RANGE..];
        let is_used = |kind: &ChunkKind| range[2 * *kind as usize] != Operand::Int(0);
        let mut used = ChunkKind::ALL.into_iter().filter(is_used);
        let has_marker = matches!(range[0], Operand::Int(first) if first < ChunkKind::LAST);
        let (Some(kind), None, false) = (used.next(), used.next(), has_marker) else {
            self.narrow();
            let reference = self.next_register() - 1;
            return self.request(Request::ChunkText { reference });
        };
        let text = self.pop_register();
        let below = 2 * kind as usize;
        self.drop_operands(RANGE - below - 2);
        let last = match self.peek(0) {
            Operand::Int(0) => self.pop_int().err(),
            _ => Some(self.pop_register()),
        };
        let first = self.pop_register();
        self.drop_operands(below);
        let to = self.destination();
        self.emit(Op::Chunk { to, text, kind, first, last: last.unwrap_or(first) });
    }

    /// `range source -- reference`
    pub(super) fn narrow(&mut self) {
        let source = self.pop_register();
        let range = self.pop_settled(RANGE);
        self.request(Request::Narrow { range, source });
        self.push_register();
    }

    pub(super) fn last_chunk(&mut self, kind: ChunkKind) {
        self.push(Operand::Int(ChunkKind::LAST));
        let first = self.pop_register();
        self.unary(|to, text| Op::Chunk { to, text, kind, first, last: first });
    }
}
