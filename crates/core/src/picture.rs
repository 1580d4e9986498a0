//! Colours, and the frame buffer that engines hand to front ends.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    pub const BLACK: Self = Self::new(0, 0, 0);
    pub const WHITE: Self = Self::new(255, 255, 255);

    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue }
    }

    /// The colour of a pixel of a [`Picture`], whatever its alpha.
    pub const fn from_pixel(pixel: u32) -> Self {
        let [_, red, green, blue] = pixel.to_be_bytes();
        Self { red, green, blue }
    }

    /// An opaque pixel of a [`Picture`].
    pub const fn to_pixel(self) -> u32 {
        u32::from_be_bytes([255, self.red, self.green, self.blue])
    }
}

/// Rows of `0xAARRGGBB` pixels from the top down. Alpha is not premultiplied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Picture {
    width: u32,
    height: u32,
    #[serde(with = "crate::saving::words")]
    pixels: Vec<u32>,
}

#[derive(Deserialize)]
struct Unchecked {
    width: u32,
    height: u32,
    #[serde(with = "crate::saving::words")]
    pixels: Vec<u32>,
}

impl TryFrom<Unchecked> for Picture {
    type Error = &'static str;

    fn try_from(Unchecked { width, height, pixels }: Unchecked) -> Result<Self, Self::Error> {
        Self::from_pixels(width, height, pixels).ok_or("a picture's pixels do not fit its size")
    }
}

impl Picture {
    pub fn filled(width: u32, height: u32, pixel: u32) -> Self {
        Self { width, height, pixels: vec![pixel; width as usize * height as usize] }
    }

    /// `None` unless there are `width` times `height` pixels.
    pub fn from_pixels(width: u32, height: u32, pixels: Vec<u32>) -> Option<Self> {
        let fits = pixels.len() as u64 == u64::from(width) * u64::from(height);
        fits.then_some(Self { width, height, pixels })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<u32> {
        (x < self.width && y < self.height)
            .then(|| self.pixels[y as usize * self.width as usize + x as usize])
    }
}
