//! Layers kept as they were last drawn: decoded, tinted, cut out, stretched and turned.

use footlight_core::{Point, Rect};
use rustc_hash::FxHashMap;

use super::ink::Operation;
use super::pixel::alpha;
use crate::fingerprint::fingerprint;
use crate::{Content, Layer};

/// All the decals of a stage together have no more pixels than this.
const MOST_PIXELS: usize = 4 << 20;
const MOST_PIXELS_IN_ONE: usize = MOST_PIXELS / 4;
/// A decal that has not been used for this many scenes is dropped.
const PATIENCE: u64 = 120;
/// A pattern repeats after this many pixels of the stage.
const PATTERN_SIZE: i32 = 8;

/// The values of a layer over its bounds.
pub struct Decal {
    pub values: Vec<u32>,
    pub coverage: Coverage,
    pub operation: Operation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Solid,
    /// Each value is opaque or clear.
    CutOut,
    Translucent,
}

impl Decal {
    pub fn new(values: Vec<u32>, operation: Operation) -> Self {
        let all = |test: fn(u8) -> bool| values.iter().all(|&value| test(alpha(value)));
        let coverage = if all(|alpha| alpha == u8::MAX) {
            Coverage::Solid
        } else if all(|alpha| matches!(alpha, 0 | u8::MAX)) {
            Coverage::CutOut
        } else {
            Coverage::Translucent
        };
        Self { values, coverage, operation }
    }
}

#[derive(Default)]
pub struct Decals {
    entries: FxHashMap<u64, Entry>,
    pixels: usize,
    scenes: u64,
}

struct Entry {
    last_used: u64,
    decal: Option<Decal>,
}

impl Decals {
    pub fn begin_scene(&mut self) {
        self.scenes += 1;
        let is_crowded = self.pixels > MOST_PIXELS - MOST_PIXELS_IN_ONE;
        if is_crowded || self.scenes.is_multiple_of(PATIENCE) {
            let oldest = self.scenes - if is_crowded { 1 } else { PATIENCE };
            self.entries.retain(|_, entry| entry.last_used >= oldest);
            let decals = self.entries.values().filter_map(|entry| entry.decal.as_ref());
            self.pixels = decals.map(|decal| decal.values.len()).sum();
        }
    }

    /// A decal is made only when a look comes for the second time, since many never do.
    ///
    /// `setting` stands for whatever in the scene decides a layer's values.
    pub fn get(
        &mut self,
        layer: &Layer,
        setting: u64,
        make: impl FnOnce() -> Option<Decal>,
    ) -> Option<&Decal> {
        let pixels = pixels_in(layer.bounds()).filter(|&pixels| pixels <= MOST_PIXELS_IN_ONE)?;
        let mut is_new = false;
        let entry = self.entries.entry(look_of(layer, setting)).or_insert_with(|| {
            is_new = true;
            Entry { last_used: 0, decal: None }
        });
        entry.last_used = self.scenes;
        if entry.decal.is_none() && !is_new && self.pixels + pixels <= MOST_PIXELS {
            entry.decal = Some(make()?);
            self.pixels += pixels;
        }
        entry.decal.as_ref()
    }
}

impl std::fmt::Debug for Decals {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Decals({} pixels)", self.pixels)
    }
}

fn pixels_in(rect: Rect) -> Option<usize> {
    let [width, height] = [rect.right.abs_diff(rect.left), rect.bottom.abs_diff(rect.top)];
    width.checked_mul(height).map(|pixels| pixels as usize)
}

/// Leaves out what a decal does not depend on, so that moving or fading a sprite keeps it.
fn look_of(layer: &Layer, setting: u64) -> u64 {
    let Layer { content, rect, quad, ink, opacity, fore_color, back_color, .. } = layer;
    let place = match content {
        _ if quad.is_some() => rect.top_left(),
        Content::Bitmap(_) | Content::Text { .. } => Point::new(0, 0),
        Content::Shape(_) => {
            Point::new(rect.left.rem_euclid(PATTERN_SIZE), rect.top.rem_euclid(PATTERN_SIZE))
        }
        _ => rect.top_left(),
    };
    let size = (rect.right.wrapping_sub(rect.left), rect.bottom.wrapping_sub(rect.top));
    let inking = (ink, *opacity == u8::MAX, fore_color, back_color);
    fingerprint(&(setting, content, place, size, quad, inking))
}
