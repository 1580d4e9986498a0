//! The state of the language, apart from the stack.

use std::ops::{Deref, DerefMut};

use footlight_core::{Diagnostics, Time};
use serde::{Deserialize, Serialize};

use crate::semantics::Settings;
use crate::{Heap, HostValues, MovieScripts, Rules, Symbol, Symbols, Value};

/// Everything that does not depend on the host's type. A [`crate::Vm`] dereferences to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    /// First, because no symbol can be read without it.
    pub symbols: Symbols,
    pub heap: Heap,
    pub globals: Globals,
    pub clock: Time,
    pub rules: Rules,
    pub settings: Settings,
    /// `the result`.
    pub result: Value,
    /// The movie scripts in force. Switching them costs no more than a clone of an `Rc`.
    pub movie_scripts: MovieScripts,
    /// How many scripts and instances have been made.
    pub(crate) objects_made: u32,
    pub diagnostics: Diagnostics,
}

impl World {
    pub fn new(rules: Rules) -> Self {
        Self {
            heap: Heap::default(),
            symbols: Symbols::default(),
            globals: Globals::default(),
            clock: Time::ZERO,
            rules,
            settings: Settings::default(),
            result: Value::Void,
            movie_scripts: MovieScripts::default(),
            objects_made: 0,
            diagnostics: Diagnostics::default(),
        }
    }

    pub fn charge(&mut self, cost: Time) {
        self.clock += cost;
    }

    pub fn symbol(&mut self, name: &str) -> Symbol {
        let before = self.symbols.weight();
        let symbol = self.symbols.intern(name);
        self.heap.grow(self.symbols.weight() - before);
        symbol
    }

    /// The globals that are not void, in the order of their names.
    pub fn sorted_globals(&self) -> Vec<(Symbol, &Value)> {
        let numbered = (0..).map(Symbol).zip(&self.globals.0);
        let mut globals: Vec<_> = numbered.filter(|(_, value)| !value.is_void()).collect();
        globals.sort_by_cached_key(|(name, _)| self.symbols.name(*name).to_lowercase());
        globals
    }
}

/// The global variables, by the number of their name. One that was never set is void.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Symbol, Value)>", into = "Vec<(Symbol, Value)>")]
pub struct Globals(Vec<Value>);

impl From<Vec<(Symbol, Value)>> for Globals {
    fn from(named: Vec<(Symbol, Value)>) -> Self {
        let mut globals = Self::default();
        named.into_iter().for_each(|(name, value)| globals.set(name, value));
        globals
    }
}

impl From<Globals> for Vec<(Symbol, Value)> {
    fn from(globals: Globals) -> Self {
        (0..).map(Symbol).zip(globals.0).filter(|(_, value)| !value.is_void()).collect()
    }
}

impl Globals {
    #[inline]
    pub fn get(&self, name: Symbol) -> &Value {
        self.0.get(name.index()).unwrap_or(&Value::Void)
    }

    #[inline]
    pub fn get_mut(&mut self, name: Symbol) -> &mut Value {
        if name.index() >= self.0.len() {
            self.0.resize(name.index() + 1, Value::Void);
        }
        &mut self.0[name.index()]
    }

    pub fn set(&mut self, name: Symbol, value: Value) {
        *self.get_mut(name) = value;
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// What it takes to look at values. It dereferences to the world.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub host: &'a dyn HostValues,
}

/// What it takes to make and change values. It dereferences to the world.
pub struct Context<'a> {
    pub world: &'a mut World,
    pub host: &'a dyn HostValues,
}

impl Context<'_> {
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { world: self.world, host: self.host }
    }
}

impl Deref for View<'_> {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        self.world
    }
}

impl Deref for Context<'_> {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Context<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}
