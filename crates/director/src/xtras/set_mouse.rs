//! The SetMouse Xtra and the MoveMouse XObject.

use super::{Extension, computer};

pub(super) const XTRA: Extension = Extension {
    aliases: &["SetMouse", "SMXtra"],
    functions: &[("SetMouse x, y", computer::move_pointer)],
    ..Extension::xtra("SetMouseXtra", "1.0")
};

pub(super) const XOBJECT: Extension = Extension {
    aliases: &["MoveWin"],
    methods: &[("mSetMouseLoc x, y", |vm, _, args| computer::move_pointer(vm, args))],
    ..Extension::xobject("MoveMouse")
};
