//! The 52 transitions, each as a rule for where a pixel comes from.

use footlight_core::{Point, Rect};

use super::Fraction;
use super::scatter::{PATTERN_LEVELS, pattern_level, shuffled};

/// The direction of a movement.
type Heading = Point;

const UP: Heading = Point::new(0, -1);
const DOWN: Heading = Point::new(0, 1);
const LEFT: Heading = Point::new(-1, 0);
const RIGHT: Heading = Point::new(1, 0);
const UP_LEFT: Heading = Point::new(-1, -1);
const UP_RIGHT: Heading = Point::new(1, -1);
const DOWN_LEFT: Heading = Point::new(-1, 1);
const DOWN_RIGHT: Heading = Point::new(1, 1);

const BLINDS: i32 = 12;
/// Also the squares along the longer side of a checkerboard.
const STRIPS: i32 = 16;
const ZOOM_OUTLINES: i32 = 3;

#[derive(Clone, Copy)]
pub enum Effect {
    Wipe(Heading),
    /// Along the axes that the heading has.
    CenterOut(Heading),
    EdgesIn(Heading),
    /// Both pictures move.
    Push(Heading),
    /// The old picture moves off the new.
    Reveal(Heading),
    /// The new picture moves over the old.
    Cover(Heading),
    Dissolve(Cell),
    Patterns,
    Blinds(Heading),
    Checkerboard,
    /// Strips grow along the first heading, and start one after another along the second.
    Strips(Heading, Heading),
    ZoomOpen,
    ZoomClose,
}

/// What a dissolve turns at a time.
#[derive(Clone, Copy)]
pub enum Cell {
    Pixel,
    /// A chunk of one row.
    Run,
    Square,
    /// A chunk along its shorter side, and shaped like the area.
    Oblong,
    Row,
    Column,
}

use Effect::*;

/// In the order of their numbers, from 1.
#[rustfmt::skip]
const EFFECTS: [Effect; 52] = [
    Wipe(RIGHT), Wipe(LEFT), Wipe(DOWN), Wipe(UP),
    CenterOut(RIGHT), EdgesIn(RIGHT), CenterOut(DOWN), EdgesIn(DOWN),
    CenterOut(DOWN_RIGHT), EdgesIn(DOWN_RIGHT),
    Push(LEFT), Push(RIGHT), Push(DOWN), Push(UP),
    Reveal(UP), Reveal(UP_RIGHT), Reveal(RIGHT), Reveal(DOWN_RIGHT),
    Reveal(DOWN), Reveal(DOWN_LEFT), Reveal(LEFT), Reveal(UP_LEFT),
    Dissolve(Cell::Run), Dissolve(Cell::Oblong), Dissolve(Cell::Square), Patterns,
    Dissolve(Cell::Row), Dissolve(Cell::Column),
    Cover(DOWN), Cover(DOWN_LEFT), Cover(DOWN_RIGHT), Cover(LEFT),
    Cover(RIGHT), Cover(UP), Cover(UP_LEFT), Cover(UP_RIGHT),
    Blinds(DOWN), Checkerboard,
    Strips(UP, LEFT), Strips(UP, RIGHT), Strips(RIGHT, DOWN), Strips(RIGHT, UP),
    Strips(LEFT, DOWN), Strips(LEFT, UP), Strips(DOWN, LEFT), Strips(DOWN, RIGHT),
    ZoomOpen, ZoomClose, Blinds(RIGHT),
    Dissolve(Cell::Pixel), Dissolve(Cell::Run), Dissolve(Cell::Pixel),
];

pub enum Origin {
    Old(Point),
    New(Point),
    /// The old pixel, inverted.
    Outline,
}

/// Points are measured from the top left corner of the area, which is not empty.
pub struct Moment {
    pub size: Point,
    pub chunk: i32,
    pub progress: Fraction,
}

impl Moment {
    /// How much of a way has been gone, in whole chunks.
    fn gone(&self, way: i32) -> i32 {
        self.progress.of(way) / self.chunk * self.chunk
    }

    /// How far a point is from the edge that an upright heading leaves, and the whole way.
    fn along(&self, point: Point, heading: Heading) -> (i32, i32) {
        let (position, way) =
            if heading.x == 0 { (point.y, self.size.y) } else { (point.x, self.size.x) };
        (if heading.x + heading.y < 0 { way - 1 - position } else { position }, way)
    }

    /// Each axis goes its own share of the way, in the steps of the shorter one.
    fn spread(&self, ways: Point, heading: Heading) -> Point {
        let ways = Point::new(ways.x * heading.x, ways.y * heading.y);
        let lengths = [ways.x.abs(), ways.y.abs()].into_iter().filter(|&length| length > 0);
        let shortest = lengths.min().unwrap_or(1);
        let gone = self.gone(shortest);
        Point::new(ways.x * gone / shortest, ways.y * gone / shortest)
    }

    fn half(&self) -> Point {
        Point::new((self.size.x + 1) / 2, (self.size.y + 1) / 2)
    }

    fn inset(&self, by: Point) -> Rect {
        Rect::new(by.x, by.y, self.size.x - by.x, self.size.y - by.y)
    }

    fn holds(&self, point: Point) -> bool {
        self.inset(Point::default()).contains(point)
    }
}

impl Effect {
    pub fn numbered(kind: u8) -> Option<Self> {
        EFFECTS.get(usize::from(kind).checked_sub(1)?).copied()
    }

    #[inline]
    pub fn origin(self, point: Point, moment: &Moment) -> Origin {
        let is_new = match self {
            Push(heading) | Reveal(heading) | Cover(heading) => {
                return self.sliding(point, heading, moment);
            }
            ZoomOpen | ZoomClose if self.is_on_outline(point, moment) => return Origin::Outline,
            ZoomOpen | ZoomClose => false,
            Wipe(heading) => {
                let (position, way) = moment.along(point, heading);
                position < moment.gone(way)
            }
            CenterOut(axes) => {
                let half = moment.half();
                let closed = Point::new(half.x * axes.x, half.y * axes.y);
                moment.inset(closed - moment.spread(half, axes)).contains(point)
            }
            EdgesIn(axes) => !moment.inset(moment.spread(moment.half(), axes)).contains(point),
            Dissolve(cell) => cell.has_turned(point, moment),
            Patterns => pattern_level(point) < moment.progress.of(PATTERN_LEVELS),
            Blinds(heading) => {
                let (position, way) = moment.along(point, heading);
                let slat = parts(way, BLINDS);
                position % slat < moment.gone(slat)
            }
            Checkerboard => {
                let side = parts(moment.size.x.max(moment.size.y), STRIPS);
                let wait = (point.x / side + point.y / side) % 2 * side;
                wait + point.y % side < moment.gone(2 * side)
            }
            Strips(growth, order) => {
                let (position, way) = moment.along(point, growth);
                let (across, breadth) = moment.along(point, order);
                let wait = across / parts(breadth, STRIPS) * way / STRIPS;
                wait + position < moment.gone(2 * way)
            }
        };
        if is_new { Origin::New(point) } else { Origin::Old(point) }
    }

    fn sliding(self, point: Point, heading: Heading, moment: &Moment) -> Origin {
        let in_old = point - moment.spread(moment.size, heading);
        let in_new = in_old + Point::new(moment.size.x * heading.x, moment.size.y * heading.y);
        match self {
            Cover(_) | Push(_) if moment.holds(in_new) => Origin::New(in_new),
            Cover(_) => Origin::Old(point),
            _ if moment.holds(in_old) => Origin::Old(in_old),
            _ => Origin::New(point),
        }
    }

    /// A zoom is a rectangle that grows or shrinks, with its last places trailing behind it.
    fn is_on_outline(self, point: Point, moment: &Moment) -> bool {
        let (half, gap) = (moment.half(), 2 * moment.chunk);
        let lead = moment.spread(half, DOWN_RIGHT);
        (0..ZOOM_OUTLINES).any(|trail| {
            let gone = lead - Point::new(trail * gap, trail * gap);
            let inset = if matches!(self, ZoomOpen) { half - gone } else { gone };
            let is_inside = |inset| moment.inset(inset).contains(point);
            gone.x.min(gone.y) > 0 && is_inside(inset) && !is_inside(inset + DOWN_RIGHT)
        })
    }
}

/// How many parts of this size a length needs, or how large each of so many must be.
fn parts(length: i32, divisor: i32) -> i32 {
    (length + divisor - 1) / divisor
}

impl Cell {
    fn has_turned(self, point: Point, moment: &Moment) -> bool {
        let (turn, count) = self.turn(point, moment);
        turn < moment.progress.of(count) as u32
    }

    /// How many cells turn before the one at a point, and how many there are.
    pub fn turn(self, point: Point, moment: &Moment) -> (u32, i32) {
        let Moment { size, chunk, .. } = *moment;
        let shorter = size.x.min(size.y);
        let (width, height) = match self {
            Self::Pixel => (1, 1),
            Self::Run => (chunk, 1),
            Self::Square => (chunk, chunk),
            Self::Oblong => (chunk * size.x / shorter, chunk * size.y / shorter),
            Self::Row => (size.x, chunk),
            Self::Column => (chunk, size.y),
        };
        let columns = parts(size.x, width);
        let (cell, count) =
            (point.y / height * columns + point.x / width, columns * parts(size.y, height));
        (shuffled(cell as u32, count as u32), count)
    }
}
