//! The UnitTest XObject, through which self-checking movies work the mouse and take pictures.

use footlight_core::{Button, Input, Output, Point};
use lingo::{Args, HostRef, Value};

use super::{Extension, Generation};
use crate::Vm;
use crate::storage::Attempt;

pub(super) const EXTENSION: Extension = Extension {
    name: "UnitTest",
    generation: Generation::XObject,
    version: "1.0",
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
};

fn inject(vm: &mut Vm, input: Input) -> Attempt {
    vm.host.devices.apply(input, vm.world.clock);
    Ok(Value::Void)
}

fn screenshot(vm: &mut Vm, _: HostRef, args: Args) -> Attempt {
    let name = vm.text(&args[0])?.to_string();
    let picture = vm.host.movie.stage.picture().clone();
    vm.diagnostics.emit(Output::Capture { name, picture });
    Ok(Value::Void)
}
