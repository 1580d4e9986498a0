//! Lingo source to the code that Director's own compiler makes of it.

use crate::bytecode::{Name, Script};

/// Where and why source could not be compiled. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// The variables that compiled statements share with the handler that runs them.
///
/// The compiled handler has the same arguments, and its locals begin with these locals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    pub arguments: &'a [Name],
    pub locals: &'a [Name],
    pub properties: &'a [Name],
    pub globals: &'a [Name],
    /// Whether any other variable is a global, as in the Message window.
    pub undeclared_are_global: bool,
}

/// Compiles the text of a script member. `version` is Director's, times 100: 400, 850, 1000.
pub fn compile_script(_source: &str, _version: u16) -> Result<Script, SyntaxError> {
    Err(SyntaxError { line: 1, column: 1, message: "there is no compiler yet".into() })
}

/// Compiles statements for `do` or the Message window, as the first handler of a script.
pub fn compile_statements(source: &str, _: Scope, version: u16) -> Result<Script, SyntaxError> {
    compile_script(source, version)
}

/// Compiles the longest expression that `source` begins with, as `value()` reads it.
///
/// The script's only handler returns the value.
pub fn compile_expression(source: &str, _: Scope, version: u16) -> Result<Script, SyntaxError> {
    compile_script(source, version)
}
