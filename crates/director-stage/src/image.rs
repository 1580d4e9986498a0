//! Pixels that many layers share, decoded when they are first needed.

use std::cell::OnceCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use director_formats::bitmap::{Bitmap, Pixels};
use footlight_core::{Picture, Rgb};

use crate::fingerprint::fingerprint;

type Decoder = Box<dyn Fn() -> Result<Bitmap, String>>;

/// An image never changes: to change a picture, make another image.
///
/// Images are compared by key and size. A key must follow from whatever decides the pixels,
/// never from an address or from the order of loading, because it is part of the stage's state.
pub struct Image {
    key: u64,
    width: u32,
    height: u32,
    decoder: Option<Decoder>,
    bitmap: OnceCell<Result<Bitmap, String>>,
    matte: OnceCell<Vec<bool>>,
}

impl Image {
    /// The key is made from the pixels.
    pub fn new(bitmap: Bitmap) -> Rc<Self> {
        let (key, width, height) = (fingerprint(&bitmap), bitmap.width(), bitmap.height());
        let (bitmap, matte) = (OnceCell::from(Ok(bitmap)), OnceCell::new());
        Rc::new(Self { key, width, height, decoder: None, bitmap, matte })
    }

    /// `decode` gives a bitmap of this size, or a warning for the user.
    pub fn lazy(
        width: u32,
        height: u32,
        key: impl Hash,
        decode: impl Fn() -> Result<Bitmap, String> + 'static,
    ) -> Rc<Self> {
        Rc::new(Self {
            key: fingerprint(&key),
            width,
            height,
            decoder: Some(Box::new(decode)),
            bitmap: OnceCell::new(),
            matte: OnceCell::new(),
        })
    }

    /// An image of 32 bits that is drawn on demand.
    pub fn drawn(
        width: u32,
        height: u32,
        key: impl Hash,
        draw: impl Fn() -> Picture + 'static,
    ) -> Rc<Self> {
        Self::lazy(width, height, key, move || Ok(Bitmap::from_picture(&draw())))
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels, or why there are none.
    pub fn bitmap(&self) -> Result<&Bitmap, &str> {
        self.bitmap.get_or_init(|| self.decode()).as_ref().map_err(String::as_str)
    }

    fn decode(&self) -> Result<Bitmap, String> {
        media::picture::check_size(self.width, self.height).map_err(|error| error.to_string())?;
        let bitmap = self.decoder.as_ref().ok_or("a picture has no pixels")?()?;
        if (bitmap.width(), bitmap.height()) != (self.width, self.height) {
            return Err("a picture does not have the size that was declared for it".to_owned());
        }
        Ok(bitmap)
    }

    /// For each pixel, whether the matte ink draws it. Empty if decoding fails.
    pub(crate) fn matte(&self) -> &[bool] {
        self.matte.get_or_init(|| self.bitmap().map(matte_of).unwrap_or_default())
    }
}

/// Everything but the white that can be reached from an edge without a diagonal step.
fn matte_of(bitmap: &Bitmap) -> Vec<bool> {
    let (width, height) = (bitmap.width() as usize, bitmap.height() as usize);
    let is_white = |at: usize| match bitmap.pixels() {
        Pixels::Indexed(indices) => indices[at] == 0,
        Pixels::Direct(colors) => Rgb::from_pixel(colors[at]) == Rgb::WHITE,
    };
    let mut matte = vec![true; width * height];
    if matte.is_empty() {
        return matte;
    }
    let mut seeds: Vec<(usize, usize)> = Vec::new();
    seeds.extend((0..width).flat_map(|x| [(x, 0), (x, height - 1)]));
    seeds.extend((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    while let Some((x, y)) = seeds.pop() {
        let is_open = |x: usize, y: usize| matte[y * width + x] && is_white(y * width + x);
        if !is_open(x, y) {
            continue;
        }
        let left = (0..x).rfind(|&x| !is_open(x, y)).map_or(0, |wall| wall + 1);
        let right = (x..width).find(|&x| !is_open(x, y)).unwrap_or(width);
        for row in [y.wrapping_sub(1), y + 1].into_iter().filter(|&row| row < height) {
            let starts_run = |&x: &usize| is_open(x, row) && (x == left || !is_open(x - 1, row));
            seeds.extend((left..right).filter(starts_run).map(|x| (x, row)));
        }
        matte[y * width..][left..right].fill(false);
    }
    matte
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.width, self.height) == (other.key, other.width, other.height)
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.width, self.height).hash(state);
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({} by {}, {:016x})", self.width, self.height, self.key)
    }
}
