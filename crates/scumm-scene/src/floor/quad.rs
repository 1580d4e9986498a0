//! The geometry of a box. Where actors stand depends on how each division here rounds.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

/// Four corners, clockwise from the top left. It may be as thin as a line or a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quad(pub [Point; 4]);

/// A stretch of upright or level side that two boxes share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    is_upright: bool,
    /// These are of the gate turned upright.
    x: i32,
    top: i32,
    bottom: i32,
}

impl Quad {
    fn sides(&self) -> [(Point, Point); 4] {
        std::array::from_fn(|index| (self.0[index], self.0[(index + 1) % 4]))
    }

    /// Whether `point` is within `margin` of the rectangle around the corners.
    pub(super) fn is_near(&self, point: Point, margin: i32) -> bool {
        let offsets = self.0.map(|corner| corner - point);
        let spans = |along: [i32; 4]| {
            along.iter().any(|&offset| offset <= margin)
                && along.iter().any(|&offset| offset >= -margin)
        };
        spans(offsets.map(|offset| offset.x)) && spans(offsets.map(|offset| offset.y))
    }

    pub fn contains(&self, point: Point) -> bool {
        const SQUARED_REACH_OF_A_LINE: i64 = 4;
        if !self.is_near(point, 0) {
            return false;
        }
        let [a, b, c, d] = self.0;
        let is_line = (a == b && c == d) || (a == d && b == c);
        let is_inside = |(start, end): (Point, Point)| {
            let (side, to_point) = (wide(end - start), wide(point - start));
            side.1 * to_point.0 <= to_point.1 * side.0
        };
        (is_line && squared_distance(point, nearest_on(a, c, point)) <= SQUARED_REACH_OF_A_LINE)
            || self.sides().into_iter().all(is_inside)
    }

    /// The point of the outline nearest to `point`, and the square of its distance.
    pub(crate) fn nearest(&self, point: Point) -> (Point, i64) {
        let candidates = self.sides().map(|(start, end)| {
            let near = nearest_on(start, end, point);
            (near, squared_distance(point, near))
        });
        candidates.into_iter().min_by_key(|near| near.1).unwrap_or(candidates[0])
    }

    pub(crate) fn gate_to(&self, other: &Self) -> Option<Gate> {
        let pairs = other.sides().into_iter().flat_map(|far| self.sides().map(|near| (near, far)));
        let turned = |(start, end)| (transposed(start), transposed(end));
        pairs.into_iter().find_map(|(near, far)| {
            let level = || Gate::between(turned(near), turned(far));
            Gate::between(near, far).or_else(|| Some(Gate { is_upright: false, ..level()? }))
        })
    }
}

impl Gate {
    /// Sides that meet only at their ends make no gate, unless one is a mere point.
    fn between(near: (Point, Point), far: (Point, Point)) -> Option<Self> {
        let x = near.0.x;
        let top = near.0.y.min(near.1.y).max(far.0.y.min(far.1.y));
        let bottom = near.0.y.max(near.1.y).min(far.0.y.max(far.1.y));
        let in_line = [near.1, far.0, far.1].iter().all(|end| end.x == x);
        let has_point = near.0 == near.1 || far.0 == far.1;
        let overlap = top < bottom || (top == bottom && has_point);
        (in_line && overlap).then_some(Self { is_upright: true, x, top, bottom })
    }

    /// Where a walker at `from` should cross. With a `goal` just beyond the gate, it is `None`
    /// if the straight way there goes through.
    pub fn crossing(self, from: Point, goal: Option<Point>) -> Option<Point> {
        let turn = |point| if self.is_upright { point } else { transposed(point) };
        let from = turn(from);
        let drift = goal.map_or(0, |goal| self.drift(from, turn(goal)));
        let wanted = i64::from(from.y) + drift;
        let y = wanted.clamp(self.top.into(), self.bottom.into());
        (goal.is_none() || y != wanted).then(|| turn(Point::new(self.x, y as i32)))
    }

    /// How far the line to `goal` moves along the gate before it gets there.
    fn drift(self, from: Point, goal: Point) -> i64 {
        let (run, rise) = wide(goal - from);
        let product = rise * (i64::from(self.x) - i64::from(from.x));
        match product.checked_div(run) {
            Some(0) if self.is_upright && product.signum() != run.signum() => -1,
            drift => drift.unwrap_or(0),
        }
    }
}

fn transposed(point: Point) -> Point {
    Point::new(point.y, point.x)
}

fn wide(point: Point) -> (i64, i64) {
    (point.x.into(), point.y.into())
}

fn squared_distance(one: Point, other: Point) -> i64 {
    let (x, y) = wide(one - other);
    (x * x).saturating_add(y * y)
}

fn nearest_on(start: Point, end: Point, point: Point) -> Point {
    let span = end - start;
    if span.x.abs() > span.y.abs() {
        nearest_on_shallow(start, end, point)
    } else {
        transposed(nearest_on_shallow(transposed(start), transposed(end), transposed(point)))
    }
}

/// For a line that is at least as wide as it is tall.
fn nearest_on_shallow(start: Point, end: Point, point: Point) -> Point {
    let ((run, rise), (start_x, start_y), (x, y)) = (wide(end - start), wide(start), wide(point));
    let (x, y) = if rise == 0 {
        (x, start_y)
    } else {
        let intercept = start_y - start_x * rise / run;
        let x = (x * run / rise + y - intercept) * rise * run / (run * run + rise * rise);
        (x, x * rise / run + intercept)
    };
    let (left, right) = if run > 0 { (start, end) } else { (end, start) };
    match x {
        x if x < left.x.into() => left,
        x if x > right.x.into() => right,
        x => Point::new(x as i32, y as i32),
    }
}
