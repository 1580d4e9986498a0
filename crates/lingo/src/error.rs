//! What goes wrong in a script.

use std::fmt;

use footlight_core::Fault;

use crate::ScriptKey;
use crate::compiler::SyntaxError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a builtin or an operator fails with. The VM adds the place, and makes a [`ScriptError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Cause>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Script(Box<str>),
    #[error("A file has not arrived")]
    NotYet,
}

impl Error {
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Cause::Script(message.to_string().into())))
    }

    /// A builtin, getter or setter needs a file that is on its way. The VM stops with
    /// [`Stopped::Waiting`](crate::Stopped::Waiting) and later makes the same call again, so the
    /// call must have changed nothing that a second one would not.
    #[cold]
    pub fn not_yet() -> Self {
        Self(Box::new(Cause::NotYet))
    }

    pub fn is_not_yet(&self) -> bool {
        *self.0 == Cause::NotYet
    }

    /// Director's complaint about a wrong type, as in "Integer expected".
    #[cold]
    pub fn expected(what: &str) -> Self {
        Self::new(format_args!("{what} expected"))
    }

    #[cold]
    pub fn index_out_of_range() -> Self {
        Self::new("Index out of range")
    }

    #[cold]
    pub fn handler_not_defined(name: &str) -> Self {
        Self::new(format_args!("Handler not defined: #{name}"))
    }

    #[cold]
    pub fn handler_not_found_in_object(name: &str) -> Self {
        Self::new(format_args!("Handler not found in object: #{name}"))
    }

    #[cold]
    pub fn property_not_found(name: &str) -> Self {
        Self::new(format_args!("Property not found: #{name}"))
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Self::new(format_args!("Syntax error at {error}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    pub message: String,
    /// The handlers that were running, innermost first.
    pub call_stack: Vec<CallSite>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallSite {
    /// What the host loaded the script with: by convention "movie, script".
    pub label: String,
    /// Code that was compiled at run time has none.
    pub key: Option<ScriptKey>,
    pub handler: String,
}

impl fmt::Display for CallSite {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.handler.as_str() {
            "" => out.write_str(&self.label),
            handler => write!(out, "{}, {handler}", self.label),
        }
    }
}

impl From<ScriptError> for Fault {
    fn from(error: ScriptError) -> Self {
        let innermost_loaded = error.call_stack.iter().find(|site| site.key.is_some());
        let location = innermost_loaded.or(error.call_stack.first());
        Self::new(
            error.message,
            location.map(CallSite::to_string).unwrap_or_default(),
            error.call_stack.iter().map(CallSite::to_string).collect(),
        )
    }
}
