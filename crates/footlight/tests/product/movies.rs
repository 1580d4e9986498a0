//! Builds the movies of a case.

use std::error::Error;
use std::fs;
use std::path::Path;

use test_support::files_below;

use crate::case::OPTIONS;

/// Each `NAME.toml` below `source` becomes `NAME.dir` below `target`. Other files are copied.
pub fn build_folder(source: &Path, target: &Path) -> Result<(), Box<dyn Error>> {
    for file in files_below(source) {
        let place = target.join(file.strip_prefix(source)?);
        if file.extension().is_some_and(|extension| extension == "toml") && !file.ends_with(OPTIONS)
        {
            let built = author::build_path(&file)?;
            write(&place.with_extension("dir"), &built.movie)?;
            for (name, cast) in &built.casts {
                write(&place.with_file_name(name), cast)?;
            }
        } else {
            write(&place, &fs::read(&file)?)?;
        }
    }
    Ok(())
}

fn write(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, contents)
}
