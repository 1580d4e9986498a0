//! Coercions: a value where one of another type is needed.

use crate::{Error, Result, Str, Value, View};

/// As the condition of `if`, and an operand of `and`, `or` and `not`.
pub fn truth(view: View, value: &Value) -> Result<bool> {
    Ok(integer(view, value)? != 0)
}

/// As an argument or an index.
pub fn integer(view: View, value: &Value) -> Result<i32> {
    match value {
        Value::Void => Ok(0),
        Value::Int(number) => Ok(*number),
        Value::Float(number) => Ok(libm::round(*number) as i32),
        Value::Host(host) => view.host.integer(*host).ok_or_else(|| Error::expected("Integer")),
        _ => Err(Error::expected("Integer")),
    }
}

pub fn float(view: View, value: &Value) -> Result<f64> {
    match value {
        Value::Float(number) => Ok(*number),
        _ => integer(view, value).map(f64::from),
    }
}

/// As an operand of `&`, and as `string()` gives it.
pub fn text(view: View, value: &Value) -> Result<Str> {
    Ok(match value {
        Value::Void => Str::default(),
        Value::Str(text) => text.clone(),
        Value::Symbol(symbol) => view.symbols.name(*symbol).clone(),
        _ => super::print::literal(view, value)?.into(),
    })
}
