//! How an operator's volume rises and falls.

use serde::{Deserialize, Serialize};

use super::tables::INAUDIBLE;

/// Levels are attenuations in steps of 3/16 dB, which is 8 of the tables' units.
const QUIETEST: u16 = 511;
const TABLE_UNITS: u16 = 8;
/// From this rate, an attack takes no time.
const FASTEST: u8 = 60;

/// Rates are from 0, which holds the level, to 63. Each four double the speed.
#[derive(Clone, Copy)]
pub struct Shape {
    pub attack: u8,
    pub decay: u8,
    pub sustain_level: u16,
    /// Whether the sustain level is held until the key is lifted.
    pub holds: bool,
    pub release: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Attack,
    Decay,
    Sustain,
    Release,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Envelope {
    stage: Stage,
    level: u16,
}

impl Default for Envelope {
    fn default() -> Self {
        Self { stage: Stage::Release, level: QUIETEST }
    }
}

impl Envelope {
    pub fn is_coherent(&self) -> bool {
        self.level <= QUIETEST
    }

    pub fn set_key(&mut self, is_down: bool) {
        self.stage = if is_down { Stage::Attack } else { Stage::Release };
    }

    /// Nothing more will be heard until the key goes down.
    pub fn is_spent(&self) -> bool {
        self.stage == Stage::Release && self.level >= INAUDIBLE / TABLE_UNITS
    }

    /// Nothing more will change until then.
    pub fn is_over(&self) -> bool {
        self.stage == Stage::Release && self.level == QUIETEST
    }

    /// Gives the attenuation of each sample from `clock` on, with `bias` levels added.
    pub fn run(&mut self, shape: &Shape, bias: u16, mut clock: u64, mut samples: &mut [u16]) {
        while !samples.is_empty() {
            let rate = self.rate(shape);
            // The level moves only when the low bits of the clock are all zero.
            let slowness = 12 - (rate / 4).min(12);
            let since = (clock % (1 << slowness)) as usize;
            let mut steady = (1 << slowness) - since;
            if rate != 0 && since == 0 {
                self.step(shape, rate, (clock >> slowness) as u8);
                steady = if self.rate(shape) == rate { steady } else { 1 };
            }
            let (run, rest) = samples.split_at_mut(steady.min(samples.len()));
            run.fill(((self.level + bias) * TABLE_UNITS).min(INAUDIBLE));
            (clock, samples) = (clock + run.len() as u64, rest);
        }
    }

    fn rate(&self, shape: &Shape) -> u8 {
        match self.stage {
            Stage::Attack => shape.attack,
            Stage::Decay => shape.decay,
            Stage::Sustain if shape.holds => 0,
            _ if self.level == QUIETEST => 0,
            Stage::Sustain | Stage::Release => shape.release,
        }
    }

    fn step(&mut self, shape: &Shape, rate: u8, turn: u8) {
        let size = step_size(rate, turn % 8);
        if self.stage == Stage::Attack {
            let fall =
                if rate >= FASTEST { QUIETEST } else { ((self.level + 1) * size).div_ceil(8) };
            self.level = self.level.saturating_sub(fall);
            self.stage = if self.level == 0 { Stage::Decay } else { Stage::Attack };
        } else {
            self.level = (self.level + size).min(QUIETEST);
        }
        if self.stage == Stage::Decay && self.level >= shape.sustain_level {
            self.stage = if shape.holds { Stage::Sustain } else { Stage::Release };
        }
    }
}

/// Rates between the doublings come of uneven steps, in a cycle of eight turns.
fn step_size(rate: u8, turn: u8) -> u16 {
    const TAKEN: [u8; 4] = [0b1010_1010, 0b1011_1010, 0b1110_1110, 0b1111_1110];
    const DOUBLED: [u8; 4] = [0, 0b1000_1000, 0b1010_1010, 0b1110_1110];
    let bit = |patterns: [u8; 4]| patterns[usize::from(rate % 4)] >> turn & 1;
    match rate / 4 {
        ..=12 => bit(TAKEN).into(),
        13 => 1 << bit(DOUBLED),
        14 => 2 << bit(DOUBLED),
        _ => 4,
    }
}
