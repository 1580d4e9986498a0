//! Builds movies and reads them back with the readers that real files have tested.

mod errors;
mod members;
mod samples;
mod score;
mod scumm;
mod synth;

use std::sync::Arc;

use director_formats::{DirectorFile, Member};

/// The first lines of a source, for each layout and byte order.
const TARGETS: [&str; 4] = [
    "version = 4\n",
    "version = 4\nbyte_order = 'big'\n",
    "byte_order = 'big'\n",
    "version = 10\n",
];

fn movie(source: &str) -> DirectorFile {
    let built = footlight_author::build_text(source).unwrap_or_else(|error| panic!("{error}"));
    DirectorFile::open(built.movie).unwrap()
}

fn in_every_layout(source: &str) -> impl Iterator<Item = DirectorFile> {
    TARGETS.iter().map(move |target| movie(&format!("{target}{source}")))
}

fn member(file: &DirectorFile, number: u32) -> Arc<Member> {
    file.first_cast().unwrap().member(number).unwrap().unwrap().clone()
}

fn documented_example() -> &'static str {
    let page = include_str!("../../../../docs/authoring.md");
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap()
}
