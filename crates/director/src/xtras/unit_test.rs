//! The UnitTest XObject, through which self-checking movies work the mouse and take pictures.

use footlight_core::{Button, Input, Output, Point};
use lingo::{Args, HostRef, Result, Value};

use super::Extension;
use crate::Vm;

pub(super) const EXTENSION: Extension = Extension {
    methods: &[
        ("mIsRealDirector", |_, _, _| Ok(Value::FALSE)),
        ("mScreenshot name", screenshot),
        ("mMoveMouse x, y", |vm, _, args| {
            let point = Point::new(vm.integer(&args[0])?, vm.integer(&args[1])?);
            inject(vm, Input::MouseMove(point))
        }),
        ("mLeftMouseDown", |vm, _, _| inject(vm, Input::MouseDown(Button::Left))),
        ("mLeftMouseUp", |vm, _, _| inject(vm, Input::MouseUp(Button::Left))),
    ],
    ..Extension::xobject("UnitTest")
};

fn inject(vm: &mut Vm, input: Input) -> Result<Value> {
    vm.host.devices.apply(input, vm.world.clock);
    Ok(Value::Void)
}

fn screenshot(vm: &mut Vm, _: HostRef, args: Args) -> Result<Value> {
    let name = vm.text(&args[0])?.to_string();
    let picture = vm.host.movie.stage.picture().clone();
    vm.diagnostics.emit(Output::Capture { name, picture });
    Ok(Value::Void)
}
