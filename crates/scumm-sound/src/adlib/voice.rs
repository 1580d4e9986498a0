//! One note, on one of the chip's nine voices.

use serde::{Deserialize, Serialize};

use super::contour::{Chance, Contour, Target};
use super::instrument::{Countdown, LOUDEST};
use super::registers::{CARRIER, Field, VoiceRegisters};
use super::{Controls, Instrument, Note, WHOLE, scale};

/// With this bit of the connection, both operators are heard.
const IS_ADDITIVE: u8 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Voice {
    pub note: Note,
    pub controls: Controls,
    is_additive: bool,
    loudness: [i32; 2],
    /// What a contour adds to the pitch, in eighths of a semitone.
    pitch_shift: i32,
    life: Countdown,
    contours: [Option<Contour>; 2],
}

impl Voice {
    pub fn strike(
        note: Note,
        instrument: &Instrument,
        controls: Controls,
        chip: &mut VoiceRegisters,
        chance: &mut Chance,
    ) -> Self {
        let mut voice = Self {
            note,
            controls,
            is_additive: instrument.connection & IS_ADDITIVE != 0,
            loudness: instrument.operators.map(|operator| operator.loudness(note.velocity)),
            pitch_shift: 0,
            life: Countdown::new(instrument.length),
            contours: [None, None],
        };
        chip.lift_key();
        chip.load(&instrument.operators, instrument.connection);
        let range_of = |target| voice.range_of(target, chip);
        voice.contours = instrument.contours.map(|bytes| Contour::new(bytes, range_of, chance));
        voice.follow_wheel();
        // The second contour has the first in hand from the start, but not the other way round.
        if let Some(target @ (Target::Depth | Target::Slowness)) =
            voice.contours[1].as_ref().map(Contour::target)
        {
            voice.steer_contour(0, target, 0);
        }
        voice.update(chip);
        voice
    }

    pub fn control(&mut self, controls: Controls, chip: &mut VoiceRegisters) {
        let old = std::mem::replace(&mut self.controls, controls);
        if old.wheel != controls.wheel {
            self.follow_wheel();
        }
        self.update(chip);
    }

    /// Passes a jiffy, and says whether the note has run its length.
    pub fn tick(&mut self, chip: &mut VoiceRegisters, chance: &mut Chance) -> bool {
        if self.life.tick() {
            return true;
        }
        for index in 0..self.contours.len() {
            let Some(contour) = &mut self.contours[index] else { continue };
            let (target, origin, movement) =
                (contour.target(), contour.origin, contour.tick(chance));
            self.contours[index].take_if(|_| movement.as_ref().is_none_or(|it| it.is_last));
            let Some(movement) = movement else { continue };
            let value = origin + movement.distance;
            match target {
                Target::Pitch { .. } => self.pitch_shift = movement.distance,
                Target::Loudness(operator) => self.loudness[operator] = value,
                Target::Register(field) => chip.set(field, value),
                _ => self.steer_contour(1 - index, target, movement.distance),
            }
            if movement.strikes_again {
                chip.lift_key();
            }
            self.update(chip);
        }
        false
    }

    fn range_of(&self, target: Target, chip: &VoiceRegisters) -> (i32, i32) {
        match target {
            Target::Pitch { most } => (most / 2, most),
            Target::Loudness(operator) => (self.loudness[operator], LOUDEST.into()),
            Target::Register(field) => (chip.get(field), field.most()),
            Target::Depth => (WHOLE, 2 * WHOLE),
            Target::Slowness => (0, WHOLE),
            Target::Nothing => (0, 0),
        }
    }

    fn steer_contour(&mut self, index: usize, target: Target, value: i32) {
        match (&mut self.contours[index], target) {
            (Some(contour), Target::Depth) => contour.depth = value,
            (Some(contour), Target::Slowness) => contour.slowness = value,
            _ => {}
        }
    }

    fn follow_wheel(&mut self) {
        self.contours.iter_mut().flatten().for_each(|it| it.follow_wheel(self.controls.wheel));
    }

    fn update(&self, chip: &mut VoiceRegisters) {
        for (operator, &loudness) in self.loudness.iter().enumerate() {
            let is_heard = operator == CARRIER || self.is_additive;
            let level = if is_heard { level_of(loudness, self.controls.volume) } else { loudness };
            chip.set(Field::loudness(operator), level);
        }
        let eighths = i32::from(self.note.key) * 8 + self.controls.pitch.div_euclid(16);
        chip.sound(eighths + self.pitch_shift);
    }
}

/// The chip's levels are in decibels, so the driver bends loudness along a logarithm.
fn level_of(loudness: i32, volume: u8) -> i32 {
    const KNEE: f64 = 6.0;
    const STEEPNESS: f64 = 26.0;
    let loudness = scale(loudness.max(0), (volume / 4).into());
    libm::round(STEEPNESS * libm::log1p(f64::from(loudness) / KNEE)) as i32
}
