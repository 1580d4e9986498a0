//! The arenas of everything that Lingo shares by reference.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use footlight_core::saving::lent;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ChunkRef, Color, Date, List, Numbering, Object, PropList, Transform, Value, Vector};

/// A handle into the [`Heap`]. It has no order, because its number depends on garbage.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

/// Something that has an arena in the heap.
pub trait Record: Clone + Default + Serialize {
    /// The name under which its handles are serialised, by which a walk of the state knows them.
    const TAG: &'static str;

    fn arena(heap: &Heap) -> &Arena<Self>;
    fn arena_mut(heap: &mut Heap) -> &mut Arena<Self>;
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Arena<T> {
    records: Vec<T>,
    free: Vec<u32>,
    /// During a trial, how many records there were before it, until one of those is to change.
    #[serde(skip)]
    guarded: usize,
    /// The arena as it was before the trial, from then on.
    #[serde(skip, default = "Option::default")]
    before_trial: Option<Box<Self>>,
}

impl<T: Clone + Default> Arena<T> {
    /// Is called before any record is changed that may be older than a trial.
    #[cold]
    fn keep_for_after_trial(&mut self) {
        if self.guarded > 0 {
            let records = self.records[..self.guarded].to_vec();
            let kept = Self { records, free: self.free.clone(), ..Self::default() };
            (self.guarded, self.before_trial) = (0, Some(Box::new(kept)));
        }
    }

    fn begin_trial(&mut self) {
        self.guarded = self.records.len();
    }

    fn end_trial(&mut self) {
        match (self.before_trial.take(), std::mem::take(&mut self.guarded)) {
            (Some(kept), _) => *self = *kept,
            (None, 0) => *self = Self::default(),
            (None, older) => self.records.truncate(older),
        }
    }

    fn holds(&self, number: Option<u32>) -> bool {
        self.free.iter().chain(&number).all(|&number| (number as usize) < self.records.len())
    }

    fn sweep(&mut self, is_reachable: impl Fn(usize) -> bool) {
        self.keep_for_after_trial();
        let kept = (0..self.records.len()).rfind(|&number| is_reachable(number));
        self.records.truncate(kept.map_or(0, |last| last + 1));
        self.free.clear();
        let blank = T::default();
        for (number, record) in self.records.iter_mut().enumerate().rev() {
            if !is_reachable(number) {
                *record = blank.clone();
                self.free.push(number as u32);
            }
        }
    }
}

macro_rules! heap {
    ($($field:ident: $record:ident,)*) => {
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub struct Heap {
            $($field: Arena<$record>,)*
            /// Roughly how many bytes were taken since the last collection.
            grown: usize,
            /// Roughly how many bytes the last collection found in use.
            live: usize,
        }

        impl Heap {
            /// The tag of each arena's handles. An arena goes by its place in this list.
            pub(crate) const TAGS: &[&str] = &[$($record::TAG,)*];

            /// Serialises the record with this number in the arena with this tag.
            pub(crate) fn serialize_record<S: Serializer>(
                &self,
                tag: &str,
                number: u32,
                serializer: S,
            ) -> Result<S::Ok, S::Error> {
                match tag {
                    $($record::TAG => self.$field.records.get(number as usize).serialize(serializer),)*
                    _ => serializer.serialize_none(),
                }
            }

            /// Whether each arena has the record that `highest` gives for its tag.
            pub(crate) fn holds(&self, highest: impl Fn(&str) -> Option<u32>) -> bool {
                $(self.$field.holds(highest($record::TAG)))&&*
            }

            /// Roughly how many bytes a clone takes. It shares the strings.
            pub fn weight(&self) -> usize {
                /// What the allocator takes for each block, beside its contents.
                const OVERHEAD: usize = 16;
                fn block<T>(items: &[T]) -> usize {
                    if items.is_empty() { 0 } else { size_of_val(items) + OVERHEAD }
                }
                let lists = self.lists.records.iter().map(|it| block(&it.items));
                let prop_lists = self.prop_lists.records.iter().map(|it| block(&it.entries));
                let objects = self.objects.records.iter();
                let objects = objects.map(|it| block(&it.properties) + block(&it.array));
                lists.chain(prop_lists).chain(objects).sum::<usize>()
                    $(+ block(&self.$field.records) + block(&self.$field.free))*
            }

            /// Runs `action`, and then undoes all that it did to the heap that it gives back.
            pub(crate) fn on_trial<R>(mut self, action: impl FnOnce(Self) -> (Self, R)) -> (Self, R) {
                let (grown, live) = (self.grown, self.live);
                $(self.$field.begin_trial();)*
                let (mut heap, result) = action(self);
                $(heap.$field.end_trial();)*
                (Self { grown, live, ..heap }, result)
            }

            /// Frees every record that `is_reachable`, given its arena and its number, disowns.
            pub(crate) fn sweep(&mut self, live: usize, is_reachable: impl Fn(usize, usize) -> bool) {
                let mut arenas = 0..;
                $(if let Some(arena) = arenas.next() {
                    self.$field.sweep(|number| is_reachable(arena, number));
                })*
                (self.grown, self.live) = (0, live);
            }
        }

        $(impl Record for $record {
            const TAG: &'static str = concat!("lingo.", stringify!($record));

            #[inline]
            fn arena(heap: &Heap) -> &Arena<Self> {
                &heap.$field
            }

            #[inline]
            fn arena_mut(heap: &mut Heap) -> &mut Arena<Self> {
                &mut heap.$field
            }
        })*
    };
}

heap! {
    lists: List,
    prop_lists: PropList,
    objects: Object,
    colors: Color,
    dates: Date,
    vectors: Vector,
    transforms: Transform,
    chunks: ChunkRef,
}

impl Heap {
    /// The most items that a script may put in one list.
    pub const MAX_ITEMS: usize = 8 << 20;

    pub fn add<T: Record>(&mut self, record: T) -> Id<T> {
        self.grow(size_of::<[Value; 4]>());
        let arena = T::arena_mut(self);
        let Some(number) = arena.free.pop_if(|_| arena.guarded == 0) else {
            arena.records.push(record);
            return Id(arena.records.len() as u32 - 1, PhantomData);
        };
        arena.records[number as usize] = record;
        Id(number, PhantomData)
    }

    /// Whether so much has been taken that a collection is worth its time.
    #[inline]
    pub(crate) fn wants_collection(&self) -> bool {
        const LEAST_GROWTH: usize = 2 << 20;
        self.grown > self.live + LEAST_GROWTH
    }

    pub(crate) fn objects(&self) -> &[Object] {
        &self.objects.records
    }

    pub(crate) fn objects_mut(&mut self) -> &mut [Object] {
        self.objects.keep_for_after_trial();
        &mut self.objects.records
    }

    /// Says that about so many more bytes are in use, which brings the next collection nearer.
    ///
    /// Whatever lengthens a list or builds a large string calls this.
    #[inline]
    pub fn grow(&mut self, bytes: usize) {
        self.grown = self.grown.saturating_add(bytes);
    }

    pub fn list(&mut self, items: Vec<Value>) -> Value {
        Value::List(self.add_items(items))
    }

    pub fn prop_list(&mut self, entries: Vec<(Value, Value)>) -> Value {
        self.grow(entries.len() * 2 * Self::ITEM_BYTES);
        Value::PropList(self.add(PropList { entries, ..PropList::default() }))
    }

    pub fn point(&mut self, x: impl Into<Value>, y: impl Into<Value>) -> Value {
        Value::Point(self.add_items(vec![x.into(), y.into()]))
    }

    /// From its left, top, right and bottom.
    pub fn rect(&mut self, edges: [impl Into<Value>; 4]) -> Value {
        Value::Rect(self.add_items(edges.map(Into::into).into()))
    }

    pub fn color(&mut self, color: Color) -> Value {
        Value::Color(self.add(color))
    }

    /// What one item of a list counts for in [`Self::grow`].
    pub const ITEM_BYTES: usize = 16;

    pub fn add_items(&mut self, items: Vec<Value>) -> Id<List> {
        self.grow(items.len() * Self::ITEM_BYTES);
        self.add(List { items, sorted: false })
    }
}

impl<T: Record> Index<Id<T>> for Heap {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &T::arena(self).records[id.0 as usize]
    }
}

impl<T: Record> IndexMut<Id<T>> for Heap {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        let arena = T::arena_mut(self);
        if (id.0 as usize) < arena.guarded {
            arena.keep_for_after_trial();
        }
        &mut arena.records[id.0 as usize]
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{}", self.0)
    }
}

impl<T: Record> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(T::TAG, &self.0)
    }
}

impl<'de, T: Record> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Number(u32);
        let Number(number) = Number::deserialize(deserializer)?;
        lent::<Numbering>().inspect(|numbering| numbering.note_handle(T::TAG, number));
        Ok(Self(number, PhantomData))
    }
}
