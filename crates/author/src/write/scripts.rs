//! A cast's compiled scripts, their names, and the context that lists them.

use std::collections::BTreeMap;

use director_formats::{MemberKind, ScriptKind};
use lingo::bytecode::{Format, ScriptWriter};

use super::Out;
use super::container::Container;
use crate::cast::Cast;
use crate::error::Result;
use crate::project::Project;

const ENTRY_LENGTH: u16 = 12;
const IN_USE: u16 = 4;
const NONE: i16 = -1;

/// Returns the script id of each member that has one.
pub(super) fn write(
    project: &Project,
    file: &mut Container,
    cast: &Cast,
    owner: u32,
) -> Result<BTreeMap<u16, u32>> {
    let format = Format::of(project.target.version().0, project.encoding);
    let mut writer = ScriptWriter::new(format);
    let mut ids = BTreeMap::new();
    for (&number, member) in &cast.members {
        let Some(lingo) = &member.lingo else { continue };
        let is_movie_script = member.kind == MemberKind::Script(ScriptKind::Movie);
        let id = writer.add(&lingo.compiled, number, is_movie_script);
        ids.insert(number, id.map_err(|error| project.error(&lingo.place, error))?);
    }
    if !ids.is_empty() {
        let written = writer.finish().map_err(|error| project.error(&cast.name.span(), error))?;
        let names = file.add(b"Lnam", written.names);
        let scripts: Vec<_> =
            written.scripts.into_iter().map(|bytes| file.add(b"Lscr", bytes)).collect();
        let tag = if format.extended { b"LctX" } else { b"Lctx" };
        file.add_child(owner, tag, context(project, names, &scripts));
    }
    Ok(ids)
}

fn context(project: &Project, names: u32, scripts: &[u32]) -> Out {
    let (header_length, flags) = if project.is_version_4() { (82, 0x21) } else { (96, 5) };
    let count = scripts.len() as u32;
    let mut header: Vec<u8> = (Out::new().words(&[0, 0, count, count]))
        .u16(header_length)
        .u16(ENTRY_LENGTH)
        .words(&[0, 1, u32::MAX, names])
        .u16(count as u16)
        .u16(flags)
        .into();
    // The list of free entries is empty, and no event handler has been looked up yet.
    header.resize(header_length.into(), NONE as u8);
    let entry = |out: Out, &script: &u32| out.u32(0).u32(script).u16(IN_USE).i16(NONE);
    scripts.iter().fold(Out::new().bytes(&header), entry)
}
