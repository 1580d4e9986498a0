//! How builtin functions, methods and properties are declared.
//!
//! ```text
//! type Function = lingo::Function<Player>;
//! type Property = lingo::Property<Player>;
//!
//! const TOPIC: Topic<Player> = Topic {
//!     name: "Examples",
//!     functions: &[
//!         Function::flow("go", 1..=2, go).facade(MOVIE),
//!         Function::new("erase", 1..=1, |vm, args| erase(vm, &args[0])).of(MEMBER).since(500),
//!     ],
//!     properties: &[
//!         Property::new("mouseH", |vm, _| Ok(vm.host.mouse.x.into())).facade(MOUSE),
//!         Property::new("name", name).set(rename).of(MEMBER),
//!     ],
//! };
//! ```

use std::ops::{Deref, Index, RangeInclusive};

use crate::{Context, Flow, Host, Result, Value, Vm};

/// The type of a value, as far as it decides which entry applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Void,
    Int,
    Float,
    Str,
    Symbol,
    List,
    PropList,
    Point,
    Rect,
    Color,
    Date,
    Vector,
    Transform,
    Script,
    Instance,
    Chunk,
    Host(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// `name(...)` or `the name`.
    TopLevel,
    /// The same, and also `facade.name` for host references of this kind. A function is not given
    /// the facade. A getter or setter is given it, or void.
    Facade(u8),
    /// `value.name`, `the name of value`, `value.name(...)` and `name(value, ...)`.
    /// The value is a method's first argument, and counts towards their number.
    Kinds(&'static [Kind]),
}

/// The most arguments, for a function that takes any number: `0..=MANY`.
pub const MANY: usize = usize::MAX;

/// The arguments of a builtin. Indexing past the last one gives void.
#[derive(Clone, Copy, Debug)]
pub struct Args<'a>(pub &'a [Value]);

impl<'a> Args<'a> {
    /// All but the first `count`.
    pub fn after(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or_default())
    }

    /// An argument that is there and is not void.
    pub fn given(self, index: usize) -> Option<&'a Value> {
        self.0.get(index).filter(|value| !value.is_void())
    }
}

impl Index<usize> for Args<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, index: usize) -> &Value {
        self.0.get(index).unwrap_or(&Value::Void)
    }
}

impl Deref for Args<'_> {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<B> {
    pub name: &'static str,
    pub owner: Owner,
    /// The first version of Director that has it, times 100. Older movies may use it all the same.
    pub since: u16,
    pub body: B,
}

const FIRST_VERSION: u16 = 400;

impl<B: Copy> Entry<B> {
    const fn top_level(name: &'static str, body: B) -> Self {
        Self { name, owner: Owner::TopLevel, since: FIRST_VERSION, body }
    }

    pub const fn since(self, version: u16) -> Self {
        Self { since: version, ..self }
    }

    /// See [`Owner::Facade`].
    pub const fn facade(self, kind: u8) -> Self {
        Self { owner: Owner::Facade(kind), ..self }
    }

    /// See [`Owner::Kinds`].
    pub const fn of(self, kinds: &'static [Kind]) -> Self {
        Self { owner: Owner::Kinds(kinds), ..self }
    }
}

/// The body of a function. Too few arguments are an error; extra ones are ignored, as Director
/// ignores them, so `most` is only for the reference.
#[derive(Clone, Copy, Debug)]
pub struct Callable<F> {
    pub least: usize,
    pub most: usize,
    pub(crate) run: F,
}

impl<F> Callable<F> {
    const fn new(arguments: RangeInclusive<usize>, run: F) -> Self {
        Self { least: *arguments.start(), most: *arguments.end(), run }
    }
}

/// The body of a property.
#[derive(Clone, Copy, Debug)]
pub struct Accessors<G, S> {
    pub(crate) get: G,
    pub(crate) set: Option<S>,
}

impl<G, S> Accessors<G, S> {
    pub fn is_writable(&self) -> bool {
        self.set.is_some()
    }
}

type ValueFn<H> = fn(&mut Vm<H>, Args) -> Result<Value>;
type FlowFn<H> = fn(&mut Vm<H>, Args) -> Result<Flow<<H as Host>::Task>>;
type Getter<H> = fn(&mut Vm<H>, &Value) -> Result<Value>;
type Setter<H> = fn(&mut Vm<H>, &Value, &Value) -> Result<()>;
type PureFn = fn(&mut Context, Args) -> Result<Value>;
type PureGetter = fn(&mut Context, &Value) -> Result<Value>;
type PureSetter = fn(&mut Context, &Value, &Value) -> Result<()>;

pub enum Native<H: Host> {
    Value(ValueFn<H>),
    Flow(FlowFn<H>),
}

impl<H: Host> Clone for Native<H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for Native<H> {}

pub type Function<H> = Entry<Callable<Native<H>>>;
pub type Property<H> = Entry<Accessors<Getter<H>, Setter<H>>>;
/// A function that needs no host, and runs no Lingo.
pub type PureFunction = Entry<Callable<PureFn>>;
pub type PureProperty = Entry<Accessors<PureGetter, PureSetter>>;

impl<H: Host> Function<H> {
    /// A function that answers at once.
    pub const fn new(
        name: &'static str,
        arguments: RangeInclusive<usize>,
        run: ValueFn<H>,
    ) -> Self {
        Self::top_level(name, Callable::new(arguments, Native::Value(run)))
    }

    /// A function that may need Lingo or a task to run.
    pub const fn flow(
        name: &'static str,
        arguments: RangeInclusive<usize>,
        run: FlowFn<H>,
    ) -> Self {
        Self::top_level(name, Callable::new(arguments, Native::Flow(run)))
    }
}

impl PureFunction {
    pub const fn new(name: &'static str, arguments: RangeInclusive<usize>, run: PureFn) -> Self {
        Self::top_level(name, Callable::new(arguments, run))
    }
}

impl<H: Host> Property<H> {
    /// The getter is given the owner.
    pub const fn new(name: &'static str, get: Getter<H>) -> Self {
        Self::top_level(name, Accessors { get, set: None })
    }

    /// The setter is given the owner, and then the new value.
    pub const fn set(mut self, set: Setter<H>) -> Self {
        self.body.set = Some(set);
        self
    }
}

impl PureProperty {
    /// The getter is given the owner.
    pub const fn new(name: &'static str, get: PureGetter) -> Self {
        Self::top_level(name, Accessors { get, set: None })
    }

    /// The setter is given the owner, and then the new value.
    pub const fn set(mut self, set: PureSetter) -> Self {
        self.body.set = Some(set);
        self
    }
}

/// The host's entries on one subject.
pub struct Topic<H: Host> {
    pub name: &'static str,
    pub functions: &'static [Function<H>],
    pub properties: &'static [Property<H>],
}

/// The library's entries on one subject.
pub struct PureTopic {
    pub name: &'static str,
    pub functions: &'static [PureFunction],
    pub properties: &'static [PureProperty],
}
