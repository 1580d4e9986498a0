//! The frame cycle: when the playhead moves, where to, and what happens as it does.

mod governor;
mod navigation;
mod pace;
mod schedule;
mod sequence;

use serde::{Deserialize, Serialize};

pub use governor::Governor;
pub use navigation::{
    Destination, Excursion, FrameName, advance, go, is_locked, leave_for, play, play_done,
};
pub use pace::Pace;
pub use schedule::schedule;
pub use sequence::Sequence;

#[derive(Clone, Serialize, Deserialize)]
pub struct Playhead {
    /// 0 until the first frame is entered.
    pub frame: u32,
    pub phase: Phase,
    /// Where to go once the frame has been left, in place of the next frame.
    pub next: Option<Destination>,
    /// Counts every move, so that what was begun for an earlier frame can tell that it is stale.
    pub visit: u64,
    pub paused: bool,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The movie has been opened, and none of it has run.
    Unstarted,
    /// The frame is on the stage, and its time is passing.
    Showing,
    /// `exitFrame` has been sent.
    Left,
}

impl Playhead {
    pub fn new(tempo: u16) -> Self {
        Self {
            frame: 0,
            phase: Phase::Unstarted,
            next: None,
            visit: 0,
            paused: false,
            pace: Pace::new(tempo),
        }
    }
}
