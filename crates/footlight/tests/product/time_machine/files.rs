//! `--save-state`, `--load-state`, `--record` and `--replay`.

use std::fs;

use footlight_runtime::{SaveState, Time};
use test_support::Trial;

use super::{SAMPLES, sample};
use crate::scratch::{MOVIE, RED, Scratch, WHITE, trials};

const READY: &str = "-- \"ready\"\n";
/// Where the version of the format is, after the signature.
const VERSION_AT: usize = 16;

pub fn tests() -> Vec<Trial> {
    trials![
        limits_and_input_count_from_a_loaded_state,
        a_state_resumes_inside_a_handler,
        a_state_outlives_renaming_its_title,
        bad_files_are_refused_by_name,
        a_full_disk_leaves_the_last_state,
        a_replay_has_the_seed_the_input_and_the_statements,
        a_recording_can_begin_at_a_state,
        a_replay_says_where_it_diverged_and_plays_on,
    ]
}

fn hash(scratch: &Scratch, report: &str) -> String {
    scratch.json(report)["state_hash"].as_str().unwrap().to_owned()
}

fn limits_and_input_count_from_a_loaded_state(scratch: &Scratch) {
    scratch.footlight(&["run", MOVIE, "--seconds=2", "--save-state=new/s"]).gave(0, READY);
    let state = SaveState::from_bytes(&scratch.read("new/s")).unwrap();
    assert_eq!((state.time(), state.title_name()), (Time::from_seconds(2), "movie"));
    let thumbnail = state.thumbnail();
    assert_eq!((thumbnail.width(), thumbnail.height()), (192, 144));
    assert_eq!([thumbnail.pixel(30, 30), thumbnail.pixel(3, 3)], [Some(RED), Some(WHITE)]);

    scratch.write("input", "500ms expect the timer >= 150\n+0s click 30 40");
    let resume = ["run", MOVIE, "--load-state=new/s", "--report=r"];
    let options = ["--seconds=1", "--input=input"];
    scratch.footlight(&[&resume[..], &options].concat()).gave(0, "-- point(30, 40)\n");
    assert_eq!(scratch.json("r")["time_ms"], 3000);
    scratch.footlight(&[&resume[..], &["--frames=5"]].concat()).gave(0, "");
    assert_eq!(scratch.json("r")["frames"], 65);
}

/// A statement that outlasts its patience is still on the stack when the run ends.
fn a_state_resumes_inside_a_handler(scratch: &Scratch) {
    let wait = "--eval=repeat with n in [7]\nrepeat while the timer < 310 * 60\nend repeat\nput n\nend repeat";
    scratch.footlight(&["run", MOVIE, "--frames=1", wait, "--save-state=s"]).gave(1, READY);
    scratch.footlight(&["run", MOVIE, "--load-state=s", "--seconds=20"]).gave(0, "-- 7\n");
}

fn a_state_outlives_renaming_its_title(scratch: &Scratch) {
    let mut name = MOVIE;
    scratch.footlight(&["run", name, "--seconds=1", "--save-state=s"]).gave(0, READY);
    for (new_name, x) in [("Renamed.DXR", 30), ("again.dir", 230)] {
        scratch.write("input", format!("100ms click {x} 40"));
        fs::rename(scratch.path(name), scratch.path(new_name)).unwrap();
        name = new_name;
        let ended =
            scratch.footlight(&["run", name, "--load-state=s", "--input=input", "--save-state=s"]);
        ended.gave(0, &format!("-- point({x}, 40)\n"));
    }
}

fn bad_files_are_refused_by_name(scratch: &Scratch) {
    scratch.footlight(&["run", MOVIE, "--frames=1", "--save-state=s", "--record=r"]).gave(0, READY);
    let other_title = sample(SAMPLES[0]).0;
    for (option, file, other) in [("--load-state", "s", "r"), ("--replay", "r", "s")] {
        let good = scratch.read(file);
        let changed = |at: usize, by: u8| {
            let mut bytes = good.clone();
            bytes[at] = bytes[at].wrapping_add(by);
            bytes
        };
        let cases = [
            (MOVIE, Vec::new(), "it is not a Footlight"),
            (MOVIE, scratch.read(other), "it is not a Footlight"),
            (MOVIE, good[..VERSION_AT + 1].to_vec(), "it is damaged"),
            (MOVIE, good[..good.len() - 1].to_vec(), "it is damaged"),
            (MOVIE, changed(good.len() / 2, 1), "it is damaged"),
            (MOVIE, changed(VERSION_AT, 99), "it is from a newer Footlight"),
            (&other_title, good.clone(), "it is from another title, \"movie\""),
        ];
        for (title, bytes, cause) in cases {
            scratch.write("bad", bytes);
            let ended = scratch.footlight(&["run", title, option, "bad", "--save-state=s"]);
            ended.gave(2, "").said(&format!("cannot use bad: {cause}"));
            assert_eq!(scratch.read(file), good);
        }
    }
}

/// A limit on the size of files fails a write half way, as a full disk does.
fn a_full_disk_leaves_the_last_state(scratch: &Scratch) {
    if !cfg!(unix) {
        return;
    }
    scratch.footlight(&["run", MOVIE, "--frames=1", "--save-state=slots/s"]).gave(0, READY);
    let last = scratch.read("slots/s");
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$@\"";
    let mut shell = std::process::Command::new("sh");
    test_support::servers::isolate(&mut shell, &scratch.path(""));
    shell.args(["-c", limited, "sh", env!("CARGO_BIN_EXE_footlight")]);
    shell.args(["run", MOVIE, "--frames=9", "--save-state=slots/s"]);
    crate::scratch::Ended::from(shell.output().unwrap())
        .gave(2, READY)
        .said("cannot write slots/s");
    assert_eq!(scratch.read("slots/s"), last);
    assert_eq!(fs::read_dir(scratch.path("slots")).unwrap().count(), 1);
}

fn a_replay_has_the_seed_the_input_and_the_statements(scratch: &Scratch) {
    scratch.write("input", "1s key e\n+500ms click 30 40");
    let options = ["--input=input", "--seed=77", "--frames=80", "--keep-going", "--record=r"];
    let statements = ["--eval=put random(99999)", "--eval=put the frame"];
    let first =
        scratch.footlight(&[&["run", MOVIE, "--report=a"], &options[..], &statements].concat());
    assert_eq!((first.status, first.stdout.lines().count()), (1, 4));
    let second = scratch.footlight(&["run", MOVIE, "--replay=r", "--report=b"]);
    assert_eq!(second.gave(1, &first.stdout).stderr, first.stderr);
    assert_eq!(scratch.json("a"), scratch.json("b"));
}

fn a_recording_can_begin_at_a_state(scratch: &Scratch) {
    scratch.write("input", "1s click 30 40\n+1s key q");
    scratch.footlight(&["run", MOVIE, "--seconds=3", "--save-state=s"]).gave(0, READY);
    let printed = "-- point(30, 40)\n-- \"goodbye\"\n";
    let record = ["run", MOVIE, "--load-state=s", "--input=input", "--record=r", "--report=a"];
    scratch.footlight(&record).gave(0, printed);
    scratch.footlight(&["run", MOVIE, "--replay=r", "--report=b"]).gave(0, printed);
    assert_eq!(hash(scratch, "a"), hash(scratch, "b"));
}

/// The replay goes on from a state in which something else has been done.
fn a_replay_says_where_it_diverged_and_plays_on(scratch: &Scratch) {
    scratch.write("input", "4s click 30 40");
    scratch.footlight(&["run", MOVIE, "--input=input", "--frames=150", "--record=r"]);
    scratch.footlight(&["run", MOVIE, "--seconds=2.5", "--eval=gOther = 1", "--save-state=s"]);
    let ended = scratch.footlight(&["run", MOVIE, "--replay=r", "--load-state=s", "--report=b"]);
    ended.gave(1, "-- point(30, 40)\n").said("the replay diverged between 2.500 s and 3.");
    let report = scratch.json("b");
    assert_eq!((report["errors"].as_array().unwrap().len(), &report["frames"]), (1, &150.into()));
}
