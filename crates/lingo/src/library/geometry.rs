//! Points and rects. Their coordinates keep the type they were given, integer or float.

use std::array;

use super::{Function, Property};
use crate::bytecode::Operator;
use crate::semantics::{arithmetic, convert, number};
use crate::{Args, Context, Error, Kind, PureTopic, Result, Value, View};

const POINT: &[Kind] = &[Kind::Point];
const RECT: &[Kind] = &[Kind::Rect];
/// A linear list of the right length will do for either.
const LIKE_POINT: &[Kind] = &[Kind::Point, Kind::List];
const LIKE_RECT: &[Kind] = &[Kind::Rect, Kind::List];

const LEFT: usize = 0;
const TOP: usize = 1;
const RIGHT: usize = 2;
const BOTTOM: usize = 3;

pub const TOPIC: PureTopic = PureTopic {
    name: "Points and rects",
    functions: &[
        Function::new("point", 2..=2, point),
        Function::new("rect", 2..=4, rect),
        Function::new("inside", 2..=2, inside).of(LIKE_POINT),
        Function::new("intersect", 2..=2, intersect).of(LIKE_RECT),
        Function::new("union", 2..=2, union).of(LIKE_RECT),
        Function::new("inflate", 3..=3, |cx, args| move_edges(cx, args, Operator::Subtract))
            .of(RECT),
        Function::new("offset", 3..=3, |cx, args| move_edges(cx, args, Operator::Add)).of(RECT),
        Function::new("map", 3..=3, map).of(&[Kind::Point, Kind::Rect]),
    ],
    properties: &[
        coordinate::<LEFT>("locH").of(POINT),
        coordinate::<TOP>("locV").of(POINT),
        coordinate::<LEFT>("left").of(RECT),
        coordinate::<TOP>("top").of(RECT),
        coordinate::<RIGHT>("right").of(RECT),
        coordinate::<BOTTOM>("bottom").of(RECT),
        Property::new("width", |cx, rect| extent(cx, rect, LEFT, RIGHT)).of(RECT),
        Property::new("height", |cx, rect| extent(cx, rect, TOP, BOTTOM)).of(RECT),
    ],
};

const fn coordinate<const INDEX: usize>(name: &'static str) -> Property {
    Property::new(name, |cx, owner| item(cx, owner, INDEX)).set(|cx, owner, value| {
        let value = as_coordinate(cx.view(), value)?;
        let item = owner.as_list().and_then(|list| cx.heap[list].items.get_mut(INDEX));
        *item.ok_or_else(Error::index_out_of_range)? = value;
        Ok(())
    })
}

fn item(cx: &Context, owner: &Value, index: usize) -> Result<Value> {
    let list = owner.as_list().ok_or_else(|| Error::expected("Point"))?;
    cx.heap[list].items.get(index).cloned().ok_or_else(Error::index_out_of_range)
}

fn as_coordinate(view: View, value: &Value) -> Result<Value> {
    match value {
        Value::Int(_) | Value::Float(_) => Ok(value.clone()),
        _ => convert::integer(view, value).map(Value::Int),
    }
}

fn extent(cx: &mut Context, rect: &Value, near: usize, far: usize) -> Result<Value> {
    arithmetic::binary(cx, Operator::Subtract, &item(cx, rect, far)?, &item(cx, rect, near)?)
}

fn point(cx: &mut Context, args: Args) -> Result<Value> {
    let (x, y) = (as_coordinate(cx.view(), &args[0])?, as_coordinate(cx.view(), &args[1])?);
    Ok(cx.heap.point(x, y))
}

/// From four edges, or from two corners.
fn rect(cx: &mut Context, args: Args) -> Result<Value> {
    build_rect(cx, |cx, edge| match args[0].as_list() {
        Some(_) => item(cx, &args[edge / 2], edge % 2),
        None => as_coordinate(cx.view(), &args[edge]),
    })
}

fn build_rect(
    cx: &mut Context,
    edge: impl Fn(&mut Context, usize) -> Result<Value>,
) -> Result<Value> {
    let edges = [edge(cx, LEFT)?, edge(cx, TOP)?, edge(cx, RIGHT)?, edge(cx, BOTTOM)?];
    Ok(cx.heap.rect(edges))
}

fn edges(cx: &Context, rect: &Value) -> Result<[f64; 4]> {
    convert::coordinates(cx.view(), rect, "Rect")
}

fn inside(cx: &mut Context, args: Args) -> Result<Value> {
    let [x, y] = convert::coordinates(cx.view(), &args[0], "Point")?;
    let [left, top, right, bottom] = edges(cx, &args[1])?;
    Ok(((left..right).contains(&x) && (top..bottom).contains(&y)).into())
}

/// For each edge, whether that of the second rect lies further in than that of the first.
fn is_further_in(first: [f64; 4], second: [f64; 4]) -> [bool; 4] {
    array::from_fn(|edge| (second[edge] > first[edge]) == (edge < RIGHT))
}

/// Rects that do not overlap give `rect(0, 0, 0, 0)`.
fn intersect(cx: &mut Context, args: Args) -> Result<Value> {
    let rects = [edges(cx, &args[0])?, edges(cx, &args[1])?];
    let inner = is_further_in(rects[0], rects[1]).map(usize::from);
    let [left, top, right, bottom] = array::from_fn(|edge| rects[inner[edge]][edge]);
    if left >= right || top >= bottom {
        return Ok(cx.heap.rect([0; 4]));
    }
    build_rect(cx, |cx, edge| item(cx, &args[inner[edge]], edge))
}

fn union(cx: &mut Context, args: Args) -> Result<Value> {
    let inner = is_further_in(edges(cx, &args[0])?, edges(cx, &args[1])?);
    build_rect(cx, |cx, edge| item(cx, &args[usize::from(!inner[edge])], edge))
}

/// Adds two distances to the right and bottom, and applies them by `near` to the left and top.
fn move_edges(cx: &mut Context, args: Args, near: Operator) -> Result<Value> {
    build_rect(cx, |cx, edge| {
        let operator = if edge < RIGHT { near } else { Operator::Add };
        let distance = as_coordinate(cx.view(), &args[1 + edge % 2])?;
        arithmetic::binary(cx, operator, &item(cx, &args[0], edge)?, &distance)
    })
}

/// What is to the third argument as the first is to the second.
fn map(cx: &mut Context, args: Args) -> Result<Value> {
    let (from, to) = (edges(cx, &args[1])?, edges(cx, &args[2])?);
    let mapped = |cx: &mut Context, index: usize| {
        let (near, far) = (index % 2, index % 2 + RIGHT);
        let given = item(cx, &args[0], index)?;
        let distance = convert::float(cx.view(), &given)? - from[near];
        let scaled = match from[far] - from[near] {
            0.0 => distance,
            extent => distance * (to[far] - to[near]) / extent,
        };
        Ok(match given {
            Value::Float(_) => Value::Float(to[near] + scaled),
            _ => Value::Int(number::round(to[near] + scaled)),
        })
    };
    if args[0].kind() == Kind::Rect {
        return build_rect(cx, mapped);
    }
    let (x, y) = (mapped(cx, LEFT)?, mapped(cx, TOP)?);
    Ok(cx.heap.point(x, y))
}
