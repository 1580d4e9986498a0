//! Makes the samples: the mixer's channels, and the OPL chip on top.

use footlight_core::mixer::{Mixer, Piece};
use footlight_core::{AUDIO_RATE, AudioFrame, Time};
use oplon::Opl2;
use serde::{Deserialize, Serialize};

use crate::adlib::Registers;
use crate::clip::{CHANNELS, Shared};

/// One voice of the chip reaches an eighth of full scale, which is faint beside speech.
const CHIP_GAIN: i32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Output {
    mixer: Mixer<Shared>,
    /// The frames that the mixer has made.
    mixed: u64,
    chip: Box<Opl2>,
    #[serde(skip)]
    pub frames: Vec<AudioFrame>,
}

impl Output {
    pub fn new(registers: &Registers) -> Self {
        let (mixer, chip) = (Mixer::new(CHANNELS, true), Box::new(Opl2::new(AUDIO_RATE)));
        let mut output = Self { mixer, mixed: 0, chip, frames: Vec::new() };
        output.write(registers.all());
        output
    }

    pub fn is_coherent(&self) -> bool {
        self.mixer.is_coherent(CHANNELS, Time::from_audio_frames(self.mixed))
    }

    pub fn write(&mut self, writes: impl Iterator<Item = (u8, u8)>) {
        writes.for_each(|(address, value)| self.chip.write_reg(address, value));
    }

    pub fn play(&mut self, channel: usize, piece: Option<Piece<Shared>>) {
        let channel = &mut self.mixer.advance(Time::from_audio_frames(self.mixed))[channel];
        channel.queue.extend(piece);
        channel.play_next();
    }

    pub fn set_source(&mut self, channel: usize, source: Shared) {
        let channels = self.mixer.advance(Time::from_audio_frames(self.mixed));
        channels.get_mut(channel).into_iter().for_each(|it| it.set_source(source.clone()));
    }

    pub fn mix(&mut self, frames: u64) {
        self.mixed += frames;
        for frame in self.mixer.take_audio(Time::from_audio_frames(self.mixed)) {
            let music = if self.chip.any_active() { self.chip.render_frame().0 } else { 0 };
            let add = |side| (i32::from(side) + music * CHIP_GAIN).clamp(-0x8000, 0x7FFF) as i16;
            self.frames.push(frame.map(add));
        }
    }

    pub fn rest(&mut self, frames: u64) {
        self.frames.resize(self.frames.len() + frames as usize, [0; 2]);
    }
}
