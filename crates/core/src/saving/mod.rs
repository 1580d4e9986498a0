//! How an engine's state becomes bytes, and comes back.
//!
//! The bytes are MessagePack with fields and variants by name, so a later version reads them as
//! long as its new fields have defaults.

mod reader;

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Time;

/// Why a state cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A file that it names has not arrived. Loading may be tried again when it has.
    #[error("a file has not arrived yet")]
    NotYet,
    /// It names something that the title's files lack.
    #[error("it does not fit the title's files: {0}")]
    Misfit(String),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

/// Roughly how many bytes a snapshot keeps from being freed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weight {
    pub own: usize,
    /// What other snapshots may hold too, each under a number that is the same in all of them.
    pub shared: Vec<(u64, usize)>,
}

pub fn encode(state: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(state).expect("plain data can be written to memory")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LoadError> {
    T::deserialize(&mut reader::Reader::new(bytes))
        .map_err(|error| LoadError::Damaged(error.to_string()))
}

/// A part that is decoded by itself, once what it depends on is ready.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Encoded(#[serde(with = "serde_bytes")] pub Vec<u8>);

/// The name of the newtype that [`unhashed`] wraps a part in.
pub const UNHASHED: &str = "lingo.Unhashed";

/// For `serialize_with` on a part that is saved, but that the state's hash and Lingo's collector
/// pass over.
pub fn unhashed<T: Serialize, S: Serializer>(part: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(UNHASHED, part)
}

/// For `deserialize_with` on what something costs: some time, and no more than a second.
pub fn cost<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
    let cost = Time::deserialize(deserializer)?;
    let is_plausible = cost > Time::ZERO && cost <= Time::SECOND;
    is_plausible
        .then_some(cost)
        .ok_or_else(|| D::Error::custom("its scripts have an impossible speed"))
}

thread_local! {
    /// Empty except during [`lend`].
    static LENT: RefCell<Vec<Rc<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Lets whatever `work` serialises or deserialises ask for `context` with [`lent`].
///
/// State names assets that only the title can give back, and `serde`'s derived code has no
/// parameter to hand the title down by.
pub fn lend<T: Any, R>(context: &Rc<T>, work: impl FnOnce() -> R) -> R {
    struct Loan;
    impl Drop for Loan {
        fn drop(&mut self) {
            LENT.with_borrow_mut(Vec::pop);
        }
    }
    LENT.with_borrow_mut(|lent| lent.push(context.clone()));
    let _loan = Loan;
    work()
}

pub fn lent<T: Any>() -> Option<Rc<T>> {
    LENT.with_borrow(|lent| lent.iter().rev().find_map(|it| it.clone().downcast().ok()))
}

/// For `with` on pixels, which are far quicker to handle as one run of bytes.
pub mod words {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(words: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&to_bytes(words))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
        serde_bytes::ByteBuf::deserialize(deserializer).map(|bytes| from_bytes(&bytes))
    }

    fn to_bytes(words: &[u32]) -> Vec<u8> {
        words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
    }

    fn from_bytes(bytes: &[u8]) -> Vec<u32> {
        bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_version_reads_what_an_earlier_one_wrote() {
        #[derive(Serialize)]
        enum OldKind {
            Kept,
        }
        #[derive(Serialize)]
        struct Old {
            dropped: u8,
            kind: OldKind,
        }
        #[derive(Debug, PartialEq, Deserialize)]
        enum NewKind {
            Added,
            Kept,
        }
        #[derive(Debug, PartialEq, Deserialize)]
        struct New {
            #[serde(default)]
            added: u32,
            kind: NewKind,
        }
        let bytes = encode(&Old { dropped: 7, kind: OldKind::Kept });
        assert_eq!(decode(&bytes), Ok(New { added: 0, kind: NewKind::Kept }));
    }

    #[test]
    fn a_context_is_there_only_while_it_is_lent() {
        let inner = lend(&Rc::new(1_u8), || lend(&Rc::new("other"), lent::<u8>));
        assert_eq!((inner, lent::<u8>()), (Some(Rc::new(1)), None));
    }
}
