//! The screen's three areas, and what is on them.

mod layer;
mod marking;

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

pub(crate) use layer::{Layer, Mark, Paint};
pub use marking::Pen;

use crate::actor::Sprite;
use crate::props::Stamp;

pub const SCREEN_WIDTH: i32 = 320;
pub const SCREEN_HEIGHT: i32 = 200;

/// From the top down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Text,
    Main,
    Verbs,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Screen {
    /// The width and height in strips of the patch around the player in a dark room.
    pub flashlight: (u8, u8),
    pub is_shaking: bool,
    pub(crate) shake_phase: u8,
    main_top: i32,
    main_bottom: i32,
    pub(crate) lights: Lights,
    /// These are in the room's coordinates.
    pub(crate) lit_patch: Option<Rect>,
    pub(crate) stamps: Vec<Stamp>,
    pub(crate) overlay: Layer,
    pub(crate) sprites: Vec<Sprite>,
    /// The text and verb areas.
    pub(crate) panels: Layer,
    pub(crate) speech: Layer,
}

/// The game's variable for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Lights(pub u8);

impl Lights {
    const ROOM: u8 = 2;
    const FLASHLIGHT: u8 = 4;
    const ACTORS: u8 = 8;

    pub fn show_room(self) -> bool {
        self.0 & Self::ROOM != 0
    }

    pub fn use_flashlight(self) -> bool {
        self.0 & Self::FLASHLIGHT != 0 && !self.show_room()
    }

    pub fn colour_actors(self) -> bool {
        self.0 & Self::ACTORS != 0
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            flashlight: (7, 7),
            is_shaking: false,
            shake_phase: 0,
            main_top: 16,
            main_bottom: 144,
            lights: Lights(Lights::ROOM | Lights::ACTORS),
            lit_patch: None,
            stamps: Vec::new(),
            overlay: Layer::default(),
            sprites: Vec::new(),
            panels: Layer::default(),
            speech: Layer::default(),
        }
    }
}

impl Screen {
    /// Gives the room the rows from `top` up to `bottom`, and clears the rest.
    pub fn divide(&mut self, top: i32, bottom: i32) {
        self.main_top = top.clamp(0, SCREEN_HEIGHT);
        self.main_bottom = bottom.clamp(self.main_top, SCREEN_HEIGHT);
        self.panels = Layer::default();
        self.overlay = Layer::default();
    }

    pub fn bounds(&self, area: Area) -> Rect {
        let (top, bottom) = match area {
            Area::Text => (0, self.main_top),
            Area::Main => (self.main_top, self.main_bottom),
            Area::Verbs => (self.main_bottom, SCREEN_HEIGHT),
        };
        Rect::new(0, top, SCREEN_WIDTH, bottom)
    }

    pub fn area_at(&self, y: i32) -> Option<Area> {
        let holds = |&area: &Area| self.bounds(area).contains(Point::new(0, y));
        [Area::Text, Area::Main, Area::Verbs].into_iter().find(holds)
    }

    pub fn has_speech(&self) -> bool {
        !self.speech.0.is_empty()
    }

    pub fn clear_speech(&mut self) {
        self.speech = Layer::default();
    }

    pub(crate) fn clear_room(&mut self) {
        self.lit_patch = None;
        self.stamps.clear();
        self.overlay = Layer::default();
        self.sprites.clear();
        self.clear_speech();
    }
}
