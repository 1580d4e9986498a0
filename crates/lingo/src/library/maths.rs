//! Functions of numbers.

use std::cmp::Ordering;
use std::f64::consts::PI;

use super::{Function, Property};
use crate::semantics::walk::Items;
use crate::semantics::{compare, convert, number};
use crate::{Args, Context, MANY, PureTopic, Result, Value};

/// The most decimals that `the floatPrecision` can be set to.
const MAX_PRECISION: i32 = 15;

pub const TOPIC: PureTopic = PureTopic {
    name: "Mathematics",
    functions: &[
        Function::new("pi", 0..=0, |_, _| Ok(PI.into())),
        Function::new("abs", 1..=1, absolute),
        Function::new("sqrt", 1..=1, square_root),
        Function::new("power", 2..=2, power),
        Function::new("exp", 1..=1, |cx, args| of_float(cx, args, libm::exp)),
        Function::new("log", 1..=1, |cx, args| of_float(cx, args, libm::log)),
        Function::new("sin", 1..=1, |cx, args| of_float(cx, args, libm::sin)),
        Function::new("cos", 1..=1, |cx, args| of_float(cx, args, libm::cos)),
        Function::new("tan", 1..=1, |cx, args| of_float(cx, args, libm::tan)),
        Function::new("atan", 1..=2, arc_tangent),
        Function::new("max", 1..=MANY, |cx, args| extreme(cx, args, Ordering::is_ge)),
        Function::new("min", 1..=MANY, |cx, args| extreme(cx, args, Ordering::is_lt)),
        Function::new("bitAnd", 2..=2, |cx, args| of_bits(cx, args, |a, b| a & b)).since(700),
        Function::new("bitOr", 2..=2, |cx, args| of_bits(cx, args, |a, b| a | b)).since(700),
        Function::new("bitXor", 2..=2, |cx, args| of_bits(cx, args, |a, b| a ^ b)).since(700),
        Function::new("bitNot", 1..=1, |cx, args| of_bits(cx, args, |a, _| !a)).since(700),
    ],
    properties: &[
        Property::new("maxInteger", |_, _| Ok(i32::MAX.into())),
        Property::new("floatPrecision", |cx, _| Ok(cx.settings.float_precision.into()))
            .set(set_float_precision),
    ],
};

fn of_float(cx: &Context, args: Args, function: fn(f64) -> f64) -> Result<Value> {
    Ok(function(convert::float(cx.view(), &args[0])?).into())
}

fn of_bits(cx: &Context, args: Args, function: fn(i32, i32) -> i32) -> Result<Value> {
    let bits = |index| convert::integer(cx.view(), &args[index]);
    Ok(function(bits(0)?, bits(1)?).into())
}

fn absolute(cx: &mut Context, args: Args) -> Result<Value> {
    match args[0] {
        Value::Void => Ok(Value::Int(0)),
        Value::Int(number) => Ok(number.wrapping_abs().into()),
        _ => of_float(cx, args, f64::abs),
    }
}

/// The root of an integer is rounded to an integer.
fn square_root(cx: &mut Context, args: Args) -> Result<Value> {
    match args[0] {
        Value::Int(square) => Ok(number::round(f64::from(square).sqrt()).into()),
        _ => of_float(cx, args, f64::sqrt),
    }
}

fn power(cx: &mut Context, args: Args) -> Result<Value> {
    let float = |index| convert::float(cx.view(), &args[index]);
    Ok(libm::pow(float(0)?, float(1)?).into())
}

/// `atan(y, x)` gives the angle in the whole circle.
fn arc_tangent(cx: &mut Context, args: Args) -> Result<Value> {
    let Some(x) = args.given(1) else { return of_float(cx, args, libm::atan) };
    Ok(libm::atan2(convert::float(cx.view(), &args[0])?, convert::float(cx.view(), x)?).into())
}

/// Of the arguments, or of the items of a list that is the only one. An empty list gives 0.
fn extreme(cx: &Context, args: Args, beats: fn(Ordering) -> bool) -> Result<Value> {
    let list = Items::of(&cx.heap, &args[0]).filter(|_| args.len() == 1);
    let mut values = list.unwrap_or(Items::Linear(&args)).values();
    let mut best = values.next().unwrap_or(&Value::Int(0));
    for value in values {
        if compare::order(cx.view(), value, best)?.is_some_and(beats) {
            best = value;
        }
    }
    Ok(best.clone())
}

fn set_float_precision(cx: &mut Context, _: &Value, precision: &Value) -> Result<()> {
    let precision = convert::integer(cx.view(), precision)?;
    cx.settings.float_precision = precision.clamp(-MAX_PRECISION, MAX_PRECISION);
    Ok(())
}
