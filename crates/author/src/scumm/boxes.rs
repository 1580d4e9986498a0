//! Where actors can walk, and the way from each box to every other.

use std::collections::VecDeque;

use toml::Spanned;

use super::block::{block, words};
use super::source::BoxSource;
use crate::document::Document;
use crate::error::Result;

/// Clockwise from the top left.
type Corners = [[i16; 2]; 4];

/// Box 0, which stands for none.
const NOWHERE: Corners = [[-32000; 2]; 4];
const FULL_SIZE: u8 = 255;
const SCALE_SLOT: u16 = 0x8000;
const END_OF_ROW: u8 = 0xFF;
const MOST_BOXES: usize = 63;

/// The `BOXD` and `BOXM` blocks.
pub(super) fn build(document: &Document, boxes: &[Spanned<BoxSource>]) -> Result<Vec<u8>> {
    let mut shapes = vec![NOWHERE];
    let mut records = words([boxes.len() as u16 + 1]);
    records.extend(record(NOWHERE, [0, 0], FULL_SIZE.into()));
    for (place, source) in boxes.iter().map(|it| (it.span(), it.get_ref())) {
        let corners = match (source.rect, source.corners) {
            (Some([left, top, right, bottom]), None) => {
                [[left, top], [right, top], [right, bottom], [left, bottom]]
            }
            (None, Some(corners)) => corners.map(|corner| corner.0),
            _ => return Err(document.error(&place, "give `rect` or `corners`")),
        };
        let fits = shapes.len() <= MOST_BOXES;
        document.require(fits, &place, format!("a room has at most {MOST_BOXES} boxes"))?;
        let fixed = source.scale.unwrap_or(FULL_SIZE).into();
        let scale = source.slot.map_or(fixed, |slot| SCALE_SLOT | (slot.0 - 1));
        records.extend(record(corners, [source.plane, source.flags], scale));
        shapes.push(corners);
    }
    let matrix: Vec<_> = (0..shapes.len()).flat_map(|from| row(&shapes, from)).collect();
    Ok([block("BOXD", &records), block("BOXM", &matrix)].concat())
}

fn record(corners: Corners, plane_and_flags: [u8; 2], scale: u16) -> Vec<u8> {
    [words(corners.concat()), plane_and_flags.to_vec(), words([scale])].concat()
}

/// Ranges of destinations, each with the box to go to first.
fn row(shapes: &[Corners], from: usize) -> Vec<u8> {
    let mut first_steps = vec![None; shapes.len()];
    first_steps[from] = Some(from as u8);
    let mut queue = VecDeque::from([from]);
    while let Some(here) = queue.pop_front() {
        for (next, shape) in shapes.iter().enumerate() {
            if first_steps[next].is_none() && touch(&shapes[here], shape) {
                first_steps[next] = if here == from { Some(next as u8) } else { first_steps[here] };
                queue.push_back(next);
            }
        }
    }
    let mut bytes = Vec::new();
    let mut start = 0;
    for range in first_steps.chunk_by(PartialEq::eq) {
        let end = start + range.len() as u8;
        bytes.extend(range[0].into_iter().flat_map(|step| [start, end - 1, step]));
        start = end;
    }
    bytes.push(END_OF_ROW);
    bytes
}

/// Actors cross only where two boxes share part of an upright or a level edge.
fn touch(one: &Corners, other: &Corners) -> bool {
    let edges = |corners: &Corners| [0, 1, 2, 3].map(|at| [corners[at], corners[(at + 1) % 4]]);
    let share = |one: [[i16; 2]; 2], other: [[i16; 2]; 2], across: usize| {
        let span = |[start, end]: [[i16; 2]; 2]| {
            (start[1 - across].min(end[1 - across]), start[1 - across].max(end[1 - across]))
        };
        let ((low, high), (other_low, other_high)) = (span(one), span(other));
        let (start, end) = (low.max(other_low), high.min(other_high));
        let either_is_a_point = low == high || other_low == other_high;
        one.iter().chain(&other).all(|point| point[across] == one[0][across])
            && (start < end || start == end && either_is_a_point)
    };
    edges(one).into_iter().any(|one| {
        edges(other).into_iter().any(|other| share(one, other, 0) || share(one, other, 1))
    })
}
