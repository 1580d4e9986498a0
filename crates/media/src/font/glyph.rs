//! Turns outlines into pixels.
//!
//! Only the basic floating-point operations are used, which give the same bits on every platform.

use footlight_core::Point;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{
    DrawSettings, Engine, HintingInstance, HintingOptions, OutlinePen, SmoothMode, Target,
};
use zeno::{Command, Mask, PathBuilder, Transform};

use super::face::Face;
use super::{FontKey, THOUSAND};

const HALF_COVERED: u8 = 128;
/// Two neighbours that share this much coverage have a thin stroke running between them.
const THIN_STROKE: u16 = 110;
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

    fn fill(outline: &[Command], stretch: f32, shift: f32) -> Self {
        let transform = Transform::new(stretch, 0.0, 0.0, -1.0, shift, 0.0);
        let (coverage, place) = Mask::new(outline).transform(Some(transform)).render();
        Self { top_left: Point::new(place.left, place.top), width: place.width as usize, coverage }
    }

    /// Makes each pixel black or white, without dropping strokes thinner than a pixel.
    fn sharpened(self) -> Self {
        let grey = &self.coverage;
        let sharp = |index: usize| {
            let column = index % self.width;
            let at = |index: Option<usize>| index.and_then(|index| grey.get(index).copied());
            let left = at(index.checked_sub(1).filter(|_| column > 0));
            let right = at(Some(index + 1).filter(|_| column + 1 < self.width));
            let (above, below) = (at(index.checked_sub(self.width)), at(Some(index + self.width)));
            grey[index] >= HALF_COVERED
                || is_ridge(left, grey[index], right)
                || is_ridge(above, grey[index], below)
        };
        let coverage = (0..grey.len()).map(|index| u8::MAX * u8::from(sharp(index))).collect();
        Self { coverage, ..self }
    }

    /// The first and last columns with any ink.
    fn ink_columns(&self) -> Option<(i32, i32)> {
        let columns = || self.pixels().map(|(point, _)| point.x);
        columns().min().zip(columns().max())
    }
}

fn is_ridge(before: Option<u8>, middle: u8, after: Option<u8>) -> bool {
    let [before, middle, after] = [before.unwrap_or(0), middle, after.unwrap_or(0)].map(u16::from);
    middle > before && middle >= after && middle + before.max(after) >= THIN_STROKE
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
        let Some((outline, own_advance)) = self.outline(face, character) else {
            return Glyph::default();
        };
        let advance = advance as f32;
        if self.key.anti_aliased {
            let stretch = self.stretch.min(advance / own_advance);
            return Glyph::fill(&outline, stretch, (advance - own_advance * stretch) / 2.0);
        }
        let stretch = if UNSTRETCHED.contains(&self.stretch) { 1.0 } else { self.stretch };
        let mut glyph = Glyph::fill(&outline, stretch, 0.0).sharpened();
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
    Glyph::fill(outline, stretch * ratio, -(first as f32) * ratio).sharpened()
}

struct Pen(Vec<Command>);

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
