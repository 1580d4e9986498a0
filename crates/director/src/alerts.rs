//! Alerts, and `the alertHook`, through which a title answers them and its own script errors.

use footlight_core::Output;
use lingo::{Call, Value};

use crate::task::Task;
use crate::{Flow, Vm};

/// The call of the hook, if there is one and it is not running already.
pub fn hook_call(vm: &mut Vm, kind: &str, message: &str) -> Option<Call> {
    let hook = vm.host.alert_hook.clone();
    let name = vm.symbols.find("alertHook")?;
    let handler = vm.handler(hook.as_object()?, name)?;
    let is_running = vm.tasks().any(|task| matches!(task, Task::Alert(_)));
    (!is_running).then(|| Call::new(handler, [hook, kind.into(), message.into()]))
}

pub fn alert(vm: &mut Vm, message: String) -> Flow {
    match hook_call(vm, "Alert", &message) {
        Some(call) => Flow::CallThen(call, Task::Alert(message)),
        None => show_unless(vm, &message, &Value::FALSE),
    }
}

pub fn is_handled(vm: &Vm, answer: &Value) -> bool {
    vm.truth(answer).unwrap_or(false)
}

/// `answer` is the hook's.
pub fn show_unless(vm: &mut Vm, message: &str, answer: &Value) -> Flow {
    if !is_handled(vm, answer) {
        vm.diagnostics.emit(Output::Alert(message.replace('\r', "\n")));
    }
    Flow::DONE
}
