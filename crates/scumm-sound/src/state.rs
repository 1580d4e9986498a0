//! Everything about sound that a game can observe, or that a saved game must keep.

use footlight_core::{AUDIO_RATE, Time};
use serde::{Deserialize, Serialize};

use crate::clip::{CHANNELS, Clip, DISC, FIRST_EFFECT, Origin};
use crate::formats::Resource;
use crate::formats::disc::Passage;
use crate::imuse::{Command, EFFORT, Imuse, STEPS_PER_SECOND};
use crate::library::Library;

const STEP_FRAMES: u64 = (AUDIO_RATE / STEPS_PER_SECOND) as u64;
const JIFFY_FRAMES: u64 = Time::TICK.audio_frames();

pub(crate) const SILENT: i32 = 0;
pub(crate) const PLAYING: i32 = 1;
const QUEUED: i32 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    /// Frames of sound so far. It stands still during a pause.
    pub(crate) clock: u64,
    pub(crate) imuse: Imuse,
    /// By the mixer's channel.
    pub(crate) clips: [Option<Clip>; CHANNELS],
    /// What scripts have asked for since the last flush.
    pub(crate) starts: Vec<u16>,
    pub(crate) commands: Vec<Command>,
    pub(crate) has_started_track: bool,
    pub(crate) hides_fading_music: bool,
}

impl State {
    pub(crate) fn start(&mut self, sound: u16, library: &mut Library) -> Option<()> {
        match library.resource(sound)? {
            Resource::Music(score) => {
                if let Some(device) = score.missing_device {
                    library.unsupported(device.to_owned());
                }
                self.imuse.start(sound, &score)?;
            }
            Resource::Effect(_) => {
                self.stop(sound);
                self.start_effect(Origin::Effect { sound });
            }
            Resource::Disc(passage) => self.start_track(sound, passage, library),
            Resource::Empty => return None,
        }
        Some(())
    }

    /// It takes a free channel, or else the oldest effect's.
    pub(crate) fn start_effect(&mut self, origin: Origin) {
        let effects = self.clips[FIRST_EFFECT..].iter_mut();
        if let Some(channel) = effects.min_by_key(|clip| clip.map(|clip| clip.start)) {
            *channel = Some(Clip { origin, start: self.clock });
        }
    }

    /// Whether it was playing.
    pub(crate) fn stop(&mut self, sound: u16) -> bool {
        let stopped = self.clips.iter_mut().find_map(|clip| clip.take_if(|clip| clip.is_of(sound)));
        stopped.is_some() || self.imuse.stop(sound)
    }

    /// Speech belongs to its line, and goes on.
    pub(crate) fn stop_all(&mut self) {
        self.clips[DISC..].fill(None);
        self.imuse.stop_all();
    }

    pub(crate) fn status(&self, sound: u16) -> i32 {
        let is_hidden = self.hides_fading_music && self.imuse.is_fading_out(sound);
        let has_clip = self.clips.iter().flatten().any(|clip| clip.is_of(sound));
        if has_clip || (self.imuse.is_playing(sound) && !is_hidden) {
            PLAYING
        } else if self.imuse.queue.will_start(sound) {
            QUEUED
        } else {
            SILENT
        }
    }

    /// The frames until the next step.
    pub(crate) fn frames_to_step(&self) -> u64 {
        STEP_FRAMES - self.clock % STEP_FRAMES
    }

    /// Called before time passes. Music that has just been started or moved waits until now, so
    /// that the script can first set its hooks and triggers.
    pub(crate) fn begin_step(&mut self, library: &mut Library) {
        if self.clock.is_multiple_of(STEP_FRAMES) {
            self.play_due(library);
        }
    }

    /// `frames` goes no further than the next step.
    pub(crate) fn pass(&mut self, frames: u64, library: &mut Library) {
        self.clock += frames;
        if self.clock.is_multiple_of(JIFFY_FRAMES) {
            self.imuse.tick();
        }
        if self.clock.is_multiple_of(STEP_FRAMES) {
            self.imuse.step(library);
            self.play_due(library);
        }
    }

    fn play_due(&mut self, library: &mut Library) {
        while let Some(command) = self.imuse.queue.take_due() {
            command.run(self, library);
        }
        for sound in self.imuse.sounds() {
            let mut effort = EFFORT;
            while let Some(command) = self.imuse.play_to_command(sound, &mut effort, library) {
                command.run(self, library);
            }
        }
    }

    /// The track that is playing carries on.
    fn start_track(&mut self, sound: u16, passage: Passage, library: &mut Library) {
        if !self.clips[DISC].is_some_and(|clip| clip.is_of(sound)) {
            let clip = Clip { origin: Origin::Disc { sound, passage }, start: self.clock };
            self.clips[DISC] = library.has_track(passage.track).then_some(clip);
            self.has_started_track = true;
        }
    }
}
