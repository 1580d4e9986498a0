//! The player's own objects that Lingo values refer to, and that last as long as they are reachable.

use std::collections::BTreeMap;

use lingo::HostRef;
use serde::{Deserialize, Serialize};

/// The objects of one kind of [`HostRef`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Pool<T, const KIND: u8> {
    objects: BTreeMap<i32, T>,
    /// Numbers are not reused, so they do not depend on when the collector ran.
    made: i32,
}

impl<T, const KIND: u8> Default for Pool<T, KIND> {
    fn default() -> Self {
        Self { objects: BTreeMap::new(), made: 0 }
    }
}

impl<T, const KIND: u8> Pool<T, KIND> {
    pub fn add(&mut self, object: T) -> HostRef {
        self.made = self.made.wrapping_add(1);
        self.objects.insert(self.made, object);
        HostRef::new(KIND, self.made, 0)
    }

    pub fn get(&self, reference: HostRef) -> Option<&T> {
        self.objects.get(&reference.id).filter(|_| reference.kind == KIND)
    }

    pub fn get_mut(&mut self, reference: HostRef) -> Option<&mut T> {
        self.objects.get_mut(&reference.id).filter(|_| reference.kind == KIND)
    }

    /// `reachable` is sorted.
    pub fn keep_only(&mut self, reachable: &[HostRef]) {
        self.objects.retain(|&id, _| reachable.binary_search(&HostRef::new(KIND, id, 0)).is_ok());
    }
}
