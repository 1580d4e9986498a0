//! A movie that is playing.

mod loading;
mod recording;

use std::rc::Rc;

use director_formats::palette::BuiltInPalette;
use director_formats::score::Draft;
use director_formats::{Color, PaletteId, Sprite};
use director_stage::{SharedPalette, Stage};
use footlight_core::Time;
use lingo::{HostRef, Value};
use serde::{Deserialize, Serialize};

pub use loading::{Parts, SHARED_CAST_NAMES, replace};

use crate::cast::Casts;
use crate::input::{CursorChoice, Editing, Pointer};
use crate::playhead::{Excursion, FrameName, Playhead};
use crate::rules::Rules;
use crate::sound::ScoreSounds;
use crate::sprites::{Channels, FRAME_CHANNEL};
use crate::title::{MovieFile, file_name, folder_of};

#[derive(Clone, Serialize, Deserialize)]
pub struct Movie {
    pub file: Rc<MovieFile>,
    pub rules: Rules,
    pub casts: Casts,
    pub playhead: Playhead,
    pub channels: Channels,
    /// The channels whose span began in this frame, and have yet to be told so.
    pub new_spans: Vec<u16>,
    /// The score as it is being changed, between `beginRecording` and `endRecording`.
    pub recording: Option<Draft>,
    /// Serialising it draws it.
    #[serde(serialize_with = "lingo::value_free")]
    pub stage: Stage,
    pub stage_color: Color,
    pub remap_palettes: bool,
    pub puppet_palette: Option<PaletteId>,
    pub effects: crate::effects::Effects,
    pub pointer: Pointer,
    pub editing: Editing,
    pub pressed_link: Option<crate::input::Link>,
    pub sounds: ScoreSounds,
    pub videos: crate::video::Videos,
    pub flashes: crate::flash::Flashes,
    pub gifs: crate::sprites::gifs::GifSprites,
    pub next_idle: Time,
    /// `the timeoutList`.
    pub timeouts: Vec<HostRef>,
    /// This and what follows outlast a change of movie.
    pub cursor: CursorChoice,
    /// `the actorList`.
    pub actors: Value,
    pub excursions: Vec<Excursion>,
}

/// How the playhead came to a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    /// From the frame before, by itself. Only what the score changes is applied.
    Advance,
    Jump,
}

impl Movie {
    pub fn name(&self) -> &str {
        file_name(&self.file.path)
    }

    pub fn folder(&self) -> &str {
        folder_of(&self.file.path)
    }

    /// `the lastChannel`.
    pub fn last_channel(&self) -> u16 {
        const OF_A_NEW_MOVIE: u16 = 150;
        Some(self.file.score.channel_count()).filter(|&count| count > 0).unwrap_or(OF_A_NEW_MOVIE)
    }

    /// A number outside the score means its nearer end.
    pub fn frame_named(&self, name: &FrameName) -> Option<u32> {
        match name {
            FrameName::Number(number) => {
                Some(((*number).max(1) as u32).min(self.file.last_frame()))
            }
            FrameName::Label(label) => self.file.frame_of_label(label),
        }
    }

    pub fn palette_id(&self) -> PaletteId {
        self.puppet_palette.unwrap_or_else(|| self.file.palette_at(self.playhead.frame))
    }

    pub fn palette(&self) -> SharedPalette {
        let palette = |id| self.casts.palette(id, 1);
        palette(self.palette_id())
            .or_else(|| palette(self.file.config.palette))
            .unwrap_or_else(|| self.casts.resources.palette(BuiltInPalette::SystemMac))
    }

    /// The channels whose span does not reach `frame`, or with `None` all that have behaviours.
    pub fn spans_ending_before(&self, frame: Option<u32>) -> Vec<u16> {
        let ends = |number: &u16| {
            let channel = self.channels.get(*number);
            match frame {
                Some(frame) => channel.ends_before(&self.cell(frame, *number)),
                None => self.rules.behaviors,
            }
        };
        let sprites = self.channels.sprites().map(|(number, _)| number);
        sprites.chain([FRAME_CHANNEL]).filter(ends).collect()
    }

    fn cell(&self, frame: u32, number: u16) -> Sprite {
        let score = &self.file.score;
        if number != FRAME_CHANNEL {
            return score.sprite(frame, number).copied().unwrap_or_default();
        }
        let main = score.main(frame);
        let has_behaviors =
            |span: &_| score.span(*span).is_some_and(|span| !span.behaviors.is_empty());
        let span = main.script_span.filter(has_behaviors);
        Sprite { span, script: main.script.filter(|_| span.is_none()), ..Sprite::default() }
    }

    /// Moves the playhead, and lets the score have its say in every channel.
    pub fn follow_score(&mut self, frame: u32, arrival: Arrival, now: Time) {
        let file = self.file.clone();
        let left = std::mem::replace(&mut self.playhead.frame, frame);
        let tempo = file.score.main(frame).tempo;
        let reached = tempo != file.score.main(left).tempo;
        self.playhead.pace.follow_score(file.tempo_at(frame), tempo, reached, now);

        let whole = arrival == Arrival::Jump || !self.rules.auto_puppet;
        let last_in_score = file.score.sprites(frame).next_back().map_or(0, |(number, _)| number);
        let mut cells = file.score.sprites(frame).peekable();
        self.new_spans.clear();
        for number in FRAME_CHANNEL..=self.channels.last().max(last_in_score) {
            let cell = match cells.next_if(|(occupied, _)| *occupied == number) {
                Some((_, cell)) => *cell,
                None if number == FRAME_CHANNEL => self.cell(frame, number),
                None => Sprite::default(),
            };
            let channel = self.channels.get_mut(number);
            channel.age =
                channel.age.wrapping_add(u32::from(!channel.hidden && channel.has_picture()));
            if channel.follow(cell, whole) {
                self.new_spans.push(number);
            }
        }
        self.channels.refresh_rects();
    }
}
