//! A bitmap member: its pixels, and how they are placed and coloured.

use std::rc::Rc;
use std::sync::Arc;

use director_formats::bitmap::Depth;
use director_formats::{PaletteId, Result};
use director_stage::{Image, SharedPalette};
use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::StoredCast;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bitmap {
    #[serde(with = "director_stage::album")]
    pub image: Rc<Image>,
    pub registration: Point,
    pub depth: u32,
    pub palette: PaletteId,
    /// The colours of the file that it came from, which outrank `palette` until that is set.
    pub own_palette: Option<SharedPalette>,
    pub use_alpha: bool,
    pub alpha_threshold: u8,
    pub auto_hilite: bool,
    /// The registration point was put at the centre, and has not been moved since.
    pub center_registration: bool,
    pub dither: bool,
    pub trim_white_space: bool,
}

impl Bitmap {
    /// Registered at its top left corner. `depth` is that of the image.
    pub fn new(image: Rc<Image>, depth: Depth, palette: PaletteId) -> Self {
        Self {
            image,
            registration: Point::default(),
            depth: depth.bits(),
            palette,
            own_palette: None,
            use_alpha: false,
            alpha_threshold: 0,
            auto_hilite: false,
            center_registration: false,
            dither: false,
            trim_white_space: false,
        }
    }

    /// With no pixels.
    pub fn blank(palette: PaletteId) -> Self {
        Self::new(Image::blank(0, 0, Depth::ThirtyTwo), Depth::ThirtyTwo, palette)
    }

    pub fn palette_mut(&mut self) -> &mut PaletteId {
        self.own_palette = None;
        &mut self.palette
    }

    /// Takes on what belongs to a member rather than to its pixels.
    pub fn with_settings_of(self, old: &Self) -> Self {
        let Self { alpha_threshold, auto_hilite, dither, trim_white_space, .. } = *old;
        Self { alpha_threshold, auto_hilite, dither, trim_white_space, ..self }
    }

    pub fn centered(self) -> Self {
        let Rect { right, bottom, .. } = self.image.rect();
        Self { registration: Point::new(right / 2, bottom / 2), center_registration: true, ..self }
    }

    /// The bytes that its pixels take once they are decoded.
    pub fn memory(&self) -> usize {
        let each = if self.depth <= Depth::Eight.bits() { 1 } else { size_of::<u32>() };
        (self.image.width() as usize * each).saturating_mul(self.image.height() as usize)
    }

    pub(super) fn decode(
        cast: &StoredCast,
        stored: &Arc<director_formats::Member>,
    ) -> Result<Self> {
        let header = stored.bitmap_header()?;
        let (member, file) = (stored.clone(), cast.file_name().to_owned());
        let decode = move || member.bitmap().map_err(|error| format!("{file}: {error}"));
        let key = (cast.identity(), stored.number);
        Ok(Self {
            image: Image::lazy(header.width(), header.height(), key, decode),
            registration: header.registration,
            depth: header.depth.bits(),
            palette: header.palette,
            own_palette: None,
            use_alpha: header.use_alpha,
            alpha_threshold: header.alpha_threshold,
            auto_hilite: stored.auto_hilite,
            center_registration: header.center_registration,
            dither: header.dither,
            trim_white_space: header.trim_white_space,
        })
    }
}
