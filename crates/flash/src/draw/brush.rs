//! The colour that a paint gives each pixel.

use footlight_core::Picture;

use crate::{Color, Matrix, Paint, Spot, Tint};

/// Its colours are multiplied by their alpha. Its matrices lead from pixels to the paint.
pub enum Brush<'a> {
    Solid(Color),
    Gradient { is_radial: bool, ramp: Vec<Color>, matrix: Matrix },
    Bitmap { picture: &'a Picture, repeats: bool, matrix: Matrix, tint: Tint },
}

impl<'a> Brush<'a> {
    pub fn new(paint: &'a Paint, placing: &Matrix, tint: Tint) -> Self {
        let back = |own: &Matrix| own.then(placing).inverse().unwrap_or(Matrix::scaling(0.0, 0.0));
        match *paint {
            Paint::Solid(color) => Self::Solid(premultiplied(tint.apply(color))),
            Paint::Gradient { is_radial, ref stops, ref matrix } => {
                let ramp = (0..=u8::MAX).map(|at| premultiplied(tint.apply(between(stops, at))));
                Self::Gradient { is_radial, ramp: ramp.collect(), matrix: back(matrix) }
            }
            Paint::Bitmap { ref picture, repeats, ref matrix } => {
                Self::Bitmap { picture, repeats, matrix: back(matrix), tint }
            }
        }
    }

    pub fn color(&self, x: usize, y: usize) -> Color {
        let middle = Spot::new(x as f64 + 0.5, y as f64 + 0.5);
        match self {
            Self::Solid(color) => *color,
            Self::Gradient { is_radial, ramp, matrix } => {
                let spot = matrix.apply(middle);
                let part = if *is_radial { spot.length() } else { (spot.x + 1.0) / 2.0 };
                ramp[usize::from((part * 256.0) as u8)]
            }
            Self::Bitmap { picture, repeats, matrix, tint } => {
                let within = |at: f64, side: u32| {
                    let (at, side) = (libm::floor(at) as i64, i64::from(side.max(1)));
                    (if *repeats { at.rem_euclid(side) } else { at.clamp(0, side - 1) }) as u32
                };
                let Spot { x, y } = matrix.apply(middle);
                let pixel = picture.pixel(within(x, picture.width()), within(y, picture.height()));
                premultiplied(tint.apply(pixel.unwrap_or(0).to_be_bytes()))
            }
        }
    }
}

fn between(stops: &[(u8, Color)], at: u8) -> Color {
    let after = stops.iter().position(|stop| stop.0 >= at);
    let Some(after @ 1..) = after else {
        return if after.is_some() { stops.first() } else { stops.last() }
            .map_or([0; 4], |it| it.1);
    };
    let ((start, from), (end, to)) = (stops[after - 1], stops[after]);
    let (gone, left) = (u32::from(at - start), u32::from(end - at));
    let mixed = |part: usize| u32::from(from[part]) * left + u32::from(to[part]) * gone;
    std::array::from_fn(|part| (mixed(part) / (gone + left)) as u8)
}

pub fn multiply(one: u8, other: u8) -> u8 {
    ((u32::from(one) * u32::from(other) + 127) / 255) as u8
}

fn premultiplied([alpha, red, green, blue]: Color) -> Color {
    [alpha, multiply(red, alpha), multiply(green, alpha), multiply(blue, alpha)]
}

pub fn unmultiplied([alpha, red, green, blue]: Color) -> Color {
    let part = |part: u8| (u32::from(part) * 255 / u32::from(alpha.max(1))).min(255) as u8;
    [alpha, part(red), part(green), part(blue)]
}
