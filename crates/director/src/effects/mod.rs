//! Transitions and palette effects: what happens around a draw, and takes time.

mod palettes;
mod presentation;

use director_formats::PaletteId;
use director_formats::cast::Transition;
use director_formats::palette::Palette;
use serde::{Deserialize, Serialize};

pub use presentation::{Occasion, Presentation, transition_of};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Effects {
    /// What `puppetTransition` has asked of the next draw.
    pub transition: Option<Transition>,
    /// What `puppetPalette` has asked of the next draw.
    pub fade: Option<PuppetFade>,
    /// The palette of the last draw.
    drawn_in: Option<PaletteId>,
    /// What the stage shows in place of its palette, after cycling or in the midst of a fade.
    pub shown: Option<Palette>,
    span: Option<palettes::Span>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PuppetFade {
    /// As in the score, from 1 to 30.
    pub speed: u8,
    /// With more than one, the fade is spread over them and holds nothing up.
    pub frames: u16,
}

impl Effects {
    /// Whether the stage must be left as it is until the next frame or `updateStage`.
    pub fn are_waiting(&self) -> bool {
        self.transition.is_some() || self.fade.is_some()
    }
}
