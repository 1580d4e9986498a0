//! Flash movies, and the outlines that they and Director's vector shapes are drawn from.
//!
//! Distances are in pixels. Only the basic floating-point operations and `libm` are used, so every
//! platform draws the same picture.

mod draw;
mod geometry;
mod movie;
mod play;
mod shape;

pub use draw::{Drawing, TooComplex};
pub use geometry::{Bounds, Matrix, Spot};
pub use movie::{Cue, CueKind, FlashError, Movie};
pub use play::{Conditions, Effect, Hit, NodeId, Playhead, Property, Session, Stream, Value};
pub use shape::{Color, Edge, Paint, Shape, Tint};
