//! What every movie draws with: the fonts and the built-in palettes, each made on first use.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::palette::BuiltInPalette;
use director_stage::SharedPalette;
use director_stage::text::Fonts;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::assets;
use crate::cast::StoredCast;

#[derive(Default)]
pub struct Resources {
    pub fonts: Fonts,
    /// The identities of the casts that the embedded fonts came from, the latest last.
    font_casts: Vec<String>,
    palettes: RefCell<BTreeMap<i16, SharedPalette>>,
}

impl Resources {
    pub fn with_fonts(&self, fonts: Fonts) -> Rc<Self> {
        let (font_casts, palettes) = (self.font_casts.clone(), self.palettes.clone());
        Rc::new(Self { fonts, font_casts, palettes })
    }

    pub fn with_fonts_of<'a>(&self, casts: impl Iterator<Item = &'a StoredCast>) -> Self {
        let (mut font_casts, mut embedded) = (self.font_casts.clone(), Vec::new());
        for cast in casts.filter(|cast| cast.fonts().next().is_some()) {
            let identity = cast.identity();
            font_casts.retain(|earlier| *earlier != identity);
            font_casts.push(identity);
            embedded.extend(cast.fonts());
        }
        let fonts = self.fonts.with_embedded(embedded);
        Self { fonts, font_casts, palettes: self.palettes.clone() }
    }

    pub fn palette(&self, which: BuiltInPalette) -> SharedPalette {
        let mut palettes = self.palettes.borrow_mut();
        palettes.entry(which.number()).or_insert_with(|| SharedPalette::built_in(which)).clone()
    }
}

impl Serialize for Resources {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.font_casts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Resources {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let identities = Vec::<String>::deserialize(deserializer)?;
        assets::find(|assets| {
            let casts = identities.iter().map(|identity| assets.cast(identity));
            let casts = casts.collect::<Result<Vec<_>, _>>()?;
            let bare = Self { fonts: assets.resources.fonts.without_embedded(), ..Self::default() };
            Ok(bare.with_fonts_of(casts.iter().map(Rc::as_ref)))
        })
    }
}
