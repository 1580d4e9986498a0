//! The shape of a walk box. Where actors end up depends on how each division here rounds.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

/// Four corners, clockwise. Boxes are often squashed to a line or a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quad(pub [Point; 4]);

/// The stretch of an upright or level side that two boxes share.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    is_upright: bool,
    /// The coordinate that is the same all along it.
    line: i32,
    from: i32,
    to: i32,
}

pub fn squared_distance(a: Point, b: Point) -> i64 {
    let apart = a - b;
    i64::from(apart.x).pow(2) + i64::from(apart.y).pow(2)
}

fn transposed(point: Point) -> Point {
    Point::new(point.y, point.x)
}

/// The point of a side that is nearest to `point`.
fn nearest_on((start, end): (Point, Point), point: Point) -> Point {
    let run = end - start;
    if run.x.abs() > run.y.abs() {
        nearest_along_x(start, end, point)
    } else {
        transposed(nearest_along_x(transposed(start), transposed(end), transposed(point)))
    }
}

/// For a side that is at least as wide as it is tall.
fn nearest_along_x(start: Point, end: Point, point: Point) -> Point {
    let wide = |point: Point| (i64::from(point.x), i64::from(point.y));
    let ((run, rise), (start_x, start_y), (x, y)) = (wide(end - start), wide(start), wide(point));
    let (x, y) = if rise == 0 {
        (x, start_y)
    } else {
        let intercept = start_y - start_x * rise / run;
        let x = (x * run / rise + y - intercept) * rise * run / (run * run + rise * rise);
        (x, x * rise / run + intercept)
    };
    let (low, high) = if run > 0 { (start, end) } else { (end, start) };
    match x {
        _ if x < low.x.into() => low,
        _ if x > high.x.into() => high,
        _ => Point::new(x as i32, y as i32),
    }
}

impl Quad {
    fn sides(self) -> [(Point, Point); 4] {
        std::array::from_fn(|index| (self.0[index], self.0[(index + 1) % 4]))
    }

    /// Whether a point is within `margin` of the rectangle around the box.
    pub fn is_near(self, point: Point, margin: i32) -> bool {
        let reaches = |part: fn(Point) -> i32| {
            self.0.iter().any(|&corner| part(corner) - margin <= part(point))
                && self.0.iter().any(|&corner| part(corner) + margin >= part(point))
        };
        reaches(|point| point.x) && reaches(|point| point.y)
    }

    pub fn contains(self, point: Point) -> bool {
        const NEAR_A_LINE: i64 = 2 * 2;
        let [first, second, third, fourth] = self.0;
        let is_line = (first, third) == (second, fourth) || (first, second) == (fourth, third);
        let is_inside = |(start, end): (Point, Point)| {
            let (side, to_point) = (end - start, point - start);
            i64::from(side.y) * i64::from(to_point.x) <= i64::from(to_point.y) * i64::from(side.x)
        };
        let is_on_line =
            || squared_distance(nearest_on((first, third), point), point) <= NEAR_A_LINE;
        self.is_near(point, 0)
            && (is_line && is_on_line() || self.sides().into_iter().all(is_inside))
    }

    /// The nearest point of the outline.
    pub fn nearest(self, point: Point) -> Point {
        let candidates = self.sides().map(|side| nearest_on(side, point));
        candidates.into_iter().min_by_key(|&near| squared_distance(near, point)).unwrap_or(point)
    }

    pub fn gate_to(self, other: Self) -> Option<Gate> {
        other.sides().into_iter().find_map(|theirs| {
            self.sides().into_iter().find_map(|ours| {
                Gate::between(ours, theirs, true).or_else(|| Gate::between(ours, theirs, false))
            })
        })
    }
}

impl Gate {
    /// A point as (across the gate, along it).
    fn local(is_upright: bool, point: Point) -> Point {
        if is_upright { point } else { transposed(point) }
    }

    /// Sides that meet only at their ends make no gate, unless one of them is a point.
    fn between(ours: (Point, Point), theirs: (Point, Point), is_upright: bool) -> Option<Self> {
        let extent = |(start, end): (Point, Point)| {
            let (start, end) = (Self::local(is_upright, start), Self::local(is_upright, end));
            (start.x == end.x).then(|| (start.x, start.y.min(end.y), start.y.max(end.y)))
        };
        let ((line, our_from, our_to), (their_line, their_from, their_to)) =
            (extent(ours)?, extent(theirs)?);
        let (from, to) = (our_from.max(their_from), our_to.min(their_to));
        let has_point = our_from == our_to || their_from == their_to;
        (line == their_line && (from < to || from == to && has_point)).then_some(Self {
            is_upright,
            line,
            from,
            to,
        })
    }

    /// Where to head for from `position`. `goal` is given if it lies in the box beyond, and then
    /// `None` means that the straight way there leads through the gate.
    pub fn crossing(self, position: Point, goal: Option<Point>) -> Option<Point> {
        let position = Self::local(self.is_upright, position);
        let drift = goal.map_or(0, |goal| {
            let way = Self::local(self.is_upright, goal) - position;
            let scaled = i64::from(way.y) * i64::from(self.line - position.x);
            match scaled.checked_div(way.x.into()) {
                // At an upright gate, a drift upwards of less than a pixel counts as one.
                Some(0) if self.is_upright && scaled.signum() * i64::from(way.x.signum()) <= 0 => {
                    -1
                }
                drift => drift.unwrap_or(0),
            }
        });
        let wanted = i64::from(position.y) + drift;
        let along = wanted.clamp(self.from.into(), self.to.into());
        (goal.is_none() || along != wanted)
            .then(|| Self::local(self.is_upright, Point::new(self.line, along as i32)))
    }
}
