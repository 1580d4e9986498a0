//! The state of one handler's decompilation.

use lingo::bytecode::{Handler, Instruction, Script, Variable};
use lingo::compiler::Dialect;

use crate::control::Enclosing;
use crate::jumps::Jumps;
use crate::phrase::word;
use crate::{Fault, Result};

pub struct Line {
    pub depth: usize,
    pub text: String,
    /// The first of its instructions, if it has any.
    pub position: Option<usize>,
}

/// How many more bytes of text may be made for a script, counting those that are copied.
pub struct Budget(usize);

impl Budget {
    pub fn full() -> Self {
        Self(64 << 20)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        let left = self.0.checked_sub(bytes);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Fault::TooLarge)
    }
}

pub struct Reader<'a> {
    pub script: &'a Script,
    pub handler: &'a Handler,
    pub code: &'a [Instruction],
    pub jumps: Jumps<'a>,
    pub dialect: Dialect,
    pub budget: &'a mut Budget,
    /// The statements that are open, outermost first.
    pub enclosing: Vec<Enclosing>,
    pub lines: Vec<Line>,
}

impl<'a> Reader<'a> {
    /// The lines between a handler's `on` and its `end`.
    pub fn body(
        script: &'a Script,
        handler: &'a Handler,
        dialect: Dialect,
        budget: &'a mut Budget,
    ) -> Result<Vec<Line>> {
        let code = handler.code.as_slice();
        let last = code.strip_suffix(&[Instruction::Exit]).ok_or(Fault::Unspeakable)?.len();
        let (jumps, enclosing, lines) = (Jumps::of(code), Vec::new(), Vec::new());
        let mut reader = Self { script, handler, code, jumps, dialect, budget, enclosing, lines };
        reader.block(0..last)?;
        Ok(reader.lines)
    }

    pub fn has_dot_syntax(&self) -> bool {
        !self.dialect.dots_in_names
    }

    pub fn write(&mut self, position: impl Into<Option<usize>>, text: impl Into<String>) {
        let (depth, text, position) = (self.enclosing.len(), text.into(), position.into());
        self.lines.push(Line { depth, text, position });
    }

    /// The instructions from `position` on, of which there may be none.
    pub fn code_from(&self, position: usize) -> &'a [Instruction] {
        self.code.get(position..).unwrap_or_default()
    }

    pub fn variable(&self, variable: &Variable) -> Result<String> {
        let name = match variable {
            Variable::Argument(index) => self.handler.arguments.get(*index as usize),
            Variable::Local(index) => self.handler.locals.get(*index as usize),
            Variable::Property(name) | Variable::Global(name) => Some(name),
        };
        name.map(|name| word(name)).ok_or(Fault::Unspeakable)
    }
}
