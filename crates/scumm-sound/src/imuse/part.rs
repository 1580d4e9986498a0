//! One MIDI channel of a piece.

use serde::{Deserialize, Serialize};

use super::{Band, scale_volume};
use crate::adlib::{Controls, Instrument};
use crate::formats::score::{FULL_VOLUME, PartSetting, Settings};

/// A part with this transposition, such as drums, does not follow its piece's either.
const FIXED_PITCH: i8 = i8::MIN;
pub(super) const WIDEST_TRANSPOSITION: i32 = 24;
const WIDEST_BEND: u8 = 12;
const OCTAVE: i32 = 12;
const SEMITONE: i32 = 128;
const FULL_BEND: i32 = 0x2000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Part {
    pub is_on: bool,
    pub volume: u8,
    pub transpose: i8,
    pub program: u8,
    pub has_pedal_down: bool,
    pub instrument: Instrument,
    priority: i8,
    detune: i8,
    bend: i16,
    /// In semitones.
    bend_range: u8,
    wheel: u8,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            is_on: true,
            volume: FULL_VOLUME,
            transpose: 0,
            program: 0,
            has_pedal_down: false,
            instrument: Instrument::default(),
            priority: 0,
            detune: 0,
            bend: 0,
            bend_range: 2,
            wheel: 0,
        }
    }
}

impl Part {
    pub fn set(&mut self, setting: PartSetting, band: &Band) {
        match setting {
            PartSetting::On(is_on) => self.is_on = is_on,
            PartSetting::Priority(priority) => self.priority = priority,
            PartSetting::Volume(volume) => self.volume = volume.min(FULL_VOLUME),
            PartSetting::Transpose(semitones) => self.transpose = semitones,
            PartSetting::Detune(detune) => self.detune = detune,
            PartSetting::Bend(bend) => self.bend = bend,
            PartSetting::BendRange(range) if range > WIDEST_BEND => {}
            PartSetting::BendRange(range) => (self.bend, self.bend_range) = (0, range),
            PartSetting::Wheel(wheel) => self.wheel = wheel,
            PartSetting::Pedal(is_down) => self.has_pedal_down = is_down,
            PartSetting::Instrument(instrument) => self.instrument = instrument,
            PartSetting::Program(program) => {
                if let Some(&instrument) = band.shared_instruments.get(usize::from(program)) {
                    (self.program, self.instrument) = (program, instrument);
                }
            }
        }
    }

    /// `volume` is the piece's, after its group's and the master's.
    pub fn controls(&self, piece: &Settings, volume: u8) -> Controls {
        let semitones = match self.transpose {
            FIXED_PITCH => 0,
            own => fold(i32::from(own) + i32::from(piece.transpose), WIDEST_TRANSPOSITION),
        };
        let bend = i32::from(self.bend) * i32::from(self.bend_range) * SEMITONE / FULL_BEND;
        let detune = self.detune.saturating_add(piece.detune);
        Controls {
            priority: piece.priority.saturating_add_signed(self.priority),
            volume: scale_volume(volume, self.volume),
            pitch: i32::from(semitones) * SEMITONE + bend + i32::from(detune),
            wheel: self.wheel,
        }
    }
}

/// Brings a transposition within `widest` either way, by whole octaves.
pub(super) fn fold(semitones: i32, widest: i32) -> i8 {
    let excess = (semitones.abs() - widest).max(0);
    (semitones - semitones.signum() * ((excess + OCTAVE - 1) / OCTAVE * OCTAVE)) as i8
}
