//! A palette made ready for drawing.

use std::cell::{Cell, OnceCell};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use director_formats::bitmap::Depth;
use director_formats::palette::{BuiltInPalette, PALETTE_SIZE, Palette};
use footlight_core::Rgb;

use crate::fingerprint::fingerprint;

/// Director looks colours up in a cube with 5 bits to each side.
const CUBE_CELLS: usize = 1 << 15;

/// Cheap to clone and to compare. Keep it for as long as the palette is in use, since it
/// remembers its nearest colours.
#[derive(Clone, Debug)]
pub struct SharedPalette(Rc<Tables>);

#[derive(Debug)]
struct Tables {
    palette: Palette,
    fingerprint: u64,
    /// The opaque pixel for each index, at depths 1, 2, 4 and 8.
    pixels: [OnceCell<[u32; PALETTE_SIZE]>; 4],
    cube: OnceCell<Vec<Cell<Option<u8>>>>,
}

impl SharedPalette {
    pub fn new(palette: Palette) -> Self {
        let fingerprint = fingerprint(&palette);
        Self(Rc::new(Tables {
            palette,
            fingerprint,
            pixels: Default::default(),
            cube: OnceCell::new(),
        }))
    }

    pub fn built_in(which: BuiltInPalette) -> Self {
        Self::new(Palette::built_in(which))
    }

    pub(crate) fn pixels_at(&self, depth: Depth) -> &[u32; PALETTE_SIZE] {
        let slot = depth.min(Depth::Eight).bits().ilog2() as usize;
        self.0.pixels[slot].get_or_init(|| self.colors_at(depth).map(Rgb::to_pixel))
    }

    /// The index that a computed colour gets: coarser than [`Palette::nearest`], as in Director.
    pub(crate) fn quantize(&self, color: Rgb) -> u8 {
        let [red, green, blue] =
            [color.red, color.green, color.blue].map(|value| value.saturating_add(4) >> 3);
        let cube = self.0.cube.get_or_init(|| vec![Cell::new(None); CUBE_CELLS]);
        let cell = &cube[usize::from(red) << 10 | usize::from(green) << 5 | usize::from(blue)];
        let index = cell.get().unwrap_or_else(|| match (red, green, blue) {
            (31, 31, 31) => self.nearest(Rgb::WHITE),
            // Some palettes have a second black, but the inks know only the last.
            (0, 0, 0) if self.color(u8::MAX) == Rgb::BLACK => u8::MAX,
            _ => self.nearest(Rgb::new(red << 3, green << 3, blue << 3)),
        });
        cell.set(Some(index));
        index
    }
}

impl Deref for SharedPalette {
    type Target = Palette;

    fn deref(&self) -> &Palette {
        &self.0.palette
    }
}

impl PartialEq for SharedPalette {
    fn eq(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for SharedPalette {}

impl Hash for SharedPalette {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.fingerprint.hash(state);
    }
}
