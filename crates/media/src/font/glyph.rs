//! Turns outlines into pixels.
//!
//! Only the basic floating-point operations are used, which give the same bits on every platform.

use footlight_core::{Point, Rect};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{
    DrawSettings, Engine, HintingInstance, HintingOptions, OutlinePen, SmoothMode, Target,
};
use zeno::{Command, Mask, PathBuilder, Transform};

use super::face::{Face, Family};
use super::scan::scan;
use super::{FontKey, THOUSAND, small};

/// Stretching spoils hinted stems, so within these ratios crisp glyphs are only spaced out.
const UNSTRETCHED: std::ops::RangeInclusive<f32> = 0.93..=1.3;

/// The coverage of one character.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    top_left: Point,
    width: usize,
    coverage: Vec<u8>,
}

impl Glyph {
    /// The covered pixels, row by row, relative to the pen's position on the baseline.
    pub fn pixels(&self) -> impl Iterator<Item = (Point, u8)> {
        self.coverage.chunks(self.width.max(1)).zip(0..).flat_map(move |(row, y)| {
            let covered = row.iter().zip(0..).filter(|&(&coverage, _)| coverage > 0);
            covered.map(move |(&coverage, x)| (self.top_left + Point::new(x, y), coverage))
        })
    }

    pub(super) fn from_points(ink: &[Point]) -> Self {
        let pixels = ink.iter().map(|&point| Rect::sized(point, 1, 1));
        let bounds = pixels.reduce(Rect::union).unwrap_or_default();
        let (top_left, width) = (bounds.top_left(), bounds.width() as usize);
        let mut coverage = vec![0; width * bounds.height() as usize];
        for point in ink.iter().map(|&point| point - top_left) {
            coverage[point.y as usize * width + point.x as usize] = u8::MAX;
        }
        Self { top_left, width, coverage }
    }

    /// Of an outline in pixels, whose y grows upwards.
    pub(super) fn of_outline(outline: &[Command], anti_aliased: bool) -> Self {
        if anti_aliased { Self::smooth(outline, 1.0, 0.0) } else { Self::crisp(outline, 1.0, 0.0) }
    }

    /// Made bold by drawing it again one pixel to the right.
    pub(super) fn smeared(self) -> Self {
        let mut coverage = Vec::new();
        for row in self.coverage.chunks(self.width.max(1)) {
            let (own, shifted) = (row.iter().chain(&[0]), [0].iter().chain(row));
            coverage.extend(own.zip(shifted).map(|(own, shifted)| own.saturating_add(*shifted)));
        }
        Self { width: self.width + 1, coverage, ..self }
    }

    fn smooth(outline: &[Command], stretch: f32, shift: f32) -> Self {
        let (coverage, place) = Mask::new(&placed(outline, stretch, shift)).render();
        Self { top_left: Point::new(place.left, place.top), width: place.width as usize, coverage }
    }

    fn crisp(outline: &[Command], stretch: f32, shift: f32) -> Self {
        Self::from_points(&scan(&placed(outline, stretch, shift)))
    }

    /// The first and last columns with any ink.
    fn ink_columns(&self) -> Option<(i32, i32)> {
        let columns = || self.pixels().map(|(point, _)| point.x);
        columns().min().zip(columns().max())
    }
}

/// Also turns the outline over, since a font's y grows upwards.
fn placed(outline: &[Command], stretch: f32, shift: f32) -> Vec<Command> {
    let transform = Transform::new(stretch, 0.0, 0.0, -1.0, shift, 0.0);
    outline.iter().map(|command| command.transform(&transform)).collect()
}

/// Draws the glyphs of one font.
pub(super) struct Painter {
    size: Size,
    hinting: Option<HintingInstance>,
    stretch: f32,
    key: FontKey,
}

impl Painter {
    pub fn new(face: &Face, key: FontKey) -> Self {
        let pixels = ((key.size * key.substitute.height + THOUSAND / 2) / THOUSAND).max(1);
        let size = Size::new(pixels as f32);
        let target = if key.anti_aliased { SmoothMode::Light.into() } else { Target::Mono };
        let options = HintingOptions { engine: Engine::Interpreter, target };
        let hinting = HintingInstance::new(&face.outlines, size, LocationRef::default(), options);
        let stretch = (key.size * key.substitute.width) as f32 / (pixels * THOUSAND) as f32;
        Self { size, hinting: hinting.ok(), stretch, key }
    }

    /// Draws a character to suit a cell `advance` pixels wide.
    pub fn paint(&self, face: &Face, character: char, advance: i32) -> Glyph {
        let FontKey { substitute, size, bold, italic, anti_aliased, .. } = self.key;
        let is_small =
            small::SIZES.contains(&size) && !anti_aliased && substitute.family != Family::Serif;
        let drawn = is_small.then(|| small::glyph(character, advance, bold, italic)).flatten();
        drawn.unwrap_or_else(|| self.paint_outline(face, character, advance))
    }

    fn paint_outline(&self, face: &Face, character: char, advance: i32) -> Glyph {
        let Some((outline, own_advance)) = self.outline(face, character) else {
            return Glyph::default();
        };
        let advance = advance as f32;
        if self.key.anti_aliased {
            let stretch = self.stretch.min(advance / own_advance);
            return Glyph::smooth(&outline, stretch, (advance - own_advance * stretch) / 2.0);
        }
        let stretch = if UNSTRETCHED.contains(&self.stretch) { 1.0 } else { self.stretch };
        let mut glyph = Glyph::crisp(&outline, stretch, 0.0);
        let spare = (advance - own_advance * stretch) as i32;
        if spare >= 0 || self.key.italic {
            glyph.top_left.x += spare / 2;
            return glyph;
        }
        squeezed(glyph, &outline, stretch, advance as i32)
    }

    fn outline(&self, face: &Face, character: char) -> Option<(Vec<Command>, f32)> {
        let settings = match &self.hinting {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(self.size, LocationRef::default()),
        };
        let mut pen = Pen(Vec::new());
        let metrics = face.outlines.get(face.glyph_id(character))?.draw(settings, &mut pen).ok()?;
        Some((pen.0, metrics.advance_width?.max(1.0)))
    }
}

/// Fits a glyph into a cell narrower than its own, leaving a column between it and the next.
fn squeezed(mut glyph: Glyph, outline: &[Command], stretch: f32, advance: i32) -> Glyph {
    let Some((first, last)) = glyph.ink_columns() else { return glyph };
    let (ink, room) = (last + 1 - first, (advance - 1).max(1));
    if ink <= room {
        glyph.top_left.x += (room + 1 - ink) / 2 - first;
        return glyph;
    }
    let ratio = room as f32 / ink as f32;
    Glyph::crisp(outline, stretch * ratio, -(first as f32) * ratio)
}

pub(super) struct Pen(pub Vec<Command>);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to([x, y]);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to([control_x, control_y], [x, y]);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.curve_to([x0, y0], [x1, y1], [x, y]);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
