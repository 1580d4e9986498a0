//! Functions of strings, and the constants for characters that cannot be typed in one.

use std::fmt::Write;

use footlight_core::Encoding;

use super::{Function, Property};
use crate::bytecode::ChunkKind;
use crate::semantics::{chunks, convert};
use crate::{Args, Chunk, Context, PureTopic, Result, Str, Value};

pub const TOPIC: PureTopic = PureTopic {
    name: "Strings",
    functions: &[
        Function::new("empty", 0..=0, |_, _| Ok("".into())),
        Function::new("space", 0..=0, |_, _| Ok(" ".into())).since(600),
        Function::new("quote", 0..=0, |_, _| Ok("\"".into())),
        Function::new("tab", 0..=0, |_, _| Ok("\t".into())),
        Function::new("enter", 0..=0, |_, _| Ok("\x03".into())),
        Function::new("backspace", 0..=0, |_, _| Ok("\x08".into())),
        Function::new("length", 1..=1, |cx, args| count(cx, args, ChunkKind::Char)),
        Function::new("numberOfChars", 1..=1, |cx, args| count(cx, args, ChunkKind::Char)),
        Function::new("numberOfWords", 1..=1, |cx, args| count(cx, args, ChunkKind::Word)),
        Function::new("numberOfItems", 1..=1, |cx, args| count(cx, args, ChunkKind::Item)),
        Function::new("numberOfLines", 1..=1, |cx, args| count(cx, args, ChunkKind::Line)),
        Function::new("lastChar", 1..=1, |cx, args| last(cx, args, ChunkKind::Char)),
        Function::new("lastWord", 1..=1, |cx, args| last(cx, args, ChunkKind::Word)),
        Function::new("lastItem", 1..=1, |cx, args| last(cx, args, ChunkKind::Item)),
        Function::new("lastLine", 1..=1, |cx, args| last(cx, args, ChunkKind::Line)),
        Function::new("chars", 3..=3, chars),
        Function::new("offset", 2..=2, offset),
        Function::new("charToNum", 1..=1, char_to_number),
        Function::new("numToChar", 1..=1, number_to_char),
        Function::new("urlEncode", 1..=1, url_encode).since(700),
    ],
    properties: &[Property::new("itemDelimiter", item_delimiter).set(set_item_delimiter)],
};

fn count(cx: &Context, args: Args, kind: ChunkKind) -> Result<Value> {
    Ok(chunks::count(cx, &convert::text(cx.view(), &args[0])?, kind).into())
}

fn last(cx: &Context, args: Args, kind: ChunkKind) -> Result<Value> {
    let text = convert::text(cx.view(), &args[0])?;
    Ok(text[chunks::range(cx, &text, &[Chunk { kind, first: ChunkKind::LAST, last: 0 }])].into())
}

fn chars(cx: &mut Context, args: Args) -> Result<Value> {
    let text = convert::text(cx.view(), &args[0])?;
    let position = |index| convert::chunk_position(cx.view(), &args[index]);
    let characters = position(1)?.max(1) as usize - 1..position(2)?.max(0) as usize;
    Ok(text[text.byte_range(characters)].into())
}

fn offset(cx: &mut Context, args: Args) -> Result<Value> {
    let text = |index| convert::text(cx.view(), &args[index]);
    let found = cx.rules.collation.find(&text(1)?, &text(0)?);
    Ok(super::lists::position_or_zero(found))
}

/// Bytes that mean nothing in Shift-JIS, with the private characters that Windows gives them.
const SPARE_SHIFT_JIS: [(u8, char); 4] =
    [(0xA0, '\u{f8f0}'), (0xFD, '\u{f8f1}'), (0xFE, '\u{f8f2}'), (0xFF, '\u{f8f3}')];

fn spare_characters(encoding: Encoding) -> &'static [(u8, char)] {
    if encoding == Encoding::ShiftJis { &SPARE_SHIFT_JIS } else { &[] }
}

fn char_to_number(cx: &mut Context, args: Args) -> Result<Value> {
    let character = convert::text(cx.view(), &args[0])?.chars().next().unwrap_or_default();
    let encoding = cx.rules.encoding;
    if character.is_ascii() || encoding == Encoding::Utf8 {
        return Ok(Value::Int(character as i32));
    }
    if let Some((byte, _)) = spare_characters(encoding).iter().find(|(_, own)| *own == character) {
        return Ok((*byte).into());
    }
    let bytes = encoding.encode(character.encode_utf8(&mut [0; 4]));
    Ok(Value::Int(bytes.into_iter().fold(0, |code, byte| code << 8 | i32::from(byte))))
}

fn number_to_char(cx: &mut Context, args: Args) -> Result<Value> {
    let code = convert::integer(cx.view(), &args[0])?;
    let [.., high, low] = code.to_be_bytes();
    let encoding = cx.rules.encoding;
    let spare = spare_characters(encoding).iter().find(|(byte, _)| *byte == low);
    Ok(match (encoding, spare) {
        (Encoding::Utf8, _) => char::from_u32(code as u32).map_or("".into(), character_value),
        (Encoding::ShiftJis, _) if high != 0 => encoding.decode(&[high, low]).into(),
        (_, Some((_, character))) => character_value(*character),
        _ if low.is_ascii() => character_value(low.into()),
        _ => encoding.decode(&[low]).into(),
    })
}

fn character_value(character: char) -> Value {
    Value::from(&*character.encode_utf8(&mut [0; 4]))
}

/// A string as a form would send it, or a property list as the fields of a form.
fn url_encode(cx: &mut Context, args: Args) -> Result<Value> {
    let mut encoded = String::new();
    let mut push = |separator: &str, value: &Value| {
        encoded.push_str(separator);
        percent_encode(&cx.rules.encoding.encode(&convert::text(cx.view(), value)?), &mut encoded);
        Str::check_length(encoded.len())
    };
    match &args[0] {
        Value::PropList(list) => {
            for (index, (key, value)) in cx.heap[*list].entries.iter().enumerate() {
                push(if index == 0 { "" } else { "&" }, key)?;
                push("=", value)?;
            }
        }
        value => push("", value)?,
    }
    Ok(encoded.into())
}

fn percent_encode(bytes: &[u8], encoded: &mut String) {
    for &byte in bytes {
        match byte {
            b' ' => encoded.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.*".contains(&byte) => {
                encoded.push(byte.into());
            }
            // Writing to a string cannot fail.
            _ => _ = write!(encoded, "%{byte:02X}"),
        }
    }
}

fn item_delimiter(cx: &mut Context, _: &Value) -> Result<Value> {
    Ok(character_value(cx.settings.item_delimiter))
}

/// Only the first character counts.
fn set_item_delimiter(cx: &mut Context, _: &Value, delimiter: &Value) -> Result<()> {
    let delimiter = convert::text(cx.view(), delimiter)?;
    cx.settings.item_delimiter = delimiter.chars().next().unwrap_or_default();
    Ok(())
}
