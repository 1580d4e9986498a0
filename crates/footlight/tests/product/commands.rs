//! The binary's options, output and exit statuses.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use serde_json::json;
use test_support::Trial;

use crate::scratch::{Ended, MOVIE, RED, Scratch, WHITE, trials};

const READY: &str = "-- \"ready\"\n";

pub fn tests() -> Vec<Trial> {
    trials![
        a_run_lasts_ten_seconds_and_writes_what_was_asked,
        limits_are_in_seconds_or_frames,
        a_folder_gives_its_one_movie,
        a_bad_file_gives_status_3_and_one_line,
        wrong_usage_gives_status_2,
        an_input_script_drives_and_checks,
        a_script_error_stops_the_run_unless_it_is_to_keep_going,
        quitting_is_an_outcome,
        the_page_gives_parameters_and_links_are_only_shown,
        the_seed_and_the_date_are_fixed_unless_given,
        a_trace_has_an_object_on_each_line,
        endless_scripts_end,
        captures_stay_in_their_folder,
        lingo_starts_then_runs_statements_then_plays,
        a_syntax_error_is_reported,
        the_prompt_takes_blocks_and_outlives_errors,
        a_closed_pipe_ends_the_run_quietly,
        a_titles_text_cannot_drive_the_terminal,
    ]
}

fn a_run_lasts_ten_seconds_and_writes_what_was_asked(scratch: &Scratch) {
    let ended =
        scratch.footlight(&["run", MOVIE, "--report", "r.json", "--screenshot", "new/end.png"]);
    assert_eq!(ended.gave(0, READY).stderr, "");
    let mut report = scratch.json("r.json");
    assert_eq!(report["state_hash"].take().as_str().map(str::len), Some(32));
    let expected = json!({
        "engine": "director", "version": "8.0", "outcome": "limit", "time_ms": 10_000,
        "frames": 300, "state_hash": null, "errors": [], "unsupported": [], "warnings": [],
    });
    assert_eq!(report, expected);
    let picture = scratch.picture("new/end.png");
    assert_eq!((picture.width(), picture.height()), (320, 240));
    assert_eq!([picture.pixel(50, 50), picture.pixel(5, 5)], [Some(RED), Some(WHITE)]);
}

fn the_page_gives_parameters_and_links_are_only_shown(scratch: &Scratch) {
    let ask = "put externalParamName(1), externalParamValue(\"SW1\"), the externalParamCount";
    let leave = "gotoNetPage \"http://example.com/\"";
    scratch
        .footlight(&["run", MOVIE, "--param", "sw1=a=b", "--eval", ask, "--eval", leave])
        .gave(0, &format!("{READY}-- \"sw1\" \"a=b\" 1\n"))
        .said("link: http://example.com/");
}

fn limits_are_in_seconds_or_frames(scratch: &Scratch) {
    for (limit, frames) in [(["--seconds", "0.5"], 15), (["--frames", "400"], 400)] {
        scratch.footlight(&["run", MOVIE, limit[0], limit[1], "--report", "r"]).gave(0, READY);
        assert_eq!(scratch.json("r")["frames"], frames);
    }
}

fn a_folder_gives_its_one_movie(scratch: &Scratch) {
    scratch.footlight(&["run", "."]).gave(0, READY);
    scratch.write("other", scratch.read(MOVIE));
    scratch.footlight(&["run", "."]).gave(3, "").said("movie.dir, other");
}

fn a_bad_file_gives_status_3_and_one_line(scratch: &Scratch) {
    scratch.write("empty.dir", "");
    scratch.write("text.dir", "This is no movie at all.\n");
    scratch.write("cut.dir", &scratch.read(MOVIE)[..100]);
    for name in ["missing.dir", "empty.dir", "text.dir", "cut.dir"] {
        for arguments in [&["run", name][..], &["play", name], &[name]] {
            let ended = scratch.footlight(arguments);
            ended.gave(3, "").said(&format!("error: {name}: "));
            assert_eq!(ended.stderr.lines().count(), 1, "{}", ended.stderr);
        }
    }
    scratch.footlight(&["lingo", "missing.ls"]).gave(3, "").said("missing.ls");
    scratch.footlight(&["lingo", MOVIE]).gave(3, "").said("not a text file");
}

fn wrong_usage_gives_status_2(scratch: &Scratch) {
    scratch.write("bad.txt", "1s click 1 2\n2s clack");
    let cases: [(&[&str], &str); 8] = [
        (&["run"], "<PATH>"),
        (&["run", MOVIE, "--fast"], "--fast"),
        (&["run", MOVIE, "--seconds", "-1"], "a number of seconds"),
        (&["run", MOVIE, "--date", "tomorrow"], "a date such as"),
        (&["run", MOVIE, "--input", "absent.txt"], "cannot read absent.txt"),
        (&["run", MOVIE, "--input", "bad.txt"], "bad.txt, line 2: `clack`"),
        (&["run", MOVIE, "--report", "bad.txt/r.json"], "cannot write bad.txt/r.json"),
        (&["lingo", "--director", "3"], "4..=10"),
    ];
    for (arguments, words) in cases {
        scratch.footlight(arguments).gave(2, "").said(words);
    }
    if cfg!(target_os = "linux") {
        scratch.footlight(&[MOVIE]).gave(2, "").said("`footlight run`");
    }
}

fn an_input_script_drives_and_checks(scratch: &Scratch) {
    let script = "1s click 30 40\n+0s until gClicks = 1\n+1s screenshot moved.png\n";
    let output = format!("{READY}-- point(30, 40)\n");
    scratch.write("in.txt", script);
    scratch.footlight(&["run", MOVIE, "--input", "in.txt"]).gave(0, &output);
    assert_eq!(scratch.picture("moved.png").pixel(230, 50), Some(RED));
    scratch.write("in.txt", format!("{script}+0s expect gClicks = 2"));
    let ended = scratch.footlight(&["run", MOVIE, "--input", "in.txt"]);
    ended.gave(1, &output).said("`expect gClicks = 2` failed").said("in.txt, line 4");
}

fn a_script_error_stops_the_run_unless_it_is_to_keep_going(scratch: &Scratch) {
    scratch.write("in.txt", "1s key e\n2s key z");
    let mut arguments =
        vec!["run", MOVIE, "--input", "in.txt", "--report", "r", "--screenshot", "s"];
    let ended = scratch.footlight(&arguments);
    ended.gave(1, READY).said("noSuchHandler").said("stumble").said("keyDown").said("movie");
    let report = scratch.json("r");
    assert_eq!(report["outcome"], "error");
    assert!(report["errors"][0]["location"].as_str().unwrap().contains("stumble"));
    assert_eq!(scratch.picture("s").width(), 320);
    arguments.push("--keep-going");
    scratch.footlight(&arguments).gave(1, &format!("{READY}-- \"z 6\"\n"));
}

fn quitting_is_an_outcome(scratch: &Scratch) {
    scratch.write("in.txt", "1s key q");
    let ended = scratch.footlight(&["run", MOVIE, "--input", "in.txt", "--report", "r"]);
    ended.gave(0, &format!("{READY}-- \"goodbye\"\n"));
    assert_eq!(scratch.json("r")["outcome"], "quit");
}

fn the_seed_and_the_date_are_fixed_unless_given(scratch: &Scratch) {
    let dice = |options: &[&str]| {
        scratch.footlight(&[&["lingo", "-e", "put random(1000000)"], options].concat()).stdout
    };
    assert_eq!(dice(&[]), dice(&[]));
    assert_ne!(dice(&[]), dice(&["--seed", "12345"]));
    let date = ["lingo", "-e", "put the long date", "--date", "1999-12-31T23:00"];
    scratch.footlight(&date[..3]).gave(0, "-- \"Monday, January 1, 2001\"\n");
    scratch.footlight(&date).gave(0, "-- \"Friday, December 31, 1999\"\n");
}

fn a_trace_has_an_object_on_each_line(scratch: &Scratch) {
    scratch.footlight(&["run", MOVIE, "--seconds", "1", "--trace", "t"]).gave(0, READY);
    let text = String::from_utf8(scratch.read("t")).unwrap();
    let events: Vec<serde_json::Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().all(|event| event["event"].is_string() && event["frame"].is_u64()));
    let times: Vec<_> = events.iter().map(|event| event["time_ms"].as_u64().unwrap()).collect();
    assert!(times.is_sorted() && times.last() > Some(&900), "{times:?}");
}

fn endless_scripts_end(scratch: &Scratch) {
    let endless = "repeat while the stillDown = 0\nend repeat";
    scratch.footlight(&["run", MOVIE, "--eval", endless]).gave(1, READY).said("had not ended");
    scratch.write("a.ls", "on startMovie\nrepeat while TRUE\nend repeat\nend");
    scratch.footlight(&["lingo", "a.ls", "--seconds", "1", "--report", "r"]).gave(0, "");
    assert_eq!(scratch.json("r")["time_ms"], 1000);
}

fn captures_stay_in_their_folder(scratch: &Scratch) {
    let source = "on startMovie\nopenXlib \"unittest\"\nset tester = UnitTest(mNew)\n\
                  tester(mScreenshot, \"../shot\")\nend";
    scratch.write("a.ls", source);
    scratch.footlight(&["lingo", "a.ls", "--director", "4", "--capture-dir", "in"]).gave(0, "");
    assert!(scratch.path("in/shot.png").exists() && !scratch.path("shot.png").exists());
}

fn lingo_starts_then_runs_statements_then_plays(scratch: &Scratch) {
    let source = "global gFrames\r\non startMovie\r\nput #start\r\nend\r\n\
                  on exitFrame\r\ngFrames = gFrames + 1\r\nend\r\n";
    scratch.write("a.ls", format!("\u{FEFF}{source}"));
    scratch.footlight(&["lingo", "a.ls"]).gave(0, "-- #start\n");
    let statements = ["-e", "put [1, 2]", "-e", "gFrames = 0", "--eval", "put gFrames"];
    let ended =
        scratch.footlight(&[&["lingo", "a.ls", "--seconds", "2"], &statements[..]].concat());
    ended.gave(0, "-- #start\n-- [1, 2]\n-- 60\n");
}

fn a_syntax_error_is_reported(scratch: &Scratch) {
    scratch.write("a.ls", "on startMovie\nput (1 +\nend");
    scratch.footlight(&["lingo", "a.ls", "--report", "r"]).gave(1, "").said("a.ls").said("line 2");
    assert_eq!(scratch.json("r")["outcome"], "error");
    scratch.footlight(&["lingo", "-e", "put 1", "-e", "put (", "-e", "put 3"]).gave(1, "-- 1\n");
}

fn the_prompt_takes_blocks_and_outlives_errors(scratch: &Scratch) {
    scratch.write("typed", "x = 4\n\nnonsense\nrepeat with i = 1 to 2\nput x * i\nend repeat");
    let typed = File::open(scratch.path("typed")).unwrap();
    let ended = Ended::from(scratch.command(&["lingo"]).stdin(typed).output().unwrap());
    ended.gave(1, "-- 4\n-- 8\n").said("nonsense");
}

fn a_closed_pipe_ends_the_run_quietly(scratch: &Scratch) {
    let mut command = scratch.command(&["lingo", "-e", "repeat while TRUE\nput 1\nend repeat"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
    assert_eq!(Ended::from(child.wait_with_output().unwrap()).gave(0, "").stderr, "");
}

fn a_titles_text_cannot_drive_the_terminal(scratch: &Scratch) {
    let ended = scratch.footlight(&["lingo", "-e", "alert numToChar(27) & \"[2J\""]);
    ended.gave(0, "").said("alert: \\u{1b}[2J\n");
}
