//! Transforms.

use super::lists::index_within;
use super::vectors::{self, SINCE};
use super::{Function, Property};
use crate::semantics::convert;
use crate::{Args, Context, Error, Id, Kind, PureTopic, Result, Transform, Value, Vector};

const TRANSFORM: &[Kind] = &[Kind::Transform];

pub const TOPIC: PureTopic = PureTopic {
    name: "Transforms",
    functions: &[
        Function::new("transform", 0..=0, |cx, _| Ok(cx.heap.transform(Transform::IDENTITY)))
            .since(SINCE),
        method(Function::new("getAt", 2..=2, get_at)),
        method(Function::new("setAt", 3..=3, set_at)),
        method(Function::new("identity", 1..=1, |cx, args| {
            store(cx, args, |_, _| Ok(Transform::IDENTITY))
        })),
        method(Function::new("inverse", 1..=1, |cx, args| make(cx, args, inverse))),
        method(Function::new("invert", 1..=1, |cx, args| store(cx, args, inverse))),
        method(Function::new("interpolate", 3..=3, |cx, args| make(cx, args, interpolation))),
        method(Function::new("interpolateTo", 3..=3, |cx, args| store(cx, args, interpolation))),
        method(Function::new("multiply", 2..=2, |cx, args| after(cx, args, first))),
        method(Function::new("preMultiply", 2..=2, |cx, args| before(cx, args, first))),
        method(Function::new("translate", 2..=4, |cx, args| after(cx, args, translation))),
        method(Function::new("preTranslate", 2..=4, |cx, args| before(cx, args, translation))),
        method(Function::new("rotate", 2..=4, |cx, args| after(cx, args, rotation))),
        method(Function::new("preRotate", 2..=4, |cx, args| before(cx, args, rotation))),
        method(Function::new("scale", 2..=4, |cx, args| after(cx, args, scaling))),
        method(Function::new("preScale", 2..=4, |cx, args| before(cx, args, scaling))),
    ],
    properties: &[
        property(
            Property::new("position", |cx, owner| get(cx, owner, Transform::position))
                .set(|cx, owner, new| set(cx, owner, new, Transform::with_position)),
        ),
        property(
            Property::new("rotation", |cx, owner| get(cx, owner, Transform::rotation))
                .set(|cx, owner, new| set(cx, owner, new, with_rotation)),
        ),
        property(
            Property::new("scale", |cx, owner| get(cx, owner, Transform::scale))
                .set(|cx, owner, new| set(cx, owner, new, with_scale)),
        ),
        property(Property::new("axisAngle", axis_angle).set(set_axis_angle)),
        axis::<0>("xAxis"),
        axis::<1>("yAxis"),
        axis::<2>("zAxis"),
    ],
};

const fn method(function: Function) -> Function {
    function.of(TRANSFORM).since(SINCE)
}

const fn property(property: Property) -> Property {
    property.of(TRANSFORM).since(SINCE)
}

const fn axis<const AXIS: usize>(name: &'static str) -> Property {
    property(Property::new(name, |cx, owner| get(cx, owner, |own| own.orientation().axis(AXIS))))
}

/// Works out a transform from arguments.
type Recipe = fn(&Context, Args) -> Result<Transform>;

fn handle(value: &Value) -> Result<Id<Transform>> {
    match value {
        Value::Transform(transform) => Ok(*transform),
        _ => Err(Error::expected("Transform")),
    }
}

fn make(cx: &mut Context, args: Args, recipe: Recipe) -> Result<Value> {
    let transform = recipe(cx, args)?;
    Ok(cx.heap.transform(transform))
}

/// Replaces the receiver.
fn store(
    cx: &mut Context,
    args: Args,
    recipe: impl Fn(&Context, Args) -> Result<Transform>,
) -> Result<Value> {
    cx.heap[handle(&args[0])?] = recipe(cx, args)?;
    Ok(Value::Void)
}

/// Adds an effect that follows that of the receiver.
fn after(cx: &mut Context, args: Args, effect: Recipe) -> Result<Value> {
    store(cx, args, |cx, args| Ok(first(cx, args)?.then(effect(cx, args.after(1))?)))
}

fn before(cx: &mut Context, args: Args, effect: Recipe) -> Result<Value> {
    store(cx, args, |cx, args| Ok(effect(cx, args.after(1))?.then(first(cx, args)?)))
}

fn first(cx: &Context, args: Args) -> Result<Transform> {
    Ok(cx.heap[handle(&args[0])?])
}

fn inverse(cx: &Context, args: Args) -> Result<Transform> {
    first(cx, args)?.inverse().ok_or_else(|| Error::new("The transform has no inverse"))
}

fn interpolation(cx: &Context, args: Args) -> Result<Transform> {
    let percent = convert::float(cx.view(), &args[2])?;
    Ok(first(cx, args)?.interpolate(first(cx, args.after(1))?, percent / 100.0))
}

fn translation(cx: &Context, args: Args) -> Result<Transform> {
    vectors::given(cx, args).map(Transform::translating)
}

/// From three angles, or from a pivot, an axis and an angle.
fn rotation(cx: &Context, args: Args) -> Result<Transform> {
    let Value::Vector(axis) = args[1] else {
        return vectors::given(cx, args).map(Transform::rotating);
    };
    let pivot = vectors::read(cx, &args[0])?;
    let turn = Transform::turning(cx.heap[axis], convert::float(cx.view(), &args[2])?);
    Ok(Transform::translating(pivot.times(-1.0)).then(turn).then(Transform::translating(pivot)))
}

/// One number scales all three axes.
fn scaling(cx: &Context, args: Args) -> Result<Transform> {
    Ok(Transform::scaling(match args.0 {
        [factor @ (Value::Int(_) | Value::Float(_))] => {
            Vector([convert::float(cx.view(), factor)?; 3])
        }
        _ => vectors::given(cx, args)?,
    }))
}

fn get_at(cx: &mut Context, args: Args) -> Result<Value> {
    let cells = first(cx, args)?.0;
    Ok(cells[index_within(cx.view(), &args[1], cells.len())?].into())
}

fn set_at(cx: &mut Context, args: Args) -> Result<Value> {
    store(cx, args, |cx, args| {
        let mut cells = first(cx, args)?.0;
        cells[index_within(cx.view(), &args[1], cells.len())?] =
            convert::float(cx.view(), &args[2])?;
        Ok(Transform(cells))
    })
}

fn get(cx: &mut Context, owner: &Value, part: fn(Transform) -> Vector) -> Result<Value> {
    let part = part(cx.heap[handle(owner)?]);
    Ok(cx.heap.vector(part))
}

fn set(
    cx: &mut Context,
    owner: &Value,
    part: &Value,
    with: impl Fn(Transform, Vector) -> Transform,
) -> Result<()> {
    let owner = handle(owner)?;
    cx.heap[owner] = with(cx.heap[owner], vectors::read(cx, part)?);
    Ok(())
}

fn with_orientation(own: Transform, orientation: Transform) -> Transform {
    Transform::compose(own.scale(), orientation, own.position())
}

fn with_rotation(own: Transform, angles: Vector) -> Transform {
    with_orientation(own, Transform::rotating(angles))
}

fn with_scale(own: Transform, scale: Vector) -> Transform {
    Transform::compose(scale, own.orientation(), own.position())
}

fn axis_angle(cx: &mut Context, owner: &Value) -> Result<Value> {
    let (axis, angle) = cx.heap[handle(owner)?].axis_angle();
    let axis = cx.heap.vector(axis);
    Ok(cx.heap.list(vec![axis, angle.into()]))
}

fn set_axis_angle(cx: &mut Context, owner: &Value, pair: &Value) -> Result<()> {
    let pair = Args(&cx.heap[pair.as_list().ok_or_else(|| Error::expected("List"))?].items);
    let (axis, angle) = (pair[0].clone(), convert::float(cx.view(), &pair[1])?);
    set(cx, owner, &axis, |own, axis| with_orientation(own, Transform::turning(axis, angle)))
}
