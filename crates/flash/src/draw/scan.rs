//! Finds how much of each pixel an outline covers.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Budget, TooComplex};
use crate::{Edge, Matrix, Spot};

/// The coverage of a whole pixel.
pub const FULL: u32 = 64;
/// Samples across and down a pixel, as powers of two.
const SMOOTH: (u32, u32) = (4, 2);
/// However thin a line is or is scaled, Flash draws it one pixel wide.
const THINNEST_LINE: f64 = 1.0;

const MOST_SIDES: u32 = 64;

/// The corners of a polygon around the origin, by its number of sides. The first comes again last.
static RIMS: LazyLock<Vec<Vec<Spot>>> = LazyLock::new(|| {
    let spoke = |side, sides| Matrix::turning(f64::from(side * 360) / f64::from(sides)).across;
    let rim = |sides| (0..sides).chain([0]).map(|side| spoke(side, sides)).collect();
    (0..=MOST_SIDES).map(rim).collect()
});

/// A side passes to the left of a sample.
#[derive(Clone, Copy)]
struct Crossing {
    row: u32,
    /// Twice the sample's column, and one more if the side runs downwards.
    place: u32,
}

pub struct Outline {
    size: (u32, u32),
    sample_bits: (u32, u32),
    crossings: Vec<Crossing>,
    /// The bits of the winding number that make a place inside.
    rule: i32,
    /// The places of the crossings by row, and where each row ends among them.
    places: Vec<u32>,
    row_ends: Vec<u32>,
    /// How much the coverage changes on entering each pixel of a row, and a bit for each that may.
    changes: Vec<i32>,
    changed: Vec<u64>,
}

impl Outline {
    pub fn new(size: (u32, u32), is_smooth: bool) -> Self {
        Self {
            size,
            sample_bits: if is_smooth { SMOOTH } else { (0, 0) },
            crossings: Vec::new(),
            rule: 1,
            places: Vec::new(),
            row_ends: Vec::new(),
            changes: vec![0; size.0 as usize + 2],
            changed: vec![0; (size.0 as usize + 2).div_ceil(64)],
        }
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
        let rim = &RIMS[(radius.sqrt() * 8.0).clamp(8.0, MOST_SIDES.into()) as usize];
        let mut pen = None;
        for edge in edges {
            for (index, spot) in edge.flattened(to).enumerate() {
                if pen == Some(spot) {
                    continue;
                }
                self.chain(rim.iter().map(|&spoke| spot + spoke * radius), budget)?;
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
        let (across, down) = (1 << self.sample_bits.0, 1 << self.sample_bits.1);
        let sampled = |spot: Spot| Spot::new(spot.x * f64::from(across), spot.y * f64::from(down));
        let (columns, rows) = (self.size.0 * across, self.size.1 * down);
        let mut spots = spots.into_iter().map(sampled).map(|it| (it, next_sample(it.y, rows)));
        let Some(mut from) = spots.next() else { return Ok(()) };
        for to in spots {
            let is_downward = from.0.y < to.0.y;
            let ((top, first), (bottom, end)) = if is_downward { (from, to) } else { (to, from) };
            budget.spend_on_crossings((first..end).len() + 1)?;
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            self.crossings.extend((first..end).map(|row| {
                let x = top.x + (f64::from(row) + 0.5 - top.y) * slope;
                Crossing { row, place: 2 * next_sample(x, columns) + u32::from(is_downward) }
            }));
            from = to;
        }
        Ok(())
    }

    /// Visits each run of equally covered pixels with its row, columns and coverage, and forgets
    /// the outline.
    pub fn sweep(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, Range<usize>, u32),
    ) -> Result<(), TooComplex> {
        let Some(top) = self.group_by_row() else { return Ok(()) };
        budget.spend_on_pixels(self.row_ends.len())?;
        let (across_bits, down_bits) = self.sample_bits;
        let (across, weight) = (1 << across_bits, FULL as i32 >> (across_bits + down_bits));
        let mut start = 0;
        for (y, ends) in (top..).zip(self.row_ends.chunks(1 << down_bits)) {
            let (mut left, mut right) = (usize::MAX, 0);
            for &end in ends {
                let places = &mut self.places[start..end as usize];
                start = end as usize;
                places.sort_unstable();
                let mut winding = 0;
                for &mut place in places {
                    let was_inside = i32::from(winding & self.rule != 0);
                    winding += if place % 2 == 1 { 1 } else { -1 };
                    let change = (i32::from(winding & self.rule != 0) - was_inside) * weight;
                    let pixel = ((place / 2) >> across_bits) as usize;
                    let part = (place / 2) as i32 & (across - 1);
                    for (pixel, share) in [(pixel, across - part), (pixel + 1, part)] {
                        self.changes[pixel] += change * share;
                        self.changed[pixel / 64] |= 1 << (pixel % 64);
                    }
                    (left, right) = (left.min(pixel), right.max(pixel + 1));
                }
            }
            budget.spend_on_pixels(right.saturating_sub(left))?;
            let (mut coverage, mut from) = (0, left);
            for word in left / 64..=right / 64 {
                let mut bits = std::mem::take(&mut self.changed[word]);
                while bits != 0 {
                    let x = word * 64 + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let (change, run) =
                        (std::mem::take(&mut self.changes[x]), from..x.min(self.size.0 as usize));
                    if coverage > 0 && !run.is_empty() && (change != 0 || x == right) {
                        visit(y, run, (coverage as u32).min(FULL));
                    }
                    (coverage, from) = (coverage + change, if change == 0 { from } else { x });
                }
            }
        }
        Ok(())
    }

    /// A counting sort. Gives the row of pixels that the first row of samples is in.
    fn group_by_row(&mut self) -> Option<usize> {
        let rows = self.crossings.iter().map(|crossing| crossing.row);
        let top = rows.clone().min()? >> self.sample_bits.1;
        let first = top << self.sample_bits.1;
        self.row_ends.clear();
        self.row_ends.resize((rows.clone().max()? - first + 1) as usize, 0);
        rows.for_each(|row| self.row_ends[(row - first) as usize] += 1);
        let mut total = 0;
        for count in &mut self.row_ends {
            total += std::mem::replace(count, total);
        }
        self.places.resize(self.crossings.len(), 0);
        for Crossing { row, place } in self.crossings.drain(..) {
            let end = &mut self.row_ends[(row - first) as usize];
            self.places[*end as usize] = place;
            *end += 1;
        }
        Some(top as usize)
    }
}

/// The first whose middle is at or beyond a place, from 0 to `most`.
fn next_sample(at: f64, most: u32) -> u32 {
    let at = (at - 0.5).clamp(0.0, most.into());
    let whole = at as u32;
    whole + u32::from(f64::from(whole) < at)
}
