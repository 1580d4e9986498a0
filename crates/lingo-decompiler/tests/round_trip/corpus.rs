//! The scripts of real movies.

use std::path::Path;

use director_formats::{Cast, DirectorFile};
use lingo::bytecode::{Format, Script, read_scripts};
use test_support::{Failed, Trial, corpus_test, director_files};

use crate::comparison::round_trip;

pub fn tests() -> Vec<Trial> {
    vec![corpus_test("every_script_compiles_to_the_code_that_it_came_from", every_script)]
}

fn scripts_of(cast: &Cast) -> Result<Vec<(u32, Script)>, Failed> {
    let Some(context) = cast.scripts()? else { return Ok(Vec::new()) };
    let (version, encoding) = (cast.version().0, cast.encoding());
    let format = Format { version, extended: context.is_extended, encoding };
    let mut chunks = Vec::new();
    for entry in &context.scripts {
        chunks.push((entry.id, &**entry.bytes.as_ref()?));
    }
    let scripts = read_scripts(&context.names, chunks, format)?;
    scripts.into_iter().map(|(id, script)| Ok((id, script?))).collect()
}

fn every_script(corpus: &Path) -> Result<(), Failed> {
    let (mut count, mut differences) = (0, Vec::new());
    for (path, bytes) in director_files(corpus) {
        for (library, cast) in DirectorFile::open(bytes)?.internal_casts() {
            for (id, script) in scripts_of(cast)?.iter().filter(|(_, it)| !it.is_javascript) {
                count += 1;
                let place = format!("{}, cast {library}, script {id}", path.display());
                let difference = round_trip(script, cast.version().0).err();
                differences.extend(difference.map(|difference| format!("{place}: {difference}")));
            }
        }
    }
    assert!(count > 1800, "only {count} scripts were found");
    if differences.is_empty() {
        return Ok(());
    }
    Err(format!("{}\n{} of {count} differ", differences.join("\n"), differences.len()).into())
}
