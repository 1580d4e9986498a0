//! From colours to the values of an image that cannot hold them all.

use director_formats::Color;
use director_formats::bitmap::Depth;
use footlight_core::Rgb;

use super::PixelFormat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Remapping {
    /// A colour that the palette lacks is looked up by 5 bits of each component.
    #[default]
    Quick,
    Nearest,
    /// Floyd and Steinberg's error diffusion.
    Dither,
}

/// The sixteenths of an error that go to the next pixel, and to the three below.
const TO_THE_RIGHT: i32 = 7;
const BELOW: [i32; 3] = [3, 5, 1];

/// Takes the pixels of an area row by row, from left to right.
pub(super) struct Remapper<'a> {
    format: &'a PixelFormat,
    remapping: Remapping,
    /// The errors owed to this row and the next, with a column to spare at each end.
    errors: [Vec<[i32; 3]>; 2],
    /// Runs of one colour are common.
    last: Option<(u32, u32)>,
}

impl<'a> Remapper<'a> {
    pub fn new(format: &'a PixelFormat, remapping: Remapping, width: usize) -> Self {
        let columns = if remapping == Remapping::Dither { width + 2 } else { 0 };
        Self { format, remapping, errors: [(); 2].map(|()| vec![[0; 3]; columns]), last: None }
    }

    pub fn next_row(&mut self) {
        self.errors.swap(0, 1);
        self.errors[1].fill([0; 3]);
    }

    #[inline]
    pub fn value(&mut self, column: usize, pixel: u32) -> u32 {
        match self.remapping {
            Remapping::Dither => self.dithered(column, pixel),
            _ => self.closest(pixel),
        }
    }

    fn closest(&mut self, pixel: u32) -> u32 {
        if let Some((_, value)) = self.last.filter(|&(last, _)| last == pixel) {
            return value;
        }
        let color = Rgb::from_pixel(pixel);
        let value = match self.format.depth {
            Depth::Eight if self.remapping != Remapping::Nearest => {
                let palette = &self.format.palette;
                palette.exact_index(color).unwrap_or_else(|| palette.quantize(color)).into()
            }
            _ => self.format.value_of(Color::Rgb(color)),
        };
        self.last = Some((pixel, value));
        value
    }

    fn dithered(&mut self, column: usize, pixel: u32) -> u32 {
        let [_, components @ ..] = pixel.to_be_bytes();
        let owed = self.errors[0][column + 1];
        let wanted = [0, 1, 2].map(|at| (i32::from(components[at]) + owed[at] / 16).clamp(0, 255));
        let [red, green, blue] = wanted.map(|component| component as u8);
        let value = self.closest(Rgb::new(red, green, blue).to_pixel());
        let [_, given @ ..] = self.format.pixel_of(value).to_be_bytes();
        for (at, (wanted, given)) in wanted.into_iter().zip(given).enumerate() {
            let error = wanted - i32::from(given);
            self.errors[0][column + 2][at] += error * TO_THE_RIGHT;
            for (owed, share) in self.errors[1][column..].iter_mut().zip(BELOW) {
                owed[at] += error * share;
            }
        }
        value
    }
}
