//! Finds how much of each pixel an outline covers.

use super::{Budget, TooComplex};
use crate::{Edge, Matrix, Spot};

/// The coverage of a whole pixel.
pub const FULL: u32 = 64;
/// Samples across and down a pixel.
const SMOOTH: (i32, i32) = (16, 4);
/// However thin a line is or is scaled, Flash draws it one pixel wide.
const THINNEST_LINE: f64 = 1.0;

pub struct Outline {
    size: (i32, i32),
    samples: (i32, i32),
    /// The row and column of a sample, and the direction in which a side passes to the left of it.
    crossings: Vec<(i32, i32, i32)>,
    /// The bits of the winding number that make a place inside.
    rule: i32,
}

impl Outline {
    pub fn new(size: (i32, i32), is_smooth: bool) -> Self {
        let samples = if is_smooth { SMOOTH } else { (1, 1) };
        Self { size, samples, crossings: Vec::new(), rule: 1 }
    }

    pub fn fill(
        &mut self,
        edges: &[Edge],
        to: &Matrix,
        budget: &mut Budget,
    ) -> Result<(), TooComplex> {
        self.rule = 1;
        edges.iter().try_for_each(|edge| self.chain(edge.flattened(to), budget))
    }

    /// Ends and corners are round.
    pub fn stroke(
        &mut self,
        edges: &[Edge],
        width: f64,
        to: &Matrix,
        budget: &mut Budget,
    ) -> Result<(), TooComplex> {
        self.rule = !0;
        let scale = (to.across.length() + to.down.length()) / 2.0;
        let radius = (width * scale).max(THINNEST_LINE) / 2.0;
        let sides = (radius.sqrt() * 8.0).clamp(8.0, 64.0) as u32;
        let spoke = |side| Matrix::turning(f64::from(side % sides * 360) / f64::from(sides)).across;
        let rim: Vec<Spot> = (0..=sides).map(|side| spoke(side) * radius).collect();
        let mut pen = None;
        for edge in edges {
            for (index, spot) in edge.flattened(to).enumerate() {
                if pen == Some(spot) {
                    continue;
                }
                self.chain(rim.iter().map(|&spoke| spot + spoke), budget)?;
                if let Some(from) = pen.replace(spot).filter(|_| index > 0) {
                    let along = (spot - from) * (radius / (spot - from).length());
                    let out = Spot::new(along.y, -along.x);
                    self.chain(
                        [from + out, spot + out, spot - out, from - out, from + out],
                        budget,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn chain(
        &mut self,
        spots: impl IntoIterator<Item = Spot>,
        budget: &mut Budget,
    ) -> Result<(), TooComplex> {
        let (across, down) = self.samples;
        let sampled = |spot: Spot| Spot::new(spot.x * f64::from(across), spot.y * f64::from(down));
        let next_sample = |at: f64, most: i32| (libm::ceil(at - 0.5) as i32).clamp(0, most);
        let mut spots = spots.into_iter().map(sampled);
        let Some(mut from) = spots.next() else { return Ok(()) };
        for to in spots {
            let (top, bottom, direction) =
                if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
            let [first, end] = [top.y, bottom.y].map(|y| next_sample(y, self.size.1 * down));
            budget.spend_on_crossings((first..end).len() + 1)?;
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            self.crossings.extend((first..end).map(|row| {
                let x = top.x + (f64::from(row) + 0.5 - top.y) * slope;
                (row, next_sample(x, self.size.0 * across), direction)
            }));
            from = to;
        }
        Ok(())
    }

    /// Visits each covered pixel with its column, row and coverage, and forgets the outline.
    pub fn sweep(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, usize, u32),
    ) -> Result<(), TooComplex> {
        let (across, down) = self.samples;
        let weight = FULL as i32 / (across * down);
        self.crossings.sort_unstable();
        // How much the coverage changes on entering each pixel of a row.
        let mut changes = vec![0; self.size.0 as usize + 2];
        for pixel_row in self.crossings.chunk_by(|one, other| one.0 / down == other.0 / down) {
            let (mut left, mut right) = (usize::MAX, 0);
            for sample_row in pixel_row.chunk_by(|one, other| one.0 == other.0) {
                let mut winding = 0;
                for &(_, column, direction) in sample_row {
                    let was_inside = i32::from(winding & self.rule != 0);
                    winding += direction;
                    let change = (i32::from(winding & self.rule != 0) - was_inside) * weight;
                    let (pixel, part) = ((column / across) as usize, column % across);
                    changes[pixel] += change * (across - part);
                    changes[pixel + 1] += change * part;
                    (left, right) = (left.min(pixel), right.max(pixel + 1));
                }
            }
            budget.spend_on_pixels(right - left)?;
            let mut coverage = 0;
            for (x, change) in (left..).zip(&mut changes[left..=right]) {
                coverage += std::mem::take(change);
                if coverage > 0 && x < self.size.0 as usize {
                    visit(x, (pixel_row[0].0 / down) as usize, coverage as u32);
                }
            }
        }
        self.crossings.clear();
        Ok(())
    }
}
