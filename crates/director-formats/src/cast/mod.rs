//! Casts and their members.

mod animated;
mod buttons;
mod early;
mod flash;
mod media;
mod member;
mod scripts;
mod shape;
mod vector_shape;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use animated::Cursor;
pub(crate) use buttons::Buttons;
pub(crate) use early::SCRIPT_CAST;
pub use flash::{
    ClickMode, EventPassMode, FlashSettings, FlashView, OriginMode, PlaybackMode, Quality,
    ScaleMode, StreamMode,
};
use footlight_core::{Encoding, Reader};
pub use media::{DigitalVideo, FilmLoop, Transition, VideoRate};
pub use member::{Member, MemberKind, ScriptKind};
pub use scripts::{CompiledScript, ScriptContext};
pub use shape::{LineDirection, Shape, ShapeKind};
pub use vector_shape::{FillMode, GradientKind, VectorShape, Vertex};

use crate::container::{Container, MOVIE};
use crate::error::Within;
use crate::item_list::ItemList;
use crate::{Chunk, Config, Error, Platform, Result, Version};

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
    platform: Platform,
    /// The owner of the cast's own chunks in the key table.
    owner: u32,
    first_member: u32,
    slots: Vec<Slot>,
    /// Members refer to other casts by their place in this list of `castLib` numbers.
    other_casts: Arc<[u16]>,
    pub(crate) buttons: Buttons,
    pub(crate) fonts: OnceLock<crate::text::FontMap>,
}

impl Cast {
    pub(crate) fn read(
        container: Arc<Container>,
        config: &Config,
        owner: u32,
        first_member: u32,
    ) -> Result<Self> {
        let table = container.child_chunk(owner, b"CAS*")?.map(|chunk| chunk.bytes);
        Ok(Self {
            version: config.version,
            encoding: config.encoding,
            platform: config.platform,
            owner,
            first_member: first_member.max(1),
            slots: read_slots(&table.unwrap_or_default()),
            other_casts: read_other_casts(&container, owner)?,
            buttons: Buttons::default(),
            fonts: OnceLock::new(),
            container,
        })
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// That of the file which the cast is in.
    pub fn resource_fork(&self) -> Option<&Arc<crate::ResourceFork>> {
        self.container.resource_fork()
    }

    /// Of the file which the cast is in.
    pub fn file_length(&self) -> usize {
        self.container.length()
    }

    pub(crate) fn platform(&self) -> Platform {
        self.platform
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

fn read_slots(table: &[u8]) -> Vec<Slot> {
    let mut seen = BTreeSet::new();
    let slot = |(index, &id)| {
        let chunk = u32::from_be_bytes(id);
        let member = if chunk == 0 || seen.insert(chunk) {
            OnceLock::new()
        } else {
            OnceLock::from(Err(Error::damaged(format!("cast slot {index} repeats another"))))
        };
        Slot { chunk, member }
    };
    (1..=u16::MAX).zip(table.as_chunks().0).map(slot).collect()
}

fn read_other_casts(container: &Container, owner: u32) -> Result<Arc<[u16]>> {
    let Some(chunk) = container.child_chunk(owner, b"ccl ")? else { return Ok(Arc::default()) };
    let list = ItemList::parse(&chunk.bytes)?;
    let cast_lib = |index| Ok(Reader::big_endian(list.item(index)?).u16().unwrap_or_default());
    (0..list.count).map(cast_lib).collect()
}
