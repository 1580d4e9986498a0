//! The virtual machine.
#![expect(unused_variables, clippy::todo)]

use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

use footlight_core::{StateHash, Time};
use serde::{Deserialize, Serialize};

use crate::semantics::{convert, print};
use crate::{
    Call, Chunk, Context, Handler, Host, Result, Rules, ScriptError, ScriptId, ScriptKey, Str,
    Symbol, Value, View, World, bytecode,
};

#[derive(Clone)]
pub struct Vm<H: Host> {
    pub host: H,
    pub world: World,
}

/// Why [`Vm::run`] returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Stopped {
    /// The clock has reached the limit.
    Limit,
    /// A task asked for it, and is on top of the stack.
    Suspended,
    /// What [`Vm::push_call`] or [`Vm::push_task`] began has finished.
    Returned(Value),
    /// The stack is empty.
    Idle,
    /// The stack has been unwound to a task that catches, or else past what was last pushed.
    Error(ScriptError),
}

/// The top part of a stack, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parked<T>(Vec<T>);

impl<H: Host> Vm<H> {
    pub fn new(host: H, rules: Rules) -> Self {
        Self { host, world: World::new(rules) }
    }

    /// Runs until the first call, loop edge or task at which the clock has reached `until`.
    pub fn run(&mut self, until: Time) -> Stopped {
        todo!()
    }
    /// Begins a call on top of whatever is stopped. It ends in [`Stopped::Returned`].
    pub fn push_call(&mut self, call: Call) {
        todo!()
    }
    /// Begins a task on top of whatever is stopped. It ends in [`Stopped::Returned`].
    pub fn push_task(&mut self, task: H::Task) {
        todo!()
    }
    /// The tasks on the stack, innermost first. One that is being resumed is not among them.
    pub fn tasks(&self) -> impl Iterator<Item = &H::Task> {
        std::iter::empty()
    }
    pub fn tasks_mut(&mut self) -> impl Iterator<Item = &mut H::Task> {
        std::iter::empty()
    }
    /// Whether any handler is on the stack.
    pub fn in_handler(&self) -> bool {
        todo!()
    }
    /// The script or instance of the innermost handler.
    pub fn running_object(&self) -> Option<Value> {
        todo!()
    }
    /// Drops everything above the innermost task that `stop_at` accepts, if there is one.
    /// Within a builtin or a task, the flow that is then returned leads to that task.
    pub fn abandon(&mut self, stop_at: impl Fn(&H::Task) -> bool) -> bool {
        todo!()
    }
    /// As [`Self::abandon`], but keeps what it takes off.
    pub fn park(&mut self, stop_at: impl Fn(&H::Task) -> bool) -> Option<Parked<H::Task>> {
        todo!()
    }
    /// Within a builtin or a task: the flow that is then returned leads into the parked part.
    pub fn unpark(&mut self, parked: Parked<H::Task>) -> Result<()> {
        todo!()
    }

    /// `name` is printed in instances; `label` is "movie, script", for errors.
    pub fn load_script(
        &mut self,
        script: Rc<bytecode::Script>,
        name: &str,
        label: &str,
        key: ScriptKey,
    ) -> ScriptId {
        todo!()
    }
    /// Lowers every handler now, and gives the first fault.
    pub fn check_script(&self, script: ScriptId) -> Result<()> {
        todo!()
    }
    /// Statements in which undeclared names are globals. `label` is for errors.
    pub fn compile_statements(&mut self, source: &str, label: &str) -> Result<Handler> {
        todo!()
    }
    /// An expression in which undeclared names are globals.
    pub fn compile_expression(&mut self, source: &str, label: &str) -> Result<Handler> {
        todo!()
    }
    /// What `value(source)` does: it gives void for nonsense.
    pub fn value_call(&mut self, source: &str) -> Call {
        todo!()
    }

    /// `owner.name`
    pub fn property(&mut self, owner: &Value, name: Symbol) -> Result<Value> {
        todo!()
    }
    pub fn set_property(&mut self, owner: &Value, name: Symbol, value: &Value) -> Result<()> {
        todo!()
    }
    /// `owner.name`, if a table has it.
    pub fn table_property(&mut self, owner: &Value, name: Symbol) -> Option<Result<Value>> {
        todo!()
    }
    pub fn set_table_property(
        &mut self,
        owner: &Value,
        name: Symbol,
        value: &Value,
    ) -> Option<Result<()>> {
        todo!()
    }
    /// `the name`
    pub fn the(&mut self, name: Symbol) -> Result<Value> {
        todo!()
    }
    pub fn set_the(&mut self, name: Symbol, value: &Value) -> Result<()> {
        todo!()
    }
    /// Calls a function or method of the tables that answers at once.
    pub fn call_builtin(&mut self, name: Symbol, arguments: &[Value]) -> Result<Value> {
        todo!()
    }
    /// The characters of `text`, counted from 0, that a path of chunks covers.
    pub fn character_range(&self, text: &Str, path: &[Chunk]) -> Range<usize> {
        todo!()
    }

    pub fn state_hash(&self) -> StateHash {
        todo!()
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

    fn deref(&self) -> &World {
        &self.world
    }
}

impl<H: Host> DerefMut for Vm<H> {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
