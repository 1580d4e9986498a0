//! One outline: the edges of its stems, then lines and curves whose points are mostly predicted.
//!
//! Each point has a form, two bits for x and two for y: 0 takes the predicted coordinate, and
//! 1 to 3 are the number of nibbles that give it.

use footlight_core::Reader;

use super::nibbles::Nibbles;
use super::{Result, extras};

const X: usize = 0;
const Y: usize = 1;

const COUNTS: i32 = 3;
const COUNTS_IN_NIBBLES: i32 = 1;
const WIDE_EDGES: i32 = 3;
const LONE_FIRST_Y: i32 = 4;
const HAS_EXTRAS: i32 = 8;
const FIRST_EDGE_IS_LONG: [i32; 2] = [0x10, 0x20];
const EDGES_HAVE_FLAGS: i32 = 0x40;

mod verb {
    pub const TO_EDGE: i32 = 0;
    pub const SHORT_X: i32 = 1;
    pub const SHORT_Y: i32 = 2;
    pub const LONG_X: i32 = 3;
    pub const LONG_Y: i32 = 4;
    pub const LINE: i32 = 5;
    pub const MOVE: i32 = 6;
    /// Quarter turns, from along one axis to along the other, with more and more said of them.
    pub const USUAL_TURN_FROM_X: i32 = 7;
    pub const USUAL_TURN_FROM_Y: i32 = 8;
    pub const SHORT_TURN_FROM_X: i32 = 9;
    pub const SHORT_TURN_FROM_Y: i32 = 10;
    pub const TURN_FROM_X: i32 = 11;
    pub const TURN_FROM_Y: i32 = 12;
    pub const COMMON_CURVE: i32 = 13;
    pub const SHORT_CURVE: i32 = 14;
}

/// The forms of a curve's three points, the first in the lowest nibble.
const COMMON_CURVES: [i32; 16] = [
    0xFFF, 0x3AA, 0xCAA, 0xAA3, 0xAAC, 0xAAA, 0x2AA, 0x8AA, 0xAA2, 0xAA8, 0x0AA, 0x555, 0x155,
    0x455, 0x551, 0x554,
];

type Position = [i32; 2];

pub(super) enum Segment {
    Move(Position),
    Line(Position),
    Curve([Position; 3]),
}

pub(super) struct Outline {
    /// For each axis, the two sides of each stem.
    pub edges: [Vec<i32>; 2],
    pub segments: Vec<Segment>,
}

impl Outline {
    pub fn read(program: &[u8]) -> Result<Self> {
        let mut stream = Nibbles::new(program);
        let flags = stream.unsigned(2)?;
        let edges = read_edges(&mut stream, flags)?;
        let mut rest = Reader::big_endian(stream.rest());
        if flags & HAS_EXTRAS != 0 {
            extras(&mut rest)?;
        }
        let stream = Nibbles::new(rest.rest());
        let mut tracer = Tracer { stream, edges: &edges, at: [0; 2], before: [0; 2] };
        let mut segments = Vec::new();
        // A last nibble is padding, since every verb has more after it.
        while tracer.stream.remaining() > 1 {
            let verb = if segments.is_empty() { verb::MOVE } else { tracer.stream.unsigned(1)? };
            segments.push(tracer.segment(verb)?);
        }
        Ok(Self { edges, segments })
    }
}

fn read_edges(stream: &mut Nibbles, flags: i32) -> Result<[Vec<i32>; 2]> {
    let counts = match flags & COUNTS {
        0 => [0, 0],
        COUNTS_IN_NIBBLES => stream.unsigned(2).map(|both| [both & 0xF, both >> 4])?,
        _ => [stream.unsigned(2)?, stream.unsigned(2)?],
    };
    let long = if flags & COUNTS == WIDE_EDGES { 4 } else { 3 };
    let mut edges = [Vec::new(), Vec::new()];
    // Four flags come at a time, above which a set bit marks their end.
    let mut lengths = 1;
    for axis in [X, Y] {
        let mut edge = 0;
        for index in 0..counts[axis] {
            let mut is_long = index == 0 && flags & FIRST_EDGE_IS_LONG[axis] != 0;
            if index > 0 && flags & EDGES_HAVE_FLAGS != 0 {
                if lengths == 1 {
                    lengths = 0x10 | stream.unsigned(1)?;
                }
                is_long = lengths & 1 != 0;
                lengths >>= 1;
            }
            edge += if is_long { stream.signed(long)? } else { stream.unsigned(2)? };
            edges[axis].push(edge);
        }
    }
    // An edge with no partner is a stem of no thickness.
    let heights = &mut edges[Y];
    if let Some(&first) = heights.first().filter(|_| flags & LONE_FIRST_Y != 0) {
        heights.insert(0, first);
    }
    heights.extend(heights.last().copied().filter(|_| heights.len() % 2 == 1));
    Ok(edges)
}

struct Tracer<'a> {
    stream: Nibbles<'a>,
    edges: &'a [Vec<i32>; 2],
    at: Position,
    before: Position,
}

impl Tracer<'_> {
    fn segment(&mut self, verb: i32) -> Result<Segment> {
        let (axis, coordinate) = match verb {
            verb::TO_EDGE => {
                let code = self.stream.unsigned(1)?;
                let (axis, steps) = ((code >> 3) as usize, (code & 3) - (code & 4));
                (axis, self.edge(axis, steps))
            }
            verb::SHORT_X => (X, self.at[X] + self.stream.signed(2)?),
            verb::SHORT_Y => (Y, self.at[Y] + self.stream.signed(2)?),
            verb::LONG_X => (X, self.at[X] + self.long_distance()?),
            verb::LONG_Y => (Y, self.at[Y] + self.long_distance()?),
            verb::LINE | verb::MOVE => {
                let form = self.stream.unsigned(1)?;
                let to = self.point(form, self.at)?;
                return Ok(if verb == verb::MOVE { Segment::Move(to) } else { Segment::Line(to) });
            }
            _ => return self.curve(verb).map(Segment::Curve),
        };
        Ok(Segment::Line(self.point(0, self.with(axis, coordinate))?))
    }

    fn curve(&mut self, verb: i32) -> Result<[Position; 3]> {
        let mut read = |nibbles| self.stream.unsigned(nibbles);
        // Each bit chooses between one nibble and two.
        let widen = |bits: i32| (0..4).map(|bit| (1 + (bits >> bit & 1)) << (2 * bit)).sum::<i32>();
        let spread = |forms: i32| forms & 3 | (forms & 0x3C) << 2 | (forms & 0xC0) << 4;
        let (axis, forms) = match verb {
            verb::USUAL_TURN_FROM_X => (Some(X), spread(widen(0xF))),
            verb::USUAL_TURN_FROM_Y => (Some(Y), widen(0xF) << 2),
            verb::SHORT_TURN_FROM_X => (Some(X), spread(widen(read(1)?))),
            verb::SHORT_TURN_FROM_Y => (Some(Y), widen(read(1)?) << 2),
            verb::TURN_FROM_X => (Some(X), spread(read(2)?)),
            verb::TURN_FROM_Y => (Some(Y), read(2)? << 2),
            verb::COMMON_CURVE => (None, COMMON_CURVES[read(1)? as usize]),
            verb::SHORT_CURVE => {
                // The outer points count through the pairs of 0, 1 and 2, leaving out two zeros.
                let outer = |index: i32| ((index + 1) % 3) | (((index + 1) / 3) << 2);
                let code = read(2)?;
                (None, outer(code & 7) | (widen(code >> 3) & 0xF) << 4 | outer(code >> 5) << 8)
            }
            _ => (None, read(3)?),
        };
        let Some(axis) = axis else {
            let straight_on = [X, Y].map(|axis| 2 * self.at[axis] - self.before[axis]);
            let first = self.point(forms, straight_on)?;
            let second = self.point(forms >> 4, first)?;
            return Ok([first, second, self.point(forms >> 8, second)?]);
        };
        let first = self.point(forms, self.at)?;
        let second = self.point(forms >> 4, self.at_edge_ahead(axis))?;
        Ok([first, second, self.point(forms >> 8, self.at_edge_ahead(1 - axis))?])
    }

    /// Reads a point, and moves there.
    fn point(&mut self, form: i32, mut point: Position) -> Result<Position> {
        const EDGE_STEPS: std::ops::Range<i32> = -8..8;
        for axis in [X, Y] {
            let coordinate = match form >> (2 * axis) & 3 {
                0 => point[axis],
                1 => self.at[axis] + self.stream.unsigned(1)? - 8,
                2 => match self.stream.signed(2)? {
                    steps if EDGE_STEPS.contains(&steps) => self.edge(axis, steps),
                    distance => self.at[axis] + distance,
                },
                _ => self.at[axis] + self.long_distance()?,
            };
            point[axis] = (coordinate as i16).into();
        }
        self.before = std::mem::replace(&mut self.at, point);
        Ok(point)
    }

    /// A value that would have fitted in a byte is the high byte of a longer one.
    fn long_distance(&mut self) -> Result<i32> {
        let distance = self.stream.signed(3)?;
        match i8::try_from(distance) {
            Ok(_) => Ok(distance << 8 | self.stream.unsigned(2)?),
            Err(_) => Ok(distance),
        }
    }

    fn with(&self, axis: usize, coordinate: i32) -> Position {
        let mut point = self.at;
        point[axis] = coordinate;
        point
    }

    fn at_edge_ahead(&self, axis: usize) -> Position {
        match self.at[axis] - self.before[axis] {
            0 => self.at,
            movement => self.with(axis, self.edge(axis, movement.clamp(-1, 0))),
        }
    }

    /// Step 0 is the next edge above the pen, and step -1 the next below.
    fn edge(&self, axis: usize, steps: i32) -> i32 {
        let (edges, at) = (&self.edges[axis], self.at[axis]);
        let origin = match steps {
            0.. => edges.iter().position(|&edge| edge > at),
            _ => edges.iter().rposition(|&edge| edge < at).map(|below| below + 1),
        };
        let index = |origin: usize| origin.saturating_add_signed(steps as isize);
        origin.map_or(at, |origin| edges[index(origin).min(edges.len() - 1)])
    }
}
