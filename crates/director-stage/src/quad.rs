//! Four-cornered places for layers that are flipped, rotated, skewed or distorted.

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

/// Corners are kept in 256ths of a pixel.
const SUBPIXELS: i32 = 256;
/// Director keeps corners this close to the origin.
const FARTHEST: f64 = 32_000.0;
const HALF_TURN: i64 = 18_000;
/// The width and height of the content, in the coordinates that [`Projection`] works in.
const UNIT: i128 = 1 << 32;
/// 1 in the ratios that describe a perspective.
const RATIO_UNIT: i128 = 1 << 16;
const STEEPEST_PERSPECTIVE: i128 = 1024;

/// A sprite's flips, and its angles in hundredths of a degree, clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub flip_horizontal: bool,
    pub flip_vertical: bool,
    pub rotation: i32,
    pub skew: i32,
}

/// Where the top left, top right, bottom right and bottom left corners of some content go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quad([Point; 4]);

impl Quad {
    pub fn new(corners: [(f64, f64); 4]) -> Self {
        let fixed = |value: f64| {
            libm::round(value.clamp(-FARTHEST, FARTHEST) * f64::from(SUBPIXELS)) as i32
        };
        Self(corners.map(|(x, y)| Point::new(fixed(x), fixed(y))))
    }

    /// `rect` turned about `pivot`, or `None` if that leaves it as it was.
    pub fn turned(rect: Rect, pivot: Point, turn: Turn) -> Option<Self> {
        // The content's x axis points along the first angle, and its y axis across the second.
        let angle = |hundredths: i64, flipped: bool| {
            (hundredths + i64::from(flipped) * HALF_TURN).rem_euclid(2 * HALF_TURN)
        };
        let across = angle(turn.rotation.into(), turn.flip_horizontal);
        let down = angle(i64::from(turn.rotation) + i64::from(turn.skew), turn.flip_vertical);
        if across == 0 && down == 0 {
            return None;
        }
        let [(across_sine, across_cosine), (down_sine, down_cosine)] = [across, down]
            .map(|angle| libm::sincos(angle as f64 * std::f64::consts::PI / HALF_TURN as f64));
        let Rect { left, top, right, bottom } = rect;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let (pivot_x, pivot_y) = (f64::from(pivot.x), f64::from(pivot.y));
        Some(Self::new(corners.map(|(x, y)| {
            let (x, y) = (f64::from(x) - pivot_x, f64::from(y) - pivot_y);
            (
                pivot_x + x * across_cosine - y * down_sine,
                pivot_y + x * across_sine + y * down_cosine,
            )
        })))
    }

    pub fn corners(self) -> [(f64, f64); 4] {
        let pixels = |value: i32| f64::from(value) / f64::from(SUBPIXELS);
        self.0.map(|corner| (pixels(corner.x), pixels(corner.y)))
    }

    pub fn bounds(self) -> Rect {
        let floor = |value: i32| value.div_euclid(SUBPIXELS);
        let ceiling = |value: i32| floor(value.saturating_add(SUBPIXELS - 1));
        let around = |Point { x, y }| Rect::new(floor(x), floor(y), ceiling(x), ceiling(y));
        self.0.map(around).into_iter().reduce(Rect::union).unwrap_or_default()
    }

    /// `None` if the quad has no area.
    pub(crate) fn projection(self) -> Option<Projection> {
        let [origin, across, far, down] = self.0.map(|Point { x, y }| [x, y].map(i128::from));
        let from_origin = |[x, y]: [i128; 2]| [x - origin[0], y - origin[1]];
        let [across, far, down] = [across, far, down].map(from_origin);
        let cross = |a: [i128; 2], b: [i128; 2]| a[0] * b[1] - a[1] * b[0];
        let area = Some(cross(across, down)).filter(|&area| area != 0)?;
        // Any point is so many times `across` plus so many times `down`.
        let split = |point| [cross(point, down), cross(across, point)].map(|n| n * UNIT / area);
        let pixel = i128::from(SUBPIXELS);
        let [a, b] = split(far).map(|ratio| ratio / (UNIT / RATIO_UNIT));
        let in_range = |ratio| (1..STEEPEST_PERSPECTIVE * RATIO_UNIT).contains(&ratio);
        let is_convex = in_range(a) && in_range(b) && a + b > RATIO_UNIT;
        // Rounding the corners of a rotated rectangle may leave one a little out.
        let is_parallelogram =
            (0..2).all(|axis| (far[axis] - across[axis] - down[axis]).abs() <= 2);
        Some(Projection {
            first_pixel: split(from_origin([pixel / 2; 2])),
            per_column: split([pixel, 0]),
            per_row: split([0, pixel]),
            far_corner: (is_convex && !is_parallelogram).then_some([a, b]),
        })
    }
}

/// Finds the place in a quad's content that the centre of a stage pixel shows.
#[derive(Clone, Debug)]
pub(crate) struct Projection {
    first_pixel: [i128; 2],
    per_column: [i128; 2],
    per_row: [i128; 2],
    /// In perspective, the bottom right corner in multiples of the top and left sides.
    far_corner: Option<[i128; 2]>,
}

impl Projection {
    /// The pixel of content of this size, or `None` outside the quad.
    pub fn source(&self, point: Point, width: u32, height: u32) -> Option<(u32, u32)> {
        self.row(point, width, height).next()?
    }

    /// The same, for each pixel from `start` rightwards.
    pub fn row(
        &self,
        start: Point,
        width: u32,
        height: u32,
    ) -> impl Iterator<Item = Option<(u32, u32)>> {
        let (x, y) = (i128::from(start.x), i128::from(start.y));
        let mut next = [0, 1].map(|axis| {
            self.first_pixel[axis] + x * self.per_column[axis] + y * self.per_row[axis]
        });
        std::iter::repeat_with(move || {
            let place = next;
            next = [place[0] + self.per_column[0], place[1] + self.per_column[1]];
            self.pixel_at(place, width, height)
        })
    }

    #[inline(always)]
    fn pixel_at(&self, mut place: [i128; 2], width: u32, height: u32) -> Option<(u32, u32)> {
        if let Some(far_corner) = self.far_corner {
            place = undo_perspective(place, far_corner)?;
        }
        let scale = |part: i128, size: u32| {
            u32::try_from(part).ok().map(|part| ((u64::from(part) * u64::from(size)) >> 32) as u32)
        };
        scale(place[0], width).zip(scale(place[1], height))
    }
}

/// Inverts the homography that takes the unit square's far corner to (`a`, `b`) and leaves the
/// other three where they are.
fn undo_perspective(place: [i128; 2], [a, b]: [i128; 2]) -> Option<[i128; 2]> {
    if !place.iter().all(|part| (0..STEEPEST_PERSPECTIVE * UNIT).contains(part)) {
        return None;
    }
    let [across, down] = place;
    let depth = a * b * UNIT + b * (b - RATIO_UNIT) * across + a * (a - RATIO_UNIT) * down;
    let scale = (a + b - RATIO_UNIT) * UNIT;
    (depth > 0).then(|| [across * b * scale / depth, down * a * scale / depth])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_is_clockwise() {
        let turn = Turn { rotation: 9000, ..Turn::default() };
        let quad = Quad::turned(Rect::new(10, 10, 14, 12), Point::new(10, 10), turn).unwrap();
        assert_eq!(quad.corners(), [(10.0, 10.0), (10.0, 14.0), (8.0, 14.0), (8.0, 10.0)]);
        assert_eq!(quad.bounds(), Rect::new(8, 10, 10, 14));
    }

    #[test]
    fn a_half_turn_undoes_both_flips() {
        let turn = Turn { flip_horizontal: true, flip_vertical: true, rotation: -18000, skew: 0 };
        assert_eq!(Quad::turned(Rect::new(0, 0, 4, 4), Point::new(1, 1), turn), None);
    }

    #[test]
    fn in_perspective_the_middle_is_where_the_diagonals_cross() {
        let quad = Quad::new([(100.5, 0.5), (200.5, 0.5), (300.5, 100.5), (0.5, 100.5)]);
        let source = |x, y| quad.projection().unwrap().source(Point::new(x, y), 101, 101);
        assert_eq!(source(150, 25), Some((50, 50)));
        assert_eq!(source(298, 99), Some((100, 100)));
        assert_eq!(source(290, 10), None);
    }
}
