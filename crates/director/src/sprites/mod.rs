//! The sprite channels: who sets their properties, where that puts them, and how they look.

mod channel;
mod field;
mod geometry;
pub mod gifs;
mod linked;
mod nested;
mod scene;
mod zoom_box;

pub use channel::{Channel, Channels, FRAME_CHANNEL};
pub use field::Field;
pub use linked::{await_link, follow_link, load_linked_media};
pub use nested::{DEEPEST_NESTING, Fit};
pub use scene::{draw, scene};
pub use zoom_box::ZoomBox;
