//! The registers of the running frame.

use std::mem;
use std::ops::{Index, IndexMut};

use crate::Value;
use crate::code::Register;

pub(super) struct Registers<'a>(pub &'a mut [Value]);

/// A clone that is quick for numbers, of which it copies only the part that is in use.
#[inline(always)]
pub(super) fn copy(to: &mut Value, from: &Value) {
    match *from {
        Value::Int(number) => *to = Value::Int(number),
        Value::Float(number) => *to = Value::Float(number),
        _ => *to = from.clone(),
    }
}

impl Registers<'_> {
    #[inline(always)]
    pub fn copy(&mut self, to: Register, from: Register) {
        match self[from] {
            Value::Int(number) => self[to] = Value::Int(number),
            Value::Float(number) => self[to] = Value::Float(number),
            ref other => self[to] = other.clone(),
        }
    }

    #[inline(always)]
    pub fn take(&mut self, to: Register, from: Register) {
        match self[from] {
            Value::Str(_) => self[to] = mem::take(&mut self[from]),
            _ => self.copy(to, from),
        }
    }

    /// Stores a register's value elsewhere.
    #[inline(always)]
    pub fn store(&mut self, to: &mut Value, from: Register, take: bool) {
        match &mut self[from] {
            text @ Value::Str(_) if take => *to = mem::take(text),
            other => copy(to, other),
        }
    }

    pub fn take_all(&mut self, first: Register, count: usize) -> impl Iterator<Item = Value> {
        self.0[first.into()..][..count].iter_mut().map(mem::take)
    }
}

impl Index<Register> for Registers<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self.0[usize::from(register)]
    }
}

impl IndexMut<Register> for Registers<'_> {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.0[usize::from(register)]
    }
}
