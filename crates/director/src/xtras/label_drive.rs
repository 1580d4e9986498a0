//! The LabelDrv XObject, with which a title that is installed finds its disc.

use super::{Extension, needless};

pub(super) const EXTENSION: Extension = Extension {
    methods: &[
        // There is only one drive to search.
        ("mSetRange first, last", needless),
        ("mGetDrive label", |vm, _, args| {
            let (label, discs) = (vm.text(&args[0])?, vm.host.title.volumes());
            // A folder has lost the label of the disc that it was copied from.
            let is_in =
                discs.is_empty() || discs.iter().any(|it| it.name.eq_ignore_ascii_case(&label));
            Ok(if is_in { "D" } else { "" }.into())
        }),
    ],
    ..Extension::xobject("LabelDrv")
};
