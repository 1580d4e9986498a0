//! The FixPalette XObject, which mended the palette that QuickTime had spoilt. Here nothing spoils it.

use super::{Extension, needless};

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["FixPal", "FixPaletteXObj"],
    methods: &[("mPatchIt", needless)],
    ..Extension::xobject("FixPalette")
};
