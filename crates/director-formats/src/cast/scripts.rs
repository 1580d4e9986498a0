//! Where a cast's compiled scripts are (`Lctx`, and `LctX` from Director 8.5).

use std::collections::BTreeMap;

use footlight_core::Reader;

use super::Cast;
use crate::{Bytes, Error, Result};

const ENTRY_COUNT: usize = 8;
const ENTRIES_OFFSET: usize = 16;
const NAMES_CHUNK: usize = 32;
const ENTRY_LENGTH: usize = 12;
const ENTRY_CHUNK: usize = 4;

#[derive(Clone, Debug)]
pub struct ScriptContext {
    /// The `Lnam` chunk, whose names all these scripts refer to.
    pub names: Bytes,
    /// Whether the context is an `LctX`, whose scripts have wider tables.
    pub is_extended: bool,
    pub scripts: Vec<CompiledScript>,
}

#[derive(Clone, Debug)]
pub struct CompiledScript {
    /// Its place in the context, from 1.
    pub id: u32,
    /// The number of the member that it belongs to. A factory has none, and neither has what a
    /// deleted member left behind.
    pub member: Option<u32>,
    /// The `Lscr` chunk. An error concerns this script alone.
    pub bytes: Result<Bytes>,
}

impl ScriptContext {
    pub(super) fn read(cast: &Cast) -> Result<Option<Self>> {
        let container = &cast.container;
        let id = [b"LctX", b"Lctx"].iter().find_map(|tag| container.child(cast.owner, tag));
        let Some(chunk) = id.map(|id| container.chunk(id)).transpose()? else { return Ok(None) };
        let header = Reader::big_endian(&chunk.bytes);
        let mut members = BTreeMap::new();
        for member in cast.members() {
            members.entry(member.script_id).or_insert(member.number);
        }

        let mut entries = header.at(header.at(ENTRIES_OFFSET).u16()?.into());
        let mut ids_by_chunk = BTreeMap::new();
        let mut scripts = Vec::new();
        for id in 1..=header.at(ENTRY_COUNT).u32()? {
            let entry = Reader::big_endian(entries.bytes(ENTRY_LENGTH)?);
            let Ok(script) = u32::try_from(entry.at(ENTRY_CHUNK).i32()?) else { continue };
            let bytes = match ids_by_chunk.insert(script, id) {
                None => container.bytes(script, b"Lscr"),
                Some(other) => Err(Error::damaged(format!("script {id} repeats script {other}"))),
            };
            scripts.push(CompiledScript { id, member: members.get(&Some(id)).copied(), bytes });
        }
        if scripts.is_empty() {
            return Ok(None);
        }
        let names = container.bytes(header.at(NAMES_CHUNK).u32()?, b"Lnam")?;
        Ok(Some(Self { names, is_extended: &chunk.tag.0 == b"LctX", scripts }))
    }
}
