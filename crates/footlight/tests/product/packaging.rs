//! What an installed binary gives out, and the package that is made of it.

use std::fs;
use std::process::Command;

use test_support::servers::isolate;
use test_support::{Trial, files_below, needing_programs, repository};

use crate::scratch::{Ended, Scratch, trials};

pub fn tests() -> Vec<Trial> {
    let mut tests = trials![
        the_binary_carries_the_samples,
        the_samples_replace_nothing,
        each_command_has_a_man_page,
    ];
    let with_tools = trials![
        bash_completes_commands_and_options,
        a_package_plays_the_samples_wherever_it_is_unpacked,
        only_permissive_licences_pass,
    ];
    let needs =
        |test| needing_programs(test, &["bash", "python3", "tar"], "FOOTLIGHT_REQUIRE_PACKAGING");
    tests.extend(with_tools.into_iter().map(needs));
    tests
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let ended = Ended::from(command.output().unwrap());
    assert_eq!(ended.status, 0, "{command:?}: {}", ended.stderr);
    ended.stdout
}

fn python() -> Command {
    let mut command = Command::new("python3");
    command.arg("-B").current_dir(repository().join("packaging"));
    command
}

fn the_binary_carries_the_samples(scratch: &Scratch) {
    for _ in 0..2 {
        scratch.footlight(&["samples", "new/games"]).gave(0, "").said("late-moon");
    }
    let built = repository().join("samples");
    let game = fs::read_dir(built.join("late-moon")).unwrap().map(|entry| entry.unwrap().path());
    for path in game.filter(|path| path.is_file()).chain([built.join("encore.dir")]) {
        let written = scratch.path("new/games").join(path.strip_prefix(&built).unwrap());
        assert!(fs::read(&written).ok() == fs::read(&path).ok(), "{}", written.display());
    }
}

fn the_samples_replace_nothing(scratch: &Scratch) {
    fs::create_dir(scratch.path("late-moon")).unwrap();
    scratch.write("late-moon/MONSTER.SOU", "mine");
    scratch
        .footlight(&["samples", "."])
        .gave(2, "")
        .said("MONSTER.SOU: another file has that name");
    assert_eq!(scratch.read("late-moon/MONSTER.SOU"), b"mine");
    assert!(!scratch.path("encore.dir").exists());
}

fn each_command_has_a_man_page(scratch: &Scratch) {
    scratch.footlight(&["manual", "-o", "man1"]).gave(0, "");
    let first = scratch.footlight(&["manual"]).stdout;
    assert!(first.contains("footlight\\-run(1)") && first.contains(".SH EXIT STATUS"), "{first}");
    assert_eq!(first.as_bytes(), scratch.read("man1/footlight.1"));
    assert_eq!(first.matches("(1)").count() + 1, files_below(&scratch.path("man1")).len());
    assert!(!first.contains("worker"));

    let run = scratch.footlight(&["manual", "run"]).stdout;
    assert!(run.contains("\\-\\-screenshot") && run.contains("[OPTIONS] <PATH>"), "{run}");
    assert_eq!(run.as_bytes(), scratch.read("man1/footlight-run.1"));
    scratch.footlight(&["manual", "fly"]).gave(2, "").said("there is no command \"fly\"");
}

fn bash_completes_commands_and_options(scratch: &Scratch) {
    scratch.write("completions", scratch.footlight(&["completions", "bash"]).stdout);
    let offers = |words: &str| {
        let script = format!(
            "source ./completions; COMP_WORDS=(footlight {words}); \
             COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _footlight footlight ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; \
             echo ${{COMPREPLY[@]}}"
        );
        output_of(Command::new("bash").args(["-c", &script]).current_dir(scratch.path("")))
    };
    assert_eq!(offers("sc"), "scan\n");
    assert_eq!(offers("--fulls"), "--fullscreen\n");
    assert_eq!(offers("run --screens"), "--screenshot\n");
}

fn a_package_plays_the_samples_wherever_it_is_unpacked(scratch: &Scratch) {
    let binary = env!("CARGO_BIN_EXE_footlight");
    let quickly = ["package.py", binary, "--compression", "0", "-o"];
    let archive = output_of(python().args(quickly).arg(scratch.path("out")));
    let place = scratch.path("some where");
    fs::create_dir(&place).unwrap();
    let unpack = ["-xf", archive.trim_end(), "--strip-components", "1"];
    output_of(Command::new("tar").args(unpack).current_dir(&place));

    for (sample, engine) in [("encore.dir", "director"), ("late-moon", "scumm")] {
        let mut command = Command::new(place.join("bin/footlight"));
        isolate(&mut command, &scratch.path(""));
        let outputs = ["--seconds", "3", "--report", "report.json", "--screenshot", "end.png"];
        output_of(command.arg("run").arg(place.join("samples").join(sample)).args(outputs));
        let (report, picture) = (scratch.json("report.json"), scratch.picture("end.png"));
        assert_eq!([&report["engine"], &report["outcome"]], [engine, "limit"]);
        assert!(picture.pixels().iter().any(|pixel| *pixel != picture.pixels()[0]), "{sample}");
    }

    let read = |name: &str| fs::read_to_string(place.join(name)).expect(name);
    let notices = read("THIRD-PARTY-NOTICES.txt");
    for words in ["\nclap 4.", "oplon 1.", "SIL OPEN FONT LICENSE", "Sorenson Video"] {
        assert!(notices.contains(words), "the notices lack {words:?}");
    }
    assert!(!notices.contains("libtest-mimic"), "what only the tests use is not shipped");
    assert!(read("docs/installing.md").starts_with("# Installing"));
    assert!(read("share/man/man1/footlight-play.1").contains("\\-\\-fullscreen"));
    assert!(read("share/zsh/site-functions/_footlight").starts_with("#compdef footlight"));
    if cfg!(target_os = "linux") {
        assert!(read("share/applications/footlight.desktop").contains("application/x-director;"));
        assert!(read("share/mime/packages/footlight.xml").contains("application/x-director"));
        assert!(read("share/icons/hicolor/scalable/apps/footlight.svg").starts_with("<svg"));
    }
}

fn only_permissive_licences_pass(_: &Scratch) {
    let cases = [
        ("MIT/Apache-2.0", true),
        ("GPL-2.0-only OR MIT", true),
        ("(Apache-2.0 OR MIT) AND BSD-3-Clause", true),
        ("MIT OR Apache-2.0 AND GPL-3.0-only", true),
        ("Apache-2.0 WITH LLVM-exception", true),
        ("(MIT OR Apache-2.0) AND GPL-3.0-only", false),
        ("MIT WITH Commons-Clause", false),
        ("LGPL-2.1-or-later", false),
        ("(MIT", false),
        ("", false),
    ];
    let script = "import licences, sys; print(*map(licences.is_allowed, sys.argv[1:]))";
    let answers = output_of(python().args(["-c", script]).args(cases.map(|case| case.0)));
    let answers: Vec<_> = answers.split_whitespace().map(|answer| answer == "True").collect();
    assert_eq!(answers, cases.map(|case| case.1));
}
