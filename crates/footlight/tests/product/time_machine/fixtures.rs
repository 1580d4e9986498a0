//! A state and a recording of each engine in every version of their formats.
//!
//! `tests/fixtures/time-machine/README.md` says how to add those of a new version.

use std::fs;

use test_support::Trial;

use super::{SAMPLES, in_repository, sample};
use crate::scratch::{Scratch, trials};

const FOLDER: &str = "tests/fixtures/time-machine";
const NEWEST_VERSION: u32 = 1;
/// For each sample: what leads up to its fixtures, and what must hold from there on.
const SCRIPTS: [(&str, &str); 2] = [
    (
        "200ms click 320 338\n+0s until the frameLabel = \"show\"\n+0s until gShow.pScore > 0",
        "0s expect gShow.pScore = 10 and gShow.pLives = 3\n+0s move 639 300\n\
         +2s expect sprite(5).locH = 556",
    ),
    (
        "2s key escape\n+500ms click 110 90\n+0s until room = 2\n+1s click 100 168",
        "0s expect room = 2\n+500ms click 180 70\n+0s until verb 22",
    ),
];

pub fn tests() -> Vec<Trial> {
    trials![every_version_opens,]
}

fn every_version_opens(scratch: &Scratch) {
    for (own, (opening, sequel)) in SAMPLES.into_iter().zip(SCRIPTS) {
        let title = sample(own).0;
        let path = |version, kind| in_repository(&format!("{FOLDER}/{}-{version}.{kind}", own.0));
        scratch.write("opening", opening);
        scratch.write("sequel", sequel);
        let write = |state: &str, recording: &str| {
            let files = ["--save-state", state, "--record", recording, "--audio=a.wav"];
            let ended =
                scratch.footlight(&[&["run", &title, "--input=opening"], &files[..]].concat());
            assert_eq!(ended.status, 0, "{}", ended.stderr);
        };
        if std::env::var_os("FOOTLIGHT_WRITE_FIXTURES").is_some() {
            write(&path(NEWEST_VERSION, "state"), &path(NEWEST_VERSION, "recording"));
        }
        write("state", "recording");
        for kind in ["state", "recording"] {
            let start = |bytes: Vec<u8>| bytes[..20].to_vec();
            let newest = fs::read(path(NEWEST_VERSION, kind)).unwrap();
            assert_eq!(
                start(scratch.read(kind)),
                start(newest),
                "the newest {kind} has no fixture"
            );
        }
        for version in 1..=NEWEST_VERSION {
            // A later fix may make a recording diverge, but it must still be played.
            let recording = path(version, "recording");
            let ended =
                scratch.footlight(&["run", &title, "--replay", &recording, "--save-state=s"]);
            assert!(ended.status == 0 || ended.stderr.contains("diverged"), "{}", ended.stderr);
            for state in [&path(version, "state"), "s"] {
                let options = ["--load-state", state, "--input=sequel", "--audio=a.wav"];
                let ended = scratch.footlight(&[&["run", &title], &options[..]].concat());
                assert_eq!(ended.status, 0, "{state}: {}", ended.stderr);
            }
        }
    }
}
