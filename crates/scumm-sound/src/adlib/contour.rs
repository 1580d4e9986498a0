//! The driver's own envelopes, which bend one property of a note from jiffy to jiffy. They make
//! vibrato, and most of the sound effects.

use serde::{Deserialize, Serialize};

use super::instrument::Countdown;
use super::registers::{CARRIER, Field, MODULATOR};
use super::{WHOLE, scale};

const IS_USED: u8 = 0x80;
const FOLLOWS_WHEEL: u8 = 0x40;
const REPEATS: u8 = 0x20;
const STRIKES_AGAIN: u8 = 0x10;
const TARGET_MASK: u8 = 0x0F;
/// In a time or a level: take a random part of it.
const IS_RANDOM: u8 = 0x80;
const STAGES: usize = 4;
/// The jiffies that each time stands for.
const TIMES: [i32; 32] = [
    1, 2, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 21, 24, 30, 36, 50, 64, 82, 100, 136, 160, 192,
    240, 276, 340, 460, 600, 860, 1200, 1600,
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    /// In eighths of a semitone, from 0 to `most`, with the note's own pitch in the middle.
    Pitch {
        most: i32,
    },
    Loudness(usize),
    Register(Field),
    /// Of the note's other contour.
    Depth,
    Slowness,
    Nothing,
}

const TARGETS: [Target; 16] = [
    Target::Pitch { most: 767 },
    Target::Pitch { most: 31 },
    Target::Register(Field::FEEDBACK),
    Target::Loudness(CARRIER),
    Target::Register(Field::multiple(CARRIER)),
    Target::Register(Field::attack(CARRIER)),
    Target::Register(Field::release(CARRIER)),
    Target::Register(Field::waveform(CARRIER)),
    Target::Loudness(MODULATOR),
    Target::Register(Field::multiple(MODULATOR)),
    Target::Register(Field::attack(MODULATOR)),
    Target::Register(Field::release(MODULATOR)),
    Target::Register(Field::waveform(MODULATOR)),
    Target::Depth,
    Target::Slowness,
    Target::Nothing,
];

/// The driver's random numbers: an eight-bit shift register.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chance(u8);

impl Default for Chance {
    fn default() -> Self {
        Self(1)
    }
}

impl Chance {
    fn vary(&mut self, value: i32, code: u8) -> i32 {
        const TAPS: u8 = 0xB8;
        if code & IS_RANDOM == 0 {
            return value;
        }
        self.0 = (self.0 >> 1) ^ ((self.0 & 1) * TAPS);
        (value * i32::from(self.0)) >> u8::BITS
    }
}

/// Goes in straight lines to a first level and a second, stays, and goes to a last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Contour {
    flags: u8,
    /// The time of each stage, and the level that it reaches.
    stages: [(u8, Option<u8>); STAGES],
    life: Countdown,
    /// The target's value without the contour, and its greatest.
    pub origin: i32,
    most: i32,
    /// These scale its levels and its times.
    pub depth: i32,
    pub slowness: i32,
    stage: usize,
    /// This stage's line, as distances from the origin, and the jiffies along it.
    from: i32,
    to: i32,
    jiffies: i32,
    elapsed: i32,
}

/// What a jiffy has brought.
pub(super) struct Movement {
    pub distance: i32,
    pub strikes_again: bool,
    pub is_last: bool,
}

impl Contour {
    /// `range_of` gives a target's present value and its greatest.
    pub fn new(
        bytes: [u8; 9],
        range_of: impl FnOnce(Target) -> (i32, i32),
        chance: &mut Chance,
    ) -> Option<Self> {
        let [flags, life, rise, peak, fall, level, stay, leave, last] = bytes;
        let (origin, most) = (flags & IS_USED != 0).then(|| range_of(target_of(flags)))?;
        let mut contour = Self {
            flags,
            stages: [(rise, Some(peak)), (fall, Some(level)), (stay, None), (leave, Some(last))],
            life: Countdown::new(life),
            origin,
            most,
            depth: WHOLE,
            slowness: WHOLE,
            stage: 0,
            from: 0,
            to: 0,
            jiffies: 1,
            elapsed: 0,
        };
        contour.begin_stage(0, chance);
        Some(contour)
    }

    pub fn target(&self) -> Target {
        target_of(self.flags)
    }

    pub fn follow_wheel(&mut self, wheel: u8) {
        if self.flags & FOLLOWS_WHEEL != 0 {
            self.depth = (wheel / 4).into();
        }
    }

    /// `None` once its life is over.
    pub fn tick(&mut self, chance: &mut Chance) -> Option<Movement> {
        if self.life.tick() {
            return None;
        }
        self.elapsed += 1;
        let along = self.from + (self.to - self.from) * self.elapsed / self.jiffies.max(1);
        let ends_stage = self.elapsed >= self.jiffies;
        let ends_round = ends_stage && self.stage + 1 == STAGES;
        let is_last = ends_round && self.flags & REPEATS == 0;
        if ends_stage && !is_last {
            self.begin_stage((self.stage + 1) % STAGES, chance);
        }
        let strikes_again = ends_round && !is_last && self.flags & STRIKES_AGAIN != 0;
        Some(Movement { distance: scale(along, self.depth), strikes_again, is_last })
    }

    fn begin_stage(&mut self, stage: usize, chance: &mut Chance) {
        let (time, level) = self.stages[stage];
        let index = scale((time & !IS_RANDOM).into(), self.slowness).clamp(0, WHOLE);
        self.jiffies = chance.vary(TIMES[index as usize], time);
        (self.stage, self.elapsed, self.from) = (stage, 0, self.to);
        if let Some(level) = level {
            let distance = scale(self.most, i32::from(level & !IS_RANDOM) - WHOLE);
            self.to = chance.vary(distance, level).min(self.most - self.origin).max(-self.origin);
        }
    }
}

fn target_of(flags: u8) -> Target {
    TARGETS[usize::from(flags & TARGET_MASK)]
}
