//! Sounds written as notes. The arithmetic is integer, so every machine builds the same samples.

use crate::document::{Document, Place};
use crate::error::Result;
use crate::source::{Text, VoiceSource, Wave};

/// Samples a second.
pub(crate) const RATE: u32 = 11025;
/// Each sample is the mean of this many, which keeps high notes from aliasing harshly.
const OVERSAMPLING: i64 = 8;
const DEFAULT_STEP_MILLISECONDS: u16 = 125;
const DEFAULT_VOLUME: u16 = 30;
const LONGEST_MINUTES: usize = 10;
/// A note's first and last samples are ramped, or they would click.
const RAMP: i64 = 32;
const PEAK: i64 = i16::MAX as i64;
const TOP_OCTAVE: u32 = 8;
/// The equal-tempered notes of the top octave from C, in millihertz.
const TOP_NOTES: [i64; 12] = [
    4_186_009, 4_434_922, 4_698_636, 4_978_032, 5_274_041, 5_587_652, 5_919_911, 6_271_927,
    6_644_875, 7_040_000, 7_458_620, 7_902_133,
];

struct Note {
    /// Millihertz at the start and at the end. A rest has none.
    pitch: Option<(i64, i64)>,
    steps: u16,
}

/// The mix of the voices, as unsigned 8-bit samples.
pub(crate) fn render(
    document: &Document,
    place: &Place,
    step: Option<u16>,
    voices: &[VoiceSource],
) -> Result<Vec<u8>> {
    let milliseconds = step.unwrap_or(DEFAULT_STEP_MILLISECONDS);
    let step_length = usize::from(milliseconds) * RATE as usize / 1000;
    let mut mix: Vec<i64> = Vec::new();
    for voice in voices {
        let mut start = 0;
        for note in read_notes(document, &voice.notes, parse_note)? {
            let end = start + usize::from(note.steps) * step_length;
            let fits = end <= LONGEST_MINUTES * 60 * RATE as usize;
            document.require(
                fits,
                place,
                format!("a sound lasts at most {LONGEST_MINUTES} minutes"),
            )?;
            mix.resize(mix.len().max(end), 0);
            if let Some(pitch) = note.pitch {
                add_note(&mut mix[start..end], voice, pitch);
            }
            start = end;
        }
    }
    document.require(!mix.is_empty(), place, "the sound has no notes")?;
    Ok(mix.into_iter().map(|level| (level.clamp(-PEAK, PEAK) / 256 + 128) as u8).collect())
}

/// Parses every word but the bar lines.
pub(crate) fn read_notes<T>(
    document: &Document,
    written: &Text,
    parse: fn(&str) -> Option<T>,
) -> Result<Vec<T>> {
    let mut notes = Vec::new();
    for (line, text) in written.get_ref().lines().enumerate() {
        for word in text.split_whitespace().filter(|&word| word != "|") {
            notes.push(parse(word).ok_or_else(|| {
                let cause = format!("{word:?} is not a note such as C4, F#5:2, G3>G4 or -");
                document.error_inside(written, line, cause)
            })?);
        }
    }
    Ok(notes)
}

fn parse_note(word: &str) -> Option<Note> {
    let (name, steps) = word.split_once(':').unwrap_or((word, "1"));
    let (first, last) = name.split_once('>').unwrap_or((name, name));
    let pitch = if name == "-" { None } else { Some((millihertz(first)?, millihertz(last)?)) };
    Some(Note { pitch, steps: steps.parse::<u8>().ok()?.into() })
}

fn millihertz(name: &str) -> Option<i64> {
    let semitones = semitones_above_c0(name)?;
    Some(
        TOP_NOTES[semitones.rem_euclid(12) as usize]
            >> (TOP_OCTAVE as i32 - semitones.div_euclid(12)),
    )
}

pub(crate) fn semitones_above_c0(name: &str) -> Option<i32> {
    const LETTER_OF_SEMITONE: &str = "C D EF G A B";
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = LETTER_OF_SEMITONE.find(char::from(letter))? as i32 + accidental;
    let octave = char::from(octave).to_digit(TOP_OCTAVE)? as i32;
    Some(octave * 12 + semitone)
}

fn add_note(mix: &mut [i64], voice: &VoiceSource, (first, last): (i64, i64)) {
    let length = mix.len() as i64;
    let volume = i64::from(voice.volume.map_or(DEFAULT_VOLUME, |volume| volume.0));
    let mut oscillator = Oscillator { wave: voice.wave, phase: 0, noise: 1 };
    for (index, level) in (0..).zip(mix) {
        let left = length - index;
        let sample = oscillator.sample(first + (last - first) * index / length);
        let sample = if voice.fade { sample * left / length } else { sample };
        *level += sample * index.min(left).min(RAMP) / RAMP * volume / 100;
    }
}

struct Oscillator {
    wave: Wave,
    /// A whole cycle is the range of the integer.
    phase: u32,
    noise: u32,
}

impl Oscillator {
    fn sample(&mut self, millihertz: i64) -> i64 {
        let stride = (millihertz << u32::BITS) / (1000 * i64::from(RATE) * OVERSAMPLING);
        (0..OVERSAMPLING).map(|_| self.advance(stride as u32)).sum::<i64>() / OVERSAMPLING
    }

    fn advance(&mut self, stride: u32) -> i64 {
        const NOISE_MULTIPLIER: u32 = 1_664_525;
        const NOISE_INCREMENT: u32 = 1_013_904_223;
        let (phase, begins_cycle) = self.phase.overflowing_add(stride);
        self.phase = phase;
        if begins_cycle {
            self.noise = self.noise.wrapping_mul(NOISE_MULTIPLIER).wrapping_add(NOISE_INCREMENT);
        }
        let signed = |number: u32| i64::from((number >> 16) as i16);
        match self.wave {
            Wave::Square if phase < u32::MAX / 2 => PEAK,
            Wave::Square => -PEAK,
            Wave::Pulse if phase < u32::MAX / 4 => PEAK,
            // High for a quarter of the cycle, so a third as low leaves a mean of zero.
            Wave::Pulse => -PEAK / 3,
            Wave::Triangle => 2 * signed(phase).abs() - PEAK,
            Wave::Noise => signed(self.noise),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_have_concert_pitch() {
        assert_eq!(["A4", "A0", "C4"].map(millihertz), [440_000, 27_500, 261_625].map(Some));
        assert_eq!(["A#3", "B#3", "B3"].map(millihertz), ["Bb3", "C4", "Cb4"].map(millihertz));
        assert_eq!(["H4", "A", "A8", "é4"].map(millihertz), [None; 4]);
    }
}
