//! A bound on work that goes down into lists, which may hold themselves, or each other many times.

use crate::{Error, Heap, Result, Value};

const MAX_DEPTH: usize = 100;
const MAX_VISITS: usize = 2 * Heap::MAX_ITEMS;
/// What a list costs apart from its items, which bounds the memory that copies of it take.
const VISITS_PER_LIST: usize = 4;

#[derive(Default)]
pub(crate) struct Walk {
    depth: usize,
    visits: usize,
}

impl Walk {
    /// Runs `visit` one level further down, in a list of so many items.
    pub fn descend<T>(
        &mut self,
        items: usize,
        visit: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.visits += items + VISITS_PER_LIST;
        if self.depth == MAX_DEPTH {
            return Err(Error::new("A list contains itself, or is nested too deeply"));
        }
        if self.visits > MAX_VISITS {
            return Err(Error::new("Out of memory: nested lists have too many items"));
        }
        self.depth += 1;
        let result = visit(self);
        self.depth -= 1;
        result
    }
}

/// The values of any kind of list, without the keys.
#[derive(Clone, Copy)]
pub(crate) enum Items<'a> {
    Linear(&'a [Value]),
    Keyed(&'a [(Value, Value)]),
}

impl<'a> Items<'a> {
    pub fn of(heap: &'a Heap, value: &Value) -> Option<Self> {
        match value {
            Value::PropList(list) => Some(Self::Keyed(&heap[*list].entries)),
            _ => value.as_list().map(|list| Self::Linear(&heap[list].items)),
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::Linear(items) => items.len(),
            Self::Keyed(entries) => entries.len(),
        }
    }

    pub fn get(self, index: usize) -> Option<&'a Value> {
        match self {
            Self::Linear(items) => items.get(index),
            Self::Keyed(entries) => entries.get(index).map(|(_, value)| value),
        }
    }

    pub fn values(self) -> impl Iterator<Item = &'a Value> {
        (0..).map_while(move |index| self.get(index))
    }
}
