//! A traced event as one line of JSON.

use footlight_runtime::{TraceEvent, TraceValue};
use serde_json::Value;

pub fn line(event: &TraceEvent) -> String {
    let common = [
        ("time_ms", Value::from(event.time.millis())),
        ("event", event.event.into()),
        ("frame", event.frame.into()),
    ];
    let details = event.details.iter().filter_map(|(name, value)| match value {
        TraceValue::Number(number) => Some((*name, Value::from(*number))),
        TraceValue::Text(text) => Some((*name, text.as_str().into())),
        _ => None,
    });
    let field = |(name, value)| format!("{}:{value}", Value::from(name));
    format!("{{{}}}", common.into_iter().chain(details).map(field).collect::<Vec<_>>().join(","))
}
