//! The stack as plain data, which says nothing of registers or of the lowered code.

use std::rc::Rc;

use footlight_core::saving::lend;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Vm;
use super::driver::{Native, NativeFrame};
use super::stack::Frame;
use crate::bytecode::Script;
use crate::code::{Code, Origin, Source};
use crate::value::Numbering;
use crate::{Error, Handler, Host, Id, Object, Result, ScriptKey, Symbols, Value, World};

/// The top part of a stack, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parked<T> {
    handlers: Vec<ParkedHandler>,
    /// Their depths count from the first of these handlers.
    natives: Vec<NativeFrame<T>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ParkedHandler {
    handler: Handler,
    receiver: Id<Object>,
    /// The bytecode instruction that runs next, or the call that has not returned.
    position: u32,
    is_calling: bool,
    variables: Vec<Value>,
    operands: Vec<Value>,
    arguments: u32,
    extra_arguments: Vec<Value>,
    tells: u16,
}

/// All the state of a VM. Code is named by where it came from.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Saved<H: Host>(Parts<H>);

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "H: Deserialize<'de>, H::Task: Deserialize<'de>"))]
struct Parts<H: Host> {
    world: World,
    host: H,
    stack: Parked<H::Task>,
}

impl<'de, H: Host<Task: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Saved<H> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let numbering = Rc::new(Numbering::default());
        let parts = lend(&numbering, || Parts::deserialize(deserializer))?;
        match numbering.fits(&parts.world.heap) {
            true => Ok(Self(parts)),
            false => Err(de::Error::custom("a handle leads nowhere")),
        }
    }
}

impl<T> Parked<T> {
    fn is_coherent(&self) -> bool {
        let variables_at = |depth: usize| self.handlers.get(depth).map(|it| it.variables.len());
        let fits = |frame: &NativeFrame<T>| match frame.native {
            Native::Do { variables: count @ 1.. } => {
                let around = [frame.depth.wrapping_sub(1), frame.depth].map(variables_at);
                around.iter().all(|own| *own >= Some(count))
            }
            _ => frame.depth <= self.handlers.len(),
        };
        self.natives.is_sorted_by_key(|frame| frame.depth) && self.natives.iter().all(fits)
    }
}

fn mismatch() -> Error {
    Error::new("A stored handler does not fit its script")
}

impl<H: Host> Vm<H> {
    /// As [`Self::abandon`], but keeps what it takes off. No `tell` is left.
    pub fn park(&mut self, stop_at: impl Fn(&H::Task) -> bool) -> Option<Parked<H::Task>> {
        let index = self.find_task(stop_at)?;
        let depth = self.natives[index].depth;
        let parked = self.describe_stack(depth, index + 1);
        self.natives.truncate(index + 1);
        while self.stack.frames.len() > depth {
            self.stack.leave();
        }
        Some(parked)
    }

    /// Within a builtin or a task, the flow that is then returned leads into the parked part.
    pub fn unpark(&mut self, parked: Parked<H::Task>) -> Result<()> {
        if !parked.is_coherent() {
            return Err(mismatch());
        }
        let depth = self.stack.frames.len();
        for handler in parked.handlers {
            self.revive(handler)?;
        }
        for native in parked.natives {
            self.natives.push(NativeFrame { depth: native.depth + depth, ..native });
        }
        Ok(())
    }

    /// The stack from this handler and this native frame upwards.
    pub(super) fn describe_stack(&self, depth: usize, first_native: usize) -> Parked<H::Task> {
        let lower = |frame: &NativeFrame<H::Task>| NativeFrame {
            depth: frame.depth - depth,
            ..frame.clone()
        };
        Parked {
            handlers: self.stack.frames[depth..].iter().map(|frame| self.describe(frame)).collect(),
            natives: self.natives[first_native..].iter().map(lower).collect(),
        }
    }

    fn describe(&self, frame: &Frame) -> ParkedHandler {
        let routine = &frame.routine;
        let (position, operands) =
            frame.place().map_or((u32::MAX, 0), |place| (place.position, place.operands));
        ParkedHandler {
            handler: Handler { object: frame.object, index: routine.handler },
            receiver: frame.receiver,
            position,
            is_calling: frame.awaited.is_some(),
            variables: self.stack.variables(frame).to_vec(),
            operands: self.stack.registers[frame.base + routine.variables..][..operands.into()]
                .to_vec(),
            arguments: frame.arguments,
            extra_arguments: self.stack.extras(frame).to_vec(),
            tells: frame.tells,
        }
    }

    fn revive(&mut self, parked: ParkedHandler) -> Result<()> {
        let Handler { object, index } = parked.handler;
        let routine = self.heap[object].code.routine(index, &self.symbols)?.clone();
        let place = routine.place_at(parked.position, parked.is_calling).ok_or_else(mismatch)?;
        let extras = (parked.arguments as usize).saturating_sub(routine.parameters);
        let sizes = [parked.variables.len(), parked.operands.len(), parked.extra_arguments.len()];
        if sizes != [routine.variables, place.operands.into(), extras] {
            return Err(mismatch());
        }
        // One more stands for the result of the call, until that is delivered.
        let base = self
            .stack
            .place_on_top([parked.variables, parked.operands, vec![Value::Void]].concat())?;
        self.stack.reserve(base + routine.size)?;
        self.stack.frames.push(Frame {
            routine,
            object,
            receiver: parked.receiver,
            base,
            pc: place.pc,
            arguments: parked.arguments,
            extras: self.stack.extras.len() as u32,
            tells: parked.tells,
            awaited: place.awaited,
        });
        self.stack.extras.extend(parked.extra_arguments);
        Ok(())
    }

    pub fn save(&self) -> Saved<H>
    where
        H: Clone,
    {
        let (world, host) = (self.world.clone(), self.host.clone());
        Saved(Parts { world, host, stack: self.describe_stack(0, 0) })
    }

    /// `find` gives the script that the host loaded with a key.
    pub fn restore(
        Saved(Parts { host, mut world, stack }): Saved<H>,
        mut find: impl FnMut(&ScriptKey) -> Option<Rc<Script>>,
    ) -> Result<Self> {
        let mut loaded = FxHashMap::<Source, Rc<Code>>::default();
        for object in world.heap.objects_mut() {
            let source = object.code.source.clone();
            if !loaded.contains_key(&source) {
                let code = load(&source, &mut world.symbols, &mut find)?;
                loaded.insert(source.clone(), Rc::new(code));
            }
            object.code = loaded[&source].clone();
        }
        let mut vm = Self::with_world(host, world);
        vm.unpark(stack)?;
        Ok(vm)
    }
}

fn load(
    source: &Source,
    symbols: &mut Symbols,
    find: impl FnOnce(&ScriptKey) -> Option<Rc<Script>>,
) -> Result<Code> {
    let script = match source.origin {
        Origin::Nowhere => Some(Rc::default()),
        Origin::Text(ref snippet) => Some(Rc::new(snippet.compile()?)),
        Origin::Host { ref key, factory: None } => find(key),
        Origin::Host { ref key, factory: Some(index) } => {
            find(key).and_then(|script| script.factories.get(index).cloned().map(Rc::new))
        }
    };
    let script =
        script.ok_or_else(|| Error::new(format_args!("Script not found: {}", source.label)))?;
    Ok(Code::new(source.clone(), script, symbols))
}
