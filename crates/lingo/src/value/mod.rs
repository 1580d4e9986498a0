//! Lingo's values, and the tables that their handles point into.

mod heap;
mod key_index;
mod numbering;
mod records;
mod string;
mod symbol;

use serde::{Deserialize, Serialize};

pub use heap::{Heap, Id};
pub(crate) use key_index::{Hint, KeyIndex};
pub(crate) use numbering::Numbering;
pub(crate) use records::Address;
pub use records::{
    Chunk, ChunkRef, ChunkSource, Color, Date, List, Object, PropList, ScriptId, Transform, Vector,
};
pub(crate) use string::Bookmark;
pub use string::Str;
pub use symbol::{Symbol, Symbols};

use crate::Kind;

/// `==` is identity, and is exact about letter case. Lingo's `=` is in [`crate::semantics`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Void,
    Int(i32),
    Float(f64),
    Symbol(Symbol),
    List(Id<List>),
    PropList(Id<PropList>),
    /// A list of two numbers.
    Point(Id<List>),
    /// A list of four numbers: left, top, right and bottom.
    Rect(Id<List>),
    Color(Id<Color>),
    Date(Id<Date>),
    Vector(Id<Vector>),
    Transform(Id<Transform>),
    /// A script or a factory.
    Script(ScriptId),
    Instance(Id<Object>),
    Chunk(Id<ChunkRef>),
    Host(HostRef),
    Str(Str),
}

const _: () = assert!(size_of::<Value>() <= 16);

/// Something of the host's, such as a sprite or a member. Only the host knows what the fields mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "PackedHostRef", into = "PackedHostRef")]
pub struct HostRef {
    pub kind: u8,
    pub id: i32,
    pub scope: i32,
}

impl HostRef {
    pub const fn new(kind: u8, id: i32, scope: i32) -> Self {
        Self { kind, id, scope }
    }
}

/// One number, so that a walk of the state can pick it up whole.
#[derive(Serialize, Deserialize)]
#[serde(rename = "lingo.HostRef")]
pub(crate) struct PackedHostRef(pub u128);

impl PackedHostRef {
    pub const TAG: &str = "lingo.HostRef";
}

impl From<HostRef> for PackedHostRef {
    fn from(HostRef { kind, id, scope }: HostRef) -> Self {
        Self(u128::from(scope as u32) << 40 | u128::from(id as u32) << 8 | u128::from(kind))
    }
}

impl From<PackedHostRef> for HostRef {
    fn from(PackedHostRef(bits): PackedHostRef) -> Self {
        Self { kind: bits as u8, id: (bits >> 8) as i32, scope: (bits >> 40) as i32 }
    }
}

impl Value {
    pub const FALSE: Self = Self::Int(0);
    pub const TRUE: Self = Self::Int(1);

    pub fn kind(&self) -> Kind {
        match self {
            Self::Void => Kind::Void,
            Self::Int(_) => Kind::Int,
            Self::Float(_) => Kind::Float,
            Self::Symbol(_) => Kind::Symbol,
            Self::List(_) => Kind::List,
            Self::PropList(_) => Kind::PropList,
            Self::Point(_) => Kind::Point,
            Self::Rect(_) => Kind::Rect,
            Self::Color(_) => Kind::Color,
            Self::Date(_) => Kind::Date,
            Self::Vector(_) => Kind::Vector,
            Self::Transform(_) => Kind::Transform,
            Self::Script(_) => Kind::Script,
            Self::Instance(_) => Kind::Instance,
            Self::Chunk(_) => Kind::Chunk,
            Self::Host(reference) => Kind::Host(reference.kind),
            Self::Str(_) => Kind::Str,
        }
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Self::Void)
    }

    /// The items of a linear list, a point or a rect.
    pub fn as_list(&self) -> Option<Id<List>> {
        match self {
            Self::List(list) | Self::Point(list) | Self::Rect(list) => Some(*list),
            _ => None,
        }
    }

    /// An instance, or a script, which has handlers and properties too.
    pub fn as_object(&self) -> Option<Id<Object>> {
        match self {
            Self::Script(object) | Self::Instance(object) => Some(*object),
            _ => None,
        }
    }

    pub fn as_host(&self) -> Option<HostRef> {
        if let Self::Host(reference) = self { Some(*reference) } else { None }
    }

    pub fn as_symbol(&self) -> Option<Symbol> {
        if let Self::Symbol(symbol) = self { Some(*symbol) } else { None }
    }

    pub fn as_str(&self) -> Option<&Str> {
        if let Self::Str(text) = self { Some(text) } else { None }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

value_from! {
    bool => Int,
    u8 => Int,
    i16 => Int,
    u16 => Int,
    i32 => Int,
    f64 => Float,
    Symbol => Symbol,
    HostRef => Host,
    Str => Str,
    &str => Str,
    String => Str,
}

/// A count. One too large for an integer becomes `the maxInteger`.
impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(i32::try_from(count).unwrap_or(i32::MAX))
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Void
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Void, Into::into)
    }
}
