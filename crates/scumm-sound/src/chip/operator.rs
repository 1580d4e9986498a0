//! One oscillator with its envelope.

use serde::{Deserialize, Serialize};

use super::envelope::{Envelope, Shape};
use super::tables::{TABLES, Tables, Wave};

/// The tremolo and the vibrato stand still for this many samples at least.
pub const BLOCK: usize = 64;
/// The bits of a phase below the place in the wave.
const PHASE_FRACTION: u32 = 9;

/// The frequency is the number, doubled for each octave.
#[derive(Clone, Copy)]
pub struct Pitch {
    pub number: u16,
    pub octave: u8,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Operator {
    /// Bits for tremolo, vibrato, holding and rates that follow the pitch; then the multiple.
    pub character: u8,
    /// Two bits for how it fades with pitch, and six of attenuation.
    pub level: u8,
    pub attack_and_decay: u8,
    pub sustain_and_release: u8,
    pub waveform: u8,
    pub envelope: Envelope,
    phase: u32,
}

/// An operator over one block.
pub struct Oscillator {
    wave: &'static Wave,
    places: [u16; BLOCK],
    attenuations: [u16; BLOCK],
}

impl Oscillator {
    #[inline(always)]
    pub fn sample(&self, tables: &Tables, at: usize, bend: i16) -> i16 {
        tables.sample(self.wave, self.places[at].wrapping_add_signed(bend), self.attenuations[at])
    }
}

impl Operator {
    pub fn set_key(&mut self, is_down: bool) {
        self.envelope.set_key(is_down);
        self.phase = if is_down { 0 } else { self.phase };
    }

    /// Moves on by `count` samples, all in the block that `clock` is in.
    #[inline(always)]
    pub fn advance(&mut self, pitch: Pitch, clock: u64, count: usize) -> Oscillator {
        let (phase, step) = (self.phase, self.step(pitch, clock));
        self.phase = phase.wrapping_add(step * count as u32);
        let (mut places, mut attenuations) = ([0; BLOCK], [0; BLOCK]);
        for (place, steps) in places.iter_mut().zip(1..BLOCK as u32 + 1) {
            *place = (phase.wrapping_add(step * steps) >> PHASE_FRACTION) as u16;
        }
        let (shape, bias) = (self.shape(pitch), self.bias(pitch, clock));
        self.envelope.run(&shape, bias, clock, &mut attenuations[..count]);
        Oscillator { wave: &TABLES.waves[usize::from(self.waveform % 4)], places, attenuations }
    }

    fn has(&self, bit: u8) -> bool {
        self.character & bit != 0
    }

    fn step(&self, Pitch { number, octave }: Pitch, clock: u64) -> u32 {
        const HAS_VIBRATO: u8 = 0x40;
        const HALVES: [u32; 16] = [1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 20, 24, 24, 30, 30];
        /// In quarters of the number's top three bits.
        const VIBRATO: [i16; 8] = [0, 1, 2, 1, 0, -1, -2, -1];
        let swing = if self.has(HAS_VIBRATO) { VIBRATO[(clock / 1024 % 8) as usize] } else { 0 };
        let number = number.wrapping_add_signed((number >> 7) as i16 * swing / 4);
        (u32::from(number) << octave) / 2 * HALVES[usize::from(self.character % 16)] / 2
    }

    fn shape(&self, Pitch { number, octave }: Pitch) -> Shape {
        const HOLDS: u8 = 0x20;
        const FOLLOWS_PITCH: u8 = 0x10;
        let half_octaves = 2 * octave + (number >> 8) as u8 % 2;
        let haste = if self.has(FOLLOWS_PITCH) { half_octaves } else { half_octaves / 4 };
        let rate = |nibble: u8| if nibble == 0 { 0 } else { (4 * nibble + haste).min(63) };
        let sustain = u16::from(self.sustain_and_release / 16);
        Shape {
            attack: rate(self.attack_and_decay / 16),
            decay: rate(self.attack_and_decay % 16),
            sustain_level: 16 * if sustain == 15 { 31 } else { sustain },
            holds: self.has(HOLDS),
            release: rate(self.sustain_and_release % 16),
        }
    }

    /// The attenuation besides the envelope's, in its levels.
    fn bias(&self, Pitch { number, octave }: Pitch, clock: u64) -> u16 {
        const HAS_TREMOLO: u8 = 0x80;
        const TREMOLO_BLOCKS: u64 = 210;
        /// At 6 dB an octave, by the number's top four bits, for an octave above the highest.
        const FADING: [u16; 16] = [0, 32, 40, 45, 48, 51, 53, 55, 56, 58, 59, 60, 61, 62, 63, 64];
        let steepest = FADING[usize::from(number >> 6)].saturating_sub(8 * u16::from(8 - octave));
        let fading = steepest * [0, 2, 1, 4][usize::from(self.level >> 6)];
        let block = if self.has(HAS_TREMOLO) { clock / BLOCK as u64 % TREMOLO_BLOCKS } else { 0 };
        let tremolo = block.min(TREMOLO_BLOCKS - block) as u16 / 16;
        4 * u16::from(self.level % 64) + fading + tremolo
    }
}
