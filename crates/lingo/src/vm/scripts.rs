//! Loading scripts, and compiling source at run time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Vm;
use super::driver::Native;
use super::stack::Frame;
use crate::bytecode::{Name, Script};
use crate::code::{Code, Origin, Snippet, Source};
use crate::flow::Target;
use crate::{Call, Flow, Handler, Host, Result, ScriptId, ScriptKey, Symbol, Value};

const MAX_CACHED_SNIPPETS: usize = 256;
const MAX_CACHED_LENGTH: usize = 4096;

/// Source that has been compiled before.
#[derive(Clone, Default)]
pub(super) struct SnippetCache(Rc<FxHashMap<Source, Rc<Code>>>);

impl<H: Host> Vm<H> {
    /// `name` is printed in instances; `label` is "movie, script", for errors.
    ///
    /// To replace a script, load the new one: instances of the old one keep its code.
    pub fn load_script(
        &mut self,
        script: Rc<Script>,
        name: &str,
        label: &str,
        key: ScriptKey,
    ) -> ScriptId {
        let mut load = |script: Rc<Script>, factory: Option<usize>| {
            let name = script.factory_name.as_deref().unwrap_or(name).to_owned();
            let source = Source {
                name,
                label: label.into(),
                origin: Origin::Host { key: key.clone(), factory },
            };
            let mut code = Code::new(source, script, &mut self.symbols);
            if self.stops_at_lines() {
                code = code.with_lines(self.line_finder.as_ref());
            }
            self.add_object(Rc::new(code), None)
        };
        let loaded = load(script.clone(), None);
        let factories = script.factories.iter().cloned().map(Rc::new).enumerate();
        let factories = factories.map(|(index, factory)| load(factory, Some(index))).collect();
        self.heap[loaded].factories = factories;
        loaded
    }

    /// Lowers every handler of a script and its factories now, and gives the first fault.
    pub fn check_script(&self, script: ScriptId) -> Result<()> {
        for &script in [script].iter().chain(&self.heap[script].factories) {
            let code = &self.heap[script].code;
            for index in 0..code.handler_names.len() {
                code.routine(index as u32, &self.symbols)?;
            }
        }
        Ok(())
    }

    /// Statements in which undeclared names are globals. `label` is for errors.
    pub fn compile_statements(&mut self, source: &str, label: &str) -> Result<Handler> {
        self.compile(self.snippet(source, false), label)
    }

    /// An expression in which undeclared names are globals.
    pub fn compile_expression(&mut self, source: &str, label: &str) -> Result<Handler> {
        self.compile(self.snippet(source, true), label)
    }

    /// What `value(source)` does: it gives void for nonsense.
    pub fn value_call(&mut self, source: &str) -> Call {
        Call::function(Symbol::VALUE, [source.into()])
    }

    pub(super) fn snippet(&self, text: &str, is_expression: bool) -> Snippet {
        Snippet {
            text: text.into(),
            is_expression,
            version: self.rules.version,
            undeclared_are_global: true,
            ..Snippet::default()
        }
    }

    fn compile(&mut self, snippet: Snippet, label: &str) -> Result<Handler> {
        let is_short = snippet.text.len() <= MAX_CACHED_LENGTH;
        self.heap.grow(snippet.text.len());
        let origin = Origin::Text(Box::new(snippet.clone()));
        let source = Source { name: String::new(), label: label.into(), origin };
        let code = match self.snippets.0.get(&source) {
            Some(code) => code.clone(),
            None => {
                let script = Rc::new(snippet.compile()?);
                let code = Rc::new(Code::new(source.clone(), script, &mut self.symbols));
                if self.snippets.0.len() >= MAX_CACHED_SNIPPETS {
                    self.snippets = SnippetCache::default();
                }
                if is_short {
                    Rc::make_mut(&mut self.snippets.0).insert(source, code.clone());
                }
                code
            }
        };
        Ok(Handler { object: self.add_object(code, None), index: 0 })
    }

    /// The names of a frame's parameters and locals, in the order of their registers.
    pub(super) fn variable_names(&self, frame: &Frame) -> Vec<Name> {
        let code = &self.heap[frame.object].code;
        let handler = &code.script.handlers[frame.routine.handler as usize];
        let me = code.is_factory().then(|| Name::from("me"));
        let arguments = handler.arguments.iter().skip(me.iter().len());
        me.iter().chain(arguments).chain(&handler.locals).cloned().collect()
    }

    /// A call of some source, with the variables of the handler that is calling a builtin.
    pub(super) fn call_in_scope(&mut self, mut snippet: Snippet, label: &str) -> Result<Call> {
        let Some(frame) = self.stack.frames.last().filter(|_| self.top_native().is_none()) else {
            return Ok(Call::new(self.compile(snippet, label)?, []));
        };
        let code = &self.heap[frame.object].code;
        let handler = &code.script.handlers[frame.routine.handler as usize];
        snippet.variables = self.variable_names(frame);
        snippet.globals = [&code.script.globals[..], &handler.globals].concat();
        let properties = self.heap[frame.receiver].properties.iter();
        snippet.properties =
            properties.map(|(name, _)| self.symbols.name(*name).as_str().into()).collect();
        if let Origin::Text(outer) = &code.source.origin {
            snippet.globals.extend_from_slice(&outer.globals);
        }
        let arguments = self.stack.variables(frame).to_vec();
        Ok(Call { target: Target::Snippet(self.compile(snippet, label)?), arguments })
    }

    /// `do`
    pub(super) fn execute(&mut self, source: &str) -> Result<Flow<H::Task>> {
        let call = self.call_in_scope(self.snippet(source, false), "do")?;
        Ok(self.then(Native::Do { variables: call.arguments.len() }, Flow::Call(call)))
    }

    /// `value`
    pub(super) fn evaluate(&mut self, source: &str) -> Flow<H::Task> {
        match self.call_in_scope(self.snippet(source, true), "value") {
            Ok(call) => self.then(Native::Value, Flow::Call(call)),
            Err(_) => Flow::Value(Value::Void),
        }
    }
}
