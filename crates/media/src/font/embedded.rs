//! A movie's own font at one size, made bold or italic if it was not recorded so.

use std::rc::Rc;

use zeno::Transform;

use super::portable::{Fit, PortableFont, StrikeGlyph};
use super::{FontKey, Glyph};

/// How far an italic that is made from upright letters leans.
const LEAN: f32 = 0.25;

pub(super) struct Embedded {
    pub font: Rc<PortableFont>,
    pub key: FontKey,
}

impl Embedded {
    pub fn advance(&self, character: char) -> Option<i32> {
        let of_bitmap = self.bitmap(character).and_then(|bitmap| bitmap.advance);
        let advance = of_bitmap.or_else(|| self.font.advance(character, self.key.size))?;
        Some(advance + i32::from(self.is_smeared()))
    }

    pub fn glyph(&self, character: char) -> Option<Glyph> {
        let bitmap = self.bitmap(character).filter(|_| !self.is_slanted());
        let glyph = match bitmap {
            Some(bitmap) => Glyph::from_points(&bitmap.ink()),
            None => self.draw_outline(character)?,
        };
        Some(if self.is_smeared() { glyph.smeared() } else { glyph })
    }

    fn draw_outline(&self, character: char) -> Option<Glyph> {
        let fit = if self.key.anti_aliased { Fit::Heights } else { Fit::HeightsAndWidths };
        let mut outline = self.font.outline(character, self.key.size, fit)?;
        if self.is_slanted() {
            let slant = Transform::new(1.0, 0.0, LEAN, 1.0, 0.0, 0.0);
            outline.iter_mut().for_each(|command| *command = command.transform(&slant));
        }
        Some(Glyph::of_outline(&outline, self.key.anti_aliased))
    }

    fn bitmap(&self, character: char) -> Option<StrikeGlyph<'_>> {
        self.font.bitmap(character, self.key.size).filter(|_| !self.key.anti_aliased)
    }

    fn is_smeared(&self) -> bool {
        self.key.bold && !self.font.bold
    }

    fn is_slanted(&self) -> bool {
        self.key.italic && !self.font.italic
    }
}
