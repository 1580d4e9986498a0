//! A file for each panel.

mod assets;
mod listing;
mod message;
mod preview;
mod score;
mod scripts;
mod tables;
mod trace;

pub use assets::Assets;
pub use message::Message;
pub use score::ScoreGrid;
pub use scripts::Scripts;
pub use tables::Tables;
pub use trace::Trace;
