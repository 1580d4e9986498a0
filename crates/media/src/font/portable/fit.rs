//! Scales an outline so that its stems cover whole pixels.

use zeno::{Command, Vector};

use super::outline::Segment;
use super::program::{Part, Stretch};

/// How far from its origin a glyph may reach.
pub(super) const MOST_EMS: i32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::font) enum Fit {
    Heights,
    HeightsAndWidths,
}

pub(super) struct Grid<'a> {
    pixels_per_unit: f32,
    reach: f32,
    zones: &'a [i16],
    fit: Fit,
}

impl<'a> Grid<'a> {
    pub fn new(size: i32, units_per_em: i32, zones: &'a [i16], fit: Fit) -> Self {
        let (pixels_per_unit, reach) = (size as f32 / units_per_em as f32, size * MOST_EMS);
        Self { pixels_per_unit, reach: reach as f32, zones, fit }
    }

    pub fn place(&self, Part { outline, stretch }: &Part) -> Vec<Command> {
        let widths = if self.fit == Fit::Heights { &[] } else { outline.edges[0].as_slice() };
        let across = self.moves(widths, stretch[0], &[]);
        let upwards = self.moves(&outline.edges[1], stretch[1], self.zones);
        let coordinate = |units: i32, stretch: Stretch, moves: &[(f32, f32)]| {
            let pixels = stretch.apply(units as f32) * self.pixels_per_unit;
            follow(pixels, moves).clamp(-self.reach, self.reach)
        };
        let point = |[x, y]: [i32; 2]| {
            Vector::new(coordinate(x, stretch[0], &across), coordinate(y, stretch[1], &upwards))
        };
        let mut commands = Vec::new();
        for segment in &outline.segments {
            match *segment {
                Segment::Move(to) => {
                    commands.extend(commands.last().map(|_| Command::Close));
                    commands.push(Command::MoveTo(point(to)));
                }
                Segment::Line(to) => commands.push(Command::LineTo(point(to))),
                Segment::Curve([first, second, to]) => {
                    commands.push(Command::CurveTo(point(first), point(second), point(to)));
                }
            }
        }
        commands.extend(commands.last().map(|_| Command::Close));
        commands
    }

    /// Where each edge is and where it goes, in pixels and in order.
    fn moves(&self, edges: &[i32], stretch: Stretch, zones: &[i16]) -> Vec<(f32, f32)> {
        let mut moves = Vec::new();
        for stem in edges.as_chunks::<2>().0 {
            let [one, other] = stem.map(|edge| stretch.apply(edge as f32));
            let sides = [one.min(other), one.max(other)];
            let [low, high] = sides.map(|side| side * self.pixels_per_unit);
            let thickness = if low < high { (high - low).round().max(1.0) } else { 0.0 };
            let start = match sides.map(|side| self.aligned(side, zones)) {
                [Some(bottom), _] => bottom,
                [_, Some(top)] => top - thickness,
                _ => ((low + high - thickness) / 2.0).round(),
            };
            moves.extend([(low, start), (high, start + thickness)]);
        }
        moves.sort_by(|one, other| one.0.total_cmp(&other.0));
        moves
    }

    /// The row for a height at which letters line up. Round letters overshoot it, away from the
    /// body of the text, once that comes to a pixel.
    fn aligned(&self, height: f32, zones: &[i16]) -> Option<f32> {
        let zones = zones.as_chunks::<2>().0.iter().map(|zone| zone.map(f32::from));
        let mut holding = zones.filter(|&[low, high]| (low..=high).contains(&height));
        let flat = holding.next().map(|[low, high]| if high <= 0.0 { high } else { low })?;
        let overshoot = ((height - flat) * self.pixels_per_unit).round();
        Some((flat * self.pixels_per_unit).round() + overshoot)
    }
}

/// A coordinate keeps its place between the edges on either side of it.
fn follow(coordinate: f32, moves: &[(f32, f32)]) -> f32 {
    let (below, above) = moves.split_at(moves.partition_point(|&(from, _)| from <= coordinate));
    match (below.last(), above.first()) {
        (Some(low), Some(high)) => {
            low.1 + (high.1 - low.1) * (coordinate - low.0) / (high.0 - low.0)
        }
        (Some((from, to)), None) | (None, Some((from, to))) => coordinate - from + to,
        (None, None) => coordinate,
    }
}
