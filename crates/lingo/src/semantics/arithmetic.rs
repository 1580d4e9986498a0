//! `+`, `-`, `*`, `/` and `mod`.

use xxhash_rust::xxh3::xxh3_64;

use super::walk::{Items, Walk};
use super::{convert, number};
use crate::bytecode::Operator;
use crate::{Color, Context, Error, Result, Value, Vector, View};

/// `operator` is one of the five of arithmetic.
pub fn binary(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    apply(cx, operator, left, right, &mut Walk::default())
}

pub fn negate(cx: &mut Context, value: &Value) -> Result<Value> {
    binary(cx, Operator::Multiply, value, &Value::Int(-1))
}

fn apply(
    cx: &mut Context,
    operator: Operator,
    left: &Value,
    right: &Value,
    walk: &mut Walk,
) -> Result<Value> {
    use Value::*;
    match (left, right) {
        (Int(left), Int(right)) => integers(operator, *left, *right).map(Int),
        (List(_) | PropList(_) | Point(_) | Rect(_), _)
        | (_, List(_) | PropList(_) | Point(_) | Rect(_)) => lists(cx, operator, left, right, walk),
        (Transform(_), _) | (_, Transform(_)) => transforms(cx, operator, left, right),
        (Vector(_), _) | (_, Vector(_)) => vectors(cx, operator, left, right),
        (Color(_), _) | (_, Color(_)) => colors(cx, operator, left, right),
        (Date(_), _) | (_, Date(_)) => dates(cx, operator, left, right),
        _ => match (operand(cx.view(), left)?, operand(cx.view(), right)?) {
            (Operand::Int(left), Operand::Int(right)) => integers(operator, left, right).map(Int),
            (left, right) => Ok(floats(operator, left.float(), right.float())),
        },
    }
}

enum Operand {
    Int(i32),
    Float(f64),
}

impl Operand {
    fn float(self) -> f64 {
        match self {
            Self::Int(number) => number.into(),
            Self::Float(number) => number,
        }
    }

    /// Director calculates with the memory address of text that spells no number.
    fn address_of(text: &str) -> Self {
        const LOWEST: i32 = 1 << 24;
        Self::Int(LOWEST + (xxh3_64(text.as_bytes()) % LOWEST as u64) as i32)
    }
}

fn operand(view: View, value: &Value) -> Result<Operand> {
    Ok(match value {
        Value::Float(number) => Operand::Float(*number),
        Value::Str(text) => {
            number::parse_float(text).map_or_else(|| Operand::address_of(text), Operand::Float)
        }
        Value::Symbol(symbol) => Operand::address_of(view.symbols.name(*symbol)),
        _ => Operand::Int(convert::integer(view, value)?),
    })
}

fn integers(operator: Operator, left: i32, right: i32) -> Result<i32> {
    Ok(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide if right == 0 => return Err(Error::new("Cannot divide by zero")),
        Operator::Divide => left.wrapping_div(right),
        _ => remainder(left, right),
    })
}

fn remainder(left: i32, right: i32) -> i32 {
    left.checked_rem(right).unwrap_or(0)
}

fn floats(operator: Operator, left: f64, right: f64) -> Value {
    Value::Float(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        _ => return remainder(number::round(left), number::round(right)).into(),
    })
}

/// Item by item, as far as the shorter list goes. The result is of the first list's kind.
fn lists(
    cx: &mut Context,
    operator: Operator,
    left: &Value,
    right: &Value,
    walk: &mut Walk,
) -> Result<Value> {
    let [left_count, right_count] =
        [left, right].map(|value| Items::of(&cx.heap, value).map(Items::count));
    let count = left_count.into_iter().chain(right_count).min().unwrap_or(0);
    let results = walk.descend(count, |walk| {
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            let [left, right] = [left, right].map(|value| {
                let item = Items::of(&cx.heap, value).and_then(|items| items.get(index));
                item.unwrap_or(value).clone()
            });
            results.push(apply(cx, operator, &left, &right, walk)?);
        }
        Ok(results)
    })?;
    Ok(match (if left_count.is_some() { left } else { right }, count) {
        (Value::Point(_), 2) => Value::Point(cx.heap.add_items(results)),
        (Value::Rect(_), 4) => Value::Rect(cx.heap.add_items(results)),
        (Value::PropList(list), _) => {
            let keys = cx.heap[*list].entries.iter().map(|(key, _)| key.clone());
            let entries = keys.zip(results).collect();
            cx.heap.prop_list(entries)
        }
        _ => cx.heap.list(results),
    })
}

/// Component by component, each held between 0 and 255.
fn colors(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let view = cx.view();
    let is_rgb = |value: &Value| match value {
        Value::Color(color) => matches!(view.heap[*color], Color::Rgb(_)),
        _ => false,
    };
    let by_index = !is_rgb(left) && !is_rgb(right);
    let components = |value: &Value| match value {
        Value::Color(color) if by_index => {
            Ok([view.heap[*color].palette_index(view.host).into(); 3])
        }
        Value::Color(color) => Ok(view.heap[*color].rgb(view.host).map(f64::from)),
        _ => convert::float(view, value).map(|number| [number; 3]),
    };
    let results = componentwise(view, operator, components(left)?, components(right)?)?;
    let rgb = results.map(|component| component as u8);
    Ok(cx.heap.color(if by_index { Color::PaletteIndex(rgb[0]) } else { Color::Rgb(rgb) }))
}

fn componentwise(
    view: View,
    operator: Operator,
    mut left: [f64; 3],
    right: [f64; 3],
) -> Result<[f64; 3]> {
    for (left, right) in left.iter_mut().zip(right) {
        *left = convert::float(view, &floats(operator, *left, right))?;
    }
    Ok(left)
}

/// A date moves by days, and two dates differ by days.
fn dates(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let (date, days, direction) = match (operator, left, right) {
        (Operator::Subtract, Value::Date(left), Value::Date(right)) => {
            return Ok(Value::Int((cx.heap[*left].days() - cx.heap[*right].days()) as i32));
        }
        (Operator::Subtract, Value::Date(date), days) => (date, days, -1),
        (Operator::Add, Value::Date(date), days) | (Operator::Add, days, Value::Date(date)) => {
            (date, days, 1)
        }
        _ => return Err(Error::expected("Integer")),
    };
    let date = cx.heap[*date].plus_days(direction * i64::from(convert::integer(cx.view(), days)?));
    Ok(cx.heap.date(date))
}

/// The product of two vectors is their dot product.
fn vectors(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let view = cx.view();
    if let (Operator::Multiply, Value::Vector(left), Value::Vector(right)) = (operator, left, right)
    {
        return Ok(view.heap[*left].dot(view.heap[*right]).into());
    }
    let components = |value: &Value| match value {
        Value::Vector(vector) => Ok(view.heap[*vector].0),
        _ => convert::float(view, value).map(|number| [number; 3]),
    };
    let result = componentwise(view, operator, components(left)?, components(right)?)?;
    Ok(cx.heap.vector(Vector(result)))
}

fn transforms(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let heap = &mut cx.heap;
    match (operator, left, right) {
        (Operator::Multiply, Value::Transform(left), Value::Transform(right)) => {
            Ok(heap.transform(heap[*right].then(heap[*left])))
        }
        (Operator::Multiply, Value::Transform(transform), Value::Vector(vector)) => {
            Ok(heap.vector(heap[*transform].apply(heap[*vector])))
        }
        _ => Err(Error::expected("Number")),
    }
}
