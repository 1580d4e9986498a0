//! Calls, and the list functions that have ops of their own.

use super::{Label, Lowering, Operand};
use crate::bytecode::{Arguments, Variable};
use crate::code::{Awaited, CallOp, Op, Place, Register, Slot, Style};
use crate::{Error, Result, Symbol};

/// The ordinary call that an op such as `GetAt` jumps to when it is given something else than a
/// list. It is emitted after the handler's end, and jumps back.
pub(super) struct Detour {
    label: usize,
    position: usize,
    /// How many operands were settled, and the others, among which the arguments may be.
    settled: usize,
    unsettled: Vec<Operand>,
    name: Symbol,
    style: Style,
    arguments: Arguments,
    to: Option<Register>,
    back: u32,
}

impl Lowering<'_> {
    pub(super) fn call_local(&mut self, index: u32, arguments: Arguments) -> Result<()> {
        let name = self.code.handler_names.get(index as usize).zip(u16::try_from(index).ok());
        let (name, index) = name.ok_or_else(|| Error::new("a handler is out of range"))?;
        self.call(*name, Style::Local(index), arguments);
        Ok(())
    }

    pub(super) fn call_function(&mut self, name: Symbol, arguments: Arguments) {
        match name {
            Symbol::RETURN => self.return_first(arguments.count as usize),
            _ => self.call_or_shortcut(name, Style::Function, arguments),
        }
    }

    pub(super) fn call_method(&mut self, name: Symbol, arguments: Arguments) {
        self.call_or_shortcut(name, Style::Method, arguments);
    }

    pub(super) fn the_function(&mut self, name: Symbol, arguments: Arguments) {
        match arguments {
            Arguments { count: 0, wants_result: true } => self.get_the(name),
            _ => self.call(name, Style::Function, arguments),
        }
    }

    pub(super) fn call_variable(
        &mut self,
        variable: &Variable,
        arguments: Arguments,
    ) -> Result<()> {
        let slot = self.slot(variable)?;
        let name = match slot {
            Slot::Global(name) | Slot::Property(name) => name,
            Slot::Local(index) => {
                let mut names = self.handler.arguments.iter().chain(&self.handler.locals);
                names.nth(index.into()).map_or(Ok(Symbol::ME), |name| self.symbol(name))?
            }
        };
        if name == Symbol::RETURN && arguments.count == 1 {
            if let Operand::Symbol(word) = self.peek(0) {
                self.drop_operands(1);
                self.get_undeclared(word);
            }
            self.return_first(1);
            return Ok(());
        }
        self.get(slot);
        self.pop_settled(1);
        self.call(name, Style::Variable, arguments);
        Ok(())
    }

    pub(super) fn call(&mut self, name: Symbol, style: Style, arguments: Arguments) {
        self.settle();
        self.drop_operands(arguments.count as usize);
        self.emit_call(name, style, arguments, self.stack.len());
        if arguments.wants_result {
            self.push_register();
        }
    }

    /// `depth` is that of the first argument.
    fn emit_call(&mut self, name: Symbol, style: Style, arguments: Arguments, depth: usize) {
        let (first, is_statement) = (self.register_at(depth), !arguments.wants_result);
        let call = CallOp { name, style, first, count: arguments.count as u16 };
        self.emit(Op::Call { call, is_statement });
        self.routine.places.push(Place {
            pc: self.pc(),
            position: self.position as u32,
            operands: depth as Register,
            awaited: Some(Awaited { register: first, is_statement }),
        });
    }

    fn call_or_shortcut(&mut self, name: Symbol, style: Style, arguments: Arguments) {
        let (label, position, settled) = (self.labels.len(), self.position, self.settled);
        let unsettled = self.stack[settled..].to_vec();
        let Some((op, to)) = self.shortcut(name, style, arguments, label as u32) else {
            return self.call(name, style, arguments);
        };
        self.emit(op);
        let back = self.pc();
        self.labels.extend([Label::default(), Label { pc: back, ..Label::default() }]);
        let back = label as u32 + 1;
        let detour =
            Detour { label, position, settled, unsettled, name, style, arguments, to, back };
        self.detours.push(detour);
    }

    /// The op that stands for this call, if there is one, and the register of its result.
    fn shortcut(
        &mut self,
        name: Symbol,
        style: Style,
        arguments: Arguments,
        otherwise: u32,
    ) -> Option<(Op, Option<Register>)> {
        let count = arguments.count as usize;
        let key = match count.checked_sub(2).map(|below| self.peek(below)) {
            Some(Operand::Symbol(key)) => Some(key),
            _ => None,
        };
        if !arguments.wants_result {
            return Some((self.writing_shortcut(name, count, key, otherwise)?, None));
        }
        let (op, to) = match (name, count, key) {
            (Symbol::GET_AT | Symbol::GET_PROP | Symbol::GET_A_PROP, 2, Some(key)) => {
                self.drop_operands(1);
                let (list, to) = (self.pop_register(), self.destination());
                (Op::GetKey { to, list, key, otherwise }, to)
            }
            (Symbol::GET_AT, 2, None) => {
                let (index, list) = (self.pop_register(), self.pop_register());
                let to = self.destination();
                (Op::GetAt { to, list, index, otherwise }, to)
            }
            (Symbol::COUNT, 1, _) => {
                let (list, to) = (self.pop_register(), self.destination());
                (Op::CountItems { to, list, otherwise }, to)
            }
            (Symbol::GET_PROP | Symbol::GET_PROP_REF, 3, Some(name)) if style == Style::Method => {
                let index = self.pop_register();
                self.drop_operands(1);
                let (owner, to) = (self.pop_register(), self.destination());
                (Op::GetElement { to, owner, name, index, otherwise }, to)
            }
            _ => return None,
        };
        Some((op, Some(to)))
    }

    fn writing_shortcut(
        &mut self,
        name: Symbol,
        count: usize,
        key: Option<Symbol>,
        otherwise: u32,
    ) -> Option<Op> {
        Some(match (name, count, key) {
            (Symbol::SET_AT | Symbol::SET_PROP | Symbol::SET_A_PROP, 3, Some(key)) => {
                let from = self.pop_register();
                self.drop_operands(1);
                Op::SetKey { list: self.pop_register(), key, from, otherwise }
            }
            (Symbol::SET_AT, 3, None) => {
                let (from, index) = (self.pop_register(), self.pop_register());
                Op::SetAt { list: self.pop_register(), index, from, otherwise }
            }
            (Symbol::APPEND | Symbol::ADD, 2, _) => {
                let from = self.pop_register();
                Op::Append { list: self.pop_register(), from, otherwise }
            }
            _ => return None,
        })
    }

    pub(super) fn emit_detours(&mut self) {
        for detour in std::mem::take(&mut self.detours) {
            self.labels[detour.label].pc = self.pc();
            self.position = detour.position;
            for (depth, operand) in (detour.settled..).zip(&detour.unsettled) {
                self.load(self.register_at(depth), *operand);
            }
            let depth = detour.settled + detour.unsettled.len() - detour.arguments.count as usize;
            self.emit_call(detour.name, detour.style, detour.arguments, depth);
            let from = self.register_at(depth);
            if let Some(to) = detour.to.filter(|to| *to != from) {
                self.emit(Op::Take { to, from });
            }
            self.emit(Op::Jump { target: detour.back });
        }
    }
}
