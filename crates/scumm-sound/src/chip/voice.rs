//! Two operators: the first bends the second's phase, or sounds beside it.

use serde::{Deserialize, Serialize};

use super::operator::{BLOCK, Operator, Oscillator, Pitch};
use super::tables::TABLES;

const KEY_DOWN: u8 = 0x20;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Voice {
    pub operators: [Operator; 2],
    pub frequency: u8,
    /// The key, three bits of octave, and the top two of the frequency number.
    key_and_octave: u8,
    /// Three bits of feedback, and one that is set if both operators are heard.
    pub connection: u8,
    /// The first operator's last two samples.
    echoes: [i16; 2],
}

impl Voice {
    pub fn is_coherent(&self) -> bool {
        self.operators.iter().all(|operator| operator.envelope.is_coherent())
    }

    pub fn set_key_and_octave(&mut self, value: u8) {
        if (std::mem::replace(&mut self.key_and_octave, value) ^ value) & KEY_DOWN != 0 {
            self.operators.iter_mut().for_each(|operator| operator.set_key(value & KEY_DOWN != 0));
        }
    }

    /// Call before a change. Samples that nobody hears are not made, so the echoes of a silent
    /// voice depend on where its last block ended.
    pub fn settle(&mut self) {
        self.echoes = if self.is_silent() { [0; 2] } else { self.echoes };
    }

    fn is_additive(&self) -> bool {
        self.connection & 1 != 0
    }

    fn is_silent(&self) -> bool {
        let [first, second] = &self.operators;
        second.envelope.is_spent() && (!self.is_additive() || first.envelope.is_spent())
    }

    /// Moves on by `count` samples, all in the block that `clock` is in. `None` if they are silent.
    #[inline(always)]
    fn advance(&mut self, clock: u64, count: usize) -> Option<[Oscillator; 2]> {
        if self.operators.iter().all(|operator| operator.envelope.is_over()) {
            return None;
        }
        let number = u16::from_le_bytes([self.frequency, self.key_and_octave % 4]);
        let pitch = Pitch { number, octave: self.key_and_octave / 4 % 8 };
        let is_heard = !self.is_silent();
        let [first, second] = &mut self.operators;
        is_heard
            .then_some([first.advance(pitch, clock, count), second.advance(pitch, clock, count)])
    }
}

/// A voice that is heard, over one block.
pub struct Strand {
    voice: usize,
    oscillators: [Oscillator; 2],
    /// In 512ths.
    feedback: i32,
    /// Of the first operator, after its two echoes.
    samples: [i16; 2 + BLOCK],
}

/// Adds to `sums`, which are all in the block that `clock` is in. `strands` is room to work in.
pub fn play(voices: &mut [Voice], clock: u64, sums: &mut [i32], strands: &mut Vec<Strand>) {
    let (tables, count) = (&*TABLES, sums.len().min(BLOCK));
    for (index, voice) in voices.iter_mut().enumerate() {
        if let Some(oscillators) = voice.advance(clock, count) {
            let (feedback, mut samples) = ((1 << (voice.connection / 2 % 8)) & !1, [0; 2 + BLOCK]);
            samples[..2].copy_from_slice(&voice.echoes);
            strands.push(Strand { voice: index, oscillators, feedback, samples });
        }
    }
    // Feedback makes each sample wait for the last. Other voices can be worked on meanwhile.
    for at in 0..count {
        for Strand { oscillators: [first, _], feedback, samples, .. } in strands.iter_mut() {
            let echo = i32::from(samples[at]) + i32::from(samples[at + 1]);
            samples[at + 2] = first.sample(tables, at, ((echo * *feedback) >> 9) as i16);
        }
    }
    for Strand { voice, oscillators: [_, second], samples, .. } in strands.iter() {
        let voice = &mut voices[*voice];
        voice.echoes = [samples[count], samples[count + 1]];
        let firsts = sums.iter_mut().zip(&samples[2..]).enumerate();
        if voice.is_additive() {
            firsts.for_each(|(at, (sum, it))| *sum += i32::from(it + second.sample(tables, at, 0)));
        } else {
            firsts.for_each(|(at, (sum, &it))| *sum += i32::from(second.sample(tables, at, it)));
        }
    }
    strands.clear();
}
