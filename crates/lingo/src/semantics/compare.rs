//! Equality, order, `contains` and `starts`.

use std::cmp::Ordering;

use super::walk::{Items, Walk};
use super::{convert, number};
use crate::bytecode::Operator;
use crate::{Result, Str, Value, View};

/// Lingo's `=`.
pub fn equal(view: View, left: &Value, right: &Value) -> Result<bool> {
    Equality { view, strict: false }.holds(left, right, &mut Walk::default())
}

/// How a list is searched for a key or a value: letter case counts, and little is coerced.
#[inline]
pub fn matches(view: View, left: &Value, right: &Value) -> Result<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Ok(left == right),
        (Value::Symbol(left), Value::Symbol(right)) => Ok(left == right),
        _ => Equality { view, strict: true }.holds(left, right, &mut Walk::default()),
    }
}

/// `operator` is one of the six comparisons, `contains` or `starts`.
pub fn test(view: View, operator: Operator, left: &Value, right: &Value) -> Result<bool> {
    let text = |value| convert::text(view, value);
    let ordered = |accepts| is_ordered(view, accepts, left, right, &mut Walk::default());
    let collation = view.rules.collation;
    match operator {
        Operator::Equal => equal(view, left, right),
        Operator::NotEqual => Ok(!equal(view, left, right)?),
        Operator::Contains => Ok(collation.find(&text(left)?, &text(right)?).is_some()),
        Operator::Starts => Ok(collation.starts(&text(left)?, &text(right)?)),
        Operator::Less => ordered(Ordering::is_lt),
        Operator::LessOrEqual => ordered(Ordering::is_le),
        Operator::Greater => ordered(Ordering::is_gt),
        _ => ordered(Ordering::is_ge),
    }
}

#[derive(Clone, Copy)]
struct Equality<'a> {
    view: View<'a>,
    strict: bool,
}

impl Equality<'_> {
    fn holds(self, left: &Value, right: &Value, walk: &mut Walk) -> Result<bool> {
        use Value::{Float, Host, Int, Void};
        let Self { view, strict } = self;
        let (heap, rules) = (&view.heap, &view.rules);
        Ok(match (left, right) {
            (Value::Str(left), Value::Str(right)) => self.texts(left, right),
            _ if left == right => true,
            (Int(whole), Float(float)) | (Float(float), Int(whole)) => f64::from(*whole) == *float,
            (Value::Symbol(symbol), Value::Str(text))
            | (Value::Str(text), Value::Symbol(symbol)) => {
                (strict || rules.symbols_equal_strings)
                    && self.texts(view.symbols.name(*symbol), text)
            }
            (Host(host), other) | (other, Host(host)) => view.host.equals(*host, other),
            (Value::Color(left), Value::Color(right)) => heap[*left] == heap[*right],
            (Value::Date(left), Value::Date(right)) => heap[*left].days() == heap[*right].days(),
            (Value::Vector(left), Value::Vector(right)) => heap[*left] == heap[*right],
            (Value::Transform(left), Value::Transform(right)) => heap[*left] == heap[*right],
            (Void, Int(0)) => !strict,
            (Void, other) | (other, Void) => {
                !strict && rules.void_is_zero && plain_number(other) == Some(0.0)
            }
            (Value::Str(text), number @ (Int(_) | Float(_)))
            | (number @ (Int(_) | Float(_)), Value::Str(text)) => {
                !strict && number::parse_float(text) == plain_number(number)
            }
            _ => return self.lists(left, right, walk),
        })
    }

    fn texts(self, left: &str, right: &str) -> bool {
        if self.strict { left == right } else { self.view.rules.collation.equal(left, right) }
    }

    fn lists(self, left: &Value, right: &Value, walk: &mut Walk) -> Result<bool> {
        let (heap, rules) = (&self.view.heap, &self.view.rules);
        let by_identity = self.strict && !rules.searches_compare_lists;
        match (Items::of(heap, left), Items::of(heap, right)) {
            (Some(_), Some(_))
                if by_identity && matches!(left, Value::List(_) | Value::PropList(_)) =>
            {
                Ok(false)
            }
            (Some(left), Some(right)) => self.contents(left, right, walk),
            (None, None) => Ok(false),
            _ if self.strict || !rules.lists_equal_their_items => Ok(false),
            _ => all_pairs(self.view, left, right, walk, |a, b, walk| self.holds(a, b, walk)),
        }
    }

    fn contents(self, left: Items, right: Items, walk: &mut Walk) -> Result<bool> {
        let prefix_will_do = !self.strict && self.view.rules.lists_equal_longer_lists;
        if left.count() > right.count() || (left.count() < right.count() && !prefix_will_do) {
            return Ok(false);
        }
        walk.descend(left.count(), |walk| match (left, right) {
            (Items::Linear(left), Items::Linear(right)) => {
                all(left.iter().zip(right), |(left, right)| self.holds(left, right, walk))
            }
            (Items::Keyed(left), Items::Keyed(right)) => {
                all(left.iter().zip(right), |(left, right)| {
                    Ok(self.holds(&left.0, &right.0, walk)?
                        && self.holds(&left.1, &right.1, walk)?)
                })
            }
            _ => Ok(false),
        })
    }
}

fn all<T>(items: impl Iterator<Item = T>, test: impl FnMut(T) -> Result<bool>) -> Result<bool> {
    items.map(test).find(|passed| *passed != Ok(true)).unwrap_or(Ok(true))
}

/// Tests two lists item by item, or each item of one against a value that is no list.
fn all_pairs(
    view: View,
    left: &Value,
    right: &Value,
    walk: &mut Walk,
    test: impl Fn(&Value, &Value, &mut Walk) -> Result<bool>,
) -> Result<bool> {
    let (lefts, rights) = (Items::of(&view.heap, left), Items::of(&view.heap, right));
    let count = lefts.iter().chain(&rights).map(|items| items.count()).min().unwrap_or(0);
    walk.descend(count, |walk| {
        all(0..count, |index| {
            let left = lefts.and_then(|items| items.get(index)).unwrap_or(left);
            test(left, rights.and_then(|items| items.get(index)).unwrap_or(right), walk)
        })
    })
}

/// Of lists, `<` and its kin must hold for every item.
fn is_ordered(
    view: View,
    accepts: fn(Ordering) -> bool,
    left: &Value,
    right: &Value,
    walk: &mut Walk,
) -> Result<bool> {
    if [left, right].iter().any(|value| Items::of(&view.heap, value).is_some()) {
        let test = |a: &Value, b: &Value, walk: &mut Walk| is_ordered(view, accepts, a, b, walk);
        return all_pairs(view, left, right, walk, test);
    }
    Ok(order(view, left, right)?.is_some_and(accepts))
}

/// The order that `<` goes by, for values that are not lists.
///
/// A number meets a string as a number if the string spells one, and otherwise as text.
pub fn order(view: View, left: &Value, right: &Value) -> Result<Option<Ordering>> {
    let is_text = |value: &Value| matches!(value, Value::Str(_));
    let has_void = left.is_void() || right.is_void();
    let has_text = is_text(left) || is_text(right);
    if (is_text(left) && is_text(right)) || (has_void && (has_text || !view.rules.void_is_zero)) {
        return sort_order(view, left, right).map(Some);
    }
    Ok(match (convert::as_number(view, left), convert::as_number(view, right)) {
        (Some(left), Some(right)) => left.partial_cmp(&right),
        _ if has_text => {
            let (left, right) = (convert::text(view, left)?, convert::text(view, right)?);
            Some(view.rules.collation.order(&left, &right))
        }
        _ => Some(sort_order(view, left, right)?),
    })
}

/// The order of a sorted list: void, numbers, strings and symbols, dates, lists, and the rest.
pub fn sort_order(view: View, left: &Value, right: &Value) -> Result<Ordering> {
    sort_order_within(view, left, right, &mut Walk::default())
}

fn sort_order_within(view: View, left: &Value, right: &Value, walk: &mut Walk) -> Result<Ordering> {
    Ok(match (SortKey::of(view, left), SortKey::of(view, right)) {
        (SortKey::Number(left), SortKey::Number(right)) => {
            left.partial_cmp(&right).unwrap_or(Ordering::Equal)
        }
        (SortKey::Text(left), SortKey::Text(right)) => view.rules.collation.order(left, right),
        (SortKey::Day(left), SortKey::Day(right)) => left.cmp(&right),
        (SortKey::List(left), SortKey::List(right)) => walk.descend(left.count(), |walk| {
            let pairs = left.values().zip(right.values());
            let mut orders = pairs.map(|(left, right)| sort_order_within(view, left, right, walk));
            let difference = orders.find(|order| *order != Ok(Ordering::Equal));
            difference.unwrap_or(Ok(left.count().cmp(&right.count())))
        })?,
        (left, right) => left.class().cmp(&right.class()),
    })
}

enum SortKey<'a> {
    Void,
    Number(f64),
    Text(&'a Str),
    Day(i64),
    List(Items<'a>),
    Other,
}

impl<'a> SortKey<'a> {
    fn of(view: View<'a>, value: &'a Value) -> Self {
        match value {
            Value::Void => Self::Void,
            Value::Str(text) => Self::Text(text),
            Value::Symbol(symbol) => Self::Text(view.world.symbols.name(*symbol)),
            Value::Date(date) => Self::Day(view.heap[*date].days()),
            _ => match Items::of(&view.world.heap, value) {
                Some(items) => Self::List(items),
                None => convert::as_number(view, value).map_or(Self::Other, Self::Number),
            },
        }
    }

    fn class(&self) -> u8 {
        match self {
            Self::Void => 0,
            Self::Number(_) => 1,
            Self::Text(_) => 2,
            Self::Day(_) => 3,
            Self::List(_) => 4,
            Self::Other => 5,
        }
    }
}

fn plain_number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(f64::from(*number)),
        Value::Float(number) => Some(*number),
        _ => None,
    }
}
