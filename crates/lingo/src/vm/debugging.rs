//! Stopping at lines, and looking into the handlers that are running.

use std::rc::Rc;

use footlight_core::inspection::{Halt, Line, ScriptId};
use rustc_hash::FxHashMap;

use super::{Stopped, Vm};
use crate::bytecode::Name;
use crate::code::{Code, LineFinder};
use crate::{Error, Host, Id, Object, Result, Value};

/// A handler on the stack.
pub struct Running {
    /// Whose code this is.
    pub object: Id<Object>,
    /// Whose properties it sees.
    pub receiver: Id<Object>,
    /// Its index in the script.
    pub handler: usize,
    /// The instruction that runs next, or the call that has not returned. It is not known in the
    /// middle of a statement, nor at [`Stopped::Line`].
    pub position: Option<usize>,
    /// Its parameters, and then its locals.
    pub variables: Vec<(Name, Value)>,
}

impl<H: Host> Vm<H> {
    pub fn stops_at_lines(&self) -> bool {
        self.line_finder.is_some()
    }

    /// Turns [`Stopped::Line`] on or off, in the running handlers too. This changes no state.
    ///
    /// Like a push, it is not for after [`Stopped::Waiting`] or [`Stopped::Line`].
    pub fn stop_at_lines(&mut self, finder: Option<Rc<dyn LineFinder>>) {
        // The old code is kept beside its twin, so that its address is not used again meanwhile.
        let mut twins = FxHashMap::<*const Code, (Rc<Code>, Rc<Code>)>::default();
        for Object { code, .. } in self.world.heap.objects_mut() {
            let twin = || (code.clone(), Rc::new(code.with_lines(finder.as_ref())));
            *code = twins.entry(Rc::as_ptr(code)).or_insert_with(twin).1.clone();
        }
        self.line_finder = finder;
        for frame in &mut self.stack.frames {
            let code = &self.world.heap[frame.object].code;
            let Ok(routine) = code.routine(frame.routine.handler, &self.world.symbols) else {
                continue;
            };
            let twin = |position| routine.place_at(position, frame.awaited.is_some());
            if let Some(place) = frame.place().and_then(|place| twin(place.position)) {
                (frame.routine, frame.pc) = (routine.clone(), place.pc);
            }
        }
    }

    /// The innermost handler has come to the line with this number.
    #[cold]
    pub(super) fn at_line(&self, number: u32) -> Option<Stopped> {
        let script = self.heap[self.stack.frames.last()?.object].code.identity()?;
        let (time, depth) = (self.clock, self.stack.frames.len());
        Some(Stopped::Line(Halt { line: Line { script, number }, time, depth }))
    }

    /// Innermost first.
    pub fn running_handlers(&self) -> impl Iterator<Item = Running> {
        self.stack.frames.iter().rev().map(|frame| {
            let values = self.stack.variables(frame).iter().cloned();
            Running {
                object: frame.object,
                receiver: frame.receiver,
                handler: frame.routine.handler as usize,
                position: frame.place().map(|place| place.position as usize),
                variables: self.variable_names(frame).into_iter().zip(values).collect(),
            }
        })
    }

    pub fn script_with_identity(&self, identity: ScriptId) -> Option<&Object> {
        let mut scripts = self.heap.objects().iter().filter(|object| object.script.is_none());
        scripts.find(|script| script.identity() == Some(identity))
    }

    /// Begins statements that see the variables of one of the [`Self::running_handlers`].
    ///
    /// This wrecks the stack, so it is for a copy of the VM.
    pub fn push_statements_in(&mut self, handler: usize, source: &str, label: &str) -> Result<()> {
        let depth = self.stack.frames.len().saturating_sub(handler);
        if depth == 0 {
            return Err(Error::expected("A running handler"));
        }
        self.natives.retain(|native| native.depth < depth);
        self.stack.frames.truncate(depth);
        let call = self.call_in_scope(self.snippet(source, false), label)?;
        self.push_call(call);
        Ok(())
    }
}
