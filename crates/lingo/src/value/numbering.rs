//! The numbers of symbols and handles, while a stored state is being read.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::{Heap, Symbol};

#[derive(Default)]
pub(crate) struct Numbering {
    /// By stored number. They differ once the language has come to know more names.
    pub symbols: OnceCell<Vec<Symbol>>,
    /// By the tag of an arena.
    highest_handles: RefCell<BTreeMap<&'static str, u32>>,
}

impl Numbering {
    pub fn symbol(&self, stored: u32) -> Option<Symbol> {
        self.symbols.get()?.get(stored as usize).copied()
    }

    pub fn note_handle(&self, tag: &'static str, number: u32) {
        let mut handles = self.highest_handles.borrow_mut();
        let highest = handles.entry(tag).or_default();
        *highest = number.max(*highest);
    }

    /// Whether every handle that has been read leads to a record.
    pub fn fits(&self, heap: &Heap) -> bool {
        heap.holds(|tag| self.highest_handles.borrow().get(tag).copied())
    }
}
