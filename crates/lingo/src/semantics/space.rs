//! The mathematics of vectors and transforms. Angles are in degrees, and space is right-handed.

use std::array;

use crate::{Transform, Vector};

impl Vector {
    pub const AXES: [Self; 3] =
        [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];

    pub fn plus(self, other: Self) -> Self {
        Self(array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.times(-1.0))
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0.map(|component| component * factor))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0.iter().zip(other.0).map(|(own, other)| own * other).sum()
    }

    pub fn cross(self, other: Self) -> Self {
        Self(array::from_fn(|axis| {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            self.0[next] * other.0[last] - self.0[last] * other.0[next]
        }))
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1, unless it has no length.
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length == 0.0 { self } else { Self(self.0.map(|component| component / length)) }
    }

    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other).length(), self.dot(other)).to_degrees()
    }
}

/// Below this, a sine or a cosine is taken for 0.
const NEGLIGIBLE: f64 = 1e-9;
/// The column after the three axes.
const POSITION: usize = 3;

impl Transform {
    pub const IDENTITY: Self =
        Self([1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]);

    fn from_axes(axes: [Vector; 3]) -> Self {
        let mut transform = Self::IDENTITY;
        for (column, axis) in transform.0.chunks_mut(4).zip(axes) {
            column[..3].copy_from_slice(&axis.0);
        }
        transform
    }

    pub fn translating(offset: Vector) -> Self {
        Self::IDENTITY.with_position(offset)
    }

    pub fn scaling(factors: Vector) -> Self {
        Self::from_axes(array::from_fn(|axis| Vector::AXES[axis].times(factors.0[axis])))
    }

    /// About x, then y, then z.
    pub fn rotating(angles: Vector) -> Self {
        let turns = Vector::AXES.into_iter().zip(angles.0);
        turns.fold(Self::IDENTITY, |sum, (axis, angle)| sum.then(Self::turning(axis, angle)))
    }

    /// About an axis through the origin.
    pub fn turning(axis: Vector, angle: f64) -> Self {
        if axis.length() == 0.0 {
            return Self::IDENTITY;
        }
        let axis = axis.normalized();
        let (sine, cosine) = libm::sincos(angle.to_radians());
        let [sine, cosine] =
            [sine, cosine].map(|value| if value.abs() < NEGLIGIBLE { 0.0 } else { value });
        Self::from_axes(Vector::AXES.map(|unit| {
            let along = axis.times(axis.dot(unit) * (1.0 - cosine));
            unit.times(cosine).plus(axis.cross(unit).times(sine)).plus(along)
        }))
    }

    /// Scales, then rotates, then moves.
    pub fn compose(scale: Vector, rotation: Self, position: Vector) -> Self {
        Self::scaling(scale).then(rotation).with_position(position)
    }

    /// The effect of this one, followed by that of `next`.
    pub fn then(self, next: Self) -> Self {
        Self(array::from_fn(|cell| {
            let (column, row) = (cell / 4, cell % 4);
            (0..4).map(|step| next.0[step * 4 + row] * self.0[column * 4 + step]).sum()
        }))
    }

    pub fn apply(self, point: Vector) -> Vector {
        (0..3).fold(self.position(), |sum, axis| sum.plus(self.axis(axis).times(point.0[axis])))
    }

    /// Where it takes the unit vector of x (0), y (1) or z (2), leaving the position aside.
    pub fn axis(self, axis: usize) -> Vector {
        Vector(array::from_fn(|row| self.0[axis * 4 + row]))
    }

    pub fn position(self) -> Vector {
        self.axis(POSITION)
    }

    pub fn with_position(mut self, position: Vector) -> Self {
        self.0[POSITION * 4..][..3].copy_from_slice(&position.0);
        self
    }

    fn determinant(self) -> f64 {
        self.axis(0).dot(self.axis(1).cross(self.axis(2)))
    }

    /// A mirror image counts as a negative scale along x.
    pub fn scale(self) -> Vector {
        let [x, y, z] = array::from_fn(|axis| self.axis(axis).length());
        Vector([if self.determinant() < 0.0 { -x } else { x }, y, z])
    }

    /// Its rotation alone.
    pub fn orientation(self) -> Self {
        let scale = self.scale().0;
        Self::from_axes(array::from_fn(|axis| match scale[axis] {
            0.0 => Vector::AXES[axis],
            factor => self.axis(axis).times(1.0 / factor),
        }))
    }

    /// The angles that [`Self::rotating`] takes.
    pub fn rotation(self) -> Vector {
        let orientation = self.orientation();
        let [x, y, z] = array::from_fn(|axis| orientation.axis(axis).0);
        let cosine_of_y = libm::hypot(x[0], x[1]);
        let about_y = libm::atan2(-x[2], cosine_of_y);
        let angles = match cosine_of_y < NEGLIGIBLE {
            true => [libm::atan2(-z[1], y[1]), about_y, 0.0],
            false => [libm::atan2(y[2], z[2]), about_y, libm::atan2(x[1], x[0])],
        };
        Vector(angles.map(f64::to_degrees))
    }

    /// The one turn, of at most 180 degrees, that has the effect of its rotation.
    pub fn axis_angle(self) -> (Vector, f64) {
        let orientation = self.orientation();
        let axes: [Vector; 3] = array::from_fn(|axis| orientation.axis(axis));
        let [x, y, z] = axes.map(|axis| axis.0);
        let twice_sine = Vector([y[2] - z[1], z[0] - x[2], x[1] - y[0]]);
        let twice_cosine = x[0] + y[1] + z[2] - 1.0;
        let angle = libm::atan2(twice_sine.length(), twice_cosine).to_degrees();
        if twice_sine.length() > NEGLIGIBLE {
            return (twice_sine.normalized(), angle);
        }
        // After no turn or half a turn, the axis lies midway between a vector and its image.
        let midways = (0..3).rev().map(|axis| axes[axis].plus(Vector::AXES[axis]));
        let longest = midways.max_by(|a, b| a.length().total_cmp(&b.length()));
        (longest.unwrap_or_default().normalized(), angle)
    }

    /// One that flattens space has none.
    pub fn inverse(self) -> Option<Self> {
        let determinant = Some(self.determinant()).filter(|determinant| *determinant != 0.0)?;
        let rows: [Vector; 3] = array::from_fn(|row| {
            self.axis((row + 1) % 3).cross(self.axis((row + 2) % 3)).times(1.0 / determinant)
        });
        let linear = Self::from_axes(array::from_fn(|axis| Vector(rows.map(|row| row.0[axis]))));
        Some(linear.with_position(linear.apply(self.position()).times(-1.0)))
    }

    /// The position and rotation so far, from 0 to 1, along the way to `target`. The scale stays.
    pub fn interpolate(self, target: Self, fraction: f64) -> Self {
        let start = self.orientation();
        let back = start.inverse().unwrap_or(Self::IDENTITY);
        let (axis, angle) = back.then(target.orientation()).axis_angle();
        let way = target.position().minus(self.position());
        Self::compose(
            self.scale(),
            start.then(Self::turning(axis, angle * fraction)),
            self.position().plus(way.times(fraction)),
        )
    }
}
