//! Values as the Message window shows them.

use crate::{Result, Value, View};

/// As `put` shows it, without the leading dashes.
pub fn literal(view: View, value: &Value) -> Result<String> {
    Ok(match value {
        Value::Void => "<Void>".into(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => format!("{number:.4}"),
        Value::Str(text) => format!("\"{text}\""),
        Value::Symbol(symbol) => format!("#{}", view.symbols.name(*symbol)),
        Value::Host(host) => view.host.print(view.world, *host),
        other => format!("{other:?}"),
    })
}
