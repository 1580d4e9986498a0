//! A palette made ready for drawing.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use director_formats::bitmap::Depth;
use director_formats::palette::{BuiltInPalette, PALETTE_SIZE, Palette};
use footlight_core::Rgb;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::color_cube::ColorCube;
use crate::fingerprint::fingerprint;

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
    cube: OnceCell<ColorCube>,
    /// The index of each pixel that the palette has.
    indices: OnceCell<BTreeMap<u32, u8>>,
}

impl SharedPalette {
    pub fn new(palette: Palette) -> Self {
        let fingerprint = fingerprint(&palette);
        Self(Rc::new(Tables {
            palette,
            fingerprint,
            pixels: Default::default(),
            cube: OnceCell::new(),
            indices: OnceCell::new(),
        }))
    }

    pub fn built_in(which: BuiltInPalette) -> Self {
        Self::new(Palette::built_in(which))
    }

    pub(crate) fn pixels_at(&self, depth: Depth) -> &[u32; PALETTE_SIZE] {
        let slot = depth.min(Depth::Eight).bits().ilog2() as usize;
        self.0.pixels[slot].get_or_init(|| self.colors_at(depth).map(Rgb::to_pixel))
    }

    /// Of two entries with the colour the first, except that black is the last.
    pub(crate) fn exact_index(&self, color: Rgb) -> Option<u8> {
        let indices = self.0.indices.get_or_init(|| {
            let order = (0..u8::MAX).rev().chain([u8::MAX]);
            order.map(|index| (self.color(index).to_pixel(), index)).collect()
        });
        indices.get(&color.to_pixel()).copied()
    }

    /// The closest of the colours that a bitmap of this depth has.
    pub(crate) fn nearest_at(&self, depth: Depth, color: Rgb) -> u8 {
        if depth >= Depth::Eight {
            return self.exact_index(color).unwrap_or_else(|| self.nearest(color));
        }
        let distance = |index: &u8| -> u32 {
            let own = self.pixels_at(depth)[usize::from(*index)].to_be_bytes();
            let pairs = own.into_iter().zip(color.to_pixel().to_be_bytes());
            pairs.map(|(own, wanted)| u32::from(own.abs_diff(wanted)).pow(2)).sum()
        };
        (0..1 << depth.bits()).min_by_key(distance).unwrap_or_default()
    }

    /// The index that a computed colour gets: coarser than [`Palette::nearest`], as in Director.
    pub(crate) fn quantize(&self, color: Rgb) -> u8 {
        self.0.cube.get_or_init(|| ColorCube::new(self)).index(color)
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

impl Serialize for SharedPalette {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.palette.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SharedPalette {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Palette::deserialize(deserializer).map(Self::new)
    }
}
