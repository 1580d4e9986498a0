//! The Director player: frame cycle, events, sprites, casts and their Lingo.
//!
//! [`Player`] is the engine that front ends see. Inside it is a Lingo machine whose host is the
//! state of the player, and whose stack holds the player's own tasks among the handlers.

mod alerts;
mod assets;
mod builtins;
mod cast;
mod clocks;
pub mod dictionary;
mod effects;
mod events;
mod flash;
mod host;
mod images;
mod input;
mod inspection;
mod inventory;
mod movie;
mod network;
mod options;
mod player;
mod playhead;
mod pool;
mod random;
mod reference;
mod resources;
mod rules;
mod sound;
mod sprites;
mod state;
mod storage;
mod surroundings;
mod task;
mod timeouts;
mod title;
mod video;
mod windows;
mod xtras;

pub use inventory::MovieInventory;
pub use player::Player;
pub use title::OpenError;
pub use xtras::has_xtra;

use state::Director;

type Vm = lingo::Vm<Director>;
type Flow = lingo::Flow<task::Task>;
