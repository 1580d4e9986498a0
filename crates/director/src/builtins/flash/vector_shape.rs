//! The style of a vector shape, and the commands that change its outline.

use director_formats::Color;
use director_formats::cast::{FillMode, GradientKind, VectorShape, Vertex};
use footlight_core::Point;
use lingo::{Args, Result, Value};

use super::vertices::{self, bounded, no_such_vertex};
use super::{Subject, Table, field, property};
use crate::Vm;
use crate::builtins::members;
use crate::builtins::values::{self, Names};
use crate::flash::MOST_CYCLES;

const WIDEST_STROKE: f64 = 100.0;

macro_rules! style {
    ($name:literal, $field:ident, color) => {
        style!($name, $field, |vm, own| values::from_color(vm, Color::Rgb(own)),
            |value| values::rgb(vm, value)?)
    };
    ($($rest:tt)+) => { field!(shape, reshape, $($rest)+) };
}

#[rustfmt::skip]
pub const TABLE: Table = Table {
    applies: |member| member.figure.is_some(),
    properties: &[
        style!("closed", closed, truth),
        style!("strokeWidth", stroke_width, |vm, own| Ok(own.into()),
            |value| vm.float(value)?.clamp(0.0, WIDEST_STROKE)),
        style!("strokeColor", stroke_color, color),
        style!("fillColor", fill_color, color),
        style!("endColor", end_color, color),
        style!("backgroundColor", background, color),
        style!("fillMode", fill_mode, names FILL_MODES),
        style!("gradientType", gradient, names GRADIENTS),
        style!("fillScale", fill_scale, float),
        style!("fillDirection", fill_direction, float),
        style!("fillCycles", fill_cycles, |vm, own| Ok(own.into()),
            |value| vm.integer(value)?.clamp(1, MOST_CYCLES)),
        style!("fillOffset", fill_offset, |vm, own| values::from_point(vm, own),
            |value| values::point(vm, value)?),
        property("vertexList", |vm, it| vertices::to_list(vm, &it.shape(vm)?.vertices.clone()))
            .set(|vm, it, value| {
                let list = vertices::from_list(vm, value)?;
                it.reshape(vm, |shape| shape.vertices = list)
            }),
        property("vertex", |vm, it| vertices::points(vm, &it.shape(vm)?.vertices.clone())),
        property("curve", |vm, it| {
            let all = it.shape(vm)?.vertices.clone();
            let curves = all.split(Option::is_none).map(|curve| vertices::to_list(vm, curve));
            let curves = curves.collect::<Result<Vec<_>>>()?;
            values::list(vm, curves)
        }),
        property("regPointVertex", |vm, it| {
            Ok(it.member(vm)?.figure.as_ref().map_or(0, |figure| figure.registered_vertex).into())
        })
        .set(|vm, it, value| {
            let number = vm.integer(value)?;
            it.member_mut(vm)?.figure.iter_mut().for_each(|figure| figure.registered_vertex = number);
            Ok(())
        }),
    ],
    methods: &[
        ("addVertex", add_vertex),
        ("deleteVertex", |vm, it, args| {
            let index = it.existing(vm, &args[0])?;
            it.reshape(vm, |shape| { shape.vertices.remove(index); }).map(Value::from)
        }),
        ("moveVertex", |vm, it, args| nudge(vm, it, &args[0], args.after(1), |vertex| &mut vertex.point)),
        ("moveVertexHandle", |vm, it, args| {
            let handle = usize::from(vm.integer(&args[1])? == 2);
            nudge(vm, it, &args[0], args.after(2), |vertex| &mut vertex.handles[handle])
        }),
        ("newCurve", |vm, it, args| insert(vm, it, &args[0], None)),
    ],
};

const FILL_MODES: Names<FillMode> = Names(&[
    ("none", FillMode::None),
    ("solid", FillMode::Solid),
    ("gradient", FillMode::Gradient),
]);

const GRADIENTS: Names<GradientKind> =
    Names(&[("linear", GradientKind::Linear), ("radial", GradientKind::Radial)]);

impl Subject {
    pub(super) fn shape(self, vm: &Vm) -> Result<&VectorShape> {
        Ok(self.member(vm)?.figure.as_ref().ok_or_else(members::not_found)?.shape())
    }

    pub(super) fn reshape(self, vm: &mut Vm, change: impl FnOnce(&mut VectorShape)) -> Result<()> {
        self.member_mut(vm)?.reshape(change).ok_or_else(members::not_found)
    }

    /// The index of an entry of the `vertexList`.
    fn existing(self, vm: &Vm, position: &Value) -> Result<usize> {
        let count = self.shape(vm)?.vertices.len();
        values::offset(vm.integer(position)?).filter(|&at| at < count).ok_or_else(no_such_vertex)
    }
}

/// Each handle is a point, or two numbers.
fn add_vertex(vm: &mut Vm, it: Subject, args: Args) -> Result<Value> {
    let mut vertex = Vertex { point: bounded(values::point(vm, &args[1])?), ..Vertex::default() };
    let mut rest = args.after(2);
    for handle in &mut vertex.handles {
        let (offset, used) = offset(vm, rest)?;
        (*handle, rest) = (offset, rest.after(used));
    }
    insert(vm, it, &args[0], Some(vertex))
}

/// With the number of arguments that it took.
fn offset(vm: &Vm, args: Args) -> Result<(Point, usize)> {
    Ok(match values::point(vm, &args[0]) {
        Ok(point) => (bounded(point), 1),
        Err(_) => (bounded(Point::new(vm.integer(&args[0])?, vm.integer(&args[1])?)), 2),
    })
}

fn insert(vm: &mut Vm, it: Subject, position: &Value, entry: Option<Vertex>) -> Result<Value> {
    let (index, count) = (values::offset(vm.integer(position)?), it.shape(vm)?.vertices.len());
    vertices::check_count(count + 1)?;
    it.reshape(vm, |shape| shape.vertices.insert(index.unwrap_or(0).min(count), entry))?;
    Ok(Value::Void)
}

fn nudge(
    vm: &mut Vm,
    it: Subject,
    position: &Value,
    by: Args,
    part: impl Fn(&mut Vertex) -> &mut Point,
) -> Result<Value> {
    let (index, (by, _)) = (it.existing(vm, position)?, offset(vm, by)?);
    it.reshape(vm, |shape| {
        if let Some(point) = shape.vertices[index].as_mut().map(part) {
            *point = bounded(*point + by);
        }
    })?;
    Ok(Value::Void)
}
