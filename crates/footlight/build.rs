//! Embeds the browser player, if `cargo xtask web` has built it.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets it"));
    let built = folder("CARGO_MANIFEST_DIR").join("../../web/dist/player");
    println!("cargo::rerun-if-changed=../../web/dist");
    let mut entries = Vec::new();
    for file in fs::read_dir(built).into_iter().flatten().flatten() {
        entries.push(format!("({:?}, include_bytes!({:?}))", file.file_name(), file.path()));
    }
    entries.sort();
    let table = format!("&[{}]", entries.join(", "));
    fs::write(folder("OUT_DIR").join("player.rs"), table).expect("OUT_DIR can be written");
}
