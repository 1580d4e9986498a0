//! A serialiser that follows handles, so that no state needs a visitor written for it.
//!
//! Handles, symbols and host references are known by the names of their newtype structs. A handle
//! is written as its place in the order of discovery, and a symbol as its spelling.

use std::fmt;

use footlight_core::saving::UNHASHED;
use rustc_hash::FxHashSet;
use serde::ser::{self, Serialize};

use crate::value::PackedHostRef;
use crate::{Heap, HostRef, Symbol, World};

const VALUE_FREE: &str = "lingo.ValueFree";

/// For `serialize_with` on a large part of the host's state that holds no value, handle or
/// symbol. It is hashed, but the collector passes over it.
pub fn value_free<T: Serialize, S: ser::Serializer>(
    part: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(VALUE_FREE, part)
}

/// Where the canonical bytes go.
pub(super) trait Sink {
    const KEEPS_BYTES: bool;

    fn write(&mut self, bytes: &[u8]);
}

pub(super) struct Walk<'a, S> {
    world: &'a World,
    pub sink: S,
    pub reached: Reached,
    pub hosts: Vec<HostRef>,
    /// Roughly how much memory the values take.
    pub bytes: usize,
    /// The addresses of long strings, which count once however often they are shared.
    long_strings: FxHashSet<usize>,
    /// What the next number is.
    expecting: Expecting,
}

#[derive(Clone, Copy)]
enum Expecting {
    Number,
    Symbol,
    Handle { arena: usize },
    HostRef,
}

#[derive(Default)]
pub(super) struct Reached {
    /// Arenas and numbers, in the order of discovery.
    order: Vec<(usize, u32)>,
    /// By arena and number: the place in that order, counting from 1, or else 0.
    places: [Vec<u32>; Heap::TAGS.len()],
}

impl Reached {
    pub fn contains(&self, arena: usize, number: usize) -> bool {
        self.places[arena].get(number).is_some_and(|place| *place != 0)
    }

    fn place(&mut self, arena: usize, number: u32) -> u32 {
        let places = &mut self.places[arena];
        if places.len() <= number as usize {
            places.resize(number as usize + 1, 0);
        }
        let place = &mut places[number as usize];
        if *place == 0 {
            self.order.push((arena, number));
            *place = self.order.len() as u32;
        }
        *place
    }
}

/// A `Serialize` of the host's gave up. The walk goes on with what is left.
#[derive(Debug, thiserror::Error)]
#[error("a part of the state cannot be serialised")]
pub(super) struct Refused;

impl ser::Error for Refused {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

type Done = Result<(), Refused>;

impl<'a, S: Sink> Walk<'a, S> {
    pub fn new(world: &'a World, sink: S) -> Self {
        Self {
            world,
            sink,
            reached: Reached::default(),
            hosts: Vec::new(),
            bytes: 0,
            long_strings: FxHashSet::default(),
            expecting: Expecting::Number,
        }
    }

    pub fn visit(&mut self, root: &impl Serialize) {
        let outcome = root.serialize(&mut *self);
        debug_assert!(outcome.is_ok());
    }

    /// Visits the records that have been reached, and those that they reach, without recursion.
    pub fn visit_reached(&mut self) {
        /// What a record takes, apart from the values in it.
        const RECORD_BYTES: usize = 64;
        let mut next = 0;
        while let Some(&(arena, number)) = self.reached.order.get(next) {
            let outcome = self.world.heap.serialize_record(Heap::TAGS[arena], number, &mut *self);
            debug_assert!(outcome.is_ok());
            self.bytes += RECORD_BYTES;
            next += 1;
        }
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Done {
        self.sink.write(bytes);
        Ok(())
    }

    #[inline]
    fn write_sized(&mut self, bytes: &[u8]) -> Done {
        self.sink.write(&(bytes.len() as u64).to_le_bytes());
        self.write(bytes)
    }

    #[inline]
    fn variant(&mut self, kind: &str, index: u32) -> &mut Self {
        if kind == "Value" {
            self.bytes += Heap::ITEM_BYTES;
        }
        self.sink.write(&index.to_le_bytes());
        self
    }

    /// A length that is not known beforehand is only marked.
    #[inline]
    fn length(&mut self, length: Option<usize>) -> Result<&mut Self, Refused> {
        self.sink.write(&length.map_or(u64::MAX, |length| length as u64).to_le_bytes());
        Ok(self)
    }
}

macro_rules! numbers {
    ($($method:ident: $number:ty,)*) => {$(
        #[inline]
        fn $method(self, number: $number) -> Done {
            self.write(&number.to_le_bytes())
        }
    )*};
}

impl<S: Sink> ser::Serializer for &mut Walk<'_, S> {
    type Ok = ();
    type Error = Refused;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers! {
        serialize_i8: i8,
        serialize_i16: i16,
        serialize_i32: i32,
        serialize_i64: i64,
        serialize_i128: i128,
        serialize_u8: u8,
        serialize_u16: u16,
        serialize_u64: u64,
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        inner: &T,
    ) -> Done {
        let expecting = match name {
            UNHASHED => return Ok(()),
            VALUE_FREE if !S::KEEPS_BYTES => return Ok(()),
            Symbol::TAG => Expecting::Symbol,
            PackedHostRef::TAG => Expecting::HostRef,
            _ => match Heap::TAGS.iter().position(|tag| *tag == name) {
                Some(arena) => Expecting::Handle { arena },
                None => return inner.serialize(self),
            },
        };
        self.expecting = expecting;
        let outcome = inner.serialize(&mut *self);
        self.expecting = Expecting::Number;
        outcome
    }

    #[inline]
    fn serialize_u32(self, number: u32) -> Done {
        match self.expecting {
            Expecting::Symbol if S::KEEPS_BYTES => {
                self.write_sized(self.world.symbols.name(Symbol(number)).as_bytes())
            }
            Expecting::Handle { arena } => {
                let place = self.reached.place(arena, number);
                self.write(&place.to_le_bytes())
            }
            _ => self.write(&number.to_le_bytes()),
        }
    }

    fn serialize_u128(self, number: u128) -> Done {
        if let Expecting::HostRef = self.expecting {
            self.hosts.push(PackedHostRef(number).into());
        }
        self.write(&number.to_le_bytes())
    }

    fn serialize_bool(self, truth: bool) -> Done {
        self.write(&[truth.into()])
    }

    fn serialize_f32(self, number: f32) -> Done {
        self.serialize_f64(number.into())
    }

    /// The bits of a NaN differ from one processor to another.
    #[inline]
    fn serialize_f64(self, number: f64) -> Done {
        self.serialize_u64(if number.is_nan() { u64::MAX } else { number.to_bits() })
    }

    fn serialize_char(self, character: char) -> Done {
        self.serialize_u64(character.into())
    }

    fn serialize_str(self, text: &str) -> Done {
        const LONG: usize = 256;
        if text.len() < LONG || self.long_strings.insert(text.as_ptr().addr()) {
            self.bytes = self.bytes.saturating_add(text.len());
        }
        self.write_sized(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.write_sized(bytes)
    }

    fn serialize_none(self) -> Done {
        self.write(&[0])
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.write(&[1])?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, kind: &'static str, index: u32, _: &'static str) -> Done {
        self.variant(kind, index).serialize_unit()
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        kind: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Done {
        value.serialize(self.variant(kind, index))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Refused> {
        self.length(length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Refused> {
        self.length(length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple_variant(
        self,
        kind: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, Refused> {
        Ok(self.variant(kind, index))
    }

    fn serialize_struct_variant(
        self,
        kind: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, Refused> {
        Ok(self.variant(kind, index))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($compound:ident { $($method:ident($($field:ty)?)),* })*) => {$(
        impl<S: Sink> ser::$compound for &mut Walk<'_, S> {
            type Ok = ();
            type Error = Refused;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $field,)? part: &T) -> Done {
                part.serialize(&mut **self)
            })*

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}
