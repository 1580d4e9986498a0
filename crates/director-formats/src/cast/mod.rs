//! Casts and their members.

mod media;
mod member;
mod scripts;
mod shape;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use footlight_core::Encoding;
pub use media::{DigitalVideo, FilmLoop, Transition, VideoRate};
pub use member::{Member, MemberKind, ScriptKind};
pub use scripts::{CompiledScript, ScriptContext};
pub use shape::{LineDirection, Shape, ShapeKind};

use crate::container::{Container, MOVIE};
use crate::error::Within;
use crate::{Chunk, Config, Result, Version};

/// Member numbers are 16 bits wherever a file refers to one.
const MOST_MEMBERS: usize = u16::MAX as usize;

#[derive(Debug)]
struct Slot {
    /// The number of the member's `CASt` chunk, or 0 for an empty slot.
    chunk: u32,
    member: OnceLock<Result<Arc<Member>>>,
}

/// Numbered members, each decoded when it is first asked for.
#[derive(Debug)]
pub struct Cast {
    container: Arc<Container>,
    version: Version,
    encoding: Encoding,
    /// The owner of the cast's own chunks in the key table.
    owner: u32,
    first_member: u32,
    slots: Vec<Slot>,
}

impl Cast {
    pub(crate) fn read(
        container: Arc<Container>,
        config: &Config,
        owner: u32,
        first_member: u32,
    ) -> Result<Self> {
        let table = container.child_chunk(owner, b"CAS*")?.map(|chunk| chunk.bytes);
        let slot = |&id| Slot { chunk: u32::from_be_bytes(id), member: OnceLock::new() };
        let table = table.unwrap_or_default();
        let slots = table.as_chunks().0.iter().take(MOST_MEMBERS).map(slot).collect();
        let (version, encoding) = (config.version, config.encoding);
        Ok(Self { container, version, encoding, owner, first_member: first_member.max(1), slots })
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The numbers that the cast has slots for, empty ones among them.
    pub fn range(&self) -> Range<u32> {
        self.first_member..self.first_member + self.slots.len() as u32
    }

    /// The numbers of the slots that hold a member, in order.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.range().filter(|&number| self.slot(number).is_some())
    }

    fn slot(&self, number: u32) -> Option<&Slot> {
        let index = number.checked_sub(self.first_member)?;
        self.slots.get(index as usize).filter(|slot| slot.chunk != 0)
    }

    /// `None` for an empty slot. An error concerns this member alone.
    pub fn member(&self, number: u32) -> Result<Option<&Arc<Member>>> {
        let Some(slot) = self.slot(number) else { return Ok(None) };
        let read = || Member::read(self, number, slot.chunk).map(Arc::new);
        let member = slot.member.get_or_init(|| read().within(format_args!("member {number}")));
        member.as_ref().map(Some).map_err(Clone::clone)
    }

    /// Every member that can be read, in order.
    pub fn members(&self) -> impl Iterator<Item = &Arc<Member>> {
        self.numbers().filter_map(|number| self.member(number).ok().flatten())
    }

    /// A chunk of the cast as a whole, such as `Fmap`, or failing that one of its file.
    pub fn chunk(&self, tag: &[u8; 4]) -> Result<Option<Chunk>> {
        match self.container.child_chunk(self.owner, tag)? {
            None => self.container.child_chunk(MOVIE, tag),
            found => Ok(found),
        }
    }

    /// The compiled scripts. `None` if the cast has none.
    pub fn scripts(&self) -> Result<Option<ScriptContext>> {
        ScriptContext::read(self).within("the list of scripts")
    }
}
