//! What a name in a call stands for.

use super::builtins::{Builtin, Builtins};
use crate::code::Style;
use crate::{Handler, HostRef, Id, Object, PureFunction, Symbol, Value, View};

pub(super) enum Callee {
    Handler(Handler),
    Builtin(Builtin<PureFunction>),
    /// A top-level function called on its facade, which is not to be passed to it.
    Facade(Builtin<PureFunction>),
    /// The host is to be asked first. If it declines, the search is made again without it.
    Host(HostRef),
    Unknown,
}

pub(super) struct Search<'a> {
    pub view: View<'a>,
    pub builtins: &'a Builtins,
    pub name: Symbol,
    pub first: &'a Value,
    pub ask_host: bool,
}

impl Search<'_> {
    /// `name(first, ...)`. `caller` has the handler that a [`Style::Local`] names.
    #[inline(always)]
    pub fn function(&self, style: Style, caller: Option<Id<Object>>) -> Callee {
        if !matches!(self.first, Value::Void | Value::Int(_) | Value::Float(_) | Value::Str(_))
            && let Some(callee) = self.claimed_by_first()
        {
            return callee;
        }
        // The event `timeOut` is older than the function `timeout`, and a movie may use both.
        let is_reserved = self.name == Symbol::TIMEOUT && self.view.rules.timeout_is_a_function;
        if let (Style::Local(index), Some(object), false) = (style, caller, is_reserved) {
            return Callee::Handler(Handler { object, index: index.into() });
        }
        if let Some(handler) = self.view.movie_handler(self.name).filter(|_| !is_reserved) {
            return Callee::Handler(handler);
        }
        let overloads = self.builtins.function(self.name);
        match (overloads.of(self.first), self.first) {
            (Some(method), _) => Callee::Builtin(method),
            (None, Value::Host(host)) if self.ask_host => Callee::Host(*host),
            (None, _) => overloads.top_level.map_or(Callee::Unknown, Callee::Builtin),
        }
    }

    /// Objects, lists and XObjects get a call before any handler of the movie does.
    #[inline]
    fn claimed_by_first(&self) -> Option<Callee> {
        let method = || self.builtins.function(self.name).of(self.first).map(Callee::Builtin);
        match self.first {
            Value::Script(_) if self.instantiates() => method(),
            Value::Script(object) | Value::Instance(object) => {
                self.view.handler(*object, self.name).map(Callee::Handler)
            }
            Value::List(_) | Value::PropList(_) | Value::Point(_) | Value::Rect(_) => method(),
            Value::Host(host) if self.view.host.is_callable(*host) => {
                method().or(self.ask_host.then_some(Callee::Host(*host)))
            }
            _ => None,
        }
    }

    fn instantiates(&self) -> bool {
        matches!(self.name, Symbol::NEW | Symbol::BIRTH | Symbol::M_NEW)
    }

    /// `first.name(...)`
    #[inline]
    pub fn method(&self) -> Callee {
        if let Some(callee) = self.claimed_by_first() {
            return callee;
        }
        let overloads = self.builtins.function(self.name);
        if let Some(method) = overloads.of(self.first) {
            return Callee::Builtin(method);
        }
        if let Some(function) = overloads.of_facade(self.first) {
            return Callee::Facade(function);
        }
        match (self.first, overloads.top_level) {
            (Value::Host(host), _) if self.ask_host => Callee::Host(*host),
            (Value::Host(_) | Value::Script(_) | Value::Instance(_), top_level) => {
                match top_level {
                    Some(pure @ Builtin::Pure(entry)) if takes_any_value(entry) => {
                        Callee::Builtin(pure)
                    }
                    _ => Callee::Unknown,
                }
            }
            _ => self.function(Style::Function, None),
        }
    }
}

/// Whether a function can stand for a property or a method of anything at all: `ilk`, `string`
/// and the tests of type, such as `objectP`. Others would hide an object's own lack of one.
pub(super) fn takes_any_value(function: &PureFunction) -> bool {
    function.name.ends_with('P') || ["ilk", "string"].contains(&function.name)
}

/// Whether a method call is what brackets after a property compile to: `a.b[i]` or `a.b.count`.
#[inline]
pub(super) fn is_element_call(name: Symbol, arguments: &[Value]) -> bool {
    let least = match name {
        Symbol::COUNT => 2,
        Symbol::GET_PROP | Symbol::GET_PROP_REF => 3,
        Symbol::SET_PROP => 4,
        _ => return false,
    };
    arguments.len() >= least && matches!(arguments[1], Value::Symbol(_))
}
