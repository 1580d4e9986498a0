//! Makes the behaviours of a sprite that has just begun.

use lingo::{Call, Id, Object, ScriptId, Symbol, Value};
use serde::{Deserialize, Serialize};

use crate::task::Task;
use crate::{Flow, Vm};

#[derive(Clone, Serialize, Deserialize)]
pub struct Attachment {
    /// The next one is last.
    remaining: Vec<Work>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Work {
    /// Runs the behaviour's `new` handler, if it has one.
    Construct(Id<Object>),
    /// Evaluates what the author entered in the behaviour's dialog.
    ReadParameters(String),
    SetParameters(Id<Object>),
}

impl Attachment {
    /// All of the sprite's instances exist before any of their handlers runs.
    pub fn of_span(vm: &mut Vm, channel: u16) -> Option<Task> {
        let file = vm.host.movie.file.clone();
        let mut remaining = Vec::new();
        for behavior in vm.host.movie.channels.get(channel).authored_behaviors(&file.score) {
            let Some(script) = vm.host.movie.casts.script(behavior.script) else { continue };
            let instance = Self::attach(vm, channel, script);
            remaining.push(Work::Construct(instance));
            if !behavior.parameters.is_empty() {
                remaining.push(Work::ReadParameters(behavior.parameters));
                remaining.push(Work::SetParameters(instance));
            }
        }
        remaining.reverse();
        (!remaining.is_empty()).then_some(Task::Attachment(Self { remaining }))
    }

    fn attach(vm: &mut Vm, channel: u16, script: ScriptId) -> Id<Object> {
        let instance = vm.instantiate(script);
        let sprite_num = vm.symbol("spriteNum");
        vm.heap[instance].set_property(sprite_num, channel.into());
        let list = vm.host.movie.channels.get_mut(channel).behavior_list(&mut vm.world.heap);
        vm.heap[list].items.push(Value::Instance(instance));
        instance
    }

    pub fn resume(mut self, vm: &mut Vm, result: &Value) -> Flow {
        while let Some(work) = self.remaining.pop() {
            let call = match work {
                Work::Construct(instance) => vm
                    .handler(instance, Symbol::NEW)
                    .map(|handler| Call::new(handler, [Value::Instance(instance)])),
                Work::ReadParameters(source) => Some(vm.value_call(&source)),
                Work::SetParameters(instance) => {
                    set_parameters(vm, instance, result);
                    None
                }
            };
            if let Some(call) = call {
                return Flow::CallThen(call, Task::Attachment(self));
            }
        }
        Flow::DONE
    }
}

fn set_parameters(vm: &mut Vm, instance: Id<Object>, parameters: &Value) {
    let Value::PropList(parameters) = parameters else { return };
    for (key, value) in vm.heap[*parameters].entries.clone() {
        let name = match key {
            Value::Symbol(name) => name,
            Value::Str(name) => vm.symbol(&name),
            _ => continue,
        };
        match vm.object_property_mut(instance, name) {
            Some(property) => *property = value,
            None => vm.heap[instance].set_property(name, value),
        }
    }
}
