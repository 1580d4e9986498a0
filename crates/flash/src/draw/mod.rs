//! What there is to see at one moment, and its pixels.

mod brush;
mod scan;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use brush::unmultiplied;
use brush::{Brush, multiply};
use footlight_core::Picture;
use scan::{FULL, Outline};

use crate::{Bounds, Color, Matrix, Shape, Spot, Tint};

/// Makes a shape show wherever it is, whatever its paint.
const OPAQUE: Tint = Tint { factors: [0; 4], terms: [255; 4] };

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is too complex to draw")]
pub struct TooComplex;

/// What one picture may still take, which bounds its time and memory.
struct Budget(usize);

impl Budget {
    const WHOLE: Self = Self(1 << 28);

    fn spend_on_pixels(&mut self, count: usize) -> Result<(), TooComplex> {
        self.0 = self.0.checked_sub(count).ok_or(TooComplex)?;
        Ok(())
    }

    fn spend_on_crossings(&mut self, count: usize) -> Result<(), TooComplex> {
        self.spend_on_pixels(count * 32)
    }
}

/// Shapes from back to front. It is cheap to make and to hash.
#[derive(Clone, Debug, Default, Hash)]
pub struct Drawing(Vec<Item>);

#[derive(Clone, Debug, Hash)]
enum Item {
    Shape(Rc<Shape>, Matrix, Tint),
    Masked { mask: Drawing, content: Drawing },
}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Drawing {
    pub fn add(&mut self, shape: Rc<Shape>, matrix: Matrix, tint: Tint) {
        self.0.push(Item::Shape(shape, matrix, tint));
    }

    /// Shows `content` only where `mask` has a shape.
    pub fn add_masked(&mut self, mask: Self, content: Self) {
        self.0.push(Item::Masked { mask, content });
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let corners = self.0.iter().filter_map(|item| match item {
            Item::Shape(shape, to, _) => Some(shape.bounds.corners().map(|it| to.apply(it))),
            Item::Masked { content, .. } => content.bounds().map(Bounds::corners),
        });
        Bounds::around(corners.flatten())
    }

    /// Whether there is a shape at a place, even a transparent one.
    pub fn covers(&self, spot: Spot) -> bool {
        let (mut canvas, mut budget) = (Canvas::new(1, 1, false), Budget::WHOLE);
        let mut centered = Self::default();
        centered.add_moved(self, &Matrix::moving(Spot::new(0.5, 0.5) - spot), &Tint::NONE);
        canvas.draw(&centered, Some(OPAQUE), &mut budget).is_ok() && canvas.pixels[0][0] > 0
    }

    pub fn add_moved(&mut self, other: &Self, outer: &Matrix, outer_tint: &Tint) {
        for item in &other.0 {
            match item {
                Item::Shape(shape, own, tint) => {
                    self.add(shape.clone(), own.then(outer), tint.then(outer_tint))
                }
                Item::Masked { mask, content } => {
                    let (mut moved_mask, mut moved) = (Self::default(), Self::default());
                    moved_mask.add_moved(mask, outer, outer_tint);
                    moved.add_moved(content, outer, outer_tint);
                    self.add_masked(moved_mask, moved);
                }
            }
        }
    }

    /// The picture is transparent where there is no shape.
    pub fn render(&self, width: u16, height: u16, is_smooth: bool) -> Result<Picture, TooComplex> {
        let mut budget = Budget::WHOLE;
        budget.spend_on_pixels(
            Canvas::COST.saturating_mul(usize::from(width) * usize::from(height)),
        )?;
        let mut canvas = Canvas::new(width, height, is_smooth);
        canvas.draw(self, None, &mut budget)?;
        let pixels = canvas.pixels.into_iter().map(|it| u32::from_be_bytes(unmultiplied(it)));
        Picture::from_pixels(width.into(), height.into(), pixels.collect()).ok_or(TooComplex)
    }
}

struct Canvas {
    size: (u16, u16),
    is_smooth: bool,
    /// Multiplied by their alpha.
    pixels: Vec<Color>,
    /// The fills of one layer are added up here first, so that no seam shows where two meet.
    sums: Vec<[u16; 4]>,
    summed: Vec<u32>,
}

impl Canvas {
    /// Of having a pixel at all, as against painting it once.
    const COST: usize = 8;

    fn new(width: u16, height: u16, is_smooth: bool) -> Self {
        let count = usize::from(width) * usize::from(height);
        let (pixels, sums) = (vec![[0; 4]; count], vec![[0; 4]; count]);
        Self { size: (width, height), is_smooth, pixels, sums, summed: Vec::new() }
    }

    fn draw(
        &mut self,
        drawing: &Drawing,
        only: Option<Tint>,
        budget: &mut Budget,
    ) -> Result<(), TooComplex> {
        for item in &drawing.0 {
            match item {
                Item::Shape(shape, to, tint) => {
                    self.shape(shape, to, only.unwrap_or(*tint), budget)?
                }
                Item::Masked { mask, content } => {
                    budget.spend_on_pixels(self.pixels.len() * Self::COST)?;
                    let mut apart = |drawing, only| {
                        let mut canvas = Self::new(self.size.0, self.size.1, self.is_smooth);
                        canvas.draw(drawing, only, budget).map(|()| canvas.pixels)
                    };
                    let (mask, content) = (apart(mask, Some(OPAQUE))?, apart(content, only)?);
                    for ((pixel, mask), color) in self.pixels.iter_mut().zip(mask).zip(content) {
                        lay_over(pixel, color.map(|part| multiply(part, mask[0])));
                    }
                }
            }
        }
        Ok(())
    }

    fn shape(
        &mut self,
        shape: &Shape,
        to: &Matrix,
        tint: Tint,
        budget: &mut Budget,
    ) -> Result<(), TooComplex> {
        let mut outline = Outline::new((self.size.0.into(), self.size.1.into()), self.is_smooth);
        for layer in &shape.layers {
            for (paint, edges) in &layer.fills {
                outline.fill(edges, to, budget)?;
                self.sum(&mut outline, &Brush::new(paint, to, tint), budget)?;
            }
            self.lay_down();
            for (paint, width, edges) in &layer.strokes {
                outline.stroke(edges, *width, to, budget)?;
                self.sum(&mut outline, &Brush::new(paint, to, tint), budget)?;
                self.lay_down();
            }
        }
        Ok(())
    }

    fn sum(
        &mut self,
        outline: &mut Outline,
        brush: &Brush,
        budget: &mut Budget,
    ) -> Result<(), TooComplex> {
        budget.spend_on_pixels(usize::from(self.size.0) + usize::from(u8::MAX))?;
        outline.sweep(budget, |x, y, coverage| {
            let (at, color) = (y * usize::from(self.size.0) + x, brush.color(x, y));
            if self.sums[at][0] == 0 && color[0] > 0 {
                self.summed.push(at as u32);
            }
            for (sum, part) in self.sums[at].iter_mut().zip(color) {
                *sum = sum.saturating_add(u16::from(part) * coverage.min(FULL) as u16);
            }
        })
    }

    fn lay_down(&mut self) {
        for at in self.summed.drain(..).map(|at| at as usize) {
            let sums = std::mem::take(&mut self.sums[at]);
            let mean = |sum: u16| ((u32::from(sum) + FULL / 2) / FULL).min(255) as u8;
            lay_over(&mut self.pixels[at], sums.map(mean));
        }
    }
}

fn lay_over(pixel: &mut Color, color: Color) {
    for (under, part) in pixel.iter_mut().zip(color) {
        *under = part.saturating_add(multiply(*under, u8::MAX - color[0]));
    }
}
