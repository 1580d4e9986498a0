//! Fits the stage into a window of any size, with black bars where the shapes differ.

use footlight_runtime::{Picture, Point};

/// The weight of a pixel that counts in full.
const WHOLE: u32 = 256;

/// A width and a height, in pixels.
pub type Size = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    stage: Size,
    /// The stage's size when its pixels have their true shape.
    shape: Size,
    window: Size,
    /// The stage's size in the window.
    shown: Size,
}

impl View {
    pub fn new(stage: Size, shape: Size, window: Size) -> Self {
        let [stage, shape, window] =
            [stage, shape, window].map(|size| size.map(|length| length.max(1)));
        let scale = |axis: usize| f64::from(window[axis]) / f64::from(shape[axis]);
        let scale = scale(0).min(scale(1));
        let shown = shape.map(|length| ((f64::from(length) * scale).round() as u32).max(1));
        Self { stage, shape, window, shown }
    }

    pub fn shape(self) -> Size {
        self.shape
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

    /// Fills `window`. Only pixels that straddle two of the stage's are blended, which keeps the
    /// picture sharp and its lines even.
    pub fn draw(self, picture: &Picture, window: &mut [u32]) {
        window.fill(0);
        if picture.pixels().is_empty() {
            return;
        }
        let columns: Vec<_> = self.samples(0).collect();
        let source_row =
            |y: usize| &picture.pixels()[y * self.stage[0] as usize..][..self.stage[0] as usize];
        let rows = window.chunks_exact_mut(self.window[0] as usize).skip(self.margin(1) as usize);
        for (row, sample) in rows.zip(self.samples(1)) {
            let (upper, lower) = (source_row(sample.first), source_row(sample.second));
            for (pixel, column) in row[self.margin(0) as usize..].iter_mut().zip(&columns) {
                let along = |row: &[u32]| mix(row[column.first], row[column.second], column.weight);
                *pixel = match sample.weight {
                    0 => along(upper),
                    weight => mix(along(upper), along(lower), weight),
                };
            }
        }
    }

    fn margin(self, axis: usize) -> u32 {
        (self.window[axis] - self.shown[axis]) / 2
    }

    fn samples(self, axis: usize) -> impl Iterator<Item = Sample> {
        let (stage, shown) = (u64::from(self.stage[axis]), u64::from(self.shown[axis]));
        (0..shown).map(move |index| {
            let first = index * stage / shown;
            let beyond_first = ((index + 1) * stage).saturating_sub((first + 1) * shown);
            let weight = (beyond_first * u64::from(WHOLE) / stage) as u32;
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
pub fn mix(first: u32, second: u32, weight: u32) -> u32 {
    const RED_AND_BLUE: u32 = 0x00FF_00FF;
    const GREEN: u32 = 0x0000_FF00;
    let channels =
        |mask: u32| (((first & mask) * (WHOLE - weight) + (second & mask) * weight) / WHOLE) & mask;
    channels(RED_AND_BLUE) | channels(GREEN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(stage: [u32; 2], window: Size) -> Vec<u32> {
        let mut pixels = vec![1; (window[0] * window[1]) as usize];
        let picture = Picture::from_pixels(2, 1, stage.to_vec()).unwrap();
        View::new([2, 1], [2, 1], window).draw(&picture, &mut pixels);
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
    fn the_pointer_is_in_the_stages_own_pixels() {
        let view = View::new([320, 240], [320, 240], [1000, 480]);
        assert_eq!(view.stage_point([180.0, 0.0]), Point::new(0, 0));
        assert_eq!(view.stage_point([819.5, 479.0]), Point::new(319, 239));
        assert_eq!(view.stage_point([179.0, 100.0]), Point::new(-1, 50));
    }

    #[test]
    fn tall_pixels_fill_a_window_of_their_shape() {
        let view = View::new([320, 200], [960, 720], [640, 480]);
        assert_eq!(view.stage_point([0.0, 0.0]), Point::new(0, 0));
        assert_eq!(view.stage_point([639.0, 479.0]), Point::new(319, 199));
    }
}
