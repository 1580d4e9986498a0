//! iMUSE's driver for the AdLib: from notes to the registers of an OPL2 chip.

mod contour;
mod instrument;
mod registers;
mod voice;

use serde::{Deserialize, Serialize};

pub use instrument::Instrument;
pub use registers::Registers;

use contour::Chance;
use voice::Voice;

const VOICES: usize = 9;
/// The factor for [`scale`] that changes nothing.
const WHOLE: i32 = 31;

/// The driver's multiplication by a fraction of five bits. Values that are too large for its table
/// come out a step lower.
fn scale(value: i32, factor: i32) -> i32 {
    const LARGEST_IN_TABLE: i32 = 63;
    if value.abs() <= LARGEST_IN_TABLE || factor == WHOLE {
        value * (factor + factor.signum()) / (WHOLE + 1)
    } else {
        (factor * (value + 1)).div_euclid(WHOLE + 1)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Note {
    pub sound: u16,
    pub channel: u8,
    pub key: u8,
    pub velocity: u8,
    pub ending: Ending,
}

/// What a note is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// Its track, which will end it at this tick, if ever.
    Written(Option<u32>),
    Pedal,
    /// The music has jumped away, and the note has this much of its length left.
    After(u64),
}

/// What a part's settings come to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Controls {
    pub priority: u8,
    /// Up to 127.
    pub volume: u8,
    /// In 128ths of a semitone.
    pub pitch: i32,
    pub wheel: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AdLib {
    pub registers: Registers,
    voices: [Option<Voice>; VOICES],
    /// The voices that have been used, from the longest ago.
    history: Vec<usize>,
    chance: Chance,
}

impl AdLib {
    /// The note is dropped if every voice has a more important one.
    pub fn strike(&mut self, note: Note, instrument: &Instrument, controls: Controls) {
        let priority_of = |index: usize| self.voices[index].as_ref().map(|it| it.controls.priority);
        let age_of = |index| self.history.iter().position(|&used| used == index);
        // Taking the voices in turn gives each note the longest time to die away.
        let index = (0..VOICES).min_by_key(|&index| (priority_of(index), age_of(index)));
        let Some(index) = index.filter(|&index| priority_of(index) <= Some(controls.priority))
        else {
            return;
        };
        self.history.retain(|&used| used != index);
        self.history.push(index);
        let chip = &mut self.registers.voice(index);
        self.voices[index] =
            Some(Voice::strike(note, instrument, controls, chip, &mut self.chance));
    }

    /// Shows each of a sound's notes to `should_end`.
    pub fn end_notes(&mut self, sound: u16, mut should_end: impl FnMut(&mut Note) -> bool) {
        for (index, voice) in self.voices.iter_mut().enumerate() {
            if voice.take_if(|it| it.note.sound == sound && should_end(&mut it.note)).is_some() {
                self.registers.voice(index).lift_key();
            }
        }
    }

    /// `controls_of` is given a channel.
    pub fn control(&mut self, sound: u16, controls_of: impl Fn(u8) -> Option<Controls>) {
        for (index, voice) in self.voices.iter_mut().enumerate() {
            if let Some(voice) = voice.as_mut().filter(|voice| voice.note.sound == sound)
                && let Some(controls) = controls_of(voice.note.channel)
            {
                voice.control(controls, &mut self.registers.voice(index));
            }
        }
    }

    /// Passes a jiffy.
    pub fn tick(&mut self) {
        for (index, voice) in self.voices.iter_mut().enumerate() {
            let chip = &mut self.registers.voice(index);
            if voice.take_if(|voice| voice.tick(chip, &mut self.chance)).is_some() {
                chip.lift_key();
            }
        }
    }
}
