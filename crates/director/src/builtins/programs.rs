//! Other programs that a title wants started. The user is told, and nothing is ever run.

use lingo::{Args, Result, Value};

use super::{Function, Topic, fallback};
use crate::reference::PLAYER;
use crate::{Flow, Vm};

pub const TOPIC: Topic = Topic {
    name: "Other programs",
    functions: &[
        Function::flow("open", 1..=2, open).facade(PLAYER),
        Function::new("openDA", 1..=1, |vm, args| {
            let name = vm.text(&args[0])?.to_string();
            Ok(refuse(vm, &format!("the desk accessory \"{name}\"")))
        }),
        // None can be open.
        Function::new("closeDA", 0..=1, |_, _| Ok(Value::Void)),
    ],
    properties: &[],
};

/// `open program`, or `open document with program`.
fn open(vm: &mut Vm, args: Args) -> Result<Flow> {
    // An Xtra that Footlight lacks may have a method of this name.
    if args[0].as_host().is_some() {
        let name = vm.symbol("open");
        return fallback::function(vm, name, args);
    }
    let mut wanted = format!("\"{}\"", vm.text(&args[0])?);
    if let Some(program) = args.given(1) {
        wanted += &format!(" with \"{}\"", vm.text(program)?);
    }
    Ok(refuse(vm, &wanted).into())
}

fn refuse(vm: &mut Vm, wanted: &str) -> Value {
    vm.diagnostics.warn(format!("the title asks to open {wanted}, and Footlight runs no programs"));
    Value::Void
}
