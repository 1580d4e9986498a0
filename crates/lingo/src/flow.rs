//! How native code asks for Lingo to be run, without calling it.

use serde::{Deserialize, Serialize};

use crate::{Handler, Symbol, Value};

/// What a builtin or a task wants next. `T` is the host's task.
///
/// Whatever finishes last gives the result of the builtin or task that returned the flow. A task
/// that follows a call or another task is resumed with its result; one that starts, with void.
#[derive(Clone, Debug)]
pub enum Flow<T> {
    Value(Value),
    Call(Call),
    CallThen(Call, T),
    Task(T),
    /// Runs the first task, and then the second.
    TaskThen(T, T),
    /// Makes [`crate::Vm::run`] return, with this task on top of the stack.
    Suspend(T),
    /// Ends the handler that called the builtin, as `pass` does.
    ExitHandler,
    /// Unwinds as an error does, in silence.
    Abort,
}

impl<T> Flow<T> {
    pub const DONE: Self = Self::Value(Value::Void);

    pub fn value(value: impl Into<Value>) -> Self {
        Self::Value(value.into())
    }
}

impl<T> From<Value> for Flow<T> {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

/// A request to run Lingo. The arguments are exactly those given: `me` is not added.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub(crate) target: Target,
    pub(crate) arguments: Vec<Value>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Target {
    Handler(Handler),
    /// The code of `do` or `value`, which sees the properties of the handler below it.
    Snippet(Handler),
    Function(Symbol),
    Method(Symbol),
}

impl Call {
    /// A handler that [`crate::World::handler`] or its kin found.
    pub fn new(handler: Handler, arguments: impl Into<Vec<Value>>) -> Self {
        Self { target: Target::Handler(handler), arguments: arguments.into() }
    }

    /// What `name(arguments)` would call in a script.
    pub fn function(name: Symbol, arguments: impl Into<Vec<Value>>) -> Self {
        Self { target: Target::Function(name), arguments: arguments.into() }
    }

    /// What `receiver.name(...)` would call in a script. The first argument is the receiver.
    pub fn method(name: Symbol, arguments: impl Into<Vec<Value>>) -> Self {
        Self { target: Target::Method(name), arguments: arguments.into() }
    }
}
