//! The sound between the title and the device.
//!
//! A frame goes to the device a set delay after the title reached it. Small errors in that delay
//! are worked off by resampling. After a large one, or when the frames run out, the sound fades
//! out, and fades in again on time.

use std::time::{Duration, Instant};

use footlight_runtime::{AUDIO_RATE, AudioFrame};

use super::drift::Drift;
use super::resampler::{Resampler, TAPS};

const RATE: f64 = AUDIO_RATE as f64;
/// In seconds, as are those below: the feeding period, and time for the window to be late in.
const SHORTEST_DELAY: f64 = 0.040;
const LONGEST_DELAY: f64 = 0.150;
/// A title or a machine that causes a gap gets this much more delay.
const DELAY_PER_GAP: f64 = 0.015;
/// The delay that is taken back in each second without a gap.
const RECOVERY: f64 = 0.000_5;
/// To start with less in hand would only make another gap.
const RESERVE: f64 = 0.020;
/// Sound that is later than this is skipped.
const MOST_LATENESS: f64 = 0.080;
/// About 3 ms.
const FADE_FRAMES: usize = 128;
/// A device that has taken none of this much has stalled.
const MOST_FRAMES: usize = AUDIO_RATE as usize;

pub struct Buffer {
    frames: Vec<AudioFrame>,
    /// When the title reached the last of the frames.
    end: Option<Instant>,
    /// Whether more than silence has come since the last pull.
    has_new_sound: bool,
    /// How far into the frames the device has read.
    position: f64,
    state: State,
    gain: f32,
    delay: f64,
    drift: Drift,
    underruns: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Stopped,
    Playing,
    FadingOut,
}

impl Default for Buffer {
    fn default() -> Self {
        let (frames, end, has_new_sound, position, gain, drift, underruns) = Default::default();
        let (state, delay) = (State::Stopped, SHORTEST_DELAY);
        Self { frames, end, has_new_sound, position, state, gain, delay, drift, underruns }
    }
}

impl Buffer {
    pub fn push(&mut self, frames: &[AudioFrame], end: Instant) {
        self.frames.extend_from_slice(&frames[frames.len().saturating_sub(MOST_FRAMES)..]);
        self.end = Some(end);
        self.has_new_sound |= is_audible(frames);
        if self.frames.len() > MOST_FRAMES {
            self.frames.drain(..self.frames.len() - MOST_FRAMES / 2);
            self.stop();
        }
    }

    /// Fills `output` with what the device is to play next.
    pub fn pull(&mut self, output: &mut [[f32; 2]], resampler: &Resampler, now: Instant) {
        output.fill([0.0; 2]);
        let Some(end) = self.end else { return };
        let step = resampler.step() * self.drift.speed();
        let seconds = output.len() as f64 * step / RATE;
        // A title's clock can be a little ahead of the wall clock.
        let age = (now - end).as_secs_f64() - (end - now).as_secs_f64();
        // The device is full after each pull, so this does not depend on the pull's size.
        let lateness = age + self.unread() / RATE - seconds - self.delay;
        let has_new_sound = std::mem::take(&mut self.has_new_sound);
        let mut start = 0;
        match self.state {
            State::Stopped if age + RESERVE > self.delay => {
                // A title that is always behind would otherwise never be heard.
                if has_new_sound {
                    self.lengthen_delay();
                }
                return;
            }
            State::Stopped if -lateness >= seconds => return,
            State::Stopped => {
                start = ((-lateness * RATE / step) as usize).min(output.len());
                self.position += (lateness * RATE).max(0.0);
                self.drift.forget_lateness();
                self.state = State::Playing;
            }
            _ if lateness > MOST_LATENESS => self.state = State::FadingOut,
            _ => {
                self.drift.observe(lateness, seconds);
                self.delay = (self.delay - RECOVERY * seconds).max(SHORTEST_DELAY);
            }
        }
        self.read(&mut output[start..], resampler, step);
        self.frames.drain(..(self.position as usize).min(self.frames.len()));
        self.position = self.position.fract();
    }

    /// The next pull fades in, on time.
    pub fn stop(&mut self) {
        (self.state, self.gain) = (State::Stopped, 0.0);
    }

    pub fn fade_end(&mut self) {
        for (distance, frame) in self.frames.iter_mut().rev().take(FADE_FRAMES).enumerate() {
            let gain = distance as f32 / FADE_FRAMES as f32;
            *frame = frame.map(|sample| (f32::from(sample) * gain) as i16);
        }
    }

    /// Running out after this is no gap.
    pub fn end_in_silence(&mut self) {
        const SILENCE: [AudioFrame; TAPS + 2 * FADE_FRAMES] = [[0; 2]; _];
        self.fade_end();
        if let Some(end) = self.end {
            self.push(&SILENCE, end + Duration::from_secs_f64(SILENCE.len() as f64 / RATE));
        }
    }

    /// Counts a gap, here or in the device, unless it came in silence, when the window sleeps.
    pub fn note_underrun(&mut self) -> bool {
        let is_heard = self.sound_remaining().is_some();
        self.underruns += u64::from(is_heard);
        is_heard
    }

    pub fn underruns(&self) -> u64 {
        self.underruns
    }

    /// How long the device will take over what is here, unless that is only silence.
    pub fn sound_remaining(&self) -> Option<Duration> {
        let unread = self.frames.get(self.position as usize..)?;
        let is_heard = self.state != State::Stopped && is_audible(unread);
        is_heard.then(|| Duration::from_secs_f64(self.delay))
    }

    fn unread(&self) -> f64 {
        self.frames.len() as f64 - self.position
    }

    fn read(&mut self, output: &mut [[f32; 2]], resampler: &Resampler, step: f64) {
        let fade_step = step as f32 / FADE_FRAMES as f32;
        for frame in output {
            // The fade must begin while there are still frames to fade.
            if self.state == State::Playing && self.unread() < (TAPS + FADE_FRAMES) as f64 + step {
                self.run_dry();
            }
            let change = if self.state == State::Playing { fade_step } else { -fade_step };
            self.gain = (self.gain + change).min(1.0);
            let taps = self.frames.get(self.position as usize..).and_then(<[_]>::first_chunk);
            let Some(taps) = taps.filter(|_| self.gain > 0.0) else { return self.stop() };
            *frame = resampler.read(taps, self.position.fract()).map(|sample| sample * self.gain);
            self.position += step;
        }
    }

    fn lengthen_delay(&mut self) {
        self.delay = (self.delay + DELAY_PER_GAP).min(LONGEST_DELAY);
    }

    fn run_dry(&mut self) {
        if self.note_underrun() {
            self.lengthen_delay();
        }
        self.state = State::FadingOut;
    }
}

fn is_audible(frames: &[AudioFrame]) -> bool {
    frames.as_flattened().iter().any(|&sample| sample != 0)
}
