//! The chip multiplies by adding logarithms: a waveform and a volume are both attenuations, in
//! 256ths of a halving, and their sum is looked up.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

pub const PERIOD: usize = 1024;
/// Nothing is left of an operator's twelve bits.
pub const INAUDIBLE: u16 = 12 << 8;
/// Added to an attenuation for the lower half of a wave.
const NEGATIVE: u16 = 1 << 13;
const AMPLITUDES: usize = 2 * NEGATIVE as usize;

pub type Wave = [u16; PERIOD];

pub struct Tables {
    /// A sine, its upper half, both halves upwards, and their rising quarters.
    pub waves: [Wave; 4],
    amplitudes: [i16; AMPLITUDES],
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    waves: [
        from_fn(|at| log_sine(at) + if at < PERIOD / 2 { 0 } else { NEGATIVE }),
        from_fn(|at| if at < PERIOD / 2 { log_sine(at) } else { INAUDIBLE }),
        from_fn(log_sine),
        from_fn(|at| if at % (PERIOD / 2) < PERIOD / 4 { log_sine(at) } else { INAUDIBLE }),
    ],
    amplitudes: from_fn(|index| amplitude(index as u16)),
});

impl Tables {
    /// `attenuation` is at most [`INAUDIBLE`].
    #[inline(always)]
    pub fn sample(&self, wave: &Wave, place: u16, attenuation: u16) -> i16 {
        let sum = usize::from(wave[usize::from(place) % PERIOD]) + usize::from(attenuation);
        self.amplitudes[sum % AMPLITUDES]
    }
}

fn log_sine(at: usize) -> u16 {
    let sine = libm::sin((at as f64 + 0.5) * 2.0 * PI / PERIOD as f64);
    libm::round(-libm::log2(sine.abs()) * 256.0) as u16
}

fn amplitude(index: u16) -> i16 {
    let attenuation = index % NEGATIVE;
    if attenuation >= INAUDIBLE {
        return 0;
    }
    let mantissa = libm::round(libm::exp2(f64::from(255 - attenuation % 256) / 256.0) * 1024.0);
    let size = (2 * mantissa as i16) >> (attenuation / 256);
    if index < NEGATIVE { size } else { !size }
}
