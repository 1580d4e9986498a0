//! The resources of SCUMM v5 games, and all that is seen of them. [`Game`] never changes, and
//! [`Scene`] is plain state.

mod actor;
mod camera;
mod canvas;
mod compose;
mod error;
mod floor;
mod monitor;
mod palette;
mod props;
mod resources;
mod scene;
mod transition;

pub use actor::{Actor, Animations, Classes, Facing, Figure, Surroundings};
pub use camera::{Camera, CameraRules};
pub use error::{Error, Kind};
pub use floor::{FULL_SCALE, Floor, Quad, Route, ScaleSlot, WalkBox};
pub use monitor::Monitor;
pub use palette::Palette;
pub use props::Prop;
pub use resources::*;
pub use scene::{ACTORS, Scene};

/// Of the screen.
pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 200;

/// Whether play could have left these coordinates: scripts give words, and a few are added up.
fn are_plausible(coordinates: &[i32]) -> bool {
    coordinates.iter().all(|it| it.unsigned_abs() < 1 << 18)
}
