//! Calls of every style, whatever they turn out to call.

use std::mem;

use super::Vm;
use super::builtins::Builtin;
use super::driver::Native;
use super::language::name_of;
use super::registers::copy;
use super::resolve::{Callee, Search, is_element_call};
use crate::code::{CallOp, Style};
use crate::table::Native as Body;
use crate::{Args, Call, Error, Flow, Host, PureFunction, Result, Symbol, Value};

type Outcome<H> = Result<Flow<<H as Host>::Task>>;

impl<H: Host> Vm<H> {
    /// `builtin` is the index of the function, if the interpreter has found it already.
    #[inline]
    pub(super) fn call_from_handler(&mut self, call: CallOp, builtin: Option<usize>) -> Outcome<H> {
        let count = usize::from(call.count) + usize::from(call.style == Style::Variable);
        self.with_arguments(call.first, count, |vm, arguments| match builtin {
            Some(index) => vm.run_builtin(Builtin::Hosted(index), arguments),
            None => vm.dispatch(call.style, call.name, arguments),
        })
    }

    /// Copies values out of the innermost frame's registers, so that `action` can have the VM too.
    #[inline]
    pub(super) fn with_arguments<R>(
        &mut self,
        first: u16,
        count: usize,
        action: impl FnOnce(&mut Self, &mut Vec<Value>) -> R,
    ) -> R {
        let mut arguments = mem::take(&mut self.spare_arguments);
        let first = self.register_index(first);
        for register in &self.stack.registers[first..first + count] {
            copy(arguments.push_mut(Value::Void), register);
        }
        let result = action(self, &mut arguments);
        arguments.clear();
        self.spare_arguments = arguments;
        result
    }

    pub(super) fn dispatch(
        &mut self,
        style: Style,
        name: Symbol,
        arguments: &mut Vec<Value>,
    ) -> Outcome<H> {
        match style {
            Style::Variable => self.call_variable(name, arguments),
            Style::New => self.new_object(name, arguments),
            Style::ValueProperty => self.value_property(&Args(arguments)[0]),
            Style::Method => self.call_method(name, arguments),
            Style::Function | Style::Local(_) => self.call_named(style, name, arguments),
        }
    }

    fn call_method(&mut self, name: Symbol, arguments: &mut Vec<Value>) -> Outcome<H> {
        if let Some(Value::Chunk(_) | Value::Host(_)) = arguments.first()
            && let Some(value) = self.call_chunk_method(name, arguments)?
        {
            return Ok(Flow::Value(value));
        }
        if is_element_call(name, arguments) {
            return self.call_element(name, arguments);
        }
        self.call_named(Style::Method, name, arguments)
    }

    fn call_named(&mut self, style: Style, name: Symbol, arguments: &mut Vec<Value>) -> Outcome<H> {
        if let Some(flow) = self.try_call(style, name, arguments)? {
            return Ok(flow);
        }
        let first = Args(arguments)[0].clone();
        if let Some(ancestor) = first.as_object().and_then(|object| self.foreign_ancestor(object)) {
            arguments[0] = ancestor;
            return self.call_named(style, name, arguments);
        }
        match (style, first) {
            (Style::Method, Value::Host(host)) => {
                H::unknown_method(self, host, name, Args(arguments))
            }
            (Style::Method, Value::Script(_) | Value::Instance(_)) => {
                Err(Error::handler_not_found_in_object(self.symbols.name(name)))
            }
            _ => self.call_unknown(name, arguments),
        }
    }

    /// Makes a call, if the name is that of a handler, a builtin or a method of the host's.
    fn try_call(
        &mut self,
        style: Style,
        name: Symbol,
        arguments: &mut Vec<Value>,
    ) -> Result<Option<Flow<H::Task>>> {
        let mut ask_host = true;
        loop {
            let flow = match self.resolve(style, name, &Args(arguments)[0], ask_host) {
                Callee::Handler(handler) => Flow::Call(Call::new(handler, mem::take(arguments))),
                Callee::Builtin(builtin) => self.run_builtin(builtin, arguments)?,
                Callee::Facade(builtin) => self.run_builtin(builtin, &arguments[1..])?,
                Callee::Unknown => return Ok(None),
                Callee::Host(host) => {
                    ask_host = false;
                    let Some(flow) = H::call_method(self, host, name, Args(arguments))? else {
                        continue;
                    };
                    flow
                }
            };
            return Ok(Some(flow));
        }
    }

    fn resolve(&self, style: Style, name: Symbol, first: &Value, ask_host: bool) -> Callee {
        let search =
            Search { view: self.view(), builtins: &self.tables.index, name, first, ask_host };
        match style {
            Style::Method => search.method(),
            _ => search.function(style, self.stack.frames.last().map(|frame| frame.object)),
        }
    }

    /// The last resorts for `name(...)`.
    fn call_unknown(&mut self, name: Symbol, arguments: &mut Vec<Value>) -> Outcome<H> {
        // Code that `do` compiled could not know the handlers of the script that runs it.
        let snippet = self.stack.frames.last().filter(|frame| frame.receiver != frame.object);
        if let Some(handler) = snippet.and_then(|frame| self.handler(frame.receiver, name)) {
            return Ok(Flow::Call(Call::new(handler, mem::take(arguments))));
        }
        if let Some(callable) = self.callable(name, self.globals.get(name).clone(), arguments) {
            return self.call_object(callable, arguments);
        }
        if arguments.is_empty() && self.tables.index.property(name).top_level.is_some() {
            return self.the(name).map(Flow::Value);
        }
        H::unknown_function(self, name, Args(arguments))
    }

    /// The object that `name(mMethod, ...)` calls, given the value of the variable `name`.
    fn callable(&self, name: Symbol, variable: Value, arguments: &[Value]) -> Option<Value> {
        arguments.first()?.as_symbol()?;
        match variable {
            Value::Script(_) | Value::Instance(_) => Some(variable),
            Value::Host(host) if self.host.is_callable(host) => Some(variable),
            _ => self.factory(name).map(Value::Script),
        }
    }

    /// `object(method, ...)`
    fn call_object(&mut self, object: Value, arguments: &mut Vec<Value>) -> Outcome<H> {
        let mut method = mem::replace(&mut arguments[0], object);
        while method == Value::Symbol(Symbol::M_PERFORM) && arguments.len() > 1 {
            let named = arguments.remove(1);
            method = name_of(self, &named)?.into();
        }
        let name = name_of(self, &method)?;
        self.call_named(Style::Method, name, arguments)
    }

    fn call_variable(&mut self, name: Symbol, arguments: &mut Vec<Value>) -> Outcome<H> {
        let variable = arguments.pop().unwrap_or_default();
        if let Some(callable) = self.callable(name, variable, arguments) {
            return self.call_object(callable, arguments);
        }
        // The bare word is a variable after all, unless only the host can know the function.
        if let Some(&Value::Symbol(word)) = arguments.first() {
            let value = self.undeclared(word)?;
            let mut resolved = [&[value], &arguments[1..]].concat();
            if let Some(flow) = self.try_call(self.style_for(name), name, &mut resolved)? {
                return Ok(flow);
            }
        }
        self.call_named(self.style_for(name), name, arguments)
    }

    /// How the running script would have compiled a plain call of this name.
    fn style_for(&self, name: Symbol) -> Style {
        let names = self.stack.frames.last().map(|frame| self.heap[frame.object].handler_names());
        let index = names.and_then(|names| names.iter().position(|own| *own == name));
        index.map_or(Style::Function, |index| Style::Local(index as u16))
    }

    fn new_object(&mut self, kind: Symbol, arguments: &mut Vec<Value>) -> Outcome<H> {
        if kind != Symbol::SCRIPT || arguments.is_empty() {
            return H::new_object(self, kind, Args(arguments));
        }
        arguments[0] = self.call_builtin(Symbol::SCRIPT, &arguments[..1])?;
        self.call_named(Style::Method, Symbol::NEW, arguments)
    }

    fn value_property(&mut self, owner: &Value) -> Outcome<H> {
        match owner {
            Value::Str(_) | Value::Chunk(_) => {
                let source = self.text_of(owner)?;
                Ok(self.evaluate(&source))
            }
            Value::Void | Value::Int(_) | Value::Float(_) | Value::Symbol(_) => {
                Ok(owner.clone().into())
            }
            _ => self.property(owner, Symbol::VALUE).map(Flow::Value),
        }
    }

    #[inline]
    fn run_builtin(&mut self, builtin: Builtin<PureFunction>, arguments: &[Value]) -> Outcome<H> {
        let function = match builtin {
            Builtin::Pure(pure) => {
                return pure.call(&mut self.context(), arguments).map(Flow::Value);
            }
            Builtin::Hosted(index) => &self.tables.functions[index],
        };
        function.check_arguments(arguments.len())?;
        match function.body.run {
            Body::Value(run) => run(self, Args(arguments)).map(Flow::Value),
            Body::Flow(run) => run(self, Args(arguments)),
        }
    }

    /// Calls a function or method of the tables that answers at once. No handler overrides it.
    pub fn call_builtin(&mut self, name: Symbol, arguments: &[Value]) -> Result<Value> {
        let overloads = self.tables.index.function(name);
        let natives = self.natives.len();
        let flow = match overloads.of(&Args(arguments)[0]).or(overloads.top_level) {
            Some(builtin) => self.run_builtin(builtin, arguments)?,
            None => H::unknown_function(self, name, Args(arguments))?,
        };
        self.natives.truncate(natives);
        match flow {
            Flow::Value(value) => Ok(value),
            _ => Err(Error::new(format_args!("{} cannot be used here", self.symbols.name(name)))),
        }
    }

    /// Sends a message to the next of `receivers`, from the end, that has a handler for it.
    pub(super) fn broadcast(
        &mut self,
        name: Symbol,
        mut receivers: Vec<Value>,
        arguments: Vec<Value>,
        last_result: Value,
    ) -> Outcome<H> {
        while let Some(receiver) = receivers.pop() {
            let host = receiver.as_host();
            let handler = receiver.as_object().and_then(|object| self.handler(object, name));
            let all = [&[receiver], &arguments[..]].concat();
            let flow = match (handler, host) {
                (Some(handler), _) => Some(Flow::Call(Call::new(handler, all))),
                (None, Some(host)) => match H::call_method(self, host, name, Args(&all)) {
                    // Only this receiver's call is to be made again.
                    Err(error) if error.is_not_yet() => Some(Flow::Call(Call::method(name, all))),
                    flow => flow?,
                },
                (None, None) => None,
            };
            if let Some(flow) = flow {
                return Ok(self.then(Native::Broadcast { name, receivers, arguments }, flow));
            }
        }
        Ok(Flow::Value(last_result))
    }
}
