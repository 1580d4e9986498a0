//! Sound inputs for each target, taken from whatever files a folder has.

use std::path::{Path, PathBuf};

use director_formats::{Cast, DirectorFile, MemberKind};
use footlight_runtime::{Session, Time};
use media::sound::Sound;
use test_support::{Random, files_below, repository};

use crate::forging::{RECORDING, STATE, unseal, zip};
use crate::targets::{scripts, scumm};
use crate::{Target, statements, titles};

/// A larger file takes too long to try thousands of times.
const LARGEST_FILE: u64 = 4 << 20;
const BUNDLED: [&str; 7] = [
    "crates/fuzzing/seeds",
    "samples",
    "tests/cases",
    "tests/fixtures/time-machine",
    "crates/media/tests",
    "crates/video/tests",
    "benches",
];

pub struct Seed {
    /// Where it came from.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Seeds(pub Vec<Seed>);

impl Seeds {
    /// From the repository's own files.
    pub fn bundled(target: &Target) -> Self {
        let folders = BUNDLED.map(|folder| repository().join(folder));
        let mut seeds = Self::under(target, &folders);
        let made = made(target.name).into_iter();
        seeds.0.extend(made.map(|bytes| Seed { name: "made for the purpose".to_owned(), bytes }));
        seeds
    }

    pub fn under(target: &Target, folders: &[PathBuf]) -> Self {
        let is_small = |path: &PathBuf| path.metadata().is_ok_and(|it| it.len() <= LARGEST_FILE);
        let paths = folders.iter().flat_map(|folder| files_below(folder)).filter(is_small);
        let seeds = paths.flat_map(|path| {
            let name = path.display().to_string();
            of_file(target.name, &path)
                .into_iter()
                .map(move |bytes| Seed { name: name.clone(), bytes })
        });
        Self(seeds.filter(|seed| !seed.bytes.is_empty()).collect())
    }

    /// A damaged input and its seed, which follow from the number alone.
    pub fn case(&self, target: &Target, number: u64) -> (&Seed, Vec<u8>) {
        let mut random = Random(Random(number).below(u64::MAX));
        let seed = crate::pick(&mut random, &self.0);
        (seed, (target.mutate)(&seed.bytes, &mut random))
    }
}

fn of_file(target: &str, path: &Path) -> Vec<Vec<u8>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let read = |path: &Path| std::fs::read(path).unwrap_or_default();
    let movie = || DirectorFile::open(read(path)).ok();
    let is_whole = match (target, extension.as_str()) {
        ("container", "exe" | "data" | "htm" | "bin" | "zip" | "iso" | "hqx" | "cue")
        | ("afterburner", "dcr" | "cct")
        | ("movie", "dir" | "dxr" | "dcr" | "cst" | "cxt" | "cct" | "bin")
        | ("player", "dir" | "dxr" | "dcr" | "exe" | "bin")
        | ("source", "ls")
        | ("text", "htm" | "rtf" | "xml")
        | ("picture", "gif" | "jpg" | "pict" | "png" | "tga" | "tif")
        | ("video", "mov" | "avi")
        | ("flash", "swf") => true,
        // The corpus has hundreds that are alike.
        ("picture", "bmp") => read(path).len().is_multiple_of(64),
        ("sound", "aiff" | "au" | "mp2" | "mp3" | "wav" | "snd_") => {
            Sound::open(&read(path)).is_ok()
        }
        ("state", "state") => return Vec::from_iter(unseal(STATE, &read(path))),
        ("recording", "recording") => return Vec::from_iter(unseal(RECORDING, &read(path))),
        ("scumm_resources" | "scumm_vm", "000") => {
            return vec![scumm::input(&read(path), &read(&path.with_extension("001")))];
        }
        ("score", "dir" | "dxr" | "dcr") => {
            let score = movie().and_then(|movie| movie.chunk(b"VWSC").ok()?);
            return Vec::from_iter(score.map(|chunk| chunk.bytes.to_vec()));
        }
        ("bytecode" | "font" | "picture" | "flash" | "source", "dir" | "dxr" | "dcr") => {
            let Some(movie) = movie() else { return Vec::new() };
            return movie.internal_casts().flat_map(|(_, cast)| of_cast(target, cast)).collect();
        }
        _ => false,
    };
    Vec::from_iter(is_whole.then(|| read(path)))
}

fn of_cast(target: &str, cast: &Cast) -> Vec<Vec<u8>> {
    if target == "bytecode" {
        return scripts::inputs(cast);
    }
    let part = |member: &director_formats::Member| {
        Some(match target {
            "source" => member.script_text.clone().into_bytes(),
            "font" if member.is_font() => member.font_file().ok()?.to_vec(),
            "flash" if member.is_flash() => member.flash_movie().ok()??.to_vec(),
            "picture" if member.kind == MemberKind::Picture => {
                member.chunk(b"PICT").ok()??.bytes.to_vec()
            }
            _ => return None,
        })
    };
    cast.members().filter_map(|member| part(member)).collect()
}

/// What no file of the repository is.
fn made(target: &str) -> Vec<Vec<u8>> {
    const PAGE: &str = r#"<html><script>v = "a"; w('<embed src="' + v + '.dcr">')</script>
        <p align=center><font size=4 color=red><b>One</b> &eacute;</font><ul><li><a href=x>two"#;
    const RTF: &str = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\colortbl;\red9\green9\blue9;}
        \pard\tx720\li40\sl240\f0\fs24\cf1 One\tab{\b\'e9\u233?}\par two}";
    match target {
        "container" | "player" => {
            let movie = titles::encore().files.read("encore.dir").expect("it has been opened");
            let page = (target == "container").then(|| PAGE.into());
            page.into_iter().chain([zip("Game/encore.dir", &movie)]).collect()
        }
        "text" => vec![PAGE.into(), RTF.into()],
        "lingo_vm" => (0..16).map(|seed| statements::some(&mut Random(seed)).into()).collect(),
        "state" => vec![state_of(titles::busy_workshop())],
        _ => Vec::new(),
    }
}

fn state_of(mut workshop: Session) -> Vec<u8> {
    titles::execute(&mut workshop, "gOther.open()");
    titles::play(&mut workshop, Time::from_millis(200));
    titles::execute(
        &mut workshop,
        "do \"repeat while the milliseconds < 60300\" & RETURN & \"end repeat\"",
    );
    let state = workshop.save_state(&titles::workshop()).expect("no file is late");
    unseal(STATE, &state.to_bytes()).expect("it has just been sealed")
}
