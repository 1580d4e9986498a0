//! Finds keys in a long property list without reading all of it.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Symbols, Value};

/// A cache, which a copy of the list starts without.
#[derive(Debug, Default)]
pub(crate) struct KeyIndex {
    /// How often the list has been searched since its entries last moved.
    searches: Cell<u32>,
    table: RefCell<Option<Box<Table>>>,
}

#[derive(Debug, Default)]
struct Table {
    /// The first place of a key with each hash.
    places: FxHashMap<u64, usize>,
    covered: usize,
    /// Some key is of a type that can equal values of other types in more ways than are hashed.
    is_useless: bool,
}

pub(crate) enum Hint {
    Absent,
    /// No earlier key matches. This one does, unless two hashes have collided.
    Try(usize),
    None,
}

impl KeyIndex {
    /// A list of up to this many entries is quicker to read through.
    pub const SHORT: usize = 24;
    /// A table costs about as much as this many searches, and a list that keeps changing would
    /// never repay it.
    const SEARCHES_BEFORE_TABLE: u32 = 16;

    /// Is called when entries move. Adding one at the end needs no call.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// A symbol is looked for as itself, and then as a string. A string finds either.
    pub fn hint(&self, entries: &[(Value, Value)], symbols: &Symbols, key: &Value) -> Hint {
        if entries.len() <= Self::SHORT {
            return Hint::None;
        }
        if self.searches.get() < Self::SEARCHES_BEFORE_TABLE {
            self.searches.update(|searches| searches + 1);
            return Hint::None;
        }
        let mut table = self.table.borrow_mut();
        let table = table.get_or_insert_default();
        for (place, (own, _)) in entries.iter().enumerate().skip(table.covered) {
            table.is_useless |= hashes(own, symbols).is_none();
            for hash in hashes(own, symbols).into_iter().flatten() {
                table.places.entry(hash).or_insert(place);
            }
        }
        table.covered = entries.len();
        let Some(hashes) = hashes(key, symbols).filter(|_| !table.is_useless) else {
            return Hint::None;
        };
        let place = hashes.iter().find_map(|hash| table.places.get(hash));
        place.map_or(Hint::Absent, |&place| Hint::Try(place))
    }
}

fn hashes(key: &Value, symbols: &Symbols) -> Option<[u64; 2]> {
    let of_text = |text: &str| FxBuildHasher.hash_one(text);
    match key {
        Value::Int(number) => Some([FxBuildHasher.hash_one(number); 2]),
        Value::Str(text) => Some([of_text(text); 2]),
        Value::Symbol(symbol) => {
            Some([FxBuildHasher.hash_one(!(symbol.index() as u64)), of_text(symbols.name(*symbol))])
        }
        _ => None,
    }
}

impl Clone for KeyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}
