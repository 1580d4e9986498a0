//! Makes the samples: the mixer's channels, and the OPL chip on top.

use footlight_core::mixer::{Mixer, Piece};
use footlight_core::{AudioFrame, Time};
use serde::{Deserialize, Serialize};

use crate::adlib::Registers;
use crate::chip::Chip;
use crate::clip::{CHANNELS, Shared};

/// One voice of the chip reaches an eighth of full scale, which is faint beside speech.
const CHIP_GAIN: i32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Output {
    mixer: Mixer<Shared>,
    /// The frames that the mixer has made.
    mixed: u64,
    chip: Box<Chip>,
    #[serde(skip)]
    pub frames: Vec<AudioFrame>,
}

impl Output {
    pub fn new(registers: &Registers) -> Self {
        let (mixer, chip) = (Mixer::new(CHANNELS, true), Box::default());
        let mut output = Self { mixer, mixed: 0, chip, frames: Vec::new() };
        output.write(registers.all());
        output
    }

    pub fn is_coherent(&self) -> bool {
        self.mixer.is_coherent(CHANNELS, Time::from_audio_frames(self.mixed))
            && self.chip.is_coherent()
    }

    pub fn write(&mut self, writes: impl Iterator<Item = (u8, u8)>) {
        writes.for_each(|(address, value)| self.chip.write(address, value));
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
        let mut mixed = self.mixer.take_audio(Time::from_audio_frames(self.mixed));
        for (frame, music) in mixed.iter_mut().zip(self.chip.play(frames as usize)) {
            let music = (music * CHIP_GAIN).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            *frame = frame.map(|side| side.saturating_add(music));
        }
        self.frames.append(&mut mixed);
    }

    pub fn rest(&mut self, frames: u64) {
        self.frames.resize(self.frames.len() + frames as usize, [0; 2]);
    }
}
