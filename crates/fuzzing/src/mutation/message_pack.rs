//! Changes the values in a state or a recording, and leaves it well formed.

use rmpv::Value;
use test_support::Random;

use super::EDGES;
use crate::{below, pick};

pub fn damage_values(mut bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut value = rmpv::decode::read_value(&mut bytes).unwrap_or(Value::Nil);
    damage(&mut value, random);
    let mut damaged = Vec::new();
    rmpv::encode::write_value(&mut damaged, &value).expect("it is written to memory");
    damaged
}

/// Goes down by the shape of the state, so that a long array is hit no more than a short one.
fn damage(value: &mut Value, random: &mut Random) {
    match value {
        Value::Map(fields) if !fields.is_empty() => {
            let weights: Vec<usize> = fields.iter().map(|(_, field)| weight(field)).collect();
            let mut left = below(random, weights.iter().sum());
            let is_reached =
                |weight: &usize| left.checked_sub(*weight).map(|rest| left = rest).is_none();
            damage(&mut fields[weights.iter().position(is_reached).unwrap_or(0)].1, random);
        }
        Value::Array(items) if !items.is_empty() => {
            let at = below(random, items.len());
            match random.below(10) {
                0 => items.truncate(at),
                1 => items.push(items[at].clone()),
                _ => damage(&mut items[at], random),
            }
        }
        Value::Binary(bytes) if is_encoded(bytes) => *bytes = damage_values(bytes, random),
        Value::Binary(bytes) => super::damage(bytes, random),
        Value::Integer(number) => {
            let (old, edge) = (number.as_i64().unwrap_or(0), *pick(random, &EDGES));
            let near = old.wrapping_add(*pick(random, &[-1, 1, 9]));
            // Most of those that the field is too narrow for would only be refused.
            let wide = if old > u8::MAX.into() { [i32::MAX.into(), i64::MAX] } else { [0, 0xFF] };
            let numbers = [near, 0, 99, edge.into(), (edge as i32).into(), wide[0], wide[1]];
            *value = (*pick(random, &numbers)).into();
        }
        Value::F64(number) => *number = *pick(random, &[0.0, -1.0, 1e300, f64::NAN]),
        Value::Boolean(truth) => *truth = !*truth,
        Value::String(_) => *value = (*pick(random, &["", "é"])).into(),
        _ => *value = 1.into(),
    }
}

/// Whether these are a part that is encoded by itself: a map, whose first key is a name.
fn is_encoded(bytes: &[u8]) -> bool {
    matches!(bytes, [0x81..=0x8F, 0xA1..=0xBF, b'a'..=b'z', ..])
}

/// About how many different fields it has that can take another value.
fn weight(value: &Value) -> usize {
    match value {
        Value::Map(fields) => fields.iter().map(|(_, field)| weight(field)).sum::<usize>(),
        Value::Array(items) => items.first().map_or(0, |first| 1 + weight(first)),
        Value::Nil | Value::String(_) => 0,
        Value::Binary(bytes) if is_encoded(bytes) => 1000,
        _ => 1,
    }
}
