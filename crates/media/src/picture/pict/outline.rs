//! The shapes that QuickDraw fills, frames and clips to.

use footlight_core::{Point, Reader, Rect};

use super::{Fault, Result, point, record, rect};

const END: i16 = i16::MAX;
/// Each band of a region repeats the edges of the one above, so a small one can swell.
const MOST_EDGES: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct Outline {
    pub bounds: Rect,
    pub form: Form,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Rect,
    /// With the diameters of its corners. The largest make an oval.
    Rounded(Point),
    /// Of an oval, in degrees clockwise from the top. 45 is the corner of the bounds.
    Wedge {
        start: i32,
        sweep: i32,
    },
    Polygon(Vec<Point>),
    /// From each of these rows down, the columns at which it begins and ends.
    Region(Vec<(i32, Vec<i32>)>),
}

impl Form {
    pub const OVAL: Self = Self::Rounded(Point::new(i32::MAX, i32::MAX));
}

impl Outline {
    pub fn of_rect(bounds: Rect) -> Self {
        Self { bounds, form: Form::Rect }
    }

    pub fn read_polygon(data: &mut Reader) -> Result<Self> {
        let mut data = record(data)?;
        let bounds = rect(&mut data)?;
        let corners = std::iter::from_fn(|| point(&mut data).ok()).collect();
        Ok(Self { bounds, form: Form::Polygon(corners) })
    }

    /// It is stored as the points at which all that is below and to the right turns over.
    pub fn read_region(data: &mut Reader) -> Result<Self> {
        let mut data = record(data)?;
        let bounds = rect(&mut data)?;
        let (mut bands, mut edges, mut count) = (Vec::new(), Vec::new(), 0);
        let mut next = || data.i16().ok().filter(|&it| it != END).map(i32::from);
        while let Some(y) = next() {
            while let Some(x) = next() {
                match edges.binary_search(&x) {
                    Ok(place) => drop(edges.remove(place)),
                    Err(place) => edges.insert(place, x),
                }
            }
            count += edges.len();
            if count > MOST_EDGES {
                return Err(Fault::Damaged("a region is too intricate"));
            }
            bands.push((y, edges.clone()));
        }
        Ok(Self { bounds, form: if bands.is_empty() { Form::Rect } else { Form::Region(bands) } })
    }

    /// The work of one [`Self::contains`], in pixels drawn.
    pub fn cost(&self) -> u64 {
        if let Form::Polygon(corners) = &self.form { 1 + corners.len() as u64 / 8 } else { 1 }
    }

    pub fn contains(&self, at: Point) -> bool {
        self.bounds.contains(at)
            && match &self.form {
                Form::Rect => true,
                Form::Rounded(corner) => is_within_corners(self.bounds, *corner, at),
                Form::Wedge { start, sweep } => {
                    let first = start + sweep.min(&0);
                    (angle(self.bounds, at) - first).rem_euclid(360) < sweep.abs()
                        && Self { bounds: self.bounds, form: Form::OVAL }.contains(at)
                }
                Form::Polygon(corners) => {
                    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                    sides.filter(|(from, to)| passes_left_of(**from, **to, at)).count() % 2 == 1
                }
                Form::Region(bands) => {
                    let above = &bands[..bands.partition_point(|(top, _)| *top <= at.y)];
                    let is_in = |edges: &[i32]| edges.partition_point(|&x| x <= at.x) % 2 == 1;
                    above.last().is_some_and(|(_, edges)| is_in(edges))
                }
            }
    }

    /// Whether a pen that runs round the inside of it covers a point.
    pub fn is_on_frame(&self, at: Point, pen: Point) -> bool {
        let oval = Self { bounds: self.bounds, form: Form::OVAL };
        let whole = if matches!(self.form, Form::Wedge { .. }) { &oval } else { self };
        let reach = [(pen.x, 0), (-pen.x, 0), (0, pen.y), (0, -pen.y)];
        self.contains(at) && reach.iter().any(|&(x, y)| !whole.contains(at + Point::new(x, y)))
    }
}

/// From the middle of `bounds` to the middle of a pixel, in half pixels.
fn from_middle(bounds: Rect, at: Point) -> [i64; 2] {
    [2 * at.x + 1 - bounds.left - bounds.right, 2 * at.y + 1 - bounds.top - bounds.bottom]
        .map(i64::from)
}

fn is_within_corners(bounds: Rect, corner: Point, at: Point) -> bool {
    let [x, y] = from_middle(bounds, at);
    let beyond = |offset: i64, side: i32, diameter: i32| {
        let diameter = diameter.clamp(0, side);
        ((offset.abs() - i64::from(side - diameter)).max(0) as u128, diameter as u128)
    };
    let ((x, width), (y, height)) =
        (beyond(x, bounds.width(), corner.x), beyond(y, bounds.height(), corner.y));
    (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
}

fn angle(bounds: Rect, at: Point) -> i32 {
    let [x, y] = from_middle(bounds, at);
    let (across, up) = (x * i64::from(bounds.height()), -y * i64::from(bounds.width()));
    libm::atan2(across as f64, up as f64).to_degrees().floor() as i32
}

/// Whether a side crosses the row of a pixel at its middle, or to the left of that.
fn passes_left_of(from: Point, to: Point, at: Point) -> bool {
    let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
    let (side, offset) = (lower - upper, at - upper);
    (upper.y..lower.y).contains(&at.y)
        && i64::from(side.x) * i64::from(2 * offset.y + 1)
            <= i64::from(2 * offset.x + 1) * i64::from(side.y)
}
