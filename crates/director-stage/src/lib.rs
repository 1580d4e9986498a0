//! The software compositor of a Director stage.
//!
//! The player describes each moment as a [`Scene`] and presents it to a [`Stage`], which draws
//! nothing until its picture is asked for.

pub mod album;
mod changes;
mod color_cube;
mod colors;
mod cursor;
mod draw;
mod fingerprint;
mod flood;
mod hit;
mod image;
mod paint;
mod placement;
mod quad;
mod scene;
mod shape;
mod stage;
pub mod text;
mod transition;

pub use colors::SharedPalette;
pub use cursor::{cursor, is_set};
pub use image::{Image, ImageOrigin};
pub use paint::{Destination, PixelFormat, Remapping, Stroke, Transfer};
pub use quad::{Quad, Turn};
pub use scene::{BitmapContent, Content, Layer, Mask, OUTSIDE, Scene, Tile};
pub use shape::is_tiled;
pub use stage::{LONGEST_SIDE, Stage, StageDepth};
pub use transition::{Fraction, is_transition};
