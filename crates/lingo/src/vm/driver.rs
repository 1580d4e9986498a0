//! The run loop: tasks, the flows that they and the builtins return, and unwinding.

use std::mem;

use footlight_core::Time;
use serde::{Deserialize, Serialize};

use super::interpreter::{Exit, interpret};
use super::stack::{Frame, MAX_DEPTH, too_deep};
use super::{Stopped, Vm};
use crate::code::{Op, Style};
use crate::flow::Target;
use crate::{Call, CallSite, Context, Error, Flow, Host, Result, ScriptError, Symbol, Value};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct NativeFrame<T> {
    /// How many handlers are below it.
    pub depth: usize,
    pub native: Native<T>,
    /// What a task is to be resumed with.
    pub input: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Native<T> {
    Task(T),
    /// Lies below whatever was pushed on a stopped VM.
    Pushed,
    /// A call that has been pushed, and has yet to start.
    Call(Call),
    /// `call` on a list. The receivers that remain are in reverse order.
    Broadcast {
        name: Symbol,
        receivers: Vec<Value>,
        arguments: Vec<Value>,
    },
    /// Gives this value, whatever the call above it returns.
    Answer(Value),
    /// Hands so many variables of `do` back to the handler below.
    Do {
        variables: usize,
    },
    /// Turns an error in the very expression that `value` was given into void.
    Value,
}

impl<T> NativeFrame<T> {
    pub fn task(&self) -> Option<&T> {
        if let Native::Task(task) = &self.native { Some(task) } else { None }
    }
}

#[cold]
fn wait_or_fail(error: Error) -> Result<Option<Stopped>> {
    if error.is_not_yet() { Ok(Some(Stopped::Waiting)) } else { Err(error) }
}

impl<H: Host> Vm<H> {
    /// Runs until the first call, loop edge or task at which the clock has reached `until`.
    pub fn run(&mut self, until: Time) -> Stopped {
        self.run_on(Ok(None), until)
    }

    /// Takes up the call that was waiting, or the task that is suspended, and runs on as if it had
    /// never stopped: not even a limit that has passed meanwhile ends the run any earlier.
    pub fn retry(&mut self, until: Time) -> Stopped {
        let outcome = match self.top_native() {
            Some(_) => self.resume_native(),
            None => self.run_handlers(until, true),
        };
        self.run_on(outcome, until)
    }

    /// As [`Self::retry`], after [`Stopped::Line`].
    pub fn resume(&mut self, until: Time) -> Stopped {
        let outcome = self.run_handlers(until, false);
        self.run_on(outcome, until)
    }

    fn run_on(&mut self, mut outcome: Result<Option<Stopped>>, until: Time) -> Stopped {
        loop {
            outcome = match outcome {
                Ok(None) => self.step(until),
                Ok(Some(stopped)) => return stopped,
                Err(error) => self.fail(error),
            };
        }
    }

    fn step(&mut self, until: Time) -> Result<Option<Stopped>> {
        let in_native = self.top_native().is_some();
        let in_mid_handler = match self.stack.frames.last() {
            Some(frame) => !in_native && frame.awaited.is_some(),
            None if in_native => false,
            None => return Ok(Some(Stopped::Idle)),
        };
        if !in_mid_handler {
            if self.clock >= until {
                return Ok(Some(Stopped::Limit));
            }
            if self.heap.wants_collection() {
                self.collect()?;
            }
        }
        if in_native { self.resume_native() } else { self.run_handlers(until, false) }
    }

    fn resume_native(&mut self) -> Result<Option<Stopped>> {
        let flow = match self.natives.pop() {
            Some(NativeFrame { native: Native::Task(task), input, .. }) => {
                H::resume(self, task, input)?
            }
            Some(NativeFrame { native: Native::Call(call), .. }) => Flow::Call(call),
            // Only `unpark` leaves any other on top.
            other => {
                self.natives.extend(other);
                Flow::DONE
            }
        };
        self.follow(flow)
    }

    /// With `is_unfinished`, the last op of the innermost handler is carried out again first.
    fn run_handlers(&mut self, until: Time, mut is_unfinished: bool) -> Result<Option<Stopped>> {
        loop {
            let floor = self.natives.last().map_or(0, |frame| frame.depth);
            let cx = &mut Context { world: &mut self.world, host: &self.host };
            let exit = match mem::take(&mut is_unfinished) {
                true => Exit::Unfinished,
                false => interpret(cx, &mut self.stack, &self.tables.index, floor, until)?,
            };
            let builtin = match exit {
                Exit::Paused => return Ok(None),
                Exit::Returned(value) => {
                    let flow = self.returned(value);
                    return self.follow(flow);
                }
                Exit::Unfinished => None,
                Exit::Builtin(index) => Some(index),
            };
            let depth = self.stack.frames.len();
            let frame = &self.stack.frames[depth - 1];
            let op = frame.routine.ops[frame.pc as usize - 1];
            let Op::Call { call, .. } = op else {
                if let Op::Line { number } = op {
                    return Ok(self.at_line(number));
                }
                match self.finish_op(op) {
                    Ok(()) => continue,
                    Err(error) => return wait_or_fail(error),
                }
            };
            match self.call_from_handler(call, builtin) {
                Ok(Flow::Value(ref value))
                    if self.stack.frames.len() == depth && self.top_native().is_none() =>
                {
                    self.stack.deliver(&mut self.world, value)
                }
                Ok(flow) => return self.follow(flow),
                Err(error) => return wait_or_fail(error),
            }
        }
    }

    /// What a handler returns to a task, as an event handler does, becomes `the result`.
    fn returned(&mut self, value: Value) -> Flow<H::Task> {
        if !value.is_void() && self.top_native().is_some_and(|top| top.task().is_some()) {
            self.result = value.clone();
        }
        Flow::Value(value)
    }

    /// Does what a flow asks, until a handler or a task is to run next.
    fn follow(&mut self, mut flow: Flow<H::Task>) -> Result<Option<Stopped>> {
        loop {
            if self.natives.len() > MAX_DEPTH {
                return Err(too_deep());
            }
            flow = match flow {
                Flow::Value(value) => match self.pop_internal() {
                    Some(Native::Pushed) => return Ok(Some(Stopped::Returned(value))),
                    Some(native) => self.continue_internal(native, value)?,
                    None => break self.deliver(value),
                },
                Flow::Call(mut call) => match self.start(&mut call) {
                    Ok(Some(flow)) => flow,
                    Ok(None) => break,
                    Err(error) if error.is_not_yet() => {
                        self.push_native(Native::Call(call));
                        return Ok(Some(Stopped::Waiting));
                    }
                    Err(error) => return Err(error),
                },
                Flow::CallThen(call, task) => self.then(Native::Task(task), Flow::Call(call)),
                Flow::TaskThen(first, task) => self.then(Native::Task(task), Flow::Task(first)),
                Flow::Task(task) => break self.push_native(Native::Task(task)),
                Flow::Suspend(task) => {
                    self.push_native(Native::Task(task));
                    return Ok(Some(Stopped::Suspended));
                }
                Flow::ExitHandler => self.exit_handler(),
                Flow::Abort => {
                    self.unwind();
                    Flow::DONE
                }
            };
        }
        Ok(None)
    }

    /// Makes `flow` lead to `native`.
    pub(super) fn then(&mut self, native: Native<H::Task>, flow: Flow<H::Task>) -> Flow<H::Task> {
        self.push_native(native);
        flow
    }

    pub(super) fn push_native(&mut self, native: Native<H::Task>) {
        let depth = self.stack.frames.len();
        self.natives.push(NativeFrame { depth, native, input: Value::Void });
    }

    /// The innermost frame, if it is no handler.
    pub(super) fn top_native(&self) -> Option<&NativeFrame<H::Task>> {
        self.natives.last().filter(|frame| frame.depth == self.stack.frames.len())
    }

    fn pop_internal(&mut self) -> Option<Native<H::Task>> {
        self.top_native().filter(|top| top.task().is_none())?;
        self.natives.pop().map(|frame| frame.native)
    }

    fn continue_internal(
        &mut self,
        native: Native<H::Task>,
        value: Value,
    ) -> Result<Flow<H::Task>> {
        Ok(match native {
            Native::Answer(answer) => Flow::Value(answer),
            Native::Call(call) => Flow::Call(call),
            Native::Broadcast { name, receivers, arguments } => {
                self.broadcast(name, receivers, arguments, value)?
            }
            Native::Do { variables } => {
                let (from, to) = (self.stack.top(), self.stack.frames.last().map_or(0, |f| f.base));
                for index in 0..variables {
                    self.stack.registers[to + index] =
                        mem::take(&mut self.stack.registers[from + index]);
                }
                Flow::Value(value)
            }
            Native::Value | Native::Pushed | Native::Task(_) => Flow::Value(value),
        })
    }

    fn deliver(&mut self, value: Value) {
        match self.natives.last_mut().filter(|top| top.depth == self.stack.frames.len()) {
            Some(top) => top.input = value,
            None => self.stack.deliver(&mut self.world, &value),
        }
    }

    /// Gives `None` once a handler has been entered.
    fn start(&mut self, call: &mut Call) -> Result<Option<Flow<H::Task>>> {
        let (target, arguments) = (call.target, &mut call.arguments);
        let (style, name) = match target {
            Target::Function(name) => (Style::Function, name),
            Target::Method(name) => (Style::Method, name),
            Target::Handler(handler) | Target::Snippet(handler) => {
                let count = arguments.len();
                let base = self.stack.place_on_top(mem::take(arguments))?;
                self.stack.enter(&mut self.world, handler, base, count)?;
                if let (Target::Snippet(_), [.., caller, snippet]) =
                    (target, &mut self.stack.frames[..])
                {
                    snippet.receiver = caller.receiver;
                }
                return Ok(None);
            }
        };
        self.dispatch(style, name, arguments).map(Some)
    }

    fn exit_handler(&mut self) -> Flow<H::Task> {
        if self.in_handler() {
            while self.top_native().is_some() {
                self.pop_frame();
            }
            self.pop_frame();
        }
        Flow::DONE
    }

    /// Takes off the innermost frame, of either kind. Says whether there was one.
    fn pop_frame(&mut self) -> bool {
        if self.top_native().is_some() {
            if let Some(NativeFrame { native: Native::Task(task), .. }) = self.natives.pop() {
                H::unwound(self, task);
            }
            return true;
        }
        let Some(&Frame { tells, .. }) = self.stack.frames.last() else { return false };
        self.stack.leave();
        for _ in 0..tells {
            H::leave_tell(self);
        }
        true
    }

    /// Drops frames down to a task that catches, or to where something was pushed.
    fn unwind(&mut self) {
        let stops = |frame: &NativeFrame<H::Task>| {
            matches!(frame.native, Native::Pushed) || frame.task().is_some_and(H::catches)
        };
        while !self.top_native().is_some_and(stops) && self.pop_frame() {}
    }

    fn fail(&mut self, error: Error) -> Result<Option<Stopped>> {
        if let Some(NativeFrame { native: Native::Value, depth, .. }) = self.natives.last()
            && depth + 1 == self.stack.frames.len()
        {
            self.pop_frame();
            return self.follow(Flow::DONE);
        }
        let error = ScriptError { message: error.to_string(), call_stack: self.call_stack() };
        self.unwind();
        if self.pop_internal().is_none() {
            self.deliver(Value::Void);
        }
        Ok(Some(Stopped::Error(error)))
    }

    /// The running handlers, innermost first.
    pub fn call_stack(&self) -> Vec<CallSite> {
        let sites = self.stack.frames.iter().rev().map(|frame| {
            let code = &self.heap[frame.object].code;
            let handler = code.script.handlers[frame.routine.handler as usize].name.to_string();
            CallSite { label: code.source.label.clone(), key: code.key(), handler }
        });
        sites.collect()
    }

    /// Drops everything above the innermost task that `stop_at` accepts, if there is one.
    ///
    /// Within a builtin or a task, the flow that is then returned leads to that task.
    pub fn abandon(&mut self, stop_at: impl Fn(&H::Task) -> bool) -> bool {
        let Some(index) = self.find_task(stop_at) else { return false };
        while self.natives.len() > index + 1 || self.top_native().is_none() {
            self.pop_frame();
        }
        true
    }

    /// An index into the native frames.
    pub(super) fn find_task(&self, accept: impl Fn(&H::Task) -> bool) -> Option<usize> {
        self.natives.iter().rposition(|frame| frame.task().is_some_and(&accept))
    }
}
