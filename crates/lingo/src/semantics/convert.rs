//! Coercions: a value where one of another type is needed.

use compact_str::ToCompactString;
use footlight_core::{Point, Rect};

use super::{chunks, number, print};
use crate::{ChunkRef, ChunkSource, Color, Error, Result, Str, Value, View};

/// As the condition of `if`, and an operand of `and`, `or` and `not`. Any object is true.
pub fn truth(view: View, value: &Value) -> Result<bool> {
    Ok(match value {
        Value::Int(number) => *number != 0,
        _ => as_number(view, value) != Some(0.0),
    })
}

/// The number that a value stands for, if any: void is 0, and a string may spell one.
pub fn as_number(view: View, value: &Value) -> Option<f64> {
    match value {
        Value::Void => Some(0.0),
        Value::Int(number) => Some(f64::from(*number)),
        Value::Float(number) => Some(*number),
        Value::Str(text) => number::parse_float(text),
        Value::Host(host) => match view.host.integer(*host) {
            Some(number) => Some(number.into()),
            None => number::parse_float(&view.host.text(*host)?),
        },
        _ => None,
    }
}

/// As an argument or an index. A float is rounded.
#[inline]
pub fn integer(view: View, value: &Value) -> Result<i32> {
    match value {
        Value::Int(number) => Ok(*number),
        _ => as_number(view, value).map(number::round).ok_or_else(|| Error::expected("Integer")),
    }
}

/// As the position of a chunk. A float loses its fraction.
#[inline]
pub fn chunk_position(view: View, value: &Value) -> Result<i32> {
    match value {
        Value::Float(number) => Ok(*number as i32),
        _ => integer(view, value),
    }
}

pub fn float(view: View, value: &Value) -> Result<f64> {
    as_number(view, value).ok_or_else(|| Error::expected("Number"))
}

/// As an operand of `&`, and as `string()` gives it.
pub fn text(view: View, value: &Value) -> Result<Str> {
    let plain = match value {
        Value::Void => Some(Str::default()),
        Value::Str(text) => Some(text.clone()),
        Value::Int(number) => Some(number.to_compact_string().as_str().into()),
        Value::Symbol(symbol) => Some(view.symbols.name(*symbol).clone()),
        Value::Chunk(chunk) => chunk_text(view, &view.heap[*chunk]),
        _ => None,
    };
    plain.map_or_else(|| print::literal(view, value).map(Str::from), Ok)
}

/// Only the interpreter can read a chunk of a variable.
fn chunk_text(view: View, chunk: &ChunkRef) -> Option<Str> {
    let whole = match &chunk.source {
        ChunkSource::Text(text) => text.clone(),
        ChunkSource::Host(host) => view.host.text(*host)?,
        ChunkSource::Variable(_) | ChunkSource::Property(..) => return None,
    };
    Some(whole[chunks::range(&view, &whole, &chunk.path)].into())
}

/// A point, or a list of two numbers, rounded to whole pixels.
pub fn point(view: View, value: &Value) -> Result<Point> {
    let [x, y] = coordinates(view, value, "Point")?.map(number::round);
    Ok(Point::new(x, y))
}

/// A rect, or a list of four numbers, rounded to whole pixels.
pub fn rect(view: View, value: &Value) -> Result<Rect> {
    let [left, top, right, bottom] = coordinates(view, value, "Rect")?.map(number::round);
    Ok(Rect::new(left, top, right, bottom))
}

/// The numbers of a point, a rect or a list that has just so many. `what` is for the error.
pub fn coordinates<const COUNT: usize>(
    view: View,
    value: &Value,
    what: &str,
) -> Result<[f64; COUNT]> {
    let items = value.as_list().map(|list| &view.heap[list].items);
    let items = items.filter(|items| items.len() == COUNT).ok_or_else(|| Error::expected(what))?;
    let mut numbers = [0.0; COUNT];
    for (number, item) in numbers.iter_mut().zip(items) {
        *number = float(view, item)?;
    }
    Ok(numbers)
}

/// A colour, a number for an index in the palette, or a string of hexadecimal digits.
pub fn color(view: View, value: &Value) -> Result<Color> {
    match value {
        Value::Color(color) => Ok(view.heap[*color]),
        Value::Str(digits) => Ok(Color::from_hex(digits)),
        Value::Void | Value::Int(_) | Value::Float(_) => {
            Ok(Color::PaletteIndex(color_component(view, value)?))
        }
        _ => Err(Error::expected("Color")),
    }
}

/// The red, green and blue of what [`color`] accepts, through the current palette.
pub fn rgb(view: View, value: &Value) -> Result<[u8; 3]> {
    Ok(color(view, value)?.rgb(view.host))
}

/// A number, held between 0 and 255.
pub fn color_component(view: View, value: &Value) -> Result<u8> {
    Ok(integer(view, value)?.clamp(0, u8::MAX.into()) as u8)
}
