//! A film loop member: a score of its own.

use std::rc::Rc;

use director_formats::Score;
use director_formats::score::Draft;
use footlight_core::Rect;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct FilmLoop {
    /// The part of its own score's coordinates that a sprite shows.
    pub rect: Rect,
    pub loops: bool,
    /// It keeps its size in a sprite of another, in the corner or at the centre.
    pub crop: bool,
    pub center: bool,
    /// Whether the sound channels of its score are played.
    pub sound: bool,
    #[serde(skip)]
    pub score: Rc<Score>,
    /// The score of a loop that a script made.
    pub(super) draft: Option<Rc<Draft>>,
}

impl FilmLoop {
    /// In its score, the `castLib` of the members that are in the loop's own cast.
    pub const OWN_CAST: u16 = u16::MAX;

    pub fn of(draft: Rc<Draft>, rect: Rect) -> Self {
        Self {
            rect,
            loops: true,
            crop: false,
            center: false,
            sound: true,
            score: Rc::new(draft.score()),
            draft: Some(draft),
        }
    }

    /// As a movie's score, whose first cast stands in for the loop's own.
    pub fn draft(&self) -> Draft {
        let mut draft = Draft::of(&self.score, &[]);
        let sprites = draft.frames.iter_mut().flat_map(|frame| frame.sprites.values_mut());
        for id in sprites.filter_map(|sprite| sprite.member.as_mut()) {
            if id.cast_lib == Self::OWN_CAST {
                id.cast_lib = 1;
            }
        }
        draft
    }

    /// The frame of its score that a sprite shows once it is `age` frames old.
    pub fn frame_at(&self, age: u32) -> u32 {
        let length = self.score.frame_count().max(1);
        1 + if self.loops { age % length } else { age.min(length - 1) }
    }
}
