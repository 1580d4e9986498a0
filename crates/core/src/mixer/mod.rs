//! Makes the sound that an engine gives out.

use crate::{AudioFrame, Time};

#[derive(Clone)]
pub struct Mixer {
    is_heard: bool,
    frame: u64,
}

impl Mixer {
    pub fn new(is_heard: bool) -> Self {
        Self { is_heard, frame: 0 }
    }

    pub fn take_audio(&mut self, now: Time) -> Vec<AudioFrame> {
        let from = std::mem::replace(&mut self.frame, now.audio_frames());
        if self.is_heard { vec![[0; 2]; (self.frame - from) as usize] } else { Vec::new() }
    }
}
