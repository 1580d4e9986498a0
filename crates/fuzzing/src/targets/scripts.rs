//! Lingo as bytecode and as source.

use director_formats::Cast;
use footlight_core::{Encoding, Reader};
use lingo::bytecode::{Format, read_scripts};
use lingo::compiler::{compile_past_mistakes, compile_script};
use lingo_decompiler::decompile;

/// Each is the script, the names, their length, the version, and whether the tables are wide.
pub fn inputs(cast: &Cast) -> Vec<Vec<u8>> {
    let Ok(Some(context)) = cast.scripts() else { return Vec::new() };
    let (length, version) = (context.names.len() as u32, cast.version().0);
    let is_extended = [context.is_extended.into()];
    let rest = [&context.names[..], &length.to_be_bytes(), &version.to_be_bytes(), &is_extended];
    let scripts = context.scripts.iter().filter_map(|script| script.bytes.as_ref().ok());
    scripts.map(|script| [&script[..], &rest.concat()].concat()).collect()
}

pub fn bytecode(bytes: &[u8]) -> Option<()> {
    let (rest, trailer) = bytes.split_last_chunk::<7>()?;
    let mut trailer = Reader::big_endian(trailer);
    let (length, version) = (trailer.u32().ok()?, trailer.u16().ok()?);
    let (script, names) = rest.split_at(rest.len().checked_sub(length as usize)?);
    let format = Format { version, extended: trailer.u8() != Ok(0), encoding: Encoding::MacRoman };
    let script = read_scripts(names, [(1, script)], format).ok()?.remove(&1)?.ok()?;
    decompile(&script, version);
    Some(())
}

pub fn source(bytes: &[u8]) -> Option<()> {
    let source = String::from_utf8_lossy(bytes);
    drop(compile_past_mistakes(&source, true, 300));
    let compiled = [400, 1000].map(|version| {
        compile_script(&source, version).ok().map(|script| decompile(&script, version))
    });
    compiled.into_iter().flatten().next().map(drop)
}
