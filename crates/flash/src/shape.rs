//! Outlines, and what they are filled and stroked with.

use std::rc::Rc;

use footlight_core::{Picture, Rgb};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Matrix, Spot};

/// Alpha, red, green and blue.
pub type Color = [u8; 4];

const MOST_STEPS: f64 = 128.0;

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge(pub [Spot; 4]);

impl Edge {
    pub fn straight(from: Spot, to: Spot) -> Self {
        Self([from, from, to, to])
    }

    pub fn curved(from: Spot, control: Spot, to: Spot) -> Self {
        Self([from, from.towards(control, 2.0 / 3.0), to.towards(control, 2.0 / 3.0), to])
    }

    pub fn is_straight(&self) -> bool {
        self.0[0] == self.0[1] && self.0[2] == self.0[3]
    }

    /// Places along it, with both ends, between which it is straight to a tenth of a pixel.
    pub fn flattened(&self, matrix: &Matrix) -> impl Iterator<Item = Spot> + use<> {
        let [from, near, far, to] = self.0.map(|spot| matrix.apply(spot));
        let bend = (from - near * 2.0 + far).length().max((near - far * 2.0 + to).length());
        let steps = if self.is_straight() { 0 } else { (bend * 8.0).sqrt().min(MOST_STEPS) as u32 };
        let inner = (1..=steps).map(move |step| {
            let part = f64::from(step) / f64::from(steps + 1);
            let middle = near.towards(far, part);
            let first = from.towards(near, part).towards(middle, part);
            first.towards(middle.towards(far.towards(to, part), part), part)
        });
        [from].into_iter().chain(inner).chain([to])
    }
}

#[derive(Clone, Debug)]
pub enum Paint {
    Solid(Color),
    /// `matrix` places a square that runs from -1 to 1. The stops are at places from 0 to 255.
    Gradient {
        is_radial: bool,
        stops: Vec<(u8, Color)>,
        matrix: Matrix,
    },
    Bitmap {
        picture: Rc<Picture>,
        repeats: bool,
        matrix: Matrix,
    },
}

impl From<Rgb> for Paint {
    fn from(color: Rgb) -> Self {
        Self::Solid(color.to_pixel().to_be_bytes())
    }
}

/// Fills that do not overlap, and the lines that are drawn over them.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// The edges are in any order. What an odd number of them surrounds is inside.
    pub fills: Vec<(Paint, Vec<Edge>)>,
    pub strokes: Vec<(Paint, f64, Vec<Edge>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// Tells it from the other shapes of its movie, so that drawings are cheap to compare.
    pub(crate) key: u64,
    pub(crate) bounds: Bounds,
    pub(crate) layers: Vec<Layer>,
}

impl Shape {
    /// `key` must follow from whatever decides its looks.
    pub fn new(key: u64, bounds: Bounds) -> Self {
        Self { key, bounds, layers: Vec::new() }
    }

    pub fn rectangle(key: u64, bounds: Bounds, paint: Paint) -> Self {
        Self::new(key, bounds).filled(paint, outline(bounds))
    }

    #[must_use]
    pub fn filled(mut self, paint: Paint, edges: Vec<Edge>) -> Self {
        self.layers.push(Layer { fills: vec![(paint, edges)], strokes: Vec::new() });
        self
    }

    #[must_use]
    pub fn stroked(mut self, paint: Paint, width: f64, edges: Vec<Edge>) -> Self {
        self.layers.push(Layer { fills: Vec::new(), strokes: vec![(paint, width, edges)] });
        self
    }
}

pub fn outline(bounds: Bounds) -> Vec<Edge> {
    let corners = bounds.corners();
    (0..4).map(|side| Edge::straight(corners[side], corners[(side + 1) % 4])).collect()
}

/// A colour transform: each part of a [`Color`] is multiplied, in 256ths, and then added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tint {
    pub factors: [i16; 4],
    pub terms: [i16; 4],
}

impl Tint {
    pub const WHOLE: i16 = 256;
    pub const NONE: Self = Self { factors: [Self::WHOLE; 4], terms: [0; 4] };

    pub(crate) fn apply(&self, color: Color) -> Color {
        std::array::from_fn(|at| self.part(at, color[at].into()).clamp(0, 255) as u8)
    }

    #[must_use]
    pub fn then(&self, outer: &Self) -> Self {
        let narrow = |part: i32| part.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self {
            factors: std::array::from_fn(|at| narrow(outer.scaled(at, self.factors[at]))),
            terms: std::array::from_fn(|at| narrow(outer.part(at, self.terms[at]))),
        }
    }

    fn scaled(&self, at: usize, value: i16) -> i32 {
        i32::from(value) * i32::from(self.factors[at]) / i32::from(Self::WHOLE)
    }

    fn part(&self, at: usize, value: i16) -> i32 {
        self.scaled(at, value) + i32::from(self.terms[at])
    }
}
