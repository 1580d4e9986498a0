//! Vertices as Lingo values, and as places to assign to: `shape.curve[1].vertex[2].handle1`.

use std::ops::Range;

use director_formats::cast::Vertex;
use footlight_core::Point;
use lingo::{Error, HostRef, Result, Value};

use super::Subject;
use crate::Vm;
use crate::builtins::{members, values};
use crate::reference::{self, CURVE, VERTEX};

const MOST_VERTICES: usize = 1 << 16;
const PARTS: [&str; 3] = ["vertex", "handle1", "handle2"];

pub(super) fn no_such_vertex() -> Error {
    Error::new("Index out of range")
}

pub(super) fn check_count(count: usize) -> Result<()> {
    if count > MOST_VERTICES { Err(Error::new("Too many vertices")) } else { Ok(()) }
}

pub(super) fn bounded(point: Point) -> Point {
    let [x, y] = [point.x, point.y].map(|it| it.clamp(i16::MIN.into(), i16::MAX.into()));
    Point::new(x, y)
}

fn part<'a>(vertex: &'a mut Vertex, name: &str) -> Option<&'a mut Point> {
    let Vertex { point, handles: [first, second] } = vertex;
    let mut parts = PARTS.into_iter().zip([point, first, second]);
    parts.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, point)| point)
}

pub(super) fn to_list(vm: &mut Vm, vertices: &[Option<Vertex>]) -> Result<Value> {
    let entry = |vertex: &Option<Vertex>| {
        let Some(Vertex { point, handles }) = *vertex else {
            let marker = vm.symbol("newCurve");
            return values::list(vm, [marker]);
        };
        let count = if handles == [Point::default(); 2] { 1 } else { PARTS.len() };
        let points = [point, handles[0], handles[1]].map(|point| vm.heap.pixel_point(point));
        values::record(vm, PARTS.into_iter().zip(points).take(count))
    };
    let entries = vertices.iter().map(entry).collect::<Result<Vec<_>>>()?;
    values::list(vm, entries)
}

pub(super) fn from_list(vm: &Vm, list: &Value) -> Result<Vec<Option<Vertex>>> {
    let entry = |entry: &Value| {
        let Value::PropList(parts) = entry else { return values::items(vm, entry).map(|_| None) };
        let mut vertex = Vertex::default();
        for (name, value) in &vm.heap[*parts].entries {
            if let Some(point) = part(&mut vertex, &vm.text(name)?) {
                *point = bounded(values::point(vm, value)?);
            }
        }
        Ok(Some(vertex))
    };
    let entries = values::items(vm, list)?;
    check_count(entries.len())?;
    entries.iter().map(entry).collect()
}

/// Some entries of a member's `vertexList`.
struct Run {
    subject: Subject,
    range: Range<usize>,
}

impl Run {
    /// A reference to a curve or a vertex has the member's number, and an index as its scope.
    fn of(vm: &mut Vm, owner: HostRef) -> Option<Self> {
        let subject = match owner.kind {
            CURVE | VERTEX => {
                Subject { id: reference::from_slot_number(owner.id, 1)?, sprite: None }
            }
            _ => Subject::of(vm, owner)?,
        };
        let (all, index) = (&subject.shape(vm).ok()?.vertices, owner.scope as usize);
        let range = match owner.kind {
            VERTEX => all.get(index).map(|_| index..index + 1)?,
            CURVE => {
                let lengths = || all.split(Option::is_none).map(<[_]>::len);
                let start = lengths().take(index).sum::<usize>() + index;
                start..start + lengths().nth(index)?
            }
            _ => 0..all.len(),
        };
        Some(Self { subject, range })
    }
}

/// `owner.vertex[index]` or `owner.curve[index]`, on the way to one of its properties.
pub fn reference(
    vm: &mut Vm,
    owner: HostRef,
    name: &str,
    index: &Value,
) -> Result<Option<HostRef>> {
    let kinds = values::Names(&[("vertex", VERTEX), ("curve", CURVE)]);
    let Some((kind, run)) = kinds.find(name).and_then(|kind| Some((kind, Run::of(vm, owner)?)))
    else {
        return Ok(None);
    };
    let index = values::offset(vm.integer(index)?).filter(|&index| index <= run.range.len());
    let index = run.range.start + index.ok_or_else(no_such_vertex)?;
    let found = HostRef::new(kind, reference::slot_number(run.subject.id), index as i32);
    Run::of(vm, found).map(|_| Some(found)).ok_or_else(no_such_vertex)
}

/// Sets what [`reference`] found.
pub fn assign(vm: &mut Vm, place: HostRef, value: &Value) -> Result<()> {
    if place.kind == VERTEX {
        return access(vm, place, "vertex", Some(value)).map(drop);
    }
    let (run, new) = (Run::of(vm, place).ok_or_else(no_such_vertex)?, from_list(vm, value)?);
    check_count(run.subject.shape(vm)?.vertices.len() - run.range.len() + new.len())?;
    run.subject.reshape(vm, |shape| drop(shape.vertices.splice(run.range, new)))
}

/// Reads a property of a curve or a vertex, or with a value sets it.
pub(super) fn access(
    vm: &mut Vm,
    place: HostRef,
    name: &str,
    value: Option<&Value>,
) -> Result<Value> {
    let Run { subject, range } = Run::of(vm, place).ok_or_else(members::not_found)?;
    let vertices = subject.shape(vm)?.vertices[range.clone()].to_vec();
    let is = |own: &str| own.eq_ignore_ascii_case(name);
    match (place.kind, value) {
        (CURVE, None) if is("vertex") => return points(vm, &vertices),
        (CURVE, None) if is("count") => return Ok(vertices.len().into()),
        (CURVE, _) => return Err(Error::property_not_found(name)),
        _ => {}
    }
    let mut vertex = vertices[0].ok_or_else(no_such_vertex)?;
    match (part(&mut vertex, name), value) {
        (Some(point), None) => return values::from_point(vm, *point),
        (Some(point), Some(value)) => *point = values::point(vm, value)?,
        (None, None) if is("locH") => return Ok(vertex.point.x.into()),
        (None, None) if is("locV") => return Ok(vertex.point.y.into()),
        (None, Some(value)) if is("locH") => vertex.point.x = vm.integer(value)?,
        (None, Some(value)) if is("locV") => vertex.point.y = vm.integer(value)?,
        (None, _) => return Err(Error::property_not_found(name)),
    }
    let vertex = Vertex { point: bounded(vertex.point), handles: vertex.handles.map(bounded) };
    subject.reshape(vm, |shape| shape.vertices[range.start] = Some(vertex)).map(Value::from)
}

/// Without their handles, and void for the start of a curve.
pub(super) fn points(vm: &mut Vm, vertices: &[Option<Vertex>]) -> Result<Value> {
    let point = |entry: &Option<Vertex>| entry.map(|vertex| vm.heap.pixel_point(vertex.point));
    let points: Vec<Option<Value>> = vertices.iter().map(point).collect();
    values::list(vm, points)
}
