//! The RearWindow XObject, which hid the desktop around the stage. Here the stage has a window of
//! its own, and none of the title's desktop shows.

use super::{Extension, needless};

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["WinXObj"],
    methods: &[
        ("mGetMemoryNeeded", |_, _, _| Ok(0.into())),
        ("mPatToWindow pattern", needless),
        ("mIndexColorToWindow index", needless),
        ("mRGBColorToWindow red, green, blue", needless),
    ],
    lacking: "mCastToWindow mGetAppName mPICTToWindow",
    ..Extension::xobject("RearWindow")
};
