//! Loaded scripts, and the register form that their handlers are lowered to.

mod lines;
mod lower;
mod op;

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use lines::{LineFinder, LineStart};
pub use op::Slot;
pub(crate) use op::{Awaited, CallOp, Comparison, Op, Place, Register, Request, Routine, Style};

use crate::bytecode::{Container, Instruction, Name, Script, Variable};
use crate::compiler::{self, Scope};
use crate::{Error, Result, Symbol, Symbols};

/// What the host can find a script again by. It must be the same in every run.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ScriptKey {
    /// Such as a cast.
    pub container: Rc<str>,
    pub number: u32,
    /// For a script that was compiled while the title ran: its text, and the version of Lingo.
    pub source: Option<(Rc<str>, u16)>,
}

/// A script with its names resolved. Only its source is state.
///
/// Snapshots share it, so every name is interned when it is loaded: lowering, which happens later
/// and in only one of them, adds no symbol.
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub source: Source,
    pub script: Rc<Script>,
    pub factory_name: Option<Symbol>,
    pub handler_names: Vec<Symbol>,
    pub properties: Vec<Symbol>,
    routines: Vec<OnceCell<Result<Rc<Routine>>>>,
    lines: Option<lines::Lines>,
}

/// What it takes to load some code again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Source {
    pub name: String,
    pub label: String,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// The code of a freed object.
    #[default]
    Nowhere,
    Host {
        key: ScriptKey,
        /// An index into the script's factories.
        factory: Option<usize>,
    },
    Text(Box<Snippet>),
}

/// Source that is compiled at run time, with the variables that it shares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Snippet {
    pub text: String,
    pub is_expression: bool,
    pub version: u16,
    /// The arguments and locals of the handler that runs it, which it is given as arguments.
    pub variables: Vec<Name>,
    pub properties: Vec<Name>,
    pub globals: Vec<Name>,
    pub undeclared_are_global: bool,
}

impl Snippet {
    pub fn compile(&self) -> Result<Script> {
        let scope = Scope {
            arguments: &self.variables,
            locals: &[],
            properties: &self.properties,
            globals: &self.globals,
            undeclared_are_global: self.undeclared_are_global,
        };
        let script = match self.is_expression {
            true => compiler::compile_expression(&self.text, scope, self.version)?,
            false => compiler::compile_statements(&self.text, scope, self.version)?,
        };
        Ok(script)
    }
}

impl Code {
    pub fn new(source: Source, script: Rc<Script>, symbols: &mut Symbols) -> Self {
        let factory_name = script.factory_name.as_ref().map(|name| symbols.intern(name));
        let mut properties: Vec<_> =
            script.properties.iter().map(|name| symbols.intern(name)).collect();
        if factory_name.is_some() {
            properties.retain(|name| *name != Symbol::ME);
        }
        let handler_names =
            script.handlers.iter().map(|handler| symbols.intern(&handler.name)).collect();
        for handler in &script.handlers {
            let variables = handler.arguments.iter().chain(&handler.locals).map(|name| &**name);
            for name in variables.chain(handler.code.iter().filter_map(name_in)) {
                symbols.intern(name);
            }
        }
        let routines = vec![OnceCell::new(); script.handlers.len()];
        Self { source, script, factory_name, handler_names, properties, routines, lines: None }
    }

    pub fn key(&self) -> Option<ScriptKey> {
        if let Origin::Host { key, .. } = &self.source.origin { Some(key.clone()) } else { None }
    }

    pub fn is_factory(&self) -> bool {
        self.factory_name.is_some()
    }

    /// The handler with this index, which is lowered the first time that it is needed.
    #[inline]
    pub fn routine(&self, index: u32, symbols: &Symbols) -> Result<&Rc<Routine>> {
        let cell = self.routines.get(index as usize).ok_or_else(|| Error::expected("Handler"))?;
        let lowered = cell.get_or_init(|| lower::lower(self, index, symbols).map(Rc::new));
        lowered.as_ref().map_err(Error::clone)
    }
}

/// The name that an instruction mentions.
fn name_in(instruction: &Instruction) -> Option<&str> {
    use Instruction::*;
    let variable = match instruction {
        Symbol(name)
        | GetUndeclared(name)
        | GetTopLevel(name)
        | GetThe(name)
        | SetThe(name)
        | GetProperty(name)
        | GetChainedProperty(name)
        | SetProperty(name) => return Some(name),
        Call(name, _)
        | CallMethod(name, _)
        | CallTold(name, _)
        | New(name, _)
        | TheFunction(name, _) => return Some(name),
        GetEntity(entity) | SetEntity(entity) => return Some(entity.name),
        Get(variable) | Set(variable) | CallVariable(variable, _) => variable,
        Put(_, container)
        | PutChunk(_, container)
        | DeleteChunk(container)
        | Reference(container) => match container {
            Container::Variable(variable) => variable,
            Container::Field { .. } => return None,
        },
        _ => return None,
    };
    match variable {
        Variable::Property(name) | Variable::Global(name) => Some(name),
        Variable::Argument(_) | Variable::Local(_) => None,
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

/// Gives code without handlers, which [`crate::Vm::restore`] replaces.
impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { source: Source::deserialize(deserializer)?, ..Self::default() })
    }
}
