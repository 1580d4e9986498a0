//! What is tried with bad input. Each gives `None` for an input that it has refused.

mod files;
mod media;
mod playing;
pub(crate) mod scripts;
pub(crate) mod scumm;

use std::rc::Rc;

use footlight_runtime::{Files, MemoryFiles};
use test_support::Random;

use crate::mutation::{damage_file, damage_text, damage_values};
use crate::statements;

type Run = fn(&[u8]) -> Option<()>;
type Mutate = fn(&[u8], &mut Random) -> Vec<u8>;

pub struct Target {
    pub name: &'static str,
    pub run: Run,
    pub(crate) mutate: Mutate,
}

const fn target(name: &'static str, run: Run, mutate: Mutate) -> Target {
    Target { name, run, mutate }
}

pub const TARGETS: &[Target] = &[
    target("container", files::container, damage_file),
    target("afterburner", files::chunks, damage_file),
    target("movie", files::movie, damage_file),
    target("score", files::score, damage_file),
    target("bytecode", scripts::bytecode, damage_file),
    target("source", scripts::source, damage_text),
    target("text", media::text, damage_text),
    target("font", media::font, damage_file),
    target("picture", media::picture, damage_file),
    target("sound", media::sound, damage_file),
    target("video", media::video, damage_file),
    target("flash", media::flash, damage_file),
    target("scumm_resources", scumm::resources, damage_file),
    target("state", playing::state, damage_values),
    target("recording", playing::recording, damage_values),
    target("player", playing::player, damage_file),
    target("lingo_vm", playing::statements, |_, random| statements::some(random).into()),
    target("scumm_vm", scumm::machine, scumm::damage_scripts),
];

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }
}

/// What an input is called. Files are told by their contents.
const FILE: &str = "input";

fn alone(bytes: &[u8]) -> Rc<dyn Files> {
    let mut files = MemoryFiles::default();
    files.insert(FILE, bytes);
    Rc::new(files)
}
