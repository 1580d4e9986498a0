//! Lays shapes over each other.

use std::ops::Range;

use super::brush::{Brush, multiply};
use super::scan::{FULL, Outline};
use super::{Budget, Drawing, Item, OPAQUE, TooComplex};
use crate::{Color, Matrix, Shape, Tint};

/// The parts of a colour, each times a coverage.
type Sum = [u16; 4];

pub(super) struct Canvas {
    size: (u16, u16),
    is_smooth: bool,
    /// Multiplied by their alpha.
    pub pixels: Vec<u32>,
    outline: Outline,
    /// The fills of one layer are added up here first, so that no seam shows where two meet.
    sums: Vec<Sum>,
    summed: Vec<Range<usize>>,
}

impl Canvas {
    /// Of having a pixel at all, as against painting it once.
    pub const COST: usize = 8;

    pub fn new(width: u16, height: u16, is_smooth: bool) -> Self {
        Self {
            size: (width, height),
            is_smooth,
            pixels: vec![0; usize::from(width) * usize::from(height)],
            outline: Outline::new((width.into(), height.into()), is_smooth),
            sums: Vec::new(),
            summed: Vec::new(),
        }
    }

    pub fn draw(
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
                        let share = (mask >> 24) as u8;
                        if share > 0 {
                            lay_over(pixel, color.to_be_bytes().map(|part| multiply(part, share)));
                        }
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
        for layer in &shape.layers {
            for (paint, edges) in &layer.fills {
                self.outline.fill(edges, to, budget)?;
                let take = if layer.fills.len() == 1 { Self::paint } else { Self::sum };
                take(self, &Brush::new(paint, to, tint), budget)?;
            }
            self.lay_down();
            for (paint, width, edges) in &layer.strokes {
                self.outline.stroke(edges, *width, to, budget)?;
                self.paint(&Brush::new(paint, to, tint), budget)?;
            }
        }
        Ok(())
    }

    /// The same as [`Self::sum`] and then [`Self::lay_down`].
    fn paint(&mut self, brush: &Brush, budget: &mut Budget) -> Result<(), TooComplex> {
        sweep(&mut self.outline, self.size.0, brush, budget, |run, sum| {
            lay_over_all(&mut self.pixels[run], mean(sum));
        })
    }

    fn sum(&mut self, brush: &Brush, budget: &mut Budget) -> Result<(), TooComplex> {
        if self.sums.is_empty() {
            self.sums = vec![[0; 4]; self.pixels.len()];
        }
        sweep(&mut self.outline, self.size.0, brush, budget, |run, parts| {
            for sum in &mut self.sums[run.clone()] {
                *sum = std::array::from_fn(|part| sum[part].saturating_add(parts[part]));
            }
            match self.summed.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => self.summed.push(run),
            }
        })
    }

    fn lay_down(&mut self) {
        for run in self.summed.drain(..) {
            let mut start = run.start;
            for alike in self.sums[run.clone()].chunk_by(|one, other| one == other) {
                lay_over_all(&mut self.pixels[start..][..alike.len()], mean(alike[0]));
                start += alike.len();
            }
            self.sums[run].fill([0; 4]);
        }
    }
}

/// Gives `take` each run of pixels to which the outline adds the same.
fn sweep(
    outline: &mut Outline,
    width: u16,
    brush: &Brush,
    budget: &mut Budget,
    mut take: impl FnMut(Range<usize>, Sum),
) -> Result<(), TooComplex> {
    budget.spend_on_pixels(usize::from(width) + usize::from(u8::MAX))?;
    outline.sweep(budget, |y, columns, coverage| {
        let row = y * usize::from(width);
        let covered = |color: Color| color.map(|part| u16::from(part) * coverage as u16);
        match brush {
            Brush::Solid(color) => take(row + columns.start..row + columns.end, covered(*color)),
            _ => columns.for_each(|x| take(row + x..row + x + 1, covered(brush.color(x, y)))),
        }
    })
}

fn mean(sum: Sum) -> Color {
    sum.map(|part| ((u32::from(part) + FULL / 2) / FULL).min(255) as u8)
}

#[inline]
fn lay_over_all(pixels: &mut [u32], color: Color) {
    match color {
        [0, ..] => {}
        [u8::MAX, ..] => pixels.fill(u32::from_be_bytes(color)),
        _ => pixels.iter_mut().for_each(|pixel| lay_over(pixel, color)),
    }
}

/// No part of `color` is above its alpha, so no sum overflows.
#[inline]
fn lay_over(pixel: &mut u32, color: Color) {
    const EVERY_OTHER: u32 = 0x00FF_00FF;
    // `multiply`, for two parts at a time.
    let faded = |parts: u32| {
        let products = (parts & EVERY_OTHER) * u32::from(u8::MAX - color[0]) + 0x0080_0080;
        (products + (products >> 8 & EVERY_OTHER)) >> 8 & EVERY_OTHER
    };
    *pixel = (faded(*pixel >> 8) << 8 | faded(*pixel)) + u32::from_be_bytes(color);
}

#[cfg(test)]
mod tests {
    use test_support::Random;

    use super::*;
    use crate::{Bounds, Edge, Paint, Spot};

    #[test]
    fn laying_over_is_exact_for_every_part_and_alpha() {
        for (under, alpha) in
            (0..=u8::MAX).flat_map(|under| (0..=u8::MAX).map(move |it| (under, it)))
        {
            let (mut pixel, color) = (u32::from_be_bytes([under; 4]), [alpha, alpha / 2, 0, alpha]);
            lay_over(&mut pixel, color);
            assert_eq!(pixel.to_be_bytes(), color.map(|it| it + multiply(under, u8::MAX - alpha)));
        }
    }

    #[test]
    fn a_fill_covers_the_samples_that_are_inside_it_whether_or_not_it_is_summed() {
        let mut random = Random(1);
        for _ in 0..10 {
            let mut place = |side: u64| random.below((side + 8) * 997) as f64 / 997.0 - 4.0;
            let corners = [(); 7].map(|()| Spot::new(place(70), place(9)));
            let sides = || (0..7).map(|side| (corners[side], corners[(side + 1) % 7]));
            let is_inside = |x: f64, y: f64| {
                let level = sides().filter(|(from, to)| (from.y <= y) != (to.y <= y));
                let left = level.filter(|(a, b)| a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y) <= x);
                left.count() % 2 == 1
            };
            let plain = (0..70 * 9).map(|pixel| {
                let middle = |whole: i32, part: i32, of: f64| {
                    f64::from(whole) + (f64::from(part) + 0.5) / of
                };
                let covers = |it: &i32| {
                    is_inside(middle(pixel % 70, it % 16, 16.0), middle(pixel / 70, it / 16, 4.0))
                };
                u32::from_be_bytes(mean([255 * (0..64).filter(covers).count() as u16; 4]))
            });
            let (white, plain) = (Paint::Solid([u8::MAX; 4]), plain.collect::<Vec<_>>());
            let edges = sides().map(|(from, to)| Edge::straight(from, to)).collect();
            let mut shape = Shape::new(0, Bounds::default()).filled(white.clone(), edges);
            for _ in 0..2 {
                let (mut canvas, mut budget) = (Canvas::new(70, 9, true), Budget::WHOLE);
                canvas.shape(&shape, &Matrix::IDENTITY, Tint::NONE, &mut budget).unwrap();
                assert_eq!(canvas.pixels, plain);
                shape.layers[0].fills.push((white.clone(), Vec::new()));
            }
        }
    }
}
