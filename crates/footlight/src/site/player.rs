//! Where the browser player comes from: this program, or else the source that it was built from.

use std::borrow::Cow;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use crate::console;
use crate::failure::Failure;

const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/player.rs"));
const MODULE: &str = "footlight.wasm";
/// In the source.
const BUILT: &str = "web/dist/player";

/// Each name, with its contents.
type Player = Vec<(String, Cow<'static, [u8]>)>;

pub fn files(given: Option<&Path>) -> Result<Player, Failure> {
    match given {
        Some(folder) => read(folder),
        None if EMBEDDED.iter().any(|(name, _)| *name == MODULE) => {
            Ok(EMBEDDED.iter().map(|&(name, contents)| (name.into(), contents.into())).collect())
        }
        None => from_source(),
    }
}

fn read(folder: &Path) -> Result<Player, Failure> {
    let failed = |cause: io::Error| Failure::cannot("read the browser player in", folder, cause);
    let mut player = Player::new();
    for entry in fs::read_dir(folder).map_err(failed)?.flatten().filter(|it| it.path().is_file()) {
        let name = entry.file_name().to_string_lossy().into_owned();
        player.push((name, fs::read(entry.path()).map_err(failed)?.into()));
    }
    match player.iter().any(|(name, _)| name == MODULE) {
        true => Ok(player),
        false => Err(failed(io::Error::other(format!("it has no {MODULE}")))),
    }
}

/// `cargo install` leaves the source where it was, also when it took that from a repository.
fn from_source() -> Result<Player, Failure> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    let Some(source) = source.filter(|source| source.join("xtask/Cargo.toml").is_file()) else {
        return Err(lacking("the source that it was built from is gone"));
    };
    let built = source.join(BUILT);
    if !built.join(MODULE).is_file() {
        let step = format!("`cargo xtask web` in {}", source.display());
        console::say("building", &format!("the browser player, once, in a few minutes: {step}"));
        let mut cargo = Command::new("cargo");
        let status = cargo.args(["xtask", "web"]).current_dir(source).stdout(io::stderr()).status();
        if !status.is_ok_and(|status| status.success()) {
            return Err(lacking(&format!("{step} failed")));
        }
    }
    read(&built)
}

fn lacking(cause: &str) -> Failure {
    Failure::Usage(format!(
        "this footlight has no browser player in it, and {cause}. In Footlight's source, run \
         `cargo xtask web` and then `cargo install --path crates/footlight`, or give \
         `--player SOURCE/{BUILT}`"
    ))
}
