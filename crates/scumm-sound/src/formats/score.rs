//! A piece of music: a standard MIDI file whose tracks are alternatives, played one at a time.

use std::collections::BTreeMap;

use footlight_core::Reader;
use media::sound::{Result, SoundError};
use serde::{Deserialize, Serialize};

pub use super::messages::{Action, Hooked, PartSetting};
use super::{at_most, chunks, find_chunk, messages};

/// A place counts this many ticks to a beat, whatever the file's own division.
const TICKS_PER_BEAT: u32 = 480;
pub const NORMAL_SPEED: u8 = 128;
pub const FULL_VOLUME: u8 = 127;
const NORMAL_PRIORITY: u8 = 128;

pub struct Score {
    /// Names the synthesiser that it was written for, unless that is the AdLib.
    pub missing_device: Option<&'static str>,
    pub settings: Settings,
    /// Ticks to the quarter note that a tempo gives the length of.
    pub division: u16,
    /// At least one.
    pub tracks: Vec<Track>,
}

/// What scripts can change about a whole piece.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub priority: u8,
    pub volume: u8,
    pub pan: i8,
    /// In semitones.
    pub transpose: i8,
    /// In 128ths of a semitone.
    pub detune: i8,
    pub speed: u8,
}

#[derive(Default)]
pub struct Track {
    /// In order of time. The last is [`Action::End`].
    pub events: Vec<Event>,
    /// The ticks at which the tempo changes, and what to.
    tempos: Vec<(u32, u32)>,
}

pub struct Event {
    pub tick: u32,
    pub action: Action,
}

/// Beats count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub beat: u16,
    pub tick: u16,
}

/// On reaching `from`, the music goes back to `to`, `count` times.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Loop {
    pub count: u16,
    pub to: Place,
    pub from: Place,
}

impl Place {
    pub const START: Self = Self { beat: 1, tick: 0 };

    pub fn at(ticks: u32) -> Self {
        Self { beat: (ticks / TICKS_PER_BEAT + 1) as u16, tick: (ticks % TICKS_PER_BEAT) as u16 }
    }

    pub fn ticks(self) -> u32 {
        u32::from(self.beat.saturating_sub(1)) * TICKS_PER_BEAT + u32::from(self.tick)
    }
}

impl Score {
    pub fn read(bytes: &[u8], missing_device: Option<&'static str>) -> Result<Self> {
        const DIVISION_OFFSET: usize = 4;
        let header = find_chunk(bytes, b"MThd").unwrap_or_default();
        let division = Reader::big_endian(header).at(DIVISION_OFFSET).u16().unwrap_or(0);
        let tracks = chunks(bytes).filter(|(tag, _)| tag == b"MTrk");
        let tracks: Vec<_> = tracks.map(|(_, track)| Track::read(track)).collect();
        if division == 0 || tracks.is_empty() {
            return Err(SoundError::damaged("its music lacks a MIDI header or a track"));
        }
        let settings = Settings::read(find_chunk(bytes, b"MDhd").unwrap_or_default());
        Ok(Self { missing_device, settings, division, tracks })
    }
}

impl Settings {
    /// The Secret of Monkey Island has only zeros here.
    fn read(header: &[u8]) -> Self {
        const USUAL: [u8; 8] = [0, 0, NORMAL_PRIORITY, FULL_VOLUME, 0, 0, 0, NORMAL_SPEED];
        let is_set =
            |&&[_, _, priority, volume, .., speed]: &&[u8; 8]| priority | volume | speed != 0;
        let &[_, _, priority, volume, pan, transpose, detune, speed] =
            header.first_chunk().filter(is_set).unwrap_or(&USUAL);
        let [pan, transpose, detune] = [pan, transpose, detune].map(u8::cast_signed);
        let speed = if speed == 0 { NORMAL_SPEED } else { speed };
        Self { priority, volume: volume.min(FULL_VOLUME), pan, transpose, detune, speed }
    }
}

impl Track {
    /// The index of the first event at or after `tick`, unless the track has ended by then.
    pub fn index_at(&self, tick: u32) -> Option<usize> {
        let index = self.events.partition_point(|event| event.tick < tick);
        (index < self.events.len()).then_some(index)
    }

    pub fn tempo_before(&self, tick: u32) -> Option<u32> {
        let earlier = &self.tempos[..self.tempos.partition_point(|&(from, _)| from < tick)];
        earlier.last().map(|&(_, tempo)| tempo)
    }

    /// A track that is cut short ends there.
    fn read(bytes: &[u8]) -> Self {
        let mut reader = Reader::big_endian(bytes);
        let (mut track, mut tick, mut status) = (Self::default(), 0u32, 0);
        while let Some(delay) = variable_length(&mut reader) {
            tick = tick.saturating_add(delay);
            match read_message(&mut reader, &mut status) {
                None | Some(Some(Action::End)) => break,
                Some(None) => {}
                Some(Some(action)) => {
                    if let Action::Tempo(tempo) = action {
                        track.tempos.push((tick, tempo));
                    }
                    track.events.push(Event { tick, action });
                }
            }
        }
        track.events.push(Event { tick, action: Action::End });
        track.measure_notes();
        track
    }

    fn measure_notes(&mut self) {
        let mut next_ends = BTreeMap::new();
        for Event { tick, action } in self.events.iter_mut().rev() {
            match action {
                Action::NoteOff { channel, key } => drop(next_ends.insert((*channel, *key), *tick)),
                Action::NoteOn { channel, key, end, .. } => {
                    *end = next_ends.get(&(*channel, *key)).copied();
                }
                _ => {}
            }
        }
    }
}

/// `None` where the data ends, and `Some(None)` for a message that means nothing here.
fn read_message(reader: &mut Reader, running_status: &mut u8) -> Option<Option<Action>> {
    const FIRST_STATUS: u8 = 0x80;
    const EXCLUSIVE: u8 = 0xF0;
    const ESCAPE: u8 = 0xF7;
    const META: u8 = 0xFF;
    let has_status = *reader.rest().first()? >= FIRST_STATUS;
    Some(match if has_status { reader.u8().ok()? } else { *running_status } {
        META => messages::meta(reader.u8().ok()?, counted_bytes(reader)?),
        EXCLUSIVE | ESCAPE => {
            let bytes = counted_bytes(reader)?;
            messages::exclusive(bytes.strip_suffix(&[ESCAPE]).unwrap_or(bytes))
        }
        status @ FIRST_STATUS..EXCLUSIVE => {
            *running_status = status;
            messages::for_channel(status, reader.bytes(messages::data_length(status)).ok()?)
        }
        _ => return None,
    })
}

fn counted_bytes<'a>(reader: &mut Reader<'a>) -> Option<&'a [u8]> {
    let length = variable_length(reader)?;
    Some(at_most(reader, length as usize))
}

fn variable_length(reader: &mut Reader) -> Option<u32> {
    const MOST_BYTES: usize = 4;
    const MORE: u8 = 0x80;
    let length = reader.rest().iter().take(MOST_BYTES).position(|byte| byte & MORE == 0)? + 1;
    let bytes = reader.bytes(length).ok()?;
    Some(bytes.iter().fold(0, |value, byte| value << 7 | u32::from(byte & !MORE)))
}
