//! The mouse and the keyboard: their live state, and what the movie does about them.

mod cursor;
mod devices;
mod editing;
pub mod keys;
mod links;
mod pointer;
mod reaction;

pub use cursor::{ColorCursor, CursorChoice, ResourceCursor, current_cursor};
pub use devices::{Devices, Heard};
pub use editing::{Editing, focused_channel};
pub use links::Link;
pub use pointer::{Pointer, active_sprite, constrained, live_sprites, rolls_over, sprite_under};
pub use reaction::Reaction;
