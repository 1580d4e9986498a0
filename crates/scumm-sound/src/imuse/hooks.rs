//! The numbers with which scripts choose among the changes that are written into a piece.

use serde::{Deserialize, Serialize};

use crate::formats::score::Hooked;

const CHANNELS: usize = 16;
/// As scripts number them. The first two are for the whole piece, the others for each part.
const JUMP: usize = 0;
const TRANSPOSE: usize = 1;
const PART_ON: usize = 2;
const PART_VOLUME: usize = 3;
const PART_PROGRAM: usize = 4;
const PART_TRANSPOSE: usize = 5;
const KINDS: usize = 6;
/// A hook from this number on stays set when it is met.
const FIRST_LASTING: u8 = 128;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Hooks([[u8; CHANNELS]; KINDS]);

impl Hooks {
    /// The channel after the last stands for all.
    pub fn set(&mut self, kind: usize, channel: usize, hook: u8) -> Option<()> {
        let hooks = self.0.get_mut(kind)?;
        if kind < PART_ON || channel == CHANNELS {
            hooks.fill(hook);
        } else if let Some(place) = hooks.get_mut(channel) {
            *place = hook;
        }
        Some(())
    }

    pub fn get(&self, kind: usize, channel: usize) -> Option<u8> {
        self.0.get(kind)?.get(if kind < PART_ON { 0 } else { channel }).copied()
    }

    /// Whether the change is to be made. That uses the hook up.
    pub fn meet(&mut self, hook: u8, change: Hooked) -> bool {
        let (kind, channel) = match change {
            Hooked::Jump { .. } => (JUMP, 0),
            Hooked::Transpose { .. } => (TRANSPOSE, 0),
            Hooked::PartOn { channel, .. } => (PART_ON, channel),
            Hooked::PartVolume { channel, .. } => (PART_VOLUME, channel),
            Hooked::PartProgram { channel, .. } => (PART_PROGRAM, channel),
            Hooked::PartTranspose { channel, .. } => (PART_TRANSPOSE, channel),
        };
        let is_set = self.get(kind, channel.into()) == Some(hook);
        if is_set && hook < FIRST_LASTING {
            self.set(kind, channel.into(), 0);
        }
        is_set || hook == 0
    }
}
