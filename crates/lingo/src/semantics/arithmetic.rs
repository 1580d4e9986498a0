//! `+`, `-`, `*`, `/` and `mod`.

use super::convert;
use crate::bytecode::Operator;
use crate::{Context, Error, Result, Value};

/// `operator` is one of the five of arithmetic.
pub fn binary(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let view = cx.view();
    if operator != Operator::Modulo && [left, right].iter().any(|v| matches!(v, Value::Float(_))) {
        let (left, right) = (convert::float(view, left)?, convert::float(view, right)?);
        return Ok(Value::Float(match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            _ => left / right,
        }));
    }
    let (left, right) = (convert::integer(view, left)?, convert::integer(view, right)?);
    Ok(Value::Int(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        _ if right == 0 => return Err(Error::new("Cannot divide by zero")),
        Operator::Divide => left.wrapping_div(right),
        _ => left.wrapping_rem(right),
    }))
}

pub fn negate(cx: &mut Context, value: &Value) -> Result<Value> {
    binary(cx, Operator::Multiply, value, &Value::Int(-1))
}
