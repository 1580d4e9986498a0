//! `samples`: the two games that come with Footlight.

use std::path::Path;
use std::{fs, io};

use footlight_runtime::write_atomically;

use crate::arguments::SamplesArguments;
use crate::console;
use crate::failure::Failure;
use crate::outputs::make_parent;

macro_rules! sample {
    ($path:literal) => {
        ($path, include_bytes!(concat!("../../../../samples/", $path)))
    };
}

const TITLES: [&str; 2] = ["encore.dir", "late-moon"];
const FILES: [(&str, &[u8]); 4] = [
    sample!("encore.dir"),
    sample!("late-moon/MONKEY2.000"),
    sample!("late-moon/MONKEY2.001"),
    sample!("late-moon/MONSTER.SOU"),
];

/// Nothing is written if anything else has the name of one of the files.
pub fn samples(arguments: SamplesArguments) -> Result<(), Failure> {
    let mut missing = Vec::new();
    for (name, contents) in FILES {
        let path = arguments.folder.join(name);
        if !is_there(&path, contents).map_err(|error| Failure::cannot("write", &path, error))? {
            missing.push((path, contents));
        }
    }
    for (path, contents) in missing {
        make_parent(&path)?;
        write_atomically(&path, contents).map_err(|it| Failure::cannot("write", &path, it))?;
    }
    for title in TITLES {
        console::say("ready to play", &arguments.folder.join(title).display().to_string());
    }
    Ok(())
}

fn is_there(path: &Path, contents: &[u8]) -> io::Result<bool> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.len() == contents.len() as u64 && fs::read(path)? == contents => {
            Ok(true)
        }
        Ok(_) => Err(io::Error::other("another file has that name")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}
