//! The virtual machine.
//!
//! [`interpreter`] runs handlers for as long as it needs no host, and does not depend on the
//! host's type. [`driver`] does the rest: tasks, flows and unwinding.

mod builtins;
mod catalogue;
mod chunks;
mod collect;
mod debugging;
mod dispatch;
mod driver;
mod interpreter;
mod language;
mod properties;
mod registers;
mod requests;
mod resolve;
mod saved;
mod scripts;
mod stack;
mod walk;

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use footlight_core::inspection::Halt;

use builtins::Tables;
pub use catalogue::{Usage, catalogue};
pub use debugging::Running;
use driver::{Native, NativeFrame};
pub use saved::{Parked, Saved};
use scripts::SnippetCache;
use stack::Stack;
pub use walk::value_free;

use crate::semantics::{convert, print};
use crate::{Call, Context, Host, LineFinder, Result, Rules, ScriptError, Str, Value, View, World};

/// A clone is a snapshot, which shares the loaded code.
#[derive(Clone)]
pub struct Vm<H: Host> {
    pub host: H,
    pub world: World,
    stack: Stack,
    /// The frames that are not handlers. Each knows how many handlers are below it.
    natives: Vec<NativeFrame<H::Task>>,
    tables: Rc<Tables<H>>,
    snippets: SnippetCache,
    /// An empty list to gather arguments in, kept for its capacity.
    spare_arguments: Vec<Value>,
    /// There is one while scripts stop at their lines.
    line_finder: Option<Rc<dyn LineFinder>>,
}

/// Why [`Vm::run`] returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Stopped {
    /// The clock has reached the limit.
    Limit,
    /// A task asked for it, and is on top of the stack.
    Suspended,
    /// A call needs a file that is on its way. The VM may be in the middle of a statement, so until
    /// [`Vm::retry`] nothing may be pushed on it, and it cannot be saved.
    Waiting,
    /// A line is about to run: see [`Vm::stop_at_lines`]. The same holds, until [`Vm::resume`].
    Line(Halt),
    /// What [`Vm::push_call`] or [`Vm::push_task`] began has finished.
    Returned(Value),
    /// The stack is empty.
    Idle,
    /// The stack has been unwound to a task that catches, or else past what was last pushed.
    Error(ScriptError),
}

impl<H: Host> Vm<H> {
    pub fn new(host: H, rules: Rules) -> Self {
        Self::with_world(host, World::new(rules))
    }

    fn with_world(host: H, mut world: World) -> Self {
        Self {
            host,
            tables: Rc::new(Tables::new(&mut world.symbols)),
            world,
            stack: Stack::default(),
            natives: Vec::new(),
            snippets: SnippetCache::default(),
            spare_arguments: Vec::new(),
            line_finder: None,
        }
    }

    /// Lets `action` do as it likes with a copy. A large heap is copied only if that changes it.
    pub fn on_trial<R>(&mut self, action: impl FnOnce(&mut Self) -> R) -> R
    where
        H: Clone,
    {
        let heap = std::mem::take(&mut self.heap);
        let mut copy = self.clone();
        let (heap, result) = heap.on_trial(|heap| {
            copy.heap = heap;
            let result = action(&mut copy);
            (copy.world.heap, result)
        });
        self.heap = heap;
        result
    }

    /// Begins a call on top of whatever is stopped. It ends in [`Stopped::Returned`].
    ///
    /// A builtin or a task returns a [`crate::Flow`] instead.
    pub fn push_call(&mut self, call: Call) {
        self.push_native(Native::Pushed);
        self.push_native(Native::Call(call));
    }

    /// As [`Self::push_call`], for a task.
    pub fn push_task(&mut self, task: H::Task) {
        self.push_native(Native::Pushed);
        self.push_native(Native::Task(task));
    }

    /// The tasks on the stack, innermost first. One that is being resumed is not among them.
    pub fn tasks(&self) -> impl Iterator<Item = &H::Task> {
        self.natives.iter().rev().filter_map(NativeFrame::task)
    }

    pub fn tasks_mut(&mut self) -> impl Iterator<Item = &mut H::Task> {
        self.natives.iter_mut().rev().filter_map(|frame| match &mut frame.native {
            Native::Task(task) => Some(task),
            _ => None,
        })
    }

    /// Whether any handler is on the stack.
    pub fn in_handler(&self) -> bool {
        !self.stack.frames.is_empty()
    }

    pub fn view(&self) -> View<'_> {
        View { world: &self.world, host: &self.host }
    }

    pub fn context(&mut self) -> Context<'_> {
        Context { world: &mut self.world, host: &self.host }
    }

    pub fn truth(&self, value: &Value) -> Result<bool> {
        convert::truth(self.view(), value)
    }

    pub fn integer(&self, value: &Value) -> Result<i32> {
        convert::integer(self.view(), value)
    }

    pub fn float(&self, value: &Value) -> Result<f64> {
        convert::float(self.view(), value)
    }

    pub fn text(&self, value: &Value) -> Result<Str> {
        convert::text(self.view(), value)
    }

    /// As `put` shows it.
    pub fn literal(&self, value: &Value) -> Result<String> {
        print::literal(self.view(), value)
    }
}

impl<H: Host> Deref for Vm<H> {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        &self.world
    }
}

impl<H: Host> DerefMut for Vm<H> {
    #[inline]
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
