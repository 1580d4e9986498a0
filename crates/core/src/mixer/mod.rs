//! Channels of sampled sound, played on the title's clock.
//!
//! Where a channel is in its sound follows from the clock and plain state alone. Making samples
//! is a separate job that only watches, and is left out when nobody listens.

mod channel;
mod kernel;
mod level;
mod output;
mod piece;
mod resampler;

use serde::{Deserialize, Serialize};

pub use channel::{Channel, Event, EventKind};
pub use level::{FULL_VOLUME, Level};
pub use piece::{Piece, Playing, Source};

use crate::{AudioFrame, Time};
use output::Output;

/// Call [`Mixer::advance`] before serialising it, so that equal moments give equal bytes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mixer<S> {
    channels: Vec<Channel<S>>,
    /// Scales the sum of the channels.
    volume: u8,
    /// The frame of output that comes next.
    now: u64,
    #[serde(serialize_with = "crate::saving::unhashed")]
    output: Option<Output>,
}

impl<S: Source> Mixer<S> {
    /// Unless it `is_heard`, no source is ever asked for its samples.
    pub fn new(channel_count: usize, is_heard: bool) -> Self {
        Self {
            channels: (0..channel_count).map(|_| Channel::new()).collect(),
            volume: FULL_VOLUME,
            now: 0,
            output: is_heard.then(|| Output::new(channel_count)),
        }
    }

    pub fn is_heard(&self) -> bool {
        self.output.is_some()
    }

    /// Whether one that has been loaded is as playing could have left it at this time.
    pub fn is_coherent(&self, channel_count: usize, now: Time) -> bool {
        self.now == now.audio_frames()
            && self.channels.len() == channel_count
            && self.channels.iter().all(|channel| channel.is_coherent(self.now))
            && self.output.as_ref().is_none_or(|output| output.is_coherent(channel_count))
    }

    /// As [`Self::advance`], but makes no samples on the way.
    pub fn skip_to(&mut self, now: Time) {
        let output = self.output.take();
        self.advance(now);
        self.output = output;
    }

    /// For one that has been loaded.
    pub fn set_heard(&mut self, is_heard: bool) {
        let output = self.output.take();
        self.output = is_heard.then(|| output.unwrap_or_else(|| Output::new(self.channels.len())));
    }

    /// Plays up to `now`, and gives the channels as they are then. Any number of calls between
    /// two changes has the effect of one.
    pub fn advance(&mut self, now: Time) -> &mut [Channel<S>] {
        let frames = now.audio_frames().saturating_sub(self.now);
        self.now += frames;
        match &mut self.output {
            _ if frames == 0 => {}
            Some(output) => output.mix(&mut self.channels, frames, self.volume),
            None => self.channels.iter_mut().for_each(|channel| channel.advance(frames, None)),
        }
        &mut self.channels
    }

    pub fn set_volume(&mut self, volume: u8, now: Time) {
        self.advance(now);
        self.volume = volume;
    }

    /// What has happened since the last call, in order, each with the index of its channel.
    pub fn take_events(&mut self, now: Time) -> Vec<(usize, Event<S>)> {
        let mut events = Vec::new();
        for (index, channel) in self.advance(now).iter_mut().enumerate() {
            events.extend(channel.take_events().map(|event| (index, event)));
        }
        events.sort_by_key(|(_, event)| event.time);
        events
    }

    /// For [`Engine::take_audio`](crate::Engine::take_audio).
    pub fn take_audio(&mut self, now: Time) -> Vec<AudioFrame> {
        if self.output.is_some() {
            self.advance(now);
        }
        self.output.as_mut().map(Output::take).unwrap_or_default()
    }

    /// For [`Engine::is_sounding`](crate::Engine::is_sounding).
    pub fn is_sounding(&self) -> bool {
        self.channels.iter().any(Channel::is_sounding)
    }
}

#[cfg(test)]
mod tests;
