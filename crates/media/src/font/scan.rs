//! Black-and-white scan conversion by TrueType's rules, which are what hints are written for: a
//! pixel is on if its centre is inside the outline, or if a stroke would otherwise drop out.

use std::collections::BTreeSet;

use footlight_core::Point;
use zeno::{Command, Vector};

const STEPS_PER_CURVE: u8 = 8;
/// Thinner slivers are the tips of curves and corners, not strokes.
const THINNEST_STROKE: f32 = 0.35;

type Edge = (Vector, Vector);

/// The pixels that an outline turns on, with y growing downwards in both.
pub(super) fn scan(outline: &[Command]) -> Vec<Point> {
    let edges = flatten(outline);
    let swap = |point: Vector| Vector::new(point.y, point.x);
    let swapped: Vec<Edge> = edges.iter().map(|&(from, to)| (swap(from), swap(to))).collect();
    let mut ink = Vec::new();
    let mut dropouts = Vec::new();
    for (y, start, end) in spans(&edges) {
        ink.extend(centres(start, end).map(|x| Point::new(x, y)));
        dropouts.extend(dropout(start, end).map(|pair| pair.map(|x| Point::new(x, y))));
    }
    for (x, start, end) in spans(&swapped) {
        dropouts.extend(dropout(start, end).map(|pair| pair.map(|y| Point::new(x, y))));
    }
    let mut inked: BTreeSet<_> = ink.iter().map(|point| (point.x, point.y)).collect();
    for [nearer, farther] in dropouts {
        if !inked.contains(&(farther.x, farther.y)) {
            inked.insert((nearer.x, nearer.y));
            ink.push(nearer);
        }
    }
    ink
}

fn centres(start: f32, end: f32) -> std::ops::RangeInclusive<i32> {
    (start - 0.5).ceil() as i32..=(end - 0.5).floor() as i32
}

/// The pixels on either side of a stroke that passes between their centres, the nearer first.
fn dropout(start: f32, end: f32) -> Option<[i32; 2]> {
    let (after, before) = centres(start, end).into_inner();
    let nearer = ((start + end) / 2.0).floor() as i32;
    (before < after && end - start >= THINNEST_STROKE).then(|| [nearer, before + after - nearer])
}

/// Where the line through the centres of each row is inside the outline.
fn spans(edges: &[Edge]) -> Vec<(i32, f32, f32)> {
    let mut crossings = Vec::new();
    for &(from, to) in edges {
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        for row in (top.y - 0.5).ceil() as i32..(bottom.y - 0.5).ceil() as i32 {
            let along = (row as f32 + 0.5 - top.y) / (bottom.y - top.y);
            crossings.push((row, top.x + (bottom.x - top.x) * along, winding));
        }
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut spans = Vec::new();
    let (mut depth, mut start) = (0, 0.0);
    for (row, x, winding) in crossings {
        if depth == 0 {
            start = x;
        }
        depth += winding;
        if depth == 0 {
            spans.push((row, start, x));
        }
    }
    spans
}

fn flatten(outline: &[Command]) -> Vec<Edge> {
    let mut edges = Vec::new();
    let (mut first, mut pen) = (Vector::ZERO, Vector::ZERO);
    for &command in outline {
        let controls = match command {
            Command::MoveTo(to) => {
                (first, pen) = (to, to);
                continue;
            }
            Command::LineTo(to) => vec![pen, to],
            Command::QuadTo(control, to) => vec![pen, control, to],
            Command::CurveTo(control, second, to) => vec![pen, control, second, to],
            Command::Close => vec![pen, first],
        };
        let steps = if controls.len() > 2 { STEPS_PER_CURVE } else { 1 };
        for step in 1..=steps {
            let next = bezier(controls.clone(), f32::from(step) / f32::from(steps));
            edges.push((pen, next));
            pen = next;
        }
    }
    edges
}

fn bezier(mut points: Vec<Vector>, along: f32) -> Vector {
    for count in (1..points.len()).rev() {
        for index in 0..count {
            points[index] = points[index] * (1.0 - along) + points[index + 1] * along;
        }
    }
    points[0]
}

#[cfg(test)]
mod tests {
    use zeno::PathBuilder;

    use super::*;

    fn rectangle(left: f32, width: f32) -> Vec<Point> {
        let mut outline: Vec<Command> = Vec::new();
        outline.add_rect([left, 0.0], width, 1.0);
        scan(&outline)
    }

    #[test]
    fn pixels_go_by_their_centres_but_thin_strokes_survive() {
        assert_eq!(rectangle(0.4, 2.0), [Point::new(0, 0), Point::new(1, 0)]);
        assert_eq!(rectangle(0.9, 0.5), [Point::new(1, 0)]);
    }
}
