//! Vectors.

use super::lists::index_within;
use super::{Function, Property};
use crate::semantics::convert;
use crate::{Args, Context, Error, Id, Kind, PureTopic, Result, Value, Vector};

const VECTOR: &[Kind] = &[Kind::Vector];
/// The first version with 3D.
pub const SINCE: u16 = 850;

pub const TOPIC: PureTopic = PureTopic {
    name: "Vectors",
    functions: &[
        Function::new("vector", 0..=3, |cx, args| given(cx, args).map(|new| cx.heap.vector(new)))
            .since(SINCE),
        method(Function::new("getAt", 2..=2, get_at)),
        method(Function::new("setAt", 3..=3, set_at)),
        method(Function::new("normalize", 1..=1, normalize)),
        method(Function::new("getNormalized", 1..=1, get_normalized)),
        method(Function::new("dot", 2..=2, |cx, args| measure(cx, args, Vector::dot))),
        method(Function::new("dotProduct", 2..=2, |cx, args| measure(cx, args, Vector::dot))),
        method(Function::new("angleBetween", 2..=2, |cx, args| {
            measure(cx, args, Vector::angle_to)
        })),
        method(Function::new("distanceTo", 2..=2, |cx, args| {
            measure(cx, args, |from, to| to.minus(from).length())
        })),
        method(Function::new("cross", 2..=2, cross)),
        method(Function::new("crossProduct", 2..=2, cross)),
        method(Function::new("perpendicularTo", 2..=2, cross)),
    ],
    properties: &[
        component::<0>("x"),
        component::<1>("y"),
        component::<2>("z"),
        Property::new("length", length).of(VECTOR).since(SINCE),
        Property::new("magnitude", length).of(VECTOR).since(SINCE),
    ],
};

const fn method(function: Function) -> Function {
    function.of(VECTOR).since(SINCE)
}

const fn component<const AXIS: usize>(name: &'static str) -> Property {
    Property::new(name, |cx, vector| Ok(read(cx, vector)?.0[AXIS].into()))
        .set(|cx, vector, number| set_component(cx, vector, AXIS, number))
        .of(VECTOR)
        .since(SINCE)
}

fn handle(value: &Value) -> Result<Id<Vector>> {
    if let Value::Vector(vector) = value { Ok(*vector) } else { Err(Error::expected("Vector")) }
}

pub fn read(cx: &Context, value: &Value) -> Result<Vector> {
    Ok(cx.heap[handle(value)?])
}

/// From arguments that are a vector, or three numbers.
pub fn given(cx: &Context, args: Args) -> Result<Vector> {
    let number = |index| convert::float(cx.view(), &args[index]);
    match args[0] {
        Value::Vector(vector) => Ok(cx.heap[vector]),
        _ => Ok(Vector([number(0)?, number(1)?, number(2)?])),
    }
}

fn set_component(cx: &mut Context, vector: &Value, axis: usize, number: &Value) -> Result<()> {
    cx.heap[handle(vector)?].0[axis] = convert::float(cx.view(), number)?;
    Ok(())
}

fn get_at(cx: &mut Context, args: Args) -> Result<Value> {
    Ok(read(cx, &args[0])?.0[index_within(cx.view(), &args[1], Vector::AXES.len())?].into())
}

fn set_at(cx: &mut Context, args: Args) -> Result<Value> {
    let axis = index_within(cx.view(), &args[1], Vector::AXES.len())?;
    set_component(cx, &args[0], axis, &args[2]).map(Value::from)
}

fn length(cx: &mut Context, vector: &Value) -> Result<Value> {
    Ok(read(cx, vector)?.length().into())
}

fn normalize(cx: &mut Context, args: Args) -> Result<Value> {
    cx.heap[handle(&args[0])?] = read(cx, &args[0])?.normalized();
    Ok(Value::Void)
}

fn get_normalized(cx: &mut Context, args: Args) -> Result<Value> {
    let unit = read(cx, &args[0])?.normalized();
    Ok(cx.heap.vector(unit))
}

fn measure(cx: &Context, args: Args, measure: fn(Vector, Vector) -> f64) -> Result<Value> {
    Ok(measure(read(cx, &args[0])?, read(cx, &args[1])?).into())
}

fn cross(cx: &mut Context, args: Args) -> Result<Value> {
    let product = read(cx, &args[0])?.cross(read(cx, &args[1])?);
    Ok(cx.heap.vector(product))
}
