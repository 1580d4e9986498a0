//! Arithmetic, comparison and logic: numbers here, and anything else in [`crate::semantics`].

use std::hint::cold_path;

use super::execute::Activation;
use crate::bytecode::Operator;
use crate::code::{Comparison, Register};
use crate::semantics::{arithmetic, compare, convert};
use crate::{Context, Result, Value};

#[inline(always)]
fn on_integers(operator: Operator, left: i32, right: i32) -> Option<i32> {
    match operator {
        Operator::Add => Some(left.wrapping_add(right)),
        Operator::Subtract => Some(left.wrapping_sub(right)),
        Operator::Multiply => Some(left.wrapping_mul(right)),
        Operator::Divide if right > 0 => Some(left / right),
        Operator::Modulo if right > 0 => Some(left % right),
        _ => None,
    }
}

#[inline(always)]
fn on_floats(operator: Operator, left: f64, right: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Divide if right != 0.0 => Some(left / right),
        _ => None,
    }
}

/// Both as floats, if one is a float and the other is a number.
#[inline(always)]
fn floats(left: &Value, right: &Value) -> Option<(f64, f64)> {
    if let (&Value::Float(left), &Value::Float(right)) = (left, right) {
        return Some((left, right));
    }
    cold_path();
    match (left, right) {
        (&Value::Float(left), &Value::Int(right)) => Some((left, right.into())),
        (&Value::Int(left), &Value::Float(right)) => Some((left.into(), right)),
        _ => None,
    }
}

#[cold]
#[inline(never)]
fn on_others(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    arithmetic::binary(cx, operator, left, right)
}

#[inline(never)]
fn compare_others(
    cx: &Context,
    comparison: Comparison,
    left: &Value,
    right: &Value,
) -> Result<bool> {
    match (comparison, left, right) {
        (Comparison::Equal, Value::Symbol(left), Value::Symbol(right)) => Ok(left == right),
        (Comparison::NotEqual, Value::Symbol(left), Value::Symbol(right)) => Ok(left != right),
        _ => compare::test(cx.view(), comparison.operator(), left, right),
    }
}

impl Activation<'_, '_> {
    #[inline(always)]
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        to: Register,
        left: Register,
        right: Register,
    ) -> Result<()> {
        let (left, right) = (&self.registers[left], &self.registers[right]);
        if let (&Value::Int(left), &Value::Int(right)) = (left, right) {
            if let Some(result) = on_integers(operator, left, right) {
                self.registers.set_int(to, result);
                return Ok(());
            }
        } else if let Some(result) =
            floats(left, right).and_then(|(a, b)| on_floats(operator, a, b))
        {
            self.registers.set_float(to, result);
            return Ok(());
        }
        self.registers[to] = on_others(self.cx, operator, left, right)?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn arithmetic_int(
        &mut self,
        operator: Operator,
        to: Register,
        left: Register,
        right: i32,
    ) -> Result<()> {
        let left = &self.registers[left];
        if let &Value::Int(left) = left
            && let Some(result) = on_integers(operator, left, right)
        {
            self.registers.set_int(to, result);
        } else if let &Value::Float(left) = left
            && let Some(result) = on_floats(operator, left, right.into())
        {
            self.registers.set_float(to, result);
        } else {
            self.registers[to] = on_others(self.cx, operator, left, &Value::Int(right))?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn negate(&mut self, to: Register, from: Register) -> Result<()> {
        self.registers[to] = match &self.registers[from] {
            Value::Int(number) => Value::Int(number.wrapping_neg()),
            Value::Float(number) => Value::Float(-number),
            other => arithmetic::negate(self.cx, other)?,
        };
        Ok(())
    }

    /// Stores the outcome of a test as 1 or 0.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        to: Register,
        test: impl FnOnce(&Self) -> Result<bool>,
    ) -> Result<()> {
        let holds = test(self)?;
        self.registers.set_int(to, holds);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn truth(&self, register: Register) -> Result<bool> {
        Ok(match &self.registers[register] {
            Value::Int(number) => *number != 0,
            other => convert::truth(self.cx.view(), other)?,
        })
    }

    #[inline(always)]
    pub(super) fn compare(&self, how: Comparison, left: Register, right: Register) -> Result<bool> {
        let (left, right) = (&self.registers[left], &self.registers[right]);
        if let (&Value::Int(left), &Value::Int(right)) = (left, right) {
            return Ok(how.holds(left, right));
        }
        Ok(match floats(left, right) {
            Some((left, right)) if !left.is_nan() && !right.is_nan() => how.holds(left, right),
            _ => compare_others(self.cx, how, left, right)?,
        })
    }

    #[inline(always)]
    pub(super) fn compare_int(&self, how: Comparison, left: Register, right: i32) -> Result<bool> {
        Ok(match &self.registers[left] {
            &Value::Int(left) => how.holds(left, right),
            &Value::Float(left) if !left.is_nan() => how.holds(left, right.into()),
            left => compare_others(self.cx, how, left, &Value::Int(right))?,
        })
    }
}
