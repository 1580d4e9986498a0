//! Flash movies, and the outlines that they and Director's vector shapes are drawn from.
//!
//! Distances are in pixels. Only the basic floating-point operations and `libm` are used, so every
//! platform draws the same picture.

mod draw;
mod geometry;
mod shape;

pub use draw::{Drawing, TooComplex};
pub use geometry::{Bounds, Matrix, Spot};
pub use shape::{Color, Edge, Paint, Shape, Tint};
