//! What there is to see at one moment, and its pixels.

mod brush;
mod canvas;
mod scan;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use brush::unmultiplied;
use canvas::Canvas;
use footlight_core::Picture;

use crate::{Bounds, Matrix, Shape, Spot, Tint};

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
        canvas.draw(&centered, Some(OPAQUE), &mut budget).is_ok() && canvas.pixels[0] != 0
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
        let mut pixels = canvas.pixels;
        for pixel in pixels.iter_mut().filter(|it| matches!(**it >> 24, 1..255)) {
            *pixel = u32::from_be_bytes(unmultiplied(pixel.to_be_bytes()));
        }
        Picture::from_pixels(width.into(), height.into(), pixels).ok_or(TooComplex)
    }
}
