//! A piece that is being played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hooks::Hooks;
use super::part::{Part, WIDEST_TRANSPOSITION, fold};
use super::playhead::{Playhead, distance};
use super::{Band, scale_volume};
use crate::adlib::{Ending, Note};
use crate::formats::score::{Action, Hooked, Loop, PartSetting, Place, Score, Settings};

/// Relative changes keep a part within a fifth of its written pitch.
const WIDEST_PART_DRIFT: i32 = 7;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fade {
    from: u8,
    pub to: u8,
    jiffies: u16,
    elapsed: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Performance {
    pub sound: u16,
    pub settings: Settings,
    /// Of volumes.
    pub group: Option<usize>,
    pub playhead: Playhead,
    pub repeat: Loop,
    pub hooks: Hooks,
    pub parts: BTreeMap<u8, Part>,
    pub fade: Option<Fade>,
}

/// What came of playing on.
pub(super) enum Progress<'a> {
    Waiting,
    Played,
    Jumped,
    Markers(&'a [u8]),
    Unsupported(&'static str),
    Ended,
}

impl Performance {
    pub fn new(sound: u16, score: &Score) -> Self {
        Self {
            sound,
            settings: score.settings,
            group: None,
            playhead: Playhead::START,
            repeat: Loop { count: 0, to: Place::START, from: Place::START },
            hooks: Hooks::default(),
            parts: BTreeMap::new(),
            fade: None,
        }
    }

    /// Moves the playhead on by one step, and plays nothing.
    pub fn step(&mut self, score: &Score, band: &mut Band) {
        let stride = self.playhead.stride(score, self.settings.speed);
        self.playhead.position = self.playhead.position.saturating_add(stride);
        band.adlib.end_notes(self.sound, |note| {
            if let Ending::After(left) = &mut note.ending {
                *left = left.saturating_sub(stride);
            }
            note.ending == Ending::After(0)
        });
    }

    /// Plays one event, if one is due.
    pub fn play_next<'a>(&mut self, score: &'a Score, band: &mut Band) -> Progress<'a> {
        let Some(event) = self.playhead.events(score).get(self.playhead.next_event) else {
            return Progress::Ended;
        };
        let turn = self.repeat.from.ticks();
        let begins_more = matches!(event.action, Action::NoteOn { .. } | Action::End);
        let is_past_turn = event.tick > turn || (event.tick == turn && begins_more);
        if self.repeat.count > 0 && is_past_turn && self.playhead.has_reached(turn) {
            self.repeat.count -= 1;
            return self.jump_from(turn, self.playhead.track, self.repeat.to, score, band);
        }
        if !self.playhead.has_reached(event.tick) {
            return Progress::Waiting;
        }
        self.playhead.next_event += 1;
        match event.action {
            Action::Hook { hook, then: then @ Hooked::Jump { track, to } } => {
                if self.hooks.meet(hook, then) {
                    return self.jump_from(event.tick, track, to, score, band);
                }
            }
            Action::Markers(ref markers) => return Progress::Markers(markers),
            Action::Unsupported(feature) => return Progress::Unsupported(feature),
            Action::End => return Progress::Ended,
            ref action => {
                self.follow(action, score, band);
                self.play_note(action, score, band);
            }
        }
        Progress::Played
    }

    /// Notes that are sounding keep their written lengths.
    pub fn jump(&mut self, track: u16, to: Place, score: &Score, band: &mut Band) -> Option<()> {
        let playhead = self.playhead.moved(score, track, to)?;
        let left = std::mem::replace(&mut self.playhead, playhead).position;
        self.parts.values_mut().for_each(|part| part.has_pedal_down = false);
        band.adlib.end_notes(self.sound, |note| {
            if let Ending::Written(end) = note.ending {
                note.ending = Ending::After(distance(end.unwrap_or(0)).saturating_sub(left));
            }
            matches!(note.ending, Ending::After(0) | Ending::Pedal)
        });
        Some(())
    }

    /// Goes to a place as if the music had been played up to there.
    pub fn scan(&mut self, track: u16, to: Place, score: &Score, band: &mut Band) -> Option<()> {
        let playhead = self.playhead.moved(score, track, to)?;
        let changes_track = track != self.playhead.track;
        let left = if changes_track { self.playhead.events(score) } else { &[] };
        let passed = &playhead.events(score)[..playhead.next_event];
        self.silence(band);
        left.iter().chain(passed).for_each(|event| self.follow(&event.action, score, band));
        for event in passed {
            if matches!(event.action, Action::NoteOn { end: Some(end), .. } if end > to.ticks()) {
                self.play_note(&event.action, score, band);
            }
        }
        self.playhead = playhead;
        if changes_track {
            self.repeat.count = 0;
        }
        Some(())
    }

    /// A loop must be longer than a beat.
    pub fn set_loop(&mut self, mut repeat: Loop) -> Option<()> {
        let is_long_enough = repeat.to.beat.saturating_add(1) < repeat.from.beat;
        repeat.to.beat = repeat.to.beat.max(1);
        is_long_enough.then(|| self.repeat = repeat)
    }

    pub fn transpose(&mut self, is_relative: bool, semitones: i32) -> Option<()> {
        /// A relative change moves by octaves to stay within a fifth of the written pitch.
        const FIFTH: i32 = 7;
        let (base, widest) = if is_relative {
            (self.settings.transpose.into(), FIFTH)
        } else {
            (0, WIDEST_TRANSPOSITION)
        };
        (semitones.abs() <= WIDEST_TRANSPOSITION)
            .then(|| self.settings.transpose = fold(base + semitones, widest))
    }

    pub fn set_part(&mut self, channel: u8, setting: PartSetting, band: &mut Band) {
        let part = self.parts.entry(channel).or_default();
        part.set(setting, band);
        band.adlib.end_notes(self.sound, |note| {
            let is_let_go = note.ending == Ending::Pedal && !part.has_pedal_down;
            note.channel == channel && (is_let_go || !part.is_on)
        });
        self.update_notes(band);
    }

    pub fn fade_to(&mut self, to: u8, jiffies: u16) {
        let from = self.settings.volume;
        self.fade = (jiffies > 0).then_some(Fade { from, to, jiffies, elapsed: 0 });
        if jiffies == 0 {
            self.settings.volume = to;
        }
    }

    /// Passes a jiffy, and says whether the piece has faded away.
    pub fn tick(&mut self, band: &mut Band) -> bool {
        let Some(fade) = &mut self.fade else { return false };
        fade.elapsed = fade.elapsed.saturating_add(1);
        let change = (i32::from(fade.to) - i32::from(fade.from)) * i32::from(fade.elapsed);
        self.settings.volume =
            (i32::from(fade.from) + change / i32::from(fade.jiffies.max(1))) as u8;
        let has_faded_away = fade.to == 0 && self.settings.volume == 0;
        self.fade.take_if(|fade| fade.elapsed >= fade.jiffies);
        self.update_notes(band);
        has_faded_away
    }

    /// Brings the notes that are sounding into line with the settings.
    pub fn update_notes(&self, band: &mut Band) {
        let volume = self.volume(band);
        let controls_of =
            |channel| Some(self.parts.get(&channel)?.controls(&self.settings, volume));
        band.adlib.control(self.sound, controls_of);
    }

    pub fn silence(&self, band: &mut Band) {
        band.adlib.end_notes(self.sound, |_| true);
    }

    fn volume(&self, band: &Band) -> u8 {
        scale_volume(band.volume_of(self.group), self.settings.volume)
    }

    /// The part of the last step that lay beyond `tick` is carried over, so a loop keeps time.
    fn jump_from(
        &mut self,
        tick: u32,
        track: u16,
        to: Place,
        score: &Score,
        band: &mut Band,
    ) -> Progress<'static> {
        let stride = self.playhead.stride(score, self.settings.speed);
        let beyond = self.playhead.position.saturating_sub(distance(tick)).min(stride);
        if self.jump(track, to, score, band).is_some() {
            self.playhead.position = self.playhead.position.saturating_add(beyond);
        }
        Progress::Jumped
    }

    fn play_note(&mut self, action: &Action, score: &Score, band: &mut Band) {
        let (sound, volume) = (self.sound, self.volume(band));
        match *action {
            Action::NoteOn { channel, key, velocity, end } => {
                let part = self.parts.entry(channel).or_default();
                let note = Note { sound, channel, key, velocity, ending: Ending::Written(end) };
                if part.is_on && score.missing_device.is_none() {
                    band.adlib.strike(
                        note,
                        &part.instrument,
                        part.controls(&self.settings, volume),
                    );
                }
            }
            Action::NoteOff { channel, key } => {
                let is_held = self.parts.get(&channel).is_some_and(|part| part.has_pedal_down);
                band.adlib.end_notes(sound, |note| {
                    let is_meant = (note.channel, note.key) == (channel, key)
                        && matches!(note.ending, Ending::Written(_));
                    if is_meant {
                        note.ending = Ending::Pedal;
                    }
                    is_meant && !is_held
                });
            }
            _ => {}
        }
    }

    /// Makes the changes that outlast an event, which a scan must also make.
    fn follow(&mut self, action: &Action, score: &Score, band: &mut Band) {
        match *action {
            Action::Set { channel, ref settings } => {
                settings.iter().for_each(|&setting| self.set_part(channel, setting, band));
            }
            Action::Silence { channel } | Action::RemovePart { channel } => {
                band.adlib.end_notes(self.sound, |note| note.channel == channel);
                if matches!(action, Action::RemovePart { .. }) {
                    self.parts.remove(&channel);
                }
            }
            Action::Share { program, instrument } if score.missing_device.is_none() => {
                if let Some(place) = band.shared_instruments.get_mut(usize::from(program)) {
                    *place = instrument;
                }
            }
            Action::Hook { then: Hooked::Jump { .. }, .. } => {}
            Action::Hook { hook, then } if self.hooks.meet(hook, then) => self.change(then, band),
            Action::SetLoop(repeat) => drop(self.set_loop(repeat)),
            Action::EndLoop => self.repeat.count = 0,
            Action::Tempo(tempo) => self.playhead.tempo = tempo,
            _ => {}
        }
    }

    fn change(&mut self, change: Hooked, band: &mut Band) {
        let (channel, setting) = match change {
            Hooked::Jump { .. } => return,
            Hooked::Transpose { is_relative, semitones } => {
                self.transpose(is_relative, semitones.into());
                return self.update_notes(band);
            }
            Hooked::PartOn { channel, is_on } => (channel, PartSetting::On(is_on)),
            Hooked::PartVolume { channel, volume } => (channel, PartSetting::Volume(volume)),
            Hooked::PartProgram { channel, program } => (channel, PartSetting::Program(program)),
            Hooked::PartTranspose { channel, is_relative, semitones } => {
                let old = self.parts.get(&channel).map_or(0, |part| part.transpose);
                let moved = fold(i32::from(old) + i32::from(semitones), WIDEST_PART_DRIFT);
                (channel, PartSetting::Transpose(if is_relative { moved } else { semitones }))
            }
        };
        self.set_part(channel, setting, band);
    }
}
