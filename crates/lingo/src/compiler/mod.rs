//! Lingo source to the code that Director's own compiler makes of it.
//!
//! It works in one pass, as how a line is read depends on the variables declared before it.
//! A version is Director's, times 100: 400, 850, 1000.

mod assignment;
mod command;
mod control;
mod dialect;
mod expression;
mod keyword;
mod lexer;
mod operand;
mod parser;
mod postfix;
mod recovery;
mod script;
mod statement;
mod term;
#[cfg(test)]
mod tests;
mod the;
mod variables;

use crate::bytecode::{Name, Script};
pub use dialect::Dialect;
use parser::Parser;

const MOST_MISTAKES_TOLD: usize = 8;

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

/// Compiles the text of a script member. Statements outside its handlers make its first handler.
pub fn compile_script(source: &str, version: u16) -> Result<Script, SyntaxError> {
    Parser::new(source, Scope::default(), version).run(Parser::script)
}

/// Compiles a score script in the manner of Director 3, which later versions keep for converted
/// movies: its first handler is the statements outside any, even if there are none, and every
/// variable that is not an argument is a global.
pub fn compile_event_script(source: &str, version: u16) -> Result<Script, SyntaxError> {
    let scope = Scope { undeclared_are_global: true, ..Scope::default() };
    Parser::new(source, scope, version).run(Parser::script)
}

/// Compiles a script of Director 2 or 3, leaving out only the words or lines that are not Lingo.
/// Those are listed beside it. `is_event_script` is as in [`compile_event_script`].
pub fn compile_past_mistakes(
    source: &str,
    is_event_script: bool,
    version: u16,
) -> Result<(Script, Vec<SyntaxError>), SyntaxError> {
    let scope = Scope { undeclared_are_global: is_event_script, ..Scope::default() };
    let mut parser = Parser::new(source, scope, version);
    parser.recovery.is_allowed = true;
    let script = parser.script().map_err(|failure| failure.located(source))?;
    let mistakes = parser.recovery.mistakes.into_iter().take(MOST_MISTAKES_TOLD);
    Ok((script, mistakes.map(|failure| failure.located(source)).collect()))
}

/// Compiles statements for `do` or the Message window, as the only handler of a script.
pub fn compile_statements(source: &str, scope: Scope, version: u16) -> Result<Script, SyntaxError> {
    Parser::new(source, scope, version).run(Parser::statements)
}

/// Compiles the longest expression that `source` begins with, as `value()` reads it.
///
/// The script's only handler returns the value.
pub fn compile_expression(source: &str, scope: Scope, version: u16) -> Result<Script, SyntaxError> {
    Parser::new(source, scope, version).run(Parser::leading_expression)
}
