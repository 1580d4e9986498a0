//! iMUSE: plays several pieces at once, and lets scripts steer them as they go.

mod commands;
mod hooks;
mod part;
mod performance;
mod playhead;
mod queue;

use serde::{Deserialize, Serialize};

pub use commands::Command;

use crate::adlib::{AdLib, Instrument};
use crate::formats::score::{FULL_VOLUME, Score};
use crate::library::Library;
use performance::{Performance, Progress};
use queue::Queue;

/// The original's timer runs at 291 Hz. This is the nearest rate that divides a jiffy.
pub const STEPS_PER_SECOND: u32 = 300;
const MOST_PIECES: usize = 8;
const SHARED_INSTRUMENTS: usize = 32;
const GROUPS: usize = 8;
/// How many events may be played at one moment. Music that loops without taking any time is left
/// for the next step once it has used them up.
pub const EFFORT: u32 = 4096;
const EFFORT_OF_A_JUMP: u32 = 256;

fn scale_volume(volume: u8, by: u8) -> u8 {
    (u16::from(volume) * (u16::from(by) + 1) / (u16::from(FULL_VOLUME) + 1)) as u8
}

/// Pieces that share a volume.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Group {
    volume: u8,
    /// How many may play at once.
    most: u16,
}

/// What all the pieces play on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Band {
    pub adlib: AdLib,
    shared_instruments: [Instrument; SHARED_INSTRUMENTS],
    master_volume: u8,
    groups: [Group; GROUPS],
}

impl Default for Band {
    fn default() -> Self {
        Self {
            adlib: AdLib::default(),
            shared_instruments: Default::default(),
            master_volume: FULL_VOLUME,
            groups: [Group { volume: FULL_VOLUME, most: u16::MAX }; GROUPS],
        }
    }
}

impl Band {
    fn volume_of(&self, group: Option<usize>) -> u8 {
        let group = group.and_then(|group| self.groups.get(group));
        scale_volume(self.master_volume, group.map_or(FULL_VOLUME, |group| group.volume))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Imuse {
    pub band: Band,
    pub queue: Queue,
    pieces: Vec<Performance>,
}

impl Imuse {
    /// A piece that is playing starts afresh. When too many are, the least important gives way.
    pub fn start(&mut self, sound: u16, score: &Score) -> Option<()> {
        self.stop(sound);
        if self.pieces.len() >= MOST_PIECES {
            let least = self.pieces.iter().min_by_key(|piece| piece.settings.priority);
            self.stop(least.filter(|it| it.settings.priority < score.settings.priority)?.sound);
        }
        self.pieces.push(Performance::new(sound, score));
        Some(())
    }

    /// Whether it was playing.
    pub fn stop(&mut self, sound: u16) -> bool {
        let index = self.pieces.iter().position(|piece| piece.sound == sound);
        index.map(|index| self.pieces.remove(index).silence(&mut self.band)).is_some()
    }

    pub fn stop_all(&mut self) {
        self.queue.clear();
        self.pieces.drain(..).for_each(|piece| piece.silence(&mut self.band));
    }

    pub fn is_playing(&self, sound: u16) -> bool {
        self.piece(sound).is_some()
    }

    pub fn is_fading_out(&self, sound: u16) -> bool {
        self.piece(sound).and_then(|piece| piece.fade.as_ref()).is_some_and(|fade| fade.to == 0)
    }

    /// Moves everything on by one step. [`Imuse::play_to_command`] then plays what is due.
    pub fn step(&mut self, library: &mut Library) {
        self.queue.step();
        for piece in &mut self.pieces {
            if let Some(score) = library.score(piece.sound) {
                piece.step(&score, &mut self.band);
            }
        }
    }

    /// Passes a jiffy.
    pub fn tick(&mut self) {
        self.band.adlib.tick();
        self.pieces.retain_mut(|piece| {
            let has_faded_away = piece.tick(&mut self.band);
            if has_faded_away {
                piece.silence(&mut self.band);
            }
            !has_faded_away
        });
    }

    pub fn sounds(&self) -> Vec<u16> {
        self.pieces.iter().map(|piece| piece.sound).collect()
    }

    /// Plays what is due of a piece, but stops for a command whose turn has come. That must be run
    /// first, since it may change the very next event.
    pub fn play_to_command(
        &mut self,
        sound: u16,
        effort: &mut u32,
        library: &mut Library,
    ) -> Option<Command> {
        let score = library.score(sound);
        while *effort > 0 {
            *effort -= 1;
            if let Some(command) = self.queue.take_due() {
                return Some(command);
            }
            let piece = self.pieces.iter_mut().find(|piece| piece.sound == sound)?;
            match score.as_ref().map_or(Progress::Ended, |it| piece.play_next(it, &mut self.band)) {
                Progress::Waiting => break,
                Progress::Played => {}
                Progress::Jumped => *effort = effort.saturating_sub(EFFORT_OF_A_JUMP),
                Progress::Markers(markers) => {
                    markers.iter().for_each(|&marker| self.queue.pass_marker(sound, marker));
                }
                Progress::Unsupported(feature) => library.unsupported(feature.to_owned()),
                Progress::Ended => drop(self.stop(sound)),
            }
        }
        None
    }

    fn piece(&self, sound: u16) -> Option<&Performance> {
        self.pieces.iter().find(|piece| piece.sound == sound)
    }

    fn update_notes(&mut self) {
        self.pieces.iter().for_each(|piece| piece.update_notes(&mut self.band));
    }

    /// In a group that is full, the least important piece is stopped.
    fn join_group(&mut self, sound: u16, group: usize) -> Option<()> {
        let most = self.band.groups.get(group)?.most;
        let is_new = |piece: &Performance| piece.sound == sound && piece.group != Some(group);
        let index = self.pieces.iter().position(is_new)?;
        let members = self.pieces.iter().filter(|piece| piece.group == Some(group));
        let is_full = members.clone().count() >= most.into();
        let least = members.min_by_key(|piece| piece.settings.priority).map(|piece| piece.sound);
        self.pieces[index].group = Some(group);
        if let Some(least) = least.filter(|_| is_full) {
            self.stop(least);
        }
        Some(())
    }
}
