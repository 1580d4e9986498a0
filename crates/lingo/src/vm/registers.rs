//! The registers of the running frame, and quick ways to write values.
//!
//! A plain assignment builds the value on the Rust stack piece by piece, and then moves it whole.
//! Processors cannot forward small stores to a wide load, and the stall costs more than the rest of
//! an op. These functions write the pieces straight to where they belong.

use std::mem;
use std::ops::{Index, IndexMut};

use crate::code::Register;
use crate::{HostRef, Value};

pub(super) struct Registers<'a>(pub &'a mut [Value]);

/// For a value whose variant is known where this is inlined.
#[inline(always)]
pub(super) fn set(to: &mut Value, value: impl FnOnce() -> Value) {
    if let Value::Str(_) = to {
        clear(to);
    }
    // Only a string owns anything.
    mem::forget(mem::replace(to, value()));
}

#[cold]
#[inline(never)]
fn clear(value: &mut Value) {
    *value = Value::Void;
}

/// Copies `$from` to `$to`, which is only evaluated once `$from` has been read.
macro_rules! copy_value {
    ($to:expr, $from:expr) => {
        if let Value::Int(number) = $from {
            set($to, || Value::Int(number));
        } else {
            match $from {
                Value::Void => set($to, || Value::Void),
                Value::Float(number) => set($to, || Value::Float(number)),
                Value::Symbol(symbol) => set($to, || Value::Symbol(symbol)),
                Value::List(list) => set($to, || Value::List(list)),
                Value::PropList(list) => set($to, || Value::PropList(list)),
                Value::Instance(object) => set($to, || Value::Instance(object)),
                Value::Host(HostRef { kind, id, scope }) => {
                    set($to, || Value::Host(HostRef { kind, id, scope }))
                }
                Value::Str(ref text) => {
                    let text = text.clone();
                    set($to, || Value::Str(text));
                }
                ref other => {
                    let clone = clone_rare(other);
                    *$to = clone;
                }
            }
        }
    };
}

#[inline(never)]
fn clone_rare(value: &Value) -> Value {
    value.clone()
}

#[inline(always)]
pub(super) fn copy(to: &mut Value, from: &Value) {
    copy_value!(to, *from);
}

#[inline(always)]
pub(super) fn copy_within(values: &mut [Value], to: usize, from: usize) {
    copy_value!(&mut values[to], values[from]);
}

impl Registers<'_> {
    #[inline(always)]
    pub fn set_int(&mut self, to: Register, number: impl Into<i32>) {
        set(&mut self[to], || Value::Int(number.into()));
    }

    #[inline(always)]
    pub fn set_float(&mut self, to: Register, number: f64) {
        set(&mut self[to], || Value::Float(number));
    }

    #[inline(always)]
    pub fn copy(&mut self, to: Register, from: Register) {
        copy_within(self.0, to.into(), from.into());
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
