//! What scripts have put on the screen, kept as a list instead of as pixels.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Paint {
    Fill(u8),
    Glyph { pen: Point, charset: u8, character: u8, colours: [u8; 16] },
    Image { corner: Point, room: u8, object: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// The part of it that is left.
    pub clip: Rect,
    pub paint: Paint,
}

/// Marks from the back to the front.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Layer(pub Vec<Mark>);

impl Layer {
    pub fn add(&mut self, mark: Mark) {
        /// Many screens full of letters.
        const MOST_MARKS: usize = 8192;
        match mark.paint {
            Paint::Fill(_) => self.cut(mark.clip),
            _ => self.0.retain(|old| *old != mark),
        }
        self.0.push(mark);
        self.0.drain(..self.0.len().saturating_sub(MOST_MARKS));
    }

    /// Takes away whatever is in `hole`.
    pub fn cut(&mut self, hole: Rect) {
        let mut kept = Vec::with_capacity(self.0.len());
        for &mark in &self.0 {
            let Some(hole) = mark.clip.intersection(hole) else {
                kept.push(mark);
                continue;
            };
            let around = [
                Rect { bottom: hole.top, ..mark.clip },
                Rect { top: hole.bottom, ..mark.clip },
                Rect { left: mark.clip.left, right: hole.left, ..hole },
                Rect { left: hole.right, right: mark.clip.right, ..hole },
            ];
            let pieces = around.into_iter().filter(|piece| !piece.is_empty());
            kept.extend(pieces.map(|clip| Mark { clip, ..mark }));
        }
        self.0 = kept;
    }
}
