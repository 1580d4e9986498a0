//! What the heap holds. Lingo shares these by reference, and can change them in place.

use std::rc::Rc;

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::{Heap, HostRef, Id, KeyIndex, Str, Symbol, Value};
use crate::bytecode::ChunkKind;
use crate::code::{Code, Slot};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct List {
    pub items: Vec<Value>,
    /// Set by `sort`. While it is, `add` keeps the order.
    pub sorted: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PropList {
    /// Keys with their values. A key may be there more than once.
    pub entries: Vec<(Value, Value)>,
    /// Set by `sort`. While it is, new entries keep the keys in order.
    pub sorted: bool,
    #[serde(skip)]
    pub(crate) index: KeyIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Color {
    Rgb([u8; 3]),
    PaletteIndex(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date {
    pub year: i32,
    pub month: i32,
    pub day: i32,
    /// Since midnight.
    pub seconds: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vector(pub [f64; 3]);

/// A 4 by 4 matrix, in the order in which Lingo prints it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transform(pub [f64; 16]);

/// `word 2 to 3`. Positions count from 1; a `last` of 0 means "the same as `first`".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    pub kind: ChunkKind,
    pub first: i32,
    pub last: i32,
}

/// A part of some text, for a dot expression that goes on to change it or to read a property.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChunkRef {
    pub source: ChunkSource,
    /// Each chunk lies within the one before it. With none, this is the whole text.
    pub path: Vec<Chunk>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChunkSource {
    Text(Str),
    /// Something with a `text` property, such as a member.
    Host(HostRef),
    /// A variable of the handler that is running.
    Variable(Slot),
    /// A property, of any owner, that holds a string.
    Property(Value, Symbol),
}

/// A script, or an instance of one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Object {
    pub(crate) code: Rc<Code>,
    /// What this is an instance of. A script has none.
    pub script: Option<ScriptId>,
    /// Those that the script declares come first, in their order.
    pub properties: Vec<(Symbol, Value)>,
    /// The array that `mPut` and `mGet` use in an instance of a factory.
    pub(crate) array: Vec<Value>,
    /// The factories that a script defines.
    pub(crate) factories: Vec<ScriptId>,
    pub(crate) address: Address,
}

/// A loaded script. Like any handle, it lasts only as long as it is kept in serialised state.
pub type ScriptId = Id<Object>;

/// What tells two instances apart in print. Like the memory address that Director prints there,
/// it counts garbage too, and so it is left out of the state's hash.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "lingo.Unhashed")]
pub(crate) struct Address(pub u32);

impl Object {
    /// The name of the script or the factory.
    pub fn name(&self) -> &str {
        &self.code.source.name
    }

    /// The number that is printed where Director prints a memory address.
    pub fn address(&self) -> u32 {
        self.address.0
    }

    /// Whether this is a factory, or an instance of one.
    pub fn is_factory(&self) -> bool {
        self.code.is_factory()
    }

    /// The key that the host loaded the script with.
    pub fn key(&self) -> Option<crate::ScriptKey> {
        self.code.key()
    }

    /// What the host loaded the script with, for errors.
    pub fn label(&self) -> &str {
        &self.code.source.label
    }

    /// What a debugger knows the script by, if the host loaded it.
    pub fn identity(&self) -> Option<footlight_core::inspection::ScriptId> {
        self.code.identity()
    }

    pub fn bytecode(&self) -> &crate::bytecode::Script {
        &self.code.script
    }

    pub fn factories(&self) -> &[ScriptId] {
        &self.factories
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::Rgb([0; 3])
    }
}

impl Default for ChunkSource {
    fn default() -> Self {
        Self::Text(Str::default())
    }
}

impl Heap {
    pub fn date(&mut self, date: Date) -> Value {
        Value::Date(self.add(date))
    }

    pub fn vector(&mut self, vector: Vector) -> Value {
        Value::Vector(self.add(vector))
    }

    pub fn transform(&mut self, transform: Transform) -> Value {
        Value::Transform(self.add(transform))
    }

    pub fn pixel_point(&mut self, point: Point) -> Value {
        self.point(point.x, point.y)
    }

    pub fn pixel_rect(&mut self, rect: Rect) -> Value {
        self.rect([rect.left, rect.top, rect.right, rect.bottom])
    }
}
