//! Scripts and their instances: where handlers and properties are found.

use std::cell::OnceCell;
use std::iter;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::value::Address;
use crate::{Heap, Id, Object, ScriptId, Symbol, Value, World};

/// How far a search follows `ancestor`, which a script can make a circle of.
const MAX_ANCESTORS: usize = 256;

/// A handler, with the script or instance whose properties it will see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub(crate) object: Id<Object>,
    pub(crate) index: u32,
}

/// The scripts whose handlers can be called from anywhere in a movie, with its factories.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MovieScripts(Rc<ScriptSet>);

#[derive(Debug, Default, Serialize, Deserialize)]
struct ScriptSet {
    scripts: Vec<ScriptId>,
    #[serde(skip)]
    index: OnceCell<FxHashMap<Symbol, Handler>>,
}

impl MovieScripts {
    /// Of two handlers with one name, the one in the earlier script is called.
    pub fn new(scripts: Vec<ScriptId>) -> Self {
        Self(Rc::new(ScriptSet { scripts, index: OnceCell::new() }))
    }

    pub fn scripts(&self) -> &[ScriptId] {
        &self.0.scripts
    }

    #[inline]
    fn index(&self, heap: &Heap) -> &FxHashMap<Symbol, Handler> {
        self.0.index.get_or_init(|| {
            let mut handlers = FxHashMap::default();
            for &object in &self.0.scripts {
                for (index, &name) in (0..).zip(&heap[object].code.handler_names) {
                    handlers.entry(name).or_insert(Handler { object, index });
                }
            }
            handlers
        })
    }
}

impl Object {
    #[inline]
    pub fn property(&self, name: Symbol) -> Option<&Value> {
        self.properties.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Sets a property of this very object, adding it if need be.
    pub fn set_property(&mut self, name: Symbol, value: Value) {
        match self.properties.iter_mut().find(|(own, _)| *own == name) {
            Some((_, own)) => *own = value,
            None => self.properties.push((name, value)),
        }
    }

    /// The names of the script's handlers.
    pub fn handler_names(&self) -> &[Symbol] {
        &self.code.handler_names
    }
}

impl World {
    /// The handler of this name in a script, or in an instance or its ancestors.
    #[inline]
    pub fn handler(&self, object: Id<Object>, name: Symbol) -> Option<Handler> {
        self.lineage(object).find_map(|object| {
            let names = &self.heap[object].code.handler_names;
            Some(Handler { object, index: names.iter().position(|own| *own == name)? as u32 })
        })
    }

    #[inline]
    pub fn movie_handler(&self, name: Symbol) -> Option<Handler> {
        self.movie_scripts.index(&self.heap).get(&name).copied()
    }

    /// The factory of this name in the movie's scripts.
    pub fn factory(&self, name: Symbol) -> Option<ScriptId> {
        let scripts = self.movie_scripts.scripts().iter();
        let mut factories = scripts.flat_map(|&script| &self.heap[script].factories).copied();
        factories.find(|&factory| self.heap[factory].code.factory_name == Some(name))
    }

    /// The last ancestor, if it is no script: a list, say, or an instance of an Xtra.
    pub(crate) fn foreign_ancestor(&self, object: Id<Object>) -> Option<Value> {
        let last = self.heap[self.lineage(object).last()?].property(Symbol::ANCESTOR)?;
        matches!(last, Value::Host(_) | Value::List(_) | Value::PropList(_)).then(|| last.clone())
    }

    /// The statements of a script that stand outside any handler, as in an old sprite script.
    pub fn loose_statements(&self, script: ScriptId) -> Option<Handler> {
        let present = self.heap[script].code.script.has_loose_statements;
        present.then_some(Handler { object: script, index: 0 })
    }

    /// A new instance whose properties are void. No handler is run.
    pub fn instantiate(&mut self, script: ScriptId) -> Id<Object> {
        self.add_object(self.heap[script].code.clone(), Some(script))
    }

    /// A property of an object or of its ancestors.
    #[inline]
    pub fn object_property(&self, object: Id<Object>, name: Symbol) -> Option<&Value> {
        self.lineage(object).find_map(|object| self.heap[object].property(name))
    }

    /// The same property, to change it.
    #[inline]
    pub fn object_property_mut(&mut self, object: Id<Object>, name: Symbol) -> Option<&mut Value> {
        let (owner, index) = self.locate_property(object, name)?;
        Some(&mut self.heap[owner].properties[index].1)
    }

    /// Which object has a property, and where.
    #[inline]
    pub(crate) fn locate_property(
        &self,
        object: Id<Object>,
        name: Symbol,
    ) -> Option<(Id<Object>, usize)> {
        self.lineage(object).find_map(|object| {
            Some((object, self.heap[object].properties.iter().position(|(own, _)| *own == name)?))
        })
    }

    /// An object, and then its ancestors.
    #[inline]
    pub(crate) fn lineage(&self, object: Id<Object>) -> impl Iterator<Item = Id<Object>> {
        // Not `iter::successors`, which looks for each ancestor before it is asked for.
        let mut last: Option<Id<Object>> = None;
        let next = move || {
            last = Some(match last {
                None => object,
                Some(child) => self.heap[child].property(Symbol::ANCESTOR)?.as_object()?,
            });
            last
        };
        iter::from_fn(next).take(MAX_ANCESTORS)
    }

    pub(crate) fn add_object(&mut self, code: Rc<Code>, script: Option<ScriptId>) -> Id<Object> {
        let properties: Vec<_> = code.properties.iter().map(|&name| (name, Value::Void)).collect();
        self.heap.grow(properties.len() * 2 * Heap::ITEM_BYTES);
        self.objects_made = self.objects_made.wrapping_add(1);
        let address = Address(self.objects_made);
        self.heap.add(Object {
            code,
            script,
            properties,
            array: Vec::new(),
            factories: Vec::new(),
            address,
        })
    }
}
