//! What the OPL2 chip has been told.

use serde::{Deserialize, Serialize};

use super::instrument::Operator;

const CHARACTER: u8 = 0x20;
const LEVEL: u8 = 0x40;
const ATTACK_AND_DECAY: u8 = 0x60;
const SUSTAIN_AND_RELEASE: u8 = 0x80;
const FREQUENCY: u8 = 0xA0;
const KEY_AND_OCTAVE: u8 = 0xB0;
const CONNECTION: u8 = 0xC0;
const WAVEFORM: u8 = 0xE0;
const KEY_ON: u8 = 0x20;
const WAVEFORM_MASK: u8 = 3;

pub(super) const MODULATOR: usize = 0;
pub(super) const CARRIER: usize = 1;

/// Some bits of one of a voice's registers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    base: u8,
    /// `None` for a register of the whole voice.
    operator: Option<usize>,
    mask: u8,
    /// The chip counts attenuation and rates, where the driver counts loudness and times.
    is_inverted: bool,
}

impl Field {
    pub const FEEDBACK: Self =
        Self { base: CONNECTION, operator: None, mask: 0x0E, is_inverted: false };

    pub const fn loudness(operator: usize) -> Self {
        Self::of(operator, LEVEL, 0x3F, true)
    }

    pub const fn multiple(operator: usize) -> Self {
        Self::of(operator, CHARACTER, 0x0F, false)
    }

    pub const fn attack(operator: usize) -> Self {
        Self::of(operator, ATTACK_AND_DECAY, 0xF0, true)
    }

    pub const fn release(operator: usize) -> Self {
        Self::of(operator, SUSTAIN_AND_RELEASE, 0x0F, true)
    }

    pub const fn waveform(operator: usize) -> Self {
        Self::of(operator, WAVEFORM, WAVEFORM_MASK, false)
    }

    const fn of(operator: usize, base: u8, mask: u8, is_inverted: bool) -> Self {
        Self { base, operator: Some(operator), mask, is_inverted }
    }

    pub fn most(self) -> i32 {
        (self.mask >> self.mask.trailing_zeros()).into()
    }

    fn flip(self, bits: u8) -> u8 {
        (if self.is_inverted { !bits } else { bits }) & self.mask
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Registers {
    values: [[u8; 16]; 16],
    /// What the chip has not been given yet: addresses and values.
    #[serde(skip)]
    writes: Vec<(u8, u8)>,
}

impl Registers {
    pub fn take_writes(&mut self) -> impl Iterator<Item = (u8, u8)> {
        self.writes.drain(..)
    }

    /// The writes that bring a new chip up to date. Keys go down last.
    pub fn all(&self) -> impl Iterator<Item = (u8, u8)> {
        let addresses = (CHARACTER..FREQUENCY).chain((FREQUENCY..=u8::MAX).rev());
        let values = addresses.map(|address| (address, self.read(address)));
        values.filter(|&(_, value)| value != 0)
    }

    pub(super) fn voice(&mut self, index: usize) -> VoiceRegisters<'_> {
        VoiceRegisters { registers: self, voice: index as u8 }
    }

    fn read(&self, address: u8) -> u8 {
        self.values.as_flattened()[usize::from(address)]
    }

    fn write(&mut self, address: u8, value: u8) {
        if self.read(address) != value {
            self.values.as_flattened_mut()[usize::from(address)] = value;
            self.writes.push((address, value));
        }
    }
}

pub(super) struct VoiceRegisters<'a> {
    registers: &'a mut Registers,
    voice: u8,
}

impl VoiceRegisters<'_> {
    pub fn load(&mut self, operators: &[Operator; 2], connection: u8) {
        for (index, operator) in operators.iter().enumerate() {
            for (base, value) in [
                (CHARACTER, operator.character),
                (LEVEL, operator.scaling_and_loudness),
                (ATTACK_AND_DECAY, !operator.attack_and_decay),
                (SUSTAIN_AND_RELEASE, !operator.sustain_and_release),
                (WAVEFORM, operator.touch_and_waveform & WAVEFORM_MASK),
            ] {
                self.registers.write(self.address(base, Some(index)), value);
            }
        }
        self.registers.write(CONNECTION + self.voice, connection);
    }

    pub fn get(&self, field: Field) -> i32 {
        let bits = field.flip(self.registers.read(self.address(field.base, field.operator)));
        (bits >> field.mask.trailing_zeros()).into()
    }

    pub fn set(&mut self, field: Field, value: i32) {
        let address = self.address(field.base, field.operator);
        let bits = field.flip((value.clamp(0, field.most()) as u8) << field.mask.trailing_zeros());
        self.registers.write(address, self.registers.read(address) & !field.mask | bits);
    }

    /// Holds the key down at a pitch, in eighths of a semitone above MIDI's key 0.
    ///
    /// The driver's octaves start at E and use only the low byte of the chip's frequency number.
    /// Instruments depend on that, since loudness and rates scale with the octave. Key 69 comes
    /// out at 217 Hz, which most instruments multiply by two.
    pub fn sound(&mut self, pitch: i32) {
        const OCTAVE: i32 = 96;
        const LOWEST_E: i32 = 32;
        const NUMBER_OF_E: f64 = 107.5;
        const HIGHEST_OCTAVE: i32 = 7;
        let pitch = (pitch - LOWEST_E).max(0);
        let number = NUMBER_OF_E * libm::exp2(f64::from(pitch % OCTAVE) / f64::from(OCTAVE));
        let octave = (pitch / OCTAVE).min(HIGHEST_OCTAVE) as u8;
        self.registers.write(FREQUENCY + self.voice, libm::round(number) as u8);
        self.registers.write(KEY_AND_OCTAVE + self.voice, KEY_ON | octave << 2);
    }

    pub fn lift_key(&mut self) {
        let address = KEY_AND_OCTAVE + self.voice;
        self.registers.write(address, self.registers.read(address) & !KEY_ON);
    }

    /// Operators lie in rows of eight addresses: three modulators, then their carriers.
    fn address(&self, base: u8, operator: Option<usize>) -> u8 {
        let of_operator = |operator| self.voice / 3 * 8 + self.voice % 3 + 3 * operator as u8;
        base + operator.map_or(self.voice, of_operator)
    }
}
