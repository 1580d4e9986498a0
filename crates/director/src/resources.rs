//! What every movie draws with: the fonts and the built-in palettes, each made on first use.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::palette::BuiltInPalette;
use director_stage::SharedPalette;
use director_stage::text::Fonts;

#[derive(Default)]
pub struct Resources {
    pub fonts: Fonts,
    palettes: RefCell<BTreeMap<i16, SharedPalette>>,
}

impl Resources {
    pub fn with_fonts(&self, fonts: Fonts) -> Rc<Self> {
        Rc::new(Self { fonts, palettes: self.palettes.clone() })
    }

    pub fn palette(&self, which: BuiltInPalette) -> SharedPalette {
        let mut palettes = self.palettes.borrow_mut();
        palettes.entry(which.number()).or_insert_with(|| SharedPalette::built_in(which)).clone()
    }
}
