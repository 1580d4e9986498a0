//! A recording: how a run began, and all that was done to it.

use footlight_core::{Engine, Settings, Time};
use serde::{Deserialize, Serialize};

use super::envelope::{Format, Owner};
use super::{Deed, Journal, Mark, Refusal, SaveState};
use crate::Title;

const FORMAT: Format = Format { name: "recording", signature: b"Footlight replay", version: 1 };
const BETWEEN_CHECKSUMS: Time = Time::SECOND;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    owner: Owner,
    /// With the title's saves as they were at the start.
    settings: Settings,
    /// Whether the computer's own fonts were used, which a replay should then use too.
    pub system_fonts: bool,
    /// `None` for the title's own beginning.
    pub(crate) start: Option<SaveState>,
    pub(crate) journal: Journal,
}

impl Recording {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        FORMAT.open(bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(self)
    }

    /// What to start the title with. Only `audio` and `trace` are taken from `wanted`.
    pub fn settings(&self, wanted: &Settings) -> Settings {
        let mut settings = self.settings.clone();
        (settings.audio, settings.trace) = (wanted.audio, wanted.trace);
        settings
    }

    pub fn check(&self, title: &Title) -> Result<(), Refusal> {
        self.owner.check(title)
    }

    /// The title's time at the end.
    pub fn end(&self) -> Time {
        self.journal.deeds.last().map_or(Time::ZERO, |(mark, _)| mark.time)
    }
}

/// A recording that is being made.
pub(crate) struct Recorder {
    pub title: Title,
    pub recording: Recording,
    next_checksum: Time,
}

impl Recorder {
    pub fn new(title: &Title, settings: &Settings) -> Self {
        let (owner, settings, journal) = (Owner::of(title), settings.clone(), Journal::default());
        let recording = Recording { owner, settings, system_fonts: false, start: None, journal };
        Self { title: title.clone(), recording, next_checksum: BETWEEN_CHECKSUMS }
    }

    pub fn begin_again(&mut self, start: SaveState) {
        self.next_checksum = start.time() + BETWEEN_CHECKSUMS;
        (self.recording.start, self.recording.journal) = (Some(start), Journal::default());
    }

    pub fn start_time(&self) -> Option<Time> {
        self.recording.start.as_ref().map(SaveState::time)
    }

    pub fn note_position(&mut self, engine: &mut dyn Engine, position: Mark) {
        if position.is_on_the_clock() && position.time >= self.next_checksum {
            self.recording.journal.deeds.push(checksum(engine, position));
            self.next_checksum = position.time + BETWEEN_CHECKSUMS;
        }
    }

    /// Goes back to `position`, which is so many inputs ago.
    pub fn cut(&mut self, position: Mark, inputs: usize) {
        let journal = &mut self.recording.journal;
        journal.inputs.truncate(journal.inputs.len().saturating_sub(inputs));
        journal.deeds.retain(|(mark, _)| position.has_reached(*mark));
        self.next_checksum = position.time + BETWEEN_CHECKSUMS;
    }

    /// What there is so far, ending in a checksum.
    pub fn finished(&self, engine: &mut dyn Engine, position: Mark) -> Recording {
        let mut recording = self.recording.clone();
        if !position.is_waiting_for_file() {
            recording.journal.deeds.push(checksum(engine, position));
        }
        recording
    }
}

fn checksum(engine: &mut dyn Engine, position: Mark) -> (Mark, Deed) {
    (position, Deed::Checksum(engine.state_hash().0))
}
