//! A SWF file as an asset: its characters and its timelines.

mod bitmaps;
mod outlines;
mod reading;
mod sounds;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use footlight_core::{Rect, Rgb, Time};
use media::sound::Sound;
pub use outlines::Morph;
use serde::{Deserialize, Serialize};
pub use sounds::{Cue, CueKind};
pub use text::TextField;

use crate::{Drawing, Matrix, Tint};

/// The number of the main timeline, among the characters.
pub const MAIN: u16 = 0;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlashError {
    #[error("it is not a Flash movie")]
    NotFlash,
    #[error("the Flash movie is damaged: {0}")]
    Damaged(String),
}

#[derive(Default)]
pub struct Movie {
    pub rect: Rect,
    pub frame_rate: f64,
    pub background: Rgb,
    /// Neither time nor the user can change it.
    pub is_still: bool,
    /// What it uses that is not played, by name.
    pub unsupported: BTreeSet<String>,
    /// Why parts of it were left out.
    pub damage: BTreeSet<String>,
    pub(crate) version: u8,
    pub(crate) characters: BTreeMap<u16, Character>,
    /// A timeline's stream has the timeline's number.
    sounds: BTreeMap<u16, Sound>,
}

pub(crate) enum Character {
    /// A shape, or text that never changes.
    Still(Drawing),
    Morph(Morph),
    Field(TextField),
    Clip(Timeline),
    Button(Button),
}

#[derive(Default)]
pub(crate) struct Timeline {
    /// There is at least one. They count from 1.
    pub frames: Vec<Frame>,
    pub labels: Vec<(String, u16)>,
}

#[derive(Default)]
pub(crate) struct Frame {
    pub changes: Vec<(u16, Change)>,
    pub scripts: Vec<Rc<[u8]>>,
    pub cues: Vec<Cue>,
    /// Where it is in the timeline's stream, if it has a part of that.
    pub stream_position: Option<u32>,
}

/// What a frame does at one depth.
pub(crate) enum Change {
    Add(u16),
    Remove,
    Character(u16),
    Matrix(Matrix),
    Tint(Tint),
    Ratio(u16),
    Name(String),
    Mask(u16),
}

/// A character at a depth.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Placement {
    pub character: u16,
    /// The frame that added it, or 0 if none did.
    pub since: u16,
    pub matrix: Matrix,
    pub tint: Tint,
    /// How far a morph has gone.
    pub ratio: u16,
    pub name: String,
    /// It is not drawn, but masks what is above it as far as this depth.
    pub masks_to: Option<u16>,
}

pub(crate) struct Button {
    /// It can take over a press that began elsewhere.
    pub is_menu_item: bool,
    pub parts: Vec<(swf::ButtonState, u16, Placement)>,
    pub scripts: Vec<(swf::ButtonActionCondition, Rc<[u8]>)>,
    pub cues: Vec<(swf::ButtonActionCondition, Cue)>,
}

impl Placement {
    pub fn new(character: u16, since: u16) -> Self {
        let (matrix, tint, name) = (Matrix::IDENTITY, Tint::NONE, String::new());
        Self { character, since, matrix, tint, ratio: 0, name, masks_to: None }
    }
}

impl Change {
    /// Whether it leaves the same character in its place, with the same name and role.
    pub fn is_motion(&self) -> bool {
        matches!(self, Self::Matrix(_) | Self::Tint(_) | Self::Ratio(_))
    }

    pub fn alter(&self, placed: &mut Placement) {
        match self {
            Self::Add(_) | Self::Remove => {}
            Self::Character(id) => placed.character = *id,
            Self::Matrix(matrix) => placed.matrix = *matrix,
            Self::Tint(tint) => placed.tint = *tint,
            Self::Ratio(ratio) => placed.ratio = *ratio,
            Self::Name(name) => placed.name.clone_from(name),
            Self::Mask(top) => placed.masks_to = Some(*top),
        }
    }
}

impl Frame {
    /// Makes its changes, as frame `number`.
    pub fn apply(&self, number: u16, depths: &mut BTreeMap<u16, Placement>) {
        for (depth, change) in &self.changes {
            match (change, depths.get_mut(depth)) {
                (Change::Add(id), _) | (Change::Character(id), None) => {
                    depths.insert(*depth, Placement::new(*id, number));
                }
                (Change::Remove, _) => drop(depths.remove(depth)),
                (_, None) => {}
                (_, Some(placed)) => change.alter(placed),
            }
        }
    }
}

impl Timeline {
    pub fn length(&self) -> u16 {
        self.frames.len() as u16
    }

    pub fn frame(&self, number: u16) -> Option<&Frame> {
        self.frames.get(usize::from(number).checked_sub(1)?)
    }

    pub fn find_label(&self, label: &str) -> Option<u16> {
        self.labels.iter().find(|own| own.0.eq_ignore_ascii_case(label)).map(|own| own.1)
    }
}

impl Movie {
    pub fn frame_count(&self) -> u16 {
        self.timeline(MAIN).map_or(0, Timeline::length)
    }

    pub fn find_label(&self, label: &str) -> Option<u16> {
        self.timeline(MAIN)?.find_label(label)
    }

    pub fn label(&self, frame: u16) -> Option<&str> {
        Some(&self.timeline(MAIN)?.labels.iter().find(|own| own.1 == frame)?.0)
    }

    /// How long a frame lasts at a rate. Flash takes no more than 120 a second.
    pub fn period(rate: f64) -> Time {
        Time::from_flicks((Time::SECOND.flicks() as f64 / rate.clamp(0.01, 120.0)) as u64)
    }

    pub fn sound(&self, id: u16) -> Option<&Sound> {
        self.sounds.get(&id)
    }

    fn has_no_motion(&self) -> bool {
        self.characters.values().all(|character| match character {
            Character::Clip(timeline) => timeline.length() == 1,
            Character::Button(_) => false,
            Character::Field(field) => !field.is_editable(),
            _ => true,
        })
    }

    pub(crate) fn timeline(&self, id: u16) -> Option<&Timeline> {
        if let Character::Clip(timeline) = self.characters.get(&id)? {
            Some(timeline)
        } else {
            None
        }
    }

    pub(crate) fn button(&self, id: u16) -> Option<&Button> {
        if let Character::Button(button) = self.characters.get(&id)? { Some(button) } else { None }
    }

    pub(crate) fn text(&self, text: &swf::SwfStr) -> String {
        text.to_string_lossy(swf::SwfStr::encoding_for_version(self.version))
    }
}
