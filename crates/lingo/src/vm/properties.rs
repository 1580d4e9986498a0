//! `owner.name`, `the name`, and `owner.name[index]`.

use super::Vm;
use super::builtins::Builtin;
use super::resolve::takes_any_value;
use crate::{Call, Error, Flow, Host, PureProperty, Result, Symbol, Value, library};

impl<H: Host> Vm<H> {
    /// `owner.name`
    pub fn property(&mut self, owner: &Value, name: Symbol) -> Result<Value> {
        if let Some(value) = owner.as_object().and_then(|object| self.object_property(object, name))
        {
            return Ok(value.clone());
        }
        if let Some(result) = self.table_property(owner, name) {
            return result;
        }
        if let Value::Chunk(reference) = *owner {
            return self.chunk_property(reference, name);
        }
        let is_open_ended = matches!(
            owner,
            Value::PropList(_) | Value::Host(_) | Value::Script(_) | Value::Instance(_)
        );
        if let Some(result) = self.function_as_property(owner, name, is_open_ended) {
            return result;
        }
        match (owner, owner.as_object().and_then(|object| self.foreign_ancestor(object))) {
            (&Value::PropList(list), _) => {
                let index = library::find_key(self.view(), list, &name.into())?;
                Ok(index.map(|index| self.heap[list].entries[index].1.clone()).into())
            }
            (Value::Host(host), _) => H::unknown_property(self, Some(*host), name),
            (_, Some(ancestor)) => self.property(&ancestor, name),
            _ => Err(self.no_property(owner, name)),
        }
    }

    /// `x.abs` is `abs(x)`. Where scripts choose an owner's properties, few functions qualify.
    pub(super) fn function_as_property(
        &mut self,
        owner: &Value,
        name: Symbol,
        is_open_ended: bool,
    ) -> Option<Result<Value>> {
        let overloads = self.tables.index.function(name);
        let method = overloads.of(owner).filter(|_| !is_open_ended);
        let Builtin::Pure(function) = method.or(overloads.top_level)? else { return None };
        let applies = function.body.least <= 1 && function.body.most >= 1;
        (applies && (!is_open_ended || takes_any_value(function)))
            .then(|| function.call(&mut self.context(), std::slice::from_ref(owner)))
    }

    pub fn set_property(&mut self, owner: &Value, name: Symbol, value: &Value) -> Result<()> {
        let object = owner.as_object();
        if let Some(property) = object.and_then(|object| self.object_property_mut(object, name)) {
            *property = value.clone();
            return Ok(());
        }
        if let &Value::PropList(list) = owner {
            return library::set_key(&mut self.context(), list, &name.into(), value);
        }
        if let Some(result) = self.set_table_property(owner, name, value) {
            return result;
        }
        match (owner, object.and_then(|object| self.foreign_ancestor(object))) {
            (Value::Chunk(reference), _) => self.set_chunk_property(*reference, name, value),
            (Value::Host(host), _) => H::set_unknown_property(self, Some(*host), name, value),
            (_, Some(ancestor)) => self.set_property(&ancestor, name, value),
            // Every instance can be given an ancestor, whether its script declares one or not.
            (Value::Instance(object), _) if name == Symbol::ANCESTOR => {
                self.heap[*object].set_property(name, value.clone());
                Ok(())
            }
            _ => Err(self.no_property(owner, name)),
        }
    }

    fn no_property(&self, owner: &Value, name: Symbol) -> Error {
        let name = self.symbols.name(name);
        match owner {
            Value::Void => Error::new(format_args!("Object expected: <Void> has no #{name}")),
            _ => Error::property_not_found(name),
        }
    }

    fn find_property(&self, owner: &Value, name: Symbol) -> Option<Builtin<PureProperty>> {
        let overloads = self.tables.index.property(name);
        overloads.of(owner).or_else(|| overloads.of_facade(owner))
    }

    /// `owner.name`, if a table has it.
    pub fn table_property(&mut self, owner: &Value, name: Symbol) -> Option<Result<Value>> {
        self.find_property(owner, name).map(|property| self.get(property, owner))
    }

    pub fn set_table_property(
        &mut self,
        owner: &Value,
        name: Symbol,
        value: &Value,
    ) -> Option<Result<()>> {
        self.find_property(owner, name).map(|property| self.set(property, owner, name, value))
    }

    /// `the name`
    pub fn the(&mut self, name: Symbol) -> Result<Value> {
        if let Some(property) = self.tables.index.property(name).top_level {
            return self.get(property, &Value::Void);
        }
        let needs_arguments = match self.tables.index.function(name).top_level {
            Some(Builtin::Pure(function)) => function.body.least > 0,
            Some(Builtin::Hosted(index)) => self.tables.functions[index].body.least > 0,
            None => true,
        };
        match needs_arguments {
            true => H::unknown_property(self, None, name),
            false => self.call_builtin(name, &[]),
        }
    }

    pub fn set_the(&mut self, name: Symbol, value: &Value) -> Result<()> {
        match self.tables.index.property(name).top_level {
            Some(property) => self.set(property, &Value::Void, name, value),
            None => H::set_unknown_property(self, None, name, value),
        }
    }

    fn get(&mut self, property: Builtin<PureProperty>, owner: &Value) -> Result<Value> {
        match property {
            Builtin::Pure(property) => (property.body.get)(&mut self.context(), owner),
            Builtin::Hosted(index) => (self.tables.properties[index].body.get)(self, owner),
        }
    }

    fn set(
        &mut self,
        property: Builtin<PureProperty>,
        owner: &Value,
        name: Symbol,
        value: &Value,
    ) -> Result<()> {
        let outcome = match property {
            Builtin::Pure(pure) => pure.body.set.map(|set| set(&mut self.context(), owner, value)),
            Builtin::Hosted(index) => {
                let outcome =
                    self.tables.properties[index].body.set.map(|set| set(self, owner, value));
                let is_ignored =
                    || owner.as_host().is_some_and(|it| H::ignores_failed_writes(self, it));
                outcome.map(|outcome| {
                    outcome.or_else(|error| if is_ignored() { Ok(()) } else { Err(error) })
                })
            }
        };
        outcome.unwrap_or_else(|| {
            Err(Error::new(format_args!("Cannot set this property: #{}", self.symbols.name(name))))
        })
    }

    /// `owner.name[...]`, read or set, and `owner.name.count`.
    pub(super) fn call_element(
        &mut self,
        method: Symbol,
        arguments: &[Value],
    ) -> Result<Flow<H::Task>> {
        let [owner, Value::Symbol(name), rest @ ..] = arguments else {
            return Err(Error::expected("Symbol"));
        };
        if let Some(kind) = name.chunk_kind().filter(|_| self.has_chunks(owner)) {
            return self.call_chunk_element(method, owner, kind, rest).map(Flow::Value);
        }
        if let (Value::Host(host), Symbol::SET_PROP | Symbol::GET_PROP_REF, [index, value @ ..]) =
            (owner, method, rest)
            && let Some(place) = H::element_place(self, *host, *name, index)?
        {
            value.first().map_or(Ok(()), |value| H::set_element(self, place, value))?;
            return Ok(Flow::Value(place.into()));
        }
        let hosted = match (owner, method) {
            (Value::Host(host), Symbol::COUNT) => {
                H::element_count(self, *host, *name)?.map(Value::from)
            }
            (Value::Host(host), Symbol::GET_PROP | Symbol::GET_PROP_REF) => {
                H::element(self, *host, *name, &rest[0])?
            }
            _ => None,
        };
        if let Some(value) = hosted {
            return Ok(Flow::Value(value));
        }
        let collection = self.property(owner, *name)?;
        let method = match method {
            Symbol::COUNT => return self.property(&collection, method).map(Flow::Value),
            Symbol::SET_PROP => Symbol::SET_AT,
            _ => Symbol::GET_AT,
        };
        Ok(Flow::Call(Call::method(method, [&[collection], rest].concat())))
    }
}
