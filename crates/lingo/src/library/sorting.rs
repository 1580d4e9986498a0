//! Sorting and searching by an order that can fail, and that a script can make inconsistent.

use crate::semantics::compare::{matches, sort_order};
use crate::{Result, Value, View};

/// An item of a linear list, which is its own key, or an entry of a property list.
pub trait Keyed: Clone {
    fn key(&self) -> &Value;
}

impl Keyed for Value {
    fn key(&self) -> &Value {
        self
    }
}

impl Keyed for (Value, Value) {
    fn key(&self) -> &Value {
        &self.0
    }
}

/// A merge sort, which keeps equal items in their order.
pub fn sorted<T: Keyed>(view: View, items: &[T]) -> Result<Vec<T>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (early, late) = items.split_at(items.len() / 2);
    let mut early = sorted(view, early)?.into_iter().peekable();
    let mut late = sorted(view, late)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(items.len());
    while let (Some(first), Some(second)) = (early.peek(), late.peek()) {
        let in_order = sort_order(view, first.key(), second.key())?.is_le();
        merged.extend(if in_order { early.next() } else { late.next() });
    }
    merged.extend(early.chain(late));
    Ok(merged)
}

/// Where a new key goes in a sorted list: after those equal to it.
pub fn place_for<T: Keyed>(view: View, items: &[T], key: &Value) -> Result<usize> {
    partition(items, |item| Ok(sort_order(view, item, key)?.is_le()))
}

/// The index of the first item with this key.
pub fn find<T: Keyed>(
    view: View,
    items: &[T],
    is_sorted: bool,
    key: &Value,
) -> Result<Option<usize>> {
    if is_sorted && matches!(key, Value::Int(_) | Value::Float(_) | Value::Str(_)) {
        let index = nearest(view, items, true, key)?;
        let Some(item) = items.get(index) else { return Ok(None) };
        return Ok(matches(view, item.key(), key)?.then_some(index));
    }
    position(view, items.iter().map(T::key), key)
}

/// The index of the first item that is not before this key, or the count if there is none.
/// In a list that is not sorted, only the very key will do.
pub fn nearest<T: Keyed>(view: View, items: &[T], is_sorted: bool, key: &Value) -> Result<usize> {
    match is_sorted {
        true => partition(items, |item| Ok(sort_order(view, item, key)?.is_lt())),
        false => Ok(position(view, items.iter().map(T::key), key)?.unwrap_or(items.len())),
    }
}

pub fn position<'a>(
    view: View,
    values: impl Iterator<Item = &'a Value>,
    wanted: &Value,
) -> Result<Option<usize>> {
    for (index, value) in values.enumerate() {
        if matches(view, value, wanted)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn partition<T: Keyed>(items: &[T], is_before: impl Fn(&Value) -> Result<bool>) -> Result<usize> {
    let mut outcome = Ok(());
    let index = items.partition_point(|item| {
        outcome.is_ok() && is_before(item.key()).map_err(|error| outcome = Err(error)) == Ok(true)
    });
    outcome.map(|()| index)
}
