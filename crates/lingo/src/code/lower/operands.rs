//! The operand stack as the lowering sees it, and the variables.

use super::Lowering;
use crate::Symbol;
use crate::bytecode::Instruction;
use crate::code::{Op, Register, Request, Slot};

/// How many operands may be notes. This keeps the searches among them short.
const MAX_UNSETTLED: usize = 16;

/// Where the value of an operand is to be had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operand {
    /// Its own register, that of a variable, or that of an operand below it.
    Register(Register),
    Int(i32),
    Float(f64),
    Symbol(Symbol),
    Text(u32),
}

impl Lowering<'_> {
    /// The register that belongs to the operand at this depth.
    pub(super) fn register_at(&self, depth: usize) -> Register {
        (self.routine.variables + depth) as Register
    }

    pub(super) fn next_register(&self) -> Register {
        self.register_at(self.stack.len())
    }

    pub(super) fn push(&mut self, operand: Operand) {
        self.stack.push(operand);
        if self.stack.len() - self.settled > MAX_UNSETTLED {
            self.settle_at(self.settled);
            self.settled += 1;
        }
    }

    pub(super) fn push_text(&mut self, text: &str) {
        self.routine.texts.push(text.into());
        self.push(Operand::Text(self.routine.texts.len() as u32 - 1));
    }

    /// Pushes an operand that an op will leave in its own register.
    pub(super) fn push_register(&mut self) -> Register {
        let register = self.next_register();
        self.push(Operand::Register(register));
        register
    }

    pub(super) fn peek(&self, below: usize) -> Operand {
        self.stack[self.stack.len() - 1 - below]
    }

    pub(super) fn drop_operands(&mut self, count: usize) {
        self.stack.truncate(self.stack.len() - count);
        self.settled = self.settled.min(self.stack.len());
    }

    /// Pops an operand, and says in which register it is.
    pub(super) fn pop_register(&mut self) -> Register {
        let operand = self.peek(0);
        self.drop_operands(1);
        if let Operand::Register(register) = operand {
            return register;
        }
        let own = self.next_register();
        self.load(own, operand);
        own
    }

    /// Pops an operand, and says also whether the register is its own, and so free to be emptied.
    pub(super) fn pop_owned(&mut self) -> (Register, bool) {
        let register = self.pop_register();
        (register, register == self.next_register())
    }

    /// Pops operands into their own registers, and gives the first of those.
    pub(super) fn pop_settled(&mut self, count: usize) -> Register {
        for depth in self.stack.len() - count..self.stack.len() {
            self.settle_at(depth);
        }
        self.drop_operands(count);
        self.next_register()
    }

    pub(super) fn settle(&mut self) {
        for depth in self.settled..self.stack.len() {
            self.settle_at(depth);
        }
        self.settled = self.stack.len();
    }

    fn settle_at(&mut self, depth: usize) {
        let own = self.register_at(depth);
        self.load(own, self.stack[depth]);
        self.stack[depth] = Operand::Register(own);
    }

    pub(super) fn load(&mut self, to: Register, operand: Operand) {
        self.emit(match operand {
            Operand::Register(from) if from == to => return,
            Operand::Register(from) => Op::Move { to, from },
            Operand::Int(value) => Op::Int { to, value },
            Operand::Float(value) => Op::Float { to, value },
            Operand::Symbol(value) => Op::Symbol { to, value },
            Operand::Text(index) => Op::Text { to, index },
        });
    }

    /// Settles the operands that stand for a local, which is about to change.
    pub(super) fn detach(&mut self, local: Register) {
        for depth in self.settled..self.stack.len() {
            if self.stack[depth] == Operand::Register(local) {
                self.settle_at(depth);
            }
        }
    }

    /// Where the last op of an instruction puts its result: straight into a local, if that is
    /// what the next instruction would do with it.
    pub(super) fn destination(&mut self) -> Register {
        if let Some(Instruction::Set(variable)) = self.ahead(1)
            && let Ok(Slot::Local(local)) = self.slot(variable)
        {
            self.position += 1;
            self.detach(local);
            return local;
        }
        self.push_register()
    }

    pub(super) fn swap(&mut self) {
        let first = self.pop_settled(2);
        self.emit(Op::Swap { first });
        self.push_register();
        self.push_register();
    }

    pub(super) fn get(&mut self, slot: Slot) {
        let op = match slot {
            Slot::Local(local) => return self.push(Operand::Register(local)),
            Slot::Global(name) => Op::GetGlobal { to: self.push_register(), name },
            Slot::Property(name) => {
                Op::GetOwn { to: self.push_register(), name, index: self.property_index(name) }
            }
        };
        self.emit(op);
    }

    pub(super) fn get_undeclared(&mut self, name: Symbol) {
        let to = self.push_register();
        self.request(Request::GetUndeclared { to, name });
    }

    pub(super) fn set(&mut self, slot: Slot) {
        let op = match slot {
            Slot::Local(local) => return self.set_local(local),
            Slot::Global(name) => {
                let (from, take) = self.pop_owned();
                Op::SetGlobal { name, from, take }
            }
            Slot::Property(name) => {
                let (from, take) = self.pop_owned();
                Op::SetOwn { name, index: self.property_index(name), from, take }
            }
        };
        self.emit(op);
    }

    fn set_local(&mut self, to: Register) {
        let operand = self.peek(0);
        self.drop_operands(1);
        let from = self.next_register();
        self.detach(to);
        if operand == Operand::Register(from) {
            self.emit(Op::Take { to, from });
        } else {
            self.load(to, operand);
        }
    }

    /// A guess, which the interpreter checks.
    fn property_index(&self, name: Symbol) -> u16 {
        self.code.properties.iter().position(|own| *own == name).unwrap_or(0) as u16
    }
}
