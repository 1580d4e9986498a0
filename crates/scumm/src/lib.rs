//! The SCUMM v5 engine.
//!
//! [`Player`] puts a game on the clock. `tick` says what happens in each jiffy and each frame,
//! `steps` is the stack on which it all runs, and `ops` has what each instruction does. Rooms,
//! actors and the screen are in `scumm_scene`, and sound is in `scumm_sound`.

mod actors;
mod controls;
mod cursor;
mod error;
mod inspect;
mod inspection;
mod inventory;
mod keys;
mod machine;
mod menu;
mod objects;
mod ops;
mod player;
mod random;
mod rooms;
mod rules;
mod saves;
mod scripts;
mod sound;
mod steps;
mod text;
mod tick;
mod variables;
mod verbs;

pub use inventory::GameInventory;
pub use player::Player;
pub use scumm_scene::{Error as OpenError, find_index};
