//! Reads the MessagePack that `rmp_serde` writes.
//!
//! Its own reader offers every kind of value to every type. For the thousand types of the engines'
//! state, that was half of all the program's code. This one offers a type only what it asks for.

use rmp::Marker;
use serde::de::value::{BorrowedStrDeserializer, Error};
use serde::de::{self, DeserializeSeed, Error as _, Visitor};

/// No state nests this deep: what scripts nest is kept in arenas.
const DEEPEST: usize = 128;

type Result<T> = std::result::Result<T, Error>;

enum Token<'de> {
    Nil,
    Bool(bool),
    Integer(i128),
    Single(f32),
    Double(f64),
    Text(&'de str),
    Bytes(&'de [u8]),
    /// With the number of items, or of pairs, that follow.
    Array(usize),
    Map(usize),
}

pub(super) struct Reader<'de> {
    rest: &'de [u8],
    depth: usize,
}

fn expected(kind: &str) -> Error {
    Error::custom(format_args!("{kind} was expected"))
}

/// A method for each kind of token, which refuses the others.
macro_rules! expecting {
    ($($method:ident -> $type:ty: $name:literal, $pattern:pat => $value:expr;)*) => {$(
        #[inline(never)]
        fn $method(&mut self) -> Result<$type> {
            match self.token()? {
                $pattern => $value,
                _ => Err(expected($name)),
            }
        }
    )*};
}

impl<'de> Reader<'de> {
    pub fn new(bytes: &'de [u8]) -> Self {
        Self { rest: bytes, depth: 0 }
    }

    fn take(&mut self, length: usize) -> Result<&'de [u8]> {
        self.rest.split_off(..length).ok_or_else(|| Error::custom("it is cut short"))
    }

    fn number(&mut self, width: usize) -> Result<u64> {
        Ok(self.take(width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn token(&mut self) -> Result<Token<'de>> {
        use Marker::*;
        let marker = Marker::from_u8(self.take(1)?[0]);
        let number = match marker {
            FixPos(own) | FixStr(own) | FixArray(own) | FixMap(own) => own.into(),
            U8 | I8 | Str8 | Bin8 => self.number(1)?,
            U16 | I16 | Str16 | Bin16 | Array16 | Map16 => self.number(2)?,
            U32 | I32 | F32 | Str32 | Bin32 | Array32 | Map32 => self.number(4)?,
            U64 | I64 | F64 => self.number(8)?,
            _ => 0,
        };
        Ok(match marker {
            Null => Token::Nil,
            True | False => Token::Bool(marker == True),
            FixPos(_) | U8 | U16 | U32 | U64 => Token::Integer(number.into()),
            FixNeg(own) => Token::Integer(own.into()),
            I8 => Token::Integer((number as i8).into()),
            I16 => Token::Integer((number as i16).into()),
            I32 => Token::Integer((number as i32).into()),
            I64 => Token::Integer((number as i64).into()),
            F32 => Token::Single(f32::from_bits(number as u32)),
            F64 => Token::Double(f64::from_bits(number)),
            FixStr(_) | Str8 | Str16 | Str32 => {
                Token::Text(str::from_utf8(self.take(number as usize)?).map_err(Error::custom)?)
            }
            Bin8 | Bin16 | Bin32 => Token::Bytes(self.take(number as usize)?),
            FixArray(_) | Array16 | Array32 => Token::Array(number as usize),
            FixMap(_) | Map16 | Map32 => Token::Map(number as usize),
            _ => return Err(expected("a plain value")),
        })
    }

    expecting! {
        nil -> (): "nothing", Token::Nil | Token::Array(0) => Ok(());
        bool -> bool: "true or false", Token::Bool(it) => Ok(it);
        signed -> i64: "an integer", Token::Integer(it) => it.try_into().map_err(Error::custom);
        unsigned -> u64: "an integer", Token::Integer(it) => it.try_into().map_err(Error::custom);
        single -> f32: "a number", Token::Single(it) => Ok(it);
        double -> f64: "a number", Token::Double(it) => Ok(it);
        text -> &'de str: "text", Token::Text(it) => Ok(it);
        bytes -> &'de [u8]: "bytes", Token::Bytes(it) => Ok(it);
        array -> usize: "a list", Token::Array(count) => Ok(count);
        map -> usize: "a map", Token::Map(count) => Ok(count);
    }

    fn wide(&mut self) -> Result<u128> {
        self.bytes()?.try_into().map(u128::from_be_bytes).map_err(Error::custom)
    }

    fn skips(&mut self, marker: Marker) -> bool {
        self.rest.strip_prefix(&[marker.to_u8()]).map(|rest| self.rest = rest).is_some()
    }

    fn skip_value(&mut self) -> Result<()> {
        let mut left = 1_u64;
        while left > 0 {
            left = (left - 1).saturating_add(match self.token()? {
                Token::Array(count) => count as u64,
                Token::Map(count) => count as u64 * 2,
                _ => 0,
            });
        }
        Ok(())
    }

    #[inline(never)]
    fn enter<'a>(&'a mut self, left: usize) -> Result<Items<'a, 'de>> {
        self.depth += 1;
        if self.depth > DEEPEST || left > self.rest.len() {
            return Err(Error::custom("it nests too deeply, or is cut short"));
        }
        Ok(Items { reader: self, left })
    }
}

/// The items of a list, the pairs of a map, or what a variant holds.
struct Items<'a, 'de> {
    reader: &'a mut Reader<'de>,
    left: usize,
}

impl Items<'_, '_> {
    #[inline(never)]
    fn leave(self) -> Result<()> {
        self.reader.depth -= 1;
        if self.left == 0 { Ok(()) } else { Err(expected("a shorter list")) }
    }
}

macro_rules! forward {
    ($($($method:ident)+ => $visit:ident($read:ident);)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )+)*};
}

impl<'de> de::Deserializer<'de> for &mut Reader<'de> {
    type Error = Error;

    forward! {
        deserialize_bool => visit_bool(bool);
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => visit_i64(signed);
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_u64(unsigned);
        deserialize_u128 => visit_u128(wide);
        deserialize_f32 => visit_f32(single);
        deserialize_f64 => visit_f64(double);
        deserialize_char deserialize_str deserialize_string => visit_borrowed_str(text);
        deserialize_identifier => visit_borrowed_str(text);
        deserialize_bytes deserialize_byte_buf => visit_borrowed_bytes(bytes);
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    /// `untagged` and `flatten` need it.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(Error::custom("a part of the state does not say what it is to read"))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.skip_value()?;
        visitor.visit_unit()
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i128(self.wide()?.cast_signed())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.skips(Marker::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.nil()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let count = self.array()?;
        let mut items = self.enter(count)?;
        let value = visitor.visit_seq(&mut items)?;
        items.leave().map(|()| value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let count = self.map()?;
        let mut items = self.enter(count)?;
        let value = visitor.visit_map(&mut items)?;
        items.leave().map(|()| value)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    /// A variant is its name, or a map from its name to what it holds.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let count = self.skips(Marker::FixMap(1)).into();
        let mut items = self.enter(count)?;
        let value = visitor.visit_enum(&mut items)?;
        items.leave().map(|()| value)
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Items<'_, 'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.reader.text()?))?, self))
    }
}

impl<'de> Items<'_, 'de> {
    fn held(&mut self) -> Result<&mut Reader<'de>> {
        self.left = self.left.checked_sub(1).ok_or_else(|| expected("a variant with contents"))?;
        Ok(self.reader)
    }
}

impl<'de> de::VariantAccess<'de> for &mut Items<'_, 'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.held()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_seq(self.held()?, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_map(self.held()?, visitor)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use crate::saving::{Encoded, decode, encode};

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Unit;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Bare(Unit, ()),
        Leaf,
        Numbers(Vec<i64>, Vec<u64>, u128, f32, f64),
        Named { text: String, letter: char, table: BTreeMap<i32, Option<bool>> },
        Around(Box<Shape>),
    }

    fn shapes() -> Vec<Shape> {
        let edges = (0..64).flat_map(|bit| [1_u64 << bit, (1 << bit) - 1]);
        let signed = edges.clone().map(|it| (it as i64).wrapping_neg()).collect();
        let table = (-20..20).map(|key| (key, (key != 0).then_some(key > 0))).collect();
        vec![
            Shape::Bare(Unit, ()),
            Shape::Around(Box::new(Shape::Leaf)),
            Shape::Numbers(signed, edges.collect(), u128::MAX - 1, 0.1, -1e300),
            Shape::Named { text: "é".repeat(200), letter: '語', table },
        ]
    }

    #[test]
    fn every_kind_of_value_comes_back_or_is_passed_over() {
        assert_eq!(decode(&encode(&shapes())), Ok(shapes()));
        let bytes = encode(&(shapes(), Encoded(vec![7; 70_000])));
        let (_, Encoded(long)) = decode::<(serde::de::IgnoredAny, Encoded)>(&bytes).unwrap();
        assert_eq!(long, [7; 70_000]);
    }

    #[test]
    fn what_is_cut_short_too_deep_or_out_of_range_is_refused() {
        let bytes = encode(&shapes());
        assert!((0..bytes.len()).all(|end| decode::<Vec<Shape>>(&bytes[..end]).is_err()));
        assert!(decode::<Shape>(&b"\x81\xA6Around".repeat(100_000)).is_err());
        assert!(decode::<Vec<u8>>(b"\xDD\xFF\xFF\xFF\xFF\x01").is_err());
        assert!(decode::<u8>(&encode(&256)).is_err());
        assert!(decode::<(u8, u8)>(&encode(&[1, 2, 3])).is_err());
    }
}
