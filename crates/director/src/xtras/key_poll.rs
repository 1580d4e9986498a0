//! The KeyPoll Xtra, with which games read the keyboard before Lingo had `keyPressed()`.

use super::{Extension, computer};
use crate::Vm;
use crate::builtins::values;
use crate::input::keys;

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["KeyPollFat"],
    functions: &[
        ("bgOneKey code", |vm, args| {
            let code = vm.integer(&args[0])?;
            Ok(held(vm).contains(&code).into())
        }),
        ("bgAllKeys", |vm, _| {
            let codes = held(vm);
            values::list(vm, codes)
        }),
    ],
    ..Extension::xtra("KeyPoll", "1.0")
};

/// Unlike Lingo, it uses each platform's own codes.
fn held(vm: &mut Vm) -> Vec<i32> {
    let code = if computer::is_windows(vm) { computer::virtual_key } else { keys::code };
    computer::held_keys(vm, code)
}
