//! Save states, recordings and rewinding. `docs/time-machine.md` describes them.

mod envelope;
mod hands;
mod history;
mod journal;
mod recording;
mod state;

pub use envelope::Refusal;
pub(crate) use hands::Hands;
pub(crate) use history::{History, Moment};
pub(crate) use journal::{Agenda, Deed, Halts, Journal, Mark};
pub(crate) use recording::Recorder;
pub use recording::Recording;
pub use state::SaveState;
