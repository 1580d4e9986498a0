//! Places between pixels, and the transforms of the plane.

use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Sub};

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn towards(self, other: Self, part: f64) -> Self {
        self + (other - self) * part
    }

    pub fn rounded(self) -> Point {
        Point::new(libm::round(self.x) as i32, libm::round(self.y) as i32)
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Spot {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub least: Spot,
    pub most: Spot,
}

impl Bounds {
    pub fn around(spots: impl IntoIterator<Item = Spot>) -> Option<Self> {
        spots.into_iter().map(|it| Self { least: it, most: it }).reduce(|all, one| Self {
            least: Spot::new(all.least.x.min(one.least.x), all.least.y.min(one.least.y)),
            most: Spot::new(all.most.x.max(one.most.x), all.most.y.max(one.most.y)),
        })
    }

    pub fn size(self) -> Spot {
        self.most - self.least
    }

    pub fn center(self) -> Spot {
        self.least.towards(self.most, 0.5)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Spot; 4] {
        let Self { least, most } = self;
        [least, Spot::new(most.x, least.y), most, Spot::new(least.x, most.y)]
    }

    /// The whole pixels that it touches.
    pub fn pixels(self) -> Rect {
        let [left, top] = [self.least.x, self.least.y].map(|it| libm::floor(it) as i32);
        let [right, bottom] = [self.most.x, self.most.y].map(|it| libm::ceil(it) as i32);
        Rect::new(left, top, right, bottom)
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self { least: rect.top_left().into(), most: Point::new(rect.right, rect.bottom).into() }
    }
}

/// What becomes of a step to the right, of a step down, and of the origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub across: Spot,
    pub down: Spot,
    pub shift: Spot,
}

impl Matrix {
    pub const IDENTITY: Self = Self::scaling(1.0, 1.0);

    pub const fn scaling(x: f64, y: f64) -> Self {
        Self { across: Spot::new(x, 0.0), down: Spot::new(0.0, y), shift: Spot::new(0.0, 0.0) }
    }

    pub const fn moving(shift: Spot) -> Self {
        Self { shift, ..Self::IDENTITY }
    }

    /// Clockwise.
    pub fn turning(degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self { across: Spot::new(cosine, sine), down: Spot::new(-sine, cosine), ..Self::IDENTITY }
    }

    pub fn apply(&self, spot: Spot) -> Spot {
        self.stretch(spot) + self.shift
    }

    fn stretch(&self, step: Spot) -> Spot {
        self.across * step.x + self.down * step.y
    }

    #[must_use]
    pub fn then(&self, outer: &Self) -> Self {
        Self {
            across: outer.stretch(self.across),
            down: outer.stretch(self.down),
            shift: outer.apply(self.shift),
        }
    }

    /// `None` if it flattens the plane.
    pub fn inverse(&self) -> Option<Self> {
        let Self { across, down, shift } = *self;
        let factor = 1.0 / (across.x * down.y - across.y * down.x);
        let (across, down) = (Spot::new(down.y, -across.y), Spot::new(-down.x, across.x));
        let linear = Self { across: across * factor, down: down * factor, ..Self::IDENTITY };
        factor.is_finite().then(|| Self { shift: linear.stretch(shift) * -1.0, ..linear })
    }
}

impl Hash for Matrix {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for part in [self.across, self.down, self.shift].iter().flat_map(|it| [it.x, it.y]) {
            // Platforms differ in the bits of what is not a number.
            state.write_u64(if part.is_nan() { u64::MAX } else { part.to_bits() });
        }
    }
}
