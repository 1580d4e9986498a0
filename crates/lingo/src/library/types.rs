//! Telling types apart, and converting between them.

use super::Function;
use crate::semantics::{convert, number};
use crate::{Args, Context, Kind, PureTopic, Result, Value, View};

pub const TOPIC: PureTopic = PureTopic {
    name: "Types",
    functions: &[
        Function::new("void", 0..=0, |_, _| Ok(Value::Void)),
        Function::new("true", 0..=0, |_, _| Ok(Value::TRUE)),
        Function::new("false", 0..=0, |_, _| Ok(Value::FALSE)),
        Function::new("ilk", 1..=2, ilk),
        Function::new("voidP", 0..=1, |_, args| is_kind(args, Kind::Void)),
        Function::new("integerP", 1..=1, |_, args| is_kind(args, Kind::Int)),
        Function::new("floatP", 1..=1, |_, args| is_kind(args, Kind::Float)),
        Function::new("stringP", 1..=1, |_, args| is_kind(args, Kind::Str)),
        Function::new("symbolP", 1..=1, |_, args| is_kind(args, Kind::Symbol)),
        Function::new("listP", 1..=1, |_, args| Ok(is_list(&args[0]).into())),
        Function::new("objectP", 1..=1, |_, args| Ok(is_object(&args[0]).into())),
        Function::new("pictureP", 1..=1, |cx, args| {
            Ok((ilk_name(cx.view(), &args[0]) == "picture").into())
        }),
        Function::new("integer", 1..=1, |cx, args| Ok(integer(cx.view(), &args[0]))),
        Function::new("float", 1..=1, float),
        Function::new("string", 1..=1, |cx, args| Ok(convert::text(cx.view(), &args[0])?.into())),
        Function::new("symbol", 1..=1, symbol).since(600),
    ],
    properties: &[],
};

fn is_kind(args: Args, kind: Kind) -> Result<Value> {
    Ok((args[0].kind() == kind).into())
}

fn is_list(value: &Value) -> bool {
    matches!(value.kind(), Kind::List | Kind::PropList | Kind::Point | Kind::Rect)
}

fn is_object(value: &Value) -> bool {
    !matches!(value.kind(), Kind::Void | Kind::Int | Kind::Float | Kind::Str | Kind::Symbol)
}

fn ilk_name(view: View, value: &Value) -> &'static str {
    match value {
        Value::Void => "void",
        Value::Int(_) => "integer",
        Value::Float(_) => "float",
        Value::Str(_) | Value::Chunk(_) => "string",
        Value::Symbol(_) => "symbol",
        Value::List(_) => "list",
        Value::PropList(_) => "propList",
        Value::Point(_) => "point",
        Value::Rect(_) => "rect",
        Value::Color(_) => "color",
        Value::Date(_) => "date",
        Value::Vector(_) => "vector",
        Value::Transform(_) => "transform",
        Value::Script(_) => "script",
        Value::Instance(_) => "instance",
        Value::Host(host) => view.host.ilk(*host),
    }
}

/// A name that `ilk(value, name)` accepts for several types, with the test for it.
type Family = (&'static str, fn(&Value) -> bool);

const FAMILIES: [Family; 4] = [
    ("list", is_list),
    ("linearList", |value| value.kind() == Kind::List),
    ("number", |value| matches!(value.kind(), Kind::Int | Kind::Float)),
    ("object", is_object),
];

fn ilk(cx: &mut Context, args: Args) -> Result<Value> {
    let own = ilk_name(cx.view(), &args[0]);
    let Some(asked) = args.given(1) else { return Ok(cx.symbol(own).into()) };
    let asked = convert::text(cx.view(), asked)?;
    let is_family = |(name, test): &Family| asked.eq_ignore_ascii_case(name) && test(&args[0]);
    Ok((asked.eq_ignore_ascii_case(own) || FAMILIES.iter().any(is_family)).into())
}

/// Void for what is no number. Of a string, only the first word counts.
fn integer(view: View, value: &Value) -> Value {
    let number = match value {
        Value::Void => None,
        Value::Float(number) if view.rules.integer_adds_a_half => Some((number + 0.5).trunc()),
        Value::Str(text) => {
            let word = text.split_ascii_whitespace().next().unwrap_or(text);
            let is_readable = view.rules.integer_reads_fractions || !word.contains('.');
            number::parse_float(word).filter(|_| is_readable)
        }
        _ => convert::as_number(view, value),
    };
    number.map(number::round).into()
}

/// What is no number comes back unchanged.
fn float(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(convert::as_number(cx.view(), &args[0]).map_or_else(|| args[0].clone(), Value::Float))
}

fn symbol(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(match &args[0] {
        Value::Str(name) => cx.symbol(name).into(),
        symbol @ Value::Symbol(_) => symbol.clone(),
        _ => Value::Void,
    })
}
