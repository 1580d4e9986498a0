//! The UnitTest XObject, through which self-checking movies work the mouse and take pictures.

use footlight_core::{Button, Input, Output, Point};
use lingo::{Args, Result, Value};

use super::Extension;
use crate::Vm;

pub(super) const EXTENSION: Extension = Extension {
    name: "UnitTest",
    methods: &[
        ("mIsRealDirector", |_, _| Ok(Value::FALSE)),
        ("mScreenshot", screenshot),
        ("mMoveMouse", |vm, args| {
            let point = Point::new(vm.integer(&args[0])?, vm.integer(&args[1])?);
            inject(vm, Input::MouseMove(point))
        }),
        ("mLeftMouseDown", |vm, _| inject(vm, Input::MouseDown(Button::Left))),
        ("mLeftMouseUp", |vm, _| inject(vm, Input::MouseUp(Button::Left))),
    ],
};

fn inject(vm: &mut Vm, input: Input) -> Result<Value> {
    vm.host.devices.apply(input, vm.world.clock);
    Ok(Value::Void)
}

fn screenshot(vm: &mut Vm, args: Args) -> Result<Value> {
    let name = vm.text(&args[0])?.to_string();
    let picture = vm.host.movie.stage.picture().clone();
    vm.diagnostics.emit(Output::Capture { name, picture });
    Ok(Value::Void)
}
