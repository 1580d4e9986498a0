//! Sound through the host's audio device, which only consumes: the title keeps to the wall clock.
//!
//! The window's thread fills a [`Buffer`], and another, which alone waits on the device, empties it.

mod buffer;
#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod device;
mod drift;
mod resampler;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use footlight_runtime::AudioFrame;

use self::buffer::Buffer;
use super::title::Title;
use crate::console;

/// How often a title that is making sound must be played, to keep the buffer filled.
const FEEDING_PERIOD: Duration = Duration::from_millis(10);
/// A device may be plugged in, or a server restarted.
const RETRY_PERIOD: Duration = Duration::from_secs(2);
/// Long enough for what a device holds to be heard.
const DEVICE_DELAY: Duration = Duration::from_millis(50);

#[derive(Clone, Default)]
struct SharedBuffer(Arc<Mutex<Buffer>>);

impl SharedBuffer {
    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Speaker {
    buffer: SharedBuffer,
    is_interrupted: bool,
}

impl Speaker {
    /// Returns at once, whether or not there is a device.
    pub fn start() -> Self {
        let buffer = SharedBuffer::default();
        let source = buffer.clone();
        let thread = std::thread::Builder::new().name("sound".to_owned());
        if let Err(error) = thread.spawn(move || keep_playing(&source)) {
            say_no_sound(&error);
        }
        Self { buffer, is_interrupted: true }
    }

    /// Plays the frames that the title has just made. It is heard only at its own pace.
    pub fn follow(&mut self, title: &Title, frames: &mut [AudioFrame], gain: f32) {
        let Some(end) = title.moment_reached() else { return self.interrupt() };
        for sample in frames.as_flattened_mut() {
            *sample = (f32::from(*sample) * gain) as i16;
        }
        self.buffer.lock().push(frames, end);
        self.is_interrupted = false;
    }

    /// When the title must be played again. The end of a sound needs silence to follow it.
    pub fn next_feeding(&self, title: &Title) -> Option<Instant> {
        let is_hungry =
            title.session.is_sounding() || self.buffer.lock().sound_remaining().is_some();
        title.moment_reached().filter(|_| is_hungry)?.checked_add(FEEDING_PERIOD)
    }

    /// What is played next does not join what was played last.
    pub fn interrupt(&mut self) {
        if !std::mem::replace(&mut self.is_interrupted, true) {
            self.buffer.lock().end_in_silence();
        }
    }

    /// Lets the last sound be heard, and says whether any was spoilt.
    pub fn finish(self) {
        let buffer = self.buffer.lock();
        let (underruns, remaining) = (buffer.underruns(), buffer.sound_remaining());
        drop(buffer);
        if let Some(remaining) = remaining {
            std::thread::sleep(remaining + DEVICE_DELAY);
        }
        if underruns > 0 {
            let message = format!("gaps in the sound, as the machine fell behind: {underruns}");
            console::say("warning", &message);
        }
    }
}

fn keep_playing(buffer: &SharedBuffer) {
    let Err(error) = device::play(buffer);
    say_no_sound(&error);
    loop {
        buffer.lock().stop();
        std::thread::sleep(RETRY_PERIOD);
        let Err(_said_once_already) = device::play(buffer);
    }
}

fn say_no_sound(cause: &dyn std::fmt::Display) {
    console::say("warning", &format!("playing without sound: {cause}"));
}
