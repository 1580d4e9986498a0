//! Fits the stage into a window of any size, with black bars where the shapes differ.

use footlight_runtime::{Picture, Point};
use serde::{Deserialize, Serialize};

/// The weight of a pixel that counts in full.
const WHOLE: u32 = 256;
const COLOUR: u32 = 0x00FF_FFFF;

/// A width and a height, in pixels.
pub type Size = [u32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    /// Only pixels that straddle two of the stage's are blended, which keeps the picture sharp and
    /// its lines even.
    #[default]
    Sharp,
    /// The largest whole magnification that fits.
    Integer,
    /// Bilinear.
    Smooth,
}

/// A part of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    corner: [u32; 2],
    size: Size,
}

impl Area {
    /// It has at least one pixel, and all are inside a window that has any.
    pub fn between(start: [u32; 2], end: [u32; 2], window: Size) -> Self {
        let corner = [0, 1].map(|axis| start[axis].min(window[axis] - 1));
        let length = |axis: usize| end[axis].min(window[axis]).saturating_sub(corner[axis]).max(1);
        Self { corner, size: [0, 1].map(length) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    stage: Size,
    area: Area,
    /// The stage's size in the window.
    shown: Size,
    scaling: Scaling,
}

impl View {
    /// `shape` is the stage's size when its pixels have their true shape.
    pub fn new(stage: Size, shape: Size, area: Area, scaling: Scaling) -> Self {
        let [stage, shape] = [stage, shape].map(|size| size.map(|length| length.max(1)));
        let ratio = |above: u32, below: u32| f64::from(above) / f64::from(below);
        let fits = |axis: usize| ratio(area.size[axis], shape[axis]);
        let mut scale = fits(0).min(fits(1));
        let whole = (scale * ratio(shape[0], stage[0]) + 1e-9).floor();
        if scaling == Scaling::Integer && whole >= 1.0 {
            scale = whole * ratio(stage[0], shape[0]);
        }
        let shown = shape.map(|length| ((f64::from(length) * scale).round() as u32).max(1));
        Self { stage, area, shown, scaling }
    }

    /// The nearest whole magnification.
    pub fn zoom(self) -> u32 {
        ((self.shown[0] + self.stage[0] / 2) / self.stage[0]).max(1)
    }

    /// The place on the stage, or beyond its edges, that a place in the window shows.
    pub fn stage_point(self, position: [f64; 2]) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            let inside = position[axis] - f64::from(self.margin(axis));
            (inside * f64::from(self.stage[axis]) / f64::from(self.shown[axis])).floor() as i32
        });
        Point::new(x, y)
    }

    /// Leaves the bars as they are.
    pub fn draw(self, picture: &Picture, window: &mut [u32], window_width: u32) {
        if picture.pixels().is_empty() {
            return;
        }
        let columns: Vec<_> = self.samples(0).collect();
        let source_row =
            |y: usize| &picture.pixels()[y * self.stage[0] as usize..][..self.stage[0] as usize];
        let rows = window.chunks_exact_mut(window_width as usize).skip(self.margin(1) as usize);
        for (row, sample) in rows.zip(self.samples(1)) {
            let (upper, lower) = (source_row(sample.first), source_row(sample.second));
            let row = &mut row[self.margin(0) as usize..];
            if self.shown == self.stage {
                row.iter_mut().zip(upper).for_each(|(pixel, own)| *pixel = own & COLOUR);
                continue;
            }
            for (pixel, column) in row.iter_mut().zip(&columns) {
                let along = |row: &[u32]| mix(row[column.first], row[column.second], column.weight);
                *pixel = match sample.weight {
                    0 => along(upper),
                    weight => mix(along(upper), along(lower), weight),
                };
            }
        }
    }

    fn margin(self, axis: usize) -> u32 {
        self.area.corner[axis] + (self.area.size[axis] - self.shown[axis]) / 2
    }

    fn samples(self, axis: usize) -> impl Iterator<Item = Sample> {
        let (stage, shown) = (u64::from(self.stage[axis]), u64::from(self.shown[axis]));
        (0..shown).map(move |index| {
            let whole = u64::from(WHOLE);
            let (first, weight) = if self.scaling == Scaling::Smooth {
                let centre =
                    ((2 * index + 1) * stage * whole / (2 * shown)).saturating_sub(whole / 2);
                (centre / whole, centre % whole)
            } else {
                let first = index * stage / shown;
                let beyond_first = ((index + 1) * stage).saturating_sub((first + 1) * shown);
                (first, beyond_first * whole / stage)
            };
            let weight = weight as u32;
            Sample { first: first as usize, second: (first + 1).min(stage - 1) as usize, weight }
        })
    }
}

/// The stage's pixels under one of the window's, along one axis.
struct Sample {
    first: usize,
    second: usize,
    /// The second one's share.
    weight: u32,
}

/// Gives `0x00RRGGBB`, as a window wants it. `weight` is the second pixel's, out of 256.
fn mix(first: u32, second: u32, weight: u32) -> u32 {
    const RED_AND_BLUE: u32 = 0x00FF_00FF;
    const GREEN: u32 = 0x0000_FF00;
    let channels =
        |mask: u32| (((first & mask) * (WHOLE - weight) + (second & mask) * weight) / WHOLE) & mask;
    channels(RED_AND_BLUE) | channels(GREEN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(window: Size) -> Area {
        Area::between([0, 0], window, window)
    }

    fn drawn(stage: [u32; 2], window: Size) -> Vec<u32> {
        scaled(stage, window, Scaling::Sharp)
    }

    fn scaled(stage: [u32; 2], window: Size, scaling: Scaling) -> Vec<u32> {
        let mut pixels = vec![0; (window[0] * window[1]) as usize];
        let picture = Picture::from_pixels(2, 1, stage.to_vec()).unwrap();
        View::new([2, 1], [2, 1], whole(window), scaling).draw(&picture, &mut pixels, window[0]);
        pixels
    }

    #[test]
    fn a_whole_magnification_blends_nothing() {
        let rows = [[0; 4], [7, 7, 9, 9], [7, 7, 9, 9], [0; 4]];
        assert_eq!(drawn([0xFF00_0007, 0xFF00_0009], [4, 4]), rows.concat());
    }

    #[test]
    fn only_a_straddling_pixel_is_blended() {
        assert_eq!(drawn([0xFE_0000, 0x00_FE00], [3, 2])[..3], [0xFE_0000, 0x7F_7F00, 0x00_FE00]);
        assert_eq!(drawn([0xFE_0000, 0x00_FE00], [1, 1]), [0x7F_7F00]);
    }

    #[test]
    fn integer_scaling_leaves_bars_and_smooth_scaling_blends() {
        assert_eq!(scaled([7, 9], [7, 3], Scaling::Integer)[..7], [7, 7, 7, 9, 9, 9, 0]);
        assert_eq!(scaled([0, 0x80], [1, 1], Scaling::Integer), [0x40]);
        assert_eq!(scaled([0, 0x80], [4, 2], Scaling::Smooth)[..4], [0, 0x20, 0x60, 0x80]);
    }

    #[test]
    fn the_pointer_is_in_the_stages_own_pixels() {
        let view = View::new(
            [320, 240],
            [320, 240],
            Area::between([0, 20], [1000, 500], [1000, 600]),
            Scaling::Sharp,
        );
        assert_eq!(view.stage_point([180.0, 20.0]), Point::new(0, 0));
        assert_eq!(view.stage_point([819.5, 499.0]), Point::new(319, 239));
        assert_eq!(view.stage_point([179.0, 120.0]), Point::new(-1, 50));
    }

    #[test]
    fn tall_pixels_fill_a_window_of_their_shape() {
        let view = View::new([320, 200], [960, 720], whole([640, 480]), Scaling::Sharp);
        assert_eq!(view.stage_point([0.0, 0.0]), Point::new(0, 0));
        assert_eq!(view.stage_point([639.0, 479.0]), Point::new(319, 199));
    }
}
