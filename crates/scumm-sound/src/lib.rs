//! The sound of SCUMM v5 games: speech, digitised effects, iMUSE music on an AdLib, and CD audio.
//!
//! All that a script can learn follows from [`State`], which is plain data moved on by the clock.
//! Making samples is a separate job that only watches, and is left out when nobody listens.

mod adlib;
mod chip;
mod clip;
mod formats;
mod imuse;
mod library;
mod output;
mod player;
mod state;

pub use formats::speech::Mouth;
pub use library::Library;
pub use player::{Player, Saved, render};
pub use state::State;
