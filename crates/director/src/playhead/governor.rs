//! The user's say over the tempo: a cap and a speed.
//!
//! Many titles ask for 999 frames a second. Some relied on a slow computer, and need the cap.
//! Others pace themselves by waiting on the clock in a loop, and must get their own rate. Under
//! the cap those would never have to wait, and so could not be told from the first kind. So a title
//! that reads the clock is now and then given one short frame, to see whether it waits. If it
//! does not, the next frame is longer by as much.

use footlight_core::{Settings, Time};
use serde::{Deserialize, Serialize};

/// Reading the clock this often in one frame, which takes a millisecond, is waiting on it.
const READS_OF_A_WAIT: u32 = 200;
/// For how many frames after it last waited a title is trusted to pace itself.
const TRUSTED_FRAMES: u32 = 30;
const FRAMES_BETWEEN_TRIALS: u32 = 16;
const NORMAL_SPEED: u64 = 1000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Governor {
    shortest_frame: Time,
    /// In thousandths.
    speed: u32,
    mode: Mode,
    /// In this frame.
    clock_reads: u32,
    frames_until_trial: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Mode {
    Capped,
    OnTrial,
    Repaying,
    Trusted { frames: u32 },
}

impl Governor {
    pub fn new(settings: &Settings) -> Self {
        let shortest_frame = Time::SECOND.flicks().checked_div(settings.max_fps.into());
        Self {
            shortest_frame: Time::from_flicks(shortest_frame.unwrap_or(0)),
            speed: settings.speed_thousandths.max(1),
            mode: Mode::Capped,
            clock_reads: 0,
            frames_until_trial: 0,
        }
    }

    pub fn hear_clock_read(&mut self) {
        self.clock_reads = self.clock_reads.saturating_add(1);
    }

    pub fn begin_frame(&mut self) {
        let reads = std::mem::take(&mut self.clock_reads);
        self.frames_until_trial = self.frames_until_trial.saturating_sub(1);
        self.mode = match self.mode {
            _ if reads >= READS_OF_A_WAIT => Mode::Trusted { frames: TRUSTED_FRAMES },
            Mode::Trusted { frames: frames @ 1.. } => Mode::Trusted { frames: frames - 1 },
            Mode::OnTrial => Mode::Repaying,
            _ if reads > 0 && self.frames_until_trial == 0 => {
                self.frames_until_trial = FRAMES_BETWEEN_TRIALS;
                Mode::OnTrial
            }
            _ => Mode::Capped,
        };
    }

    /// How long the current frame lasts at a tempo.
    pub fn period(&self, tempo: u16) -> Time {
        let authored = Time::from_flicks(Time::SECOND.flicks() / u64::from(tempo));
        let capped = authored.max(self.shortest_frame);
        let period = match self.mode {
            _ if self.clock_reads >= READS_OF_A_WAIT => authored,
            Mode::Trusted { .. } | Mode::OnTrial => authored,
            Mode::Repaying => capped + (capped - authored),
            Mode::Capped => capped,
        };
        Time::from_flicks((period * NORMAL_SPEED).flicks() / u64::from(self.speed.max(1)))
    }
}
