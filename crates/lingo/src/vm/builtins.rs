//! The entries of every table, by name.

use super::language;
use crate::table::Callable;
use crate::{
    Args, Context, Entry, Error, Function, Host, Kind, Owner, Property, PureFunction, PureProperty,
    Result, Symbol, Symbols, Value, library,
};

pub(super) struct Tables<H: Host> {
    pub index: Builtins,
    pub functions: Vec<Function<H>>,
    pub properties: Vec<Property<H>>,
}

/// By the number of the name. Nothing here depends on the host's type.
#[derive(Default)]
pub(super) struct Builtins {
    functions: Vec<Overloads<PureFunction>>,
    properties: Vec<Overloads<PureProperty>>,
    /// See [`Host::NUMBERED`].
    numbered: Vec<(Symbol, u8)>,
}

pub(super) enum Builtin<P: 'static> {
    Pure(&'static P),
    /// An index into the functions or the properties of the [`Tables`].
    Hosted(usize),
}

/// The entries that share a name.
pub(super) struct Overloads<P: 'static> {
    pub top_level: Option<Builtin<P>>,
    by_kind: Vec<(Kind, Builtin<P>)>,
    by_facade: Vec<(Kind, Builtin<P>)>,
}

impl<H: Host> Tables<H> {
    /// A later entry replaces an earlier one: the library's come first, and the host's last.
    pub fn new(symbols: &mut Symbols) -> Self {
        let mut index = Builtins::default();
        for topic in library::TOPICS.iter().chain([&language::OBJECTS]) {
            for entry in topic.functions {
                insert(&mut index.functions, symbols, entry, Builtin::Pure(entry));
            }
            for entry in topic.properties {
                insert(&mut index.properties, symbols, entry, Builtin::Pure(entry));
            }
        }
        let (mut functions, mut properties) = (language::functions(), language::properties());
        for topic in H::TOPICS {
            functions.extend_from_slice(topic.functions);
            properties.extend_from_slice(topic.properties);
        }
        for (number, entry) in functions.iter().enumerate() {
            insert(&mut index.functions, symbols, entry, Builtin::Hosted(number));
        }
        for (number, entry) in properties.iter().enumerate() {
            insert(&mut index.properties, symbols, entry, Builtin::Hosted(number));
        }
        index.numbered =
            H::NUMBERED.iter().map(|&(name, kind)| (symbols.intern(name), kind)).collect();
        Self { index, functions, properties }
    }
}

fn insert<B, P>(
    table: &mut Vec<Overloads<P>>,
    symbols: &mut Symbols,
    entry: &Entry<B>,
    builtin: Builtin<P>,
) {
    let name = symbols.intern(entry.name).index();
    if name >= table.len() {
        table.resize_with(name + 1, || Overloads::NONE);
    }
    let overloads = &mut table[name];
    match entry.owner {
        Owner::TopLevel => overloads.top_level = Some(builtin),
        Owner::Facade(kind) => {
            overloads.top_level = Some(builtin);
            overloads.by_facade.insert(0, (Kind::Host(kind), builtin));
        }
        Owner::Kinds(kinds) => {
            overloads.by_kind.splice(0..0, kinds.iter().map(|&kind| (kind, builtin)));
        }
    }
}

impl Builtins {
    #[inline]
    pub fn numbered_kind(&self, name: Symbol) -> Option<u8> {
        self.numbered.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    #[inline]
    pub fn function(&self, name: Symbol) -> &Overloads<PureFunction> {
        self.functions.get(name.index()).unwrap_or(const { &Overloads::NONE })
    }

    #[inline]
    pub fn property(&self, name: Symbol) -> &Overloads<PureProperty> {
        self.properties.get(name.index()).unwrap_or(const { &Overloads::NONE })
    }
}

impl<P> Overloads<P> {
    const NONE: Self = Self { top_level: None, by_kind: Vec::new(), by_facade: Vec::new() };

    #[inline]
    pub fn of(&self, owner: &Value) -> Option<Builtin<P>> {
        find(&self.by_kind, owner)
    }

    #[inline]
    pub fn of_facade(&self, owner: &Value) -> Option<Builtin<P>> {
        find(&self.by_facade, owner)
    }
}

#[inline]
fn find<P>(entries: &[(Kind, Builtin<P>)], owner: &Value) -> Option<Builtin<P>> {
    entries.iter().find(|(kind, _)| *kind == owner.kind()).map(|(_, builtin)| *builtin)
}

impl<P> Clone for Builtin<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Builtin<P> {}

impl<F> Entry<Callable<F>> {
    #[inline]
    pub(super) fn check_arguments(&self, count: usize) -> Result<()> {
        if count < self.body.least {
            return Err(Error::new(format_args!("Wrong number of parameters: {}", self.name)));
        }
        Ok(())
    }
}

impl PureFunction {
    #[inline]
    pub(super) fn call(&self, cx: &mut Context, arguments: &[Value]) -> Result<Value> {
        self.check_arguments(arguments.len())?;
        (self.body.run)(cx, Args(arguments))
    }
}
