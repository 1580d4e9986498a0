//! Pixels that many layers share, decoded when they are first needed.

use std::cell::OnceCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use director_formats::bitmap::{Bitmap, Pixels};
use footlight_core::{Picture, Rect, Rgb};
use serde::{Deserialize, Serialize};

use crate::fingerprint::fingerprint;
use crate::flood::flood;
use crate::paint::{PixelFormat, Stroke, Surface};

type Decoder = Box<dyn Fn() -> Result<Bitmap, String>>;

/// An image that is shared never changes: painting on it makes another.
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
    origin: OnceCell<ImageOrigin>,
}

/// Where among a title's files an image can be found again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ImageOrigin {
    Member { cast: String, number: u32 },
    File(String),
}

impl Image {
    /// The key is made from the pixels.
    pub fn new(bitmap: Bitmap) -> Rc<Self> {
        Self::with_key(fingerprint(&bitmap), bitmap)
    }

    pub fn with_key(key: impl Hash, bitmap: Bitmap) -> Rc<Self> {
        Self::decoded(fingerprint(&key), bitmap.width(), bitmap.height(), Ok(bitmap))
    }

    pub(crate) fn decoded(
        key: u64,
        width: u32,
        height: u32,
        bitmap: Result<Bitmap, String>,
    ) -> Rc<Self> {
        let (bitmap, matte, origin) = (OnceCell::from(bitmap), OnceCell::new(), OnceCell::new());
        Rc::new(Self { key, width, height, decoder: None, bitmap, matte, origin })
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
            origin: OnceCell::new(),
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

    /// The new key follows from the old one and the stroke, so the pixels need not be read.
    ///
    /// Fails if a picture cannot be decoded.
    pub fn paint(this: &mut Rc<Self>, format: &PixelFormat, stroke: &Stroke) -> Result<(), String> {
        let (key, bounds) = (fingerprint(&(this.key, format, stroke)), this.rect());
        this.bitmap()?;
        if Rc::get_mut(this).is_none() {
            *this = Self::with_key(key, this.bitmap()?.clone());
        }
        let Some(image) = Rc::get_mut(this) else { return Ok(()) };
        (image.key, image.decoder) = (key, None);
        image.matte.take();
        image.origin.take();
        let Some(Ok(bitmap)) = image.bitmap.get_mut() else { return Ok(()) };
        Surface { pixels: bitmap.pixels_mut(), bounds, format, forced_bits: 0 }.apply(stroke)
    }

    /// A saved state holds the pixels of only those images that have no origin.
    pub fn set_origin(&self, origin: ImageOrigin) {
        self.origin.get_or_init(|| origin);
    }

    pub fn origin(&self) -> Option<&ImageOrigin> {
        self.origin.get()
    }

    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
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
    if width == 0 || height == 0 {
        return Vec::new();
    }
    let mut seeds: Vec<(usize, usize)> = Vec::new();
    seeds.extend((0..width).flat_map(|x| [(x, 0), (x, height - 1)]));
    seeds.extend((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    flood((width, height), seeds, is_white).into_iter().map(|is_outside| !is_outside).collect()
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
