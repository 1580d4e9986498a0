//! The bundled font files and their tables.

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::{Subtable0, SubtableKind};
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};

/// The same in every bundled file.
pub(super) const UNITS_PER_EM: i32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Sans,
    Serif,
    Mono,
}

macro_rules! family_files {
    ($family:literal) => {
        [
            include_bytes!(concat!("../../fonts/Footlight", $family, "-Regular.ttf")),
            include_bytes!(concat!("../../fonts/Footlight", $family, "-Italic.ttf")),
            include_bytes!(concat!("../../fonts/Footlight", $family, "-Bold.ttf")),
            include_bytes!(concat!("../../fonts/Footlight", $family, "-BoldItalic.ttf")),
        ]
    };
}

static FILES: [[&[u8]; 4]; 3] =
    [family_files!("Sans"), family_files!("Serif"), family_files!("Mono")];

/// Distances are in font units.
pub(super) struct Face {
    pub outlines: OutlineGlyphCollection<'static>,
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    pairs: Option<Subtable0<'static>>,
}

impl Face {
    pub fn new(family: Family, bold: bool, italic: bool) -> Self {
        let file = FILES[family as usize][usize::from(bold) * 2 + usize::from(italic)];
        let font = FontRef::new(file).expect("the bundled fonts are valid");
        Self {
            outlines: font.outline_glyphs(),
            characters: font.charmap(),
            metrics: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            pairs: kerning_pairs(&font),
        }
    }

    pub fn has(&self, character: char) -> bool {
        self.characters.map(character).is_some()
    }

    pub fn glyph_id(&self, character: char) -> GlyphId {
        self.characters.map(character).unwrap_or(GlyphId::NOTDEF)
    }

    pub fn advance(&self, character: char) -> i32 {
        self.metrics.advance_width(self.glyph_id(character)).unwrap_or(0.0) as i32
    }

    pub fn kerning(&self, left: char, right: char) -> i32 {
        let pairs = self.pairs.as_ref();
        pairs
            .and_then(|pairs| pairs.kerning(self.glyph_id(left), self.glyph_id(right)))
            .unwrap_or(0)
    }
}

fn kerning_pairs(font: &FontRef<'static>) -> Option<Subtable0<'static>> {
    match font.kern().ok()?.subtables().next()?.ok()?.kind().ok()? {
        SubtableKind::Format0(pairs) => Some(pairs),
        _ => None,
    }
}
