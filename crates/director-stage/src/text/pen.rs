//! A character style made concrete: its font, its measurements and how it draws.

use std::rc::Rc;

use director_formats::text::{
    CharacterStyle, Effect, Effects, LineMetrics, LinkState, TextKind, TextMember,
};
use footlight_core::{Point, Rect, Rgb};
use media::font::{Font, FontRequest, Fonts};

use super::bounded;
use super::canvas::Canvas;

/// How far superscripts rise and subscripts sink. They keep their size.
const SCRIPT_SHIFT: i32 = 3;
/// An underline gains a pixel of thickness for each this many of font size.
const SIZE_PER_RULE_PIXEL: i32 = 18;

fn link_colour(state: LinkState) -> Rgb {
    match state {
        LinkState::Normal => Rgb::new(0, 0, 0xFF),
        LinkState::Active => Rgb::new(0xFF, 0, 0),
        LinkState::Visited => Rgb::new(0x80, 0, 0x80),
    }
}

#[derive(Debug)]
pub(super) struct Pen {
    pub font: Rc<Font>,
    pub metrics: LineMetrics,
    pub colour: Rgb,
    effects: Effects,
    spacing: i32,
    kerned: bool,
}

impl Pen {
    pub fn new(style: &CharacterStyle, member: &TextMember, fonts: &Fonts) -> Self {
        let (frame, mut effects, mut colour) = (&member.frame, style.effects, style.colour);
        if frame.link_styles && style.link.is_some() {
            effects.set(Effect::Underline, true);
            colour = link_colour(style.link_state);
        }
        let font = fonts.get(FontRequest {
            name: &style.font,
            size: style.size,
            bold: effects.has(Effect::Bold),
            italic: effects.has(Effect::Italic),
            anti_aliased: frame.anti_alias && style.size >= frame.anti_alias_threshold,
        });
        let pixel_if = |effect| i32::from(effects.has(effect));
        let widening = pixel_if(Effect::Outline) + pixel_if(Effect::Shadow);
        let tracking = pixel_if(Effect::Extend) - pixel_if(Effect::Condense);
        let is_field = matches!(member.kind, TextKind::Field | TextKind::Button(_));
        let metrics = style.saved_metrics.unwrap_or(LineMetrics {
            ascent: font.ascent() + SCRIPT_SHIFT * pixel_if(Effect::Superscript),
            descent: font.descent()
                + SCRIPT_SHIFT * pixel_if(Effect::Subscript)
                + font.leading() * i32::from(is_field),
        });
        Self {
            font,
            metrics: LineMetrics {
                ascent: bounded(metrics.ascent),
                descent: bounded(metrics.descent),
            },
            colour,
            effects,
            spacing: bounded(style.spacing) + widening + tracking,
            kerned: frame.kerning && style.size >= frame.kerning_threshold,
        }
    }

    pub fn advance(&self, character: char, next: Option<char>) -> i32 {
        if character.is_control() {
            return 0;
        }
        let next = next.filter(|_| self.kerned);
        let kerning = next.map_or(0, |next| self.font.kerning(character, next));
        (self.font.advance(character) + kerning + self.spacing).max(0)
    }

    /// Draws a character, and its share of any underline, from a point on the baseline.
    pub fn draw(&self, canvas: &mut Canvas, character: char, at: Point, advance: i32) {
        let has = |effect| self.effects.has(effect);
        let shift = i32::from(has(Effect::Subscript)) - i32::from(has(Effect::Superscript));
        let at = at + Point::new(0, SCRIPT_SHIFT * shift);
        if !character.is_control() {
            self.draw_glyph(canvas, character, at);
        }
        let thickness = (self.font.size() / SIZE_PER_RULE_PIXEL).max(1);
        let rules = [(Effect::Underline, thickness), (Effect::Strikeout, -self.font.size() / 3)];
        for (_, y) in rules.into_iter().filter(|&(effect, _)| has(effect)) {
            canvas.fill(Rect::sized(at + Point::new(0, y), advance, thickness), self.colour);
        }
    }

    /// Outlined and shadowed letters are hollow: a smear with the letter cut out of it.
    fn draw_glyph(&self, canvas: &mut Canvas, character: char, at: Point) {
        let glyph = self.font.glyph(character);
        let shadowed = self.effects.has(Effect::Shadow);
        if !shadowed && !self.effects.has(Effect::Outline) {
            for (point, coverage) in glyph.pixels() {
                canvas.cover(at + point, self.colour, coverage);
            }
            return;
        }
        let reach = 3 + i32::from(shadowed);
        for (point, _) in glyph.pixels() {
            canvas.fill(Rect::sized(at + point - Point::new(1, 1), reach, reach), self.colour);
        }
        for (point, _) in glyph.pixels() {
            canvas.clear(at + point);
        }
    }
}
