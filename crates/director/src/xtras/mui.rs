//! The MUI Xtra's standard dialogs. Those that a title lays out itself are not shown.

use lingo::{Args, HostRef, Result, Value};

use super::{Extension, computer};
use crate::Vm;

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["MuiDialog"],
    methods: &[
        ("alert me, properties", alert),
        ("fileOpen me, name", |vm, _, _| Ok(computer::open_dialog(vm)?.into())),
        ("fileSave me, name, prompt", |vm, _, args| {
            Ok(computer::save_dialog(vm, &vm.text(&args[0])?).into())
        }),
    ],
    lacking: "getItemPropList getUrl getWidgetList getWindowPropList initialize itemUpdate run stop
        windowOperation",
    ..Extension::xtra("Mui", "1.0")
};

/// Answers with the number of the default button.
fn alert(vm: &mut Vm, _: HostRef, args: Args) -> Result<Value> {
    let [message, buttons, default] = ["message", "buttons", "default"].map(|name| {
        let name = vm.symbol(name);
        vm.property(&args[0], name)
    });
    let (message, count) = (vm.text(&message?)?, computer::buttons(&vm.text(&buttons?)?).len());
    computer::message_box(vm, &message, count);
    Ok(vm.integer(&default?)?.clamp(1, count as i32).into())
}
