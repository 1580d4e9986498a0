//! iMUSE's description of a sound on the AdLib.

use serde::{Deserialize, Serialize};

use super::scale;

/// Lengths are stored in units of this many milliseconds.
const LENGTH_UNIT: u32 = 63;
/// The driver counts a jiffy as this many milliseconds.
const JIFFY: u32 = 17;
pub(super) const LOUDEST: u8 = 63;

/// All zeros make no sound.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Instrument {
    /// The modulator, then the carrier.
    pub(super) operators: [Operator; 2],
    /// As the chip's register for feedback has it.
    pub(super) connection: u8,
    /// For each of two contours, flags and then a shape.
    pub(super) contours: [[u8; 9]; 2],
    /// A note ends by itself after this long, unless it is 0.
    pub(super) length: u8,
}

/// Much as the chip's registers, but more is louder or longer.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Operator {
    pub character: u8,
    pub scaling_and_loudness: u8,
    pub attack_and_decay: u8,
    pub sustain_and_release: u8,
    pub touch_and_waveform: u8,
}

impl Instrument {
    /// What is missing at the end is zero.
    pub fn read(bytes: &[u8]) -> Self {
        let mut bytes = bytes.iter().copied();
        let mut next = || bytes.next().unwrap_or(0);
        Self {
            operators: [(); 2].map(|()| Operator {
                character: next(),
                scaling_and_loudness: next(),
                attack_and_decay: next(),
                sustain_and_release: next(),
                touch_and_waveform: next(),
            }),
            connection: next(),
            contours: [(); 2].map(|()| [(); 9].map(|()| next())),
            length: next(),
        }
    }
}

impl Operator {
    pub fn loudness(&self, velocity: u8) -> i32 {
        let touch = scale((velocity / 2).into(), (self.touch_and_waveform >> 2).into());
        (i32::from(self.scaling_and_loudness & LOUDEST) + touch).min(LOUDEST.into())
    }
}

/// Counts the jiffies of a stored length.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Countdown(Option<u32>);

impl Countdown {
    /// A length of 0 never runs out.
    pub fn new(length: u8) -> Self {
        Self((length > 0).then(|| (u32::from(length) * LENGTH_UNIT).div_ceil(JIFFY)))
    }

    /// Whether it has run out.
    pub fn tick(&mut self) -> bool {
        self.0 = self.0.map(|left| left.saturating_sub(1));
        self.0 == Some(0)
    }
}
