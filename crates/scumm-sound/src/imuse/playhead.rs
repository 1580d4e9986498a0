//! Where a piece has got to in its score.

use serde::{Deserialize, Serialize};

use super::STEPS_PER_SECOND;
use crate::formats::score::{Event, NORMAL_SPEED, Place, Score};

/// Distances along a track are ticks with this many bits of fraction.
const FRACTION_BITS: u32 = 32;
/// MIDI's 120 beats a minute.
const DEFAULT_TEMPO: u32 = 500_000;

pub(super) fn distance(tick: u32) -> u64 {
    u64::from(tick) << FRACTION_BITS
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Playhead {
    pub track: u16,
    pub position: u64,
    pub next_event: usize,
    /// In microseconds a quarter note.
    pub tempo: u32,
}

impl Playhead {
    pub const START: Self = Self { track: 0, position: 0, next_event: 0, tempo: DEFAULT_TEMPO };

    /// This playhead at another place, if the score has it.
    pub fn moved(&self, score: &Score, track: u16, to: Place) -> Option<Self> {
        let (events, tick) = (score.tracks.get(usize::from(track))?, to.ticks());
        let tempo = events.tempo_before(tick).unwrap_or(self.tempo);
        Some(Self { track, position: distance(tick), next_event: events.index_at(tick)?, tempo })
    }

    pub fn place(&self) -> Place {
        Place::at((self.position >> FRACTION_BITS) as u32)
    }

    pub fn events<'a>(&self, score: &'a Score) -> &'a [Event] {
        score.tracks.get(usize::from(self.track)).map_or(&[], |track| &track.events)
    }

    pub fn has_reached(&self, tick: u32) -> bool {
        distance(tick) <= self.position
    }

    /// How far one step goes. It is rounded up, so that what falls on a step is not late for it.
    pub fn stride(&self, score: &Score, speed: u8) -> u64 {
        let ticks = u128::from(score.division) * u128::from(speed) * 1_000_000;
        let steps =
            u128::from(self.tempo.max(1)) * u128::from(STEPS_PER_SECOND * u32::from(NORMAL_SPEED));
        (ticks << FRACTION_BITS).div_ceil(steps).try_into().unwrap_or(u64::MAX)
    }
}
