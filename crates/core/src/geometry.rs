//! Points and rectangles in whole pixels, with y growing downwards.
//!
//! Titles choose these numbers, so the arithmetic saturates.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// Holds its left and top edges, but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn sized(top_left: Point, width: i32, height: i32) -> Self {
        let far = top_left + Point::new(width, height);
        Self::new(top_left.x, top_left.y, far.x, far.y)
    }

    pub fn top_left(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub fn width(self) -> i32 {
        self.right.saturating_sub(self.left)
    }

    pub fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top)
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub fn offset(self, by: Point) -> Self {
        let near = self.top_left() + by;
        let far = Point::new(self.right, self.bottom) + by;
        Self::new(near.x, near.y, far.x, far.y)
    }

    /// The part that both cover, if there is any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        );
        (!shared.is_empty()).then_some(shared)
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }
}

/// A rectangle with coordinates of its own, stretched over an area of something else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    pub own: Rect,
    pub area: Rect,
}

impl Placement {
    /// The pixel of its own that shows at a point, or would if it reached so far.
    pub fn inward(self, point: Point) -> Point {
        rescale(point, self.area, self.own, false)
    }

    /// The first pixel that shows a point of its own.
    pub fn outward(self, point: Point) -> Point {
        rescale(point, self.own, self.area, true)
    }
}

fn rescale(point: Point, from: Rect, to: Rect, rounds_up: bool) -> Point {
    let along = |distance: i32, from: i32, to: i32| {
        let (from, to) = (i64::from(from.max(1)), i64::from(to.max(1)));
        let scaled = i64::from(distance) * to + if rounds_up { from - 1 } else { 0 };
        scaled.div_euclid(from).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    };
    let Point { x, y } = point - from.top_left();
    let (x, y) = (along(x, from.width(), to.width()), along(y, from.height(), to.height()));
    to.top_left() + Point::new(x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_of_an_enlarged_rectangle_comes_back_as_itself() {
        let placement = Placement { own: Rect::new(0, 0, 4, 4), area: Rect::new(10, 10, 16, 18) };
        assert_eq!(placement.outward(Point::new(1, 1)), Point::new(12, 12));
        assert_eq!(placement.inward(Point::new(9, 17)), Point::new(-1, 3));
        for point in (-5..9).map(|step| Point::new(step, step)) {
            assert_eq!(placement.inward(placement.outward(point)), point);
        }
    }

    #[test]
    fn the_far_edges_are_outside() {
        let rect = Rect::new(0, 0, 10, 10);
        assert!(rect.contains(Point::new(0, 9)));
        assert!(!rect.contains(Point::new(10, 5)));
        assert_eq!(rect.intersection(Rect::new(10, 0, 20, 10)), None);
        assert_eq!(rect.intersection(Rect::new(5, 5, 20, 20)), Some(Rect::new(5, 5, 10, 10)));
    }
}
