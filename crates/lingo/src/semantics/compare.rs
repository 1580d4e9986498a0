//! Equality, order, `contains` and `starts`.

use super::convert;
use crate::bytecode::Operator;
use crate::{Result, Value, View};

/// Lingo's `=`.
pub fn equal(view: View, left: &Value, right: &Value) -> Result<bool> {
    Ok(match (left, right) {
        (Value::Str(left), Value::Str(right)) => left.eq_ignore_ascii_case(right),
        (Value::Int(a), Value::Float(b)) | (Value::Float(b), Value::Int(a)) => f64::from(*a) == *b,
        (Value::Host(host), other) | (other, Value::Host(host)) => view.host.equals(*host, other),
        _ => left == right,
    })
}

/// `operator` is one of the six comparisons, `contains` or `starts`.
pub fn test(view: View, operator: Operator, left: &Value, right: &Value) -> Result<bool> {
    let text = |value| convert::text(view, value).map(|text| text.to_lowercase());
    let number = |value| convert::float(view, value);
    Ok(match operator {
        Operator::Equal => equal(view, left, right)?,
        Operator::NotEqual => !equal(view, left, right)?,
        Operator::Contains => text(left)?.contains(&text(right)?),
        Operator::Starts => text(left)?.starts_with(&text(right)?),
        Operator::Less => number(left)? < number(right)?,
        Operator::LessOrEqual => number(left)? <= number(right)?,
        Operator::Greater => number(left)? > number(right)?,
        _ => number(left)? >= number(right)?,
    })
}
