//! The picture of a stage, drawn only when someone looks.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use director_formats::Version;
use director_formats::bitmap::{Depth, PixelsMut};
use director_formats::cast::Transition;
use director_formats::palette::{BuiltInPalette, Palette};
use footlight_core::{Picture, Point, Rect, Rgb};
use serde::{Deserialize, Serialize};

use crate::changes::{Changes, Outline};
use crate::draw::decals::Decals;
use crate::draw::pixel::{COLOR, OPAQUE};
use crate::draw::{Canvas, block_of, vector};
use crate::paint::{Surface, bitmap_of};
use crate::transition::{Fraction, Passage};
use crate::{Image, Layer, PixelFormat, Scene, SharedPalette, Stroke};

/// No side of a stage is longer than this.
pub const LONGEST_SIDE: u32 = 4096;
/// Scenes with trails pile up until there are this many, and are then drawn.
const MOST_PENDING: usize = 64;
/// Beyond this many dirty rectangles, it is quicker to repaint the one around them.
const MOST_RECTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StageDepth {
    /// 8 bits: inks act on palette indices, and a change of palette recolours everything.
    Indexed,
    /// 32 bits.
    Direct,
}

impl StageDepth {
    /// Indexed for a movie that was saved on a screen of 256 colours or fewer, before Director 7
    /// brought colours that no palette holds.
    pub fn for_movie(version: Version, color_depth: u16) -> Self {
        if version < Version::D7 && color_depth <= 8 { Self::Indexed } else { Self::Direct }
    }

    /// The depth of the stage's image.
    pub fn of_image(self) -> Depth {
        if self == Self::Indexed { Depth::Eight } else { Depth::ThirtyTwo }
    }
}

/// Its serialised form depends only on the scenes presented, not on when it was looked at.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Stage {
    depth: StageDepth,
    revision: u64,
    /// The outline of the last scene presented.
    latest: Option<Outline>,
    /// What an indexed stage shows its indices in.
    shown_palette: SharedPalette,
    /// Whether the picture may hold trails, and so does not follow from the last scene alone.
    has_history: bool,
    /// Palette indices or colours, as they were after the scene `drawn`.
    values: Rc<Picture>,
    /// `None` when every pixel is due to be repainted.
    drawn: Option<Outline>,
    pending: Vec<(Scene, Outline)>,
    /// The colours of an indexed stage, and the area in which they are out of date.
    colored: Rc<Picture>,
    stale: Option<Rect>,
    /// Shared with the copies of this stage.
    decals: Rc<RefCell<Decals>>,
    warnings: BTreeSet<String>,
    /// The last snapshot, and the revision that it is of.
    snapshot: Option<(u64, Rc<Image>)>,
    passage: Option<Passage>,
    /// The last step of a transition that was looked at, and the revision that it is of.
    passing: Option<(u64, Rc<Picture>)>,
}

impl Stage {
    /// White until a scene is presented. Sides are kept between 1 and [`LONGEST_SIDE`].
    pub fn new(width: u32, height: u32, depth: StageDepth) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, LONGEST_SIDE));
        let white = match depth {
            StageDepth::Indexed => u32::from_be_bytes([u8::MAX, 0, 0, 0]),
            StageDepth::Direct => Rgb::WHITE.to_pixel(),
        };
        Self::showing(Picture::filled(width, height, white), depth)
    }

    fn showing(values: Picture, depth: StageDepth) -> Self {
        Self {
            depth,
            revision: 0,
            latest: None,
            shown_palette: SharedPalette::built_in(BuiltInPalette::SystemMac),
            has_history: false,
            stale: Some(rect_of(&values)),
            values: Rc::new(values),
            drawn: None,
            pending: Vec::new(),
            colored: Rc::default(),
            decals: Rc::default(),
            warnings: BTreeSet::new(),
            snapshot: None,
            passage: None,
            passing: None,
        }
    }

    pub fn rect(&self) -> Rect {
        rect_of(&self.values)
    }

    pub fn depth(&self) -> StageDepth {
        self.depth
    }

    /// The bytes of pixels that a clone takes, once either is drawn on.
    pub fn weight(&self) -> usize {
        let passing = self.passing.iter().map(|(_, picture)| picture);
        let pictures = [&self.values, &self.colored].into_iter().chain(passing);
        pictures.map(|picture| size_of_val(picture.pixels())).sum()
    }

    /// Goes up whenever the picture may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes `scene` the one on show, and tells whether it differs from the last.
    pub fn present(&mut self, scene: Scene) -> bool {
        let is_indexed = self.depth == StageDepth::Indexed;
        let is_recolored =
            self.show_palette(scene.shown_palette.as_ref().unwrap_or(&scene.palette));
        let outline = Outline::of(&scene, is_indexed);
        let is_redrawn = self.latest.as_ref() != Some(&outline);
        if is_redrawn {
            self.enqueue(scene, outline);
            self.revise();
        }
        is_recolored || is_redrawn
    }

    fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// What an indexed stage shows its indices in.
    pub fn shown_palette(&self) -> &SharedPalette {
        &self.shown_palette
    }

    /// Recolours an indexed stage until the next scene, and tells whether that changed it.
    pub fn show_palette(&mut self, palette: &SharedPalette) -> bool {
        let is_recolored = self.depth == StageDepth::Indexed && *palette != self.shown_palette;
        if is_recolored {
            self.shown_palette = palette.clone();
            self.stale = Some(self.rect());
            self.revise();
        }
        is_recolored
    }

    /// Presents `scene` behind the picture that is on show, for a transition to bring it out.
    ///
    /// False if the transition is for the changing area, and there is none.
    pub fn present_through(&mut self, scene: Scene, transition: Transition) -> bool {
        let area = if transition.changing_area_only {
            self.changing_area(&scene)
        } else {
            Some(self.rect())
        };
        self.passage = area.map(|area| {
            let old = Rc::new(self.picture().clone());
            Passage { transition, area, old, progress: Fraction::default(), turns: Rc::default() }
        });
        self.present(scene);
        self.revise();
        self.passage.is_some()
    }

    fn changing_area(&self, scene: &Scene) -> Option<Rect> {
        let outline = Outline::of(scene, self.depth == StageDepth::Indexed);
        let Changes { repainted, stamped } =
            outline.changes_since(self.latest.as_ref(), self.rect());
        let stamped = stamped.into_iter().map(|place| scene.layers[place].bounds());
        stamped
            .filter_map(|area| area.intersection(self.rect()))
            .chain(repainted)
            .reduce(Rect::union)
    }

    pub fn advance_transition(&mut self, progress: Fraction) {
        if let Some(passage) = self.passage.as_mut().filter(|passage| passage.progress != progress)
        {
            passage.progress = progress;
            self.revise();
        }
    }

    pub fn end_transition(&mut self) {
        (self.passage, self.passing) = (None, None);
        self.revise();
    }

    /// Has the next scene repaint the whole stage, which wipes out any trails.
    pub fn repaint_all(&mut self) {
        self.latest = None;
    }

    fn enqueue(&mut self, scene: Scene, outline: Outline) {
        let stage = self.rect();
        let repaints_all = self.latest.is_none()
            || self.has_history
                && outline.changes_since(self.latest.as_ref(), stage).repainted.contains(&stage);
        if repaints_all {
            self.pending.clear();
            self.drawn = None;
            self.has_history = false;
        }
        self.has_history |= outline.has_trails();
        if !self.has_history {
            self.pending.clear();
        }
        self.latest = Some(outline.clone());
        self.pending.push((scene, outline));
        if self.pending.len() >= MOST_PENDING {
            self.flush();
        }
    }

    /// Draws whatever has been presented since the last look.
    pub fn picture(&mut self) -> &Picture {
        self.flush();
        let new = match self.depth {
            StageDepth::Direct => &self.values,
            StageDepth::Indexed => {
                self.color_stale_area();
                &self.colored
            }
        };
        let Some(passage) = &self.passage else { return new };
        self.passing.take_if(|(of, _)| *of != self.revision);
        &self.passing.get_or_insert_with(|| (self.revision, Rc::new(passage.picture(new)))).1
    }

    /// A copy of the picture as an image, of indices if the stage is indexed.
    pub fn snapshot(&mut self) -> Result<Rc<Image>, String> {
        if let Some((_, image)) = self.snapshot.as_ref().filter(|(of, _)| *of == self.revision) {
            return Ok(image.clone());
        }
        self.flush();
        let (width, height) = (self.values.width(), self.values.height());
        let values = self.values.pixels().iter().copied();
        let image = Image::new(bitmap_of(width, height, self.depth.of_image(), values)?);
        self.snapshot = Some((self.revision, image.clone()));
        Ok(image)
    }

    /// One pixel of what [`Self::snapshot`] would give. `None` outside the stage.
    pub fn value(&mut self, point: Point) -> Option<u32> {
        self.flush();
        let value = self.values.pixel(point.x.try_into().ok()?, point.y.try_into().ok()?)?;
        Some(if self.depth == StageDepth::Indexed { value & COLOR } else { value })
    }

    /// Draws over the picture. Like a trail, that stays until its area is repainted.
    pub fn paint(&mut self, format: &PixelFormat, stroke: &Stroke) -> Result<(), String> {
        let bounds = self.rect();
        let Some(area) = stroke.area(bounds) else { return Ok(()) };
        self.flush();
        self.has_history = true;
        self.revise();
        self.stale = Some(self.stale.map_or(area, |stale| stale.union(area)));
        let pixels = PixelsMut::Direct(Rc::make_mut(&mut self.values).pixels_mut());
        Surface { pixels, bounds, format, forced_bits: OPAQUE }.apply(stroke)
    }

    /// Why pictures were left blank in what has been drawn since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings).into_iter().collect()
    }

    fn flush(&mut self) {
        for (scene, outline) in std::mem::take(&mut self.pending) {
            let mut changes = outline.changes_since(self.drawn.as_ref(), self.rect());
            // Repainting more than has changed is harmless only where there are no trails.
            if !self.has_history {
                changes.repainted = merged(&changes.repainted);
            }
            self.draw(&scene, &changes);
            self.drawn = Some(outline);
        }
    }

    fn draw(&mut self, scene: &Scene, changes: &Changes) {
        let stage = self.rect();
        let mut decals = self.decals.borrow_mut();
        let mut canvas =
            Canvas::new(Rc::make_mut(&mut self.values), self.depth, scene, &mut decals);
        let mut draw_layers =
            |canvas: &mut Canvas, layers: &mut dyn Iterator<Item = &Layer>, area: Rect| {
                for layer in layers {
                    if let Err(warning) = canvas.draw(layer, area) {
                        self.warnings.insert(warning.to_owned());
                    }
                }
                self.stale = Some(self.stale.map_or(area, |stale| stale.union(area)));
            };
        for &place in &changes.stamped {
            if let Some(area) = scene.layers[place].bounds().intersection(stage) {
                // What lies above stays above. Other stamped layers get their own turn.
                let is_due = |other: &usize| {
                    *other == place || changes.stamped.binary_search(other).is_err()
                };
                let places = (place..scene.layers.len()).filter(is_due);
                draw_layers(&mut canvas, &mut places.map(|place| &scene.layers[place]), area);
            }
        }
        for &area in &changes.repainted {
            canvas.erase(area);
            draw_layers(&mut canvas, &mut scene.layers.iter(), area);
        }
    }

    fn color_stale_area(&mut self) {
        let Some(area) = self.stale.take() else { return };
        if self.colored.pixels().is_empty() {
            self.colored = self.values.clone();
        }
        let colors = self.shown_palette.pixels_at(Depth::Eight);
        let width = self.values.width() as usize;
        let indices = &self.values.pixels()[area.top as usize * width + area.left as usize..];
        vector::expand(block_of(indices, width, Rc::make_mut(&mut self.colored), area), colors);
    }
}

fn rect_of(picture: &Picture) -> Rect {
    Rect::new(0, 0, picture.width() as i32, picture.height() as i32)
}

/// Fewer rectangles that cover at least as much.
fn merged(rects: &[Rect]) -> Vec<Rect> {
    if rects.len() > MOST_RECTS {
        return rects.iter().copied().reduce(Rect::union).into_iter().collect();
    }
    let mut merged: Vec<Rect> = Vec::new();
    for mut rect in rects.iter().copied() {
        while let Some(place) = merged.iter().position(|other| other.intersection(rect).is_some()) {
            rect = rect.union(merged.swap_remove(place));
        }
        merged.push(rect);
    }
    merged
}

/// A stage with nothing pending.
#[derive(Serialize, Deserialize)]
struct Stored {
    depth: StageDepth,
    revision: u64,
    latest: Option<Outline>,
    shown_palette: Palette,
    has_history: bool,
    values: Picture,
    passage: Option<Passage>,
}

impl From<Stage> for Stored {
    fn from(mut stage: Stage) -> Self {
        stage.flush();
        let Stage { depth, revision, latest, has_history, values, passage, .. } = stage;
        let (shown_palette, values) =
            (Palette::clone(&stage.shown_palette), Rc::unwrap_or_clone(values));
        Self { depth, revision, latest, shown_palette, has_history, values, passage }
    }
}

impl TryFrom<Stored> for Stage {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { depth, revision, latest, shown_palette, has_history, values, passage } =
            stored;
        let (width, height) = (values.width(), values.height());
        let is_sound = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side))
            && values.pixels().len() == (width * height) as usize;
        if !is_sound {
            return Err("the stored stage has an impossible size");
        }
        let (drawn, shown_palette) = (latest.clone(), SharedPalette::new(shown_palette));
        let blank = Self::showing(values, depth);
        Ok(Self { revision, latest, shown_palette, has_history, drawn, passage, ..blank })
    }
}
