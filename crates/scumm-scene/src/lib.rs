//! The resources of SCUMM v5 games, and all that is seen of them.
//!
//! A [`Game`] is the files, and never changes. A [`Scene`] is plain state that scripts act on:
//! the room, its actors, the camera, the palette and what has been put on the screen.
//! [`Scene::picture`] draws it, and nothing depends on whether or when that is called.

mod actor;
mod camera;
mod cursor;
mod error;
mod floor;
mod paint;
mod palette;
mod props;
mod resources;
mod scene;
mod screen;
mod transition;

pub use actor::{Actor, ActorHandle, Animations, Facing};
pub use camera::{Camera, CameraLimits};
pub use cursor::Pointer;
pub use error::{Error, Kind};
pub use floor::{Floor, Quad, Route, ScaleSlot, WalkBox};
pub use palette::{Intensity, Palette};
pub use props::{Prop, Props};
pub use resources::{
    Bitmap, Block, Cel, Charset, Costume, Cycle, Game, Glyph, Image, InitialObject, Limits, Object,
    Room, Title,
};
pub use scene::{ACTORS, FrameInput, FrameReport, Scene};
pub use screen::{Area, Pen, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
pub use transition::Transitions;
