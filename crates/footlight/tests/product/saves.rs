//! What a title saves outlasts the player, whenever that ends.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use test_support::{Trial, files_below, repository};

use crate::movies;
use crate::scratch::{Ended, Scratch, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        saves_survive_a_restart,
        without_a_folder_nothing_is_kept,
        the_first_layout_is_still_read,
        a_kill_between_two_writes_leaves_the_old_save,
        a_kill_at_any_time_leaves_a_whole_save,
        a_file_that_is_let_go_is_saved,
        a_folder_that_cannot_be_used_is_an_error,
    ]
}

const FIXTURES: &str = "tests/fixtures/saves";
const NOTHING_SAVED: &str = "-- <Void> \"own\" <Void> \"\" \"nobody\" \"nobody\" 1 0 0 0\n";
const ALL_SAVED: &str = "-- \"120\" \"OWN\" \"open\" \"Slot One.sav\" \"Ann\" \"Bo\" 0 1 1 7\n";

fn build_title(scratch: &Scratch) {
    let source = repository().join(FIXTURES).join("title");
    movies::build_folder(&source, &scratch.path("title")).unwrap();
}

fn run(scratch: &Scratch, statement: &str, more: &[&str]) -> Ended {
    let arguments = ["run", "title/movie.dir", "--frames", "2", "--eval", statement];
    scratch.footlight(&[&arguments, more].concat())
}

fn contents(folder: &Path) -> Vec<Vec<u8>> {
    files_below(folder).iter().map(|file| std::fs::read(file).unwrap()).collect()
}

fn saves_survive_a_restart(scratch: &Scratch) {
    build_title(scratch);
    let own_files = contents(&scratch.path("title"));
    run(scratch, "show", &["--save-dir", "saves"]).gave(0, NOTHING_SAVED);
    assert!(!scratch.path("saves").exists());
    run(scratch, "saveAll", &["--save-dir", "saves"]).gave(0, "");
    run(scratch, "show", &["--save-dir", "saves"]).gave(0, ALL_SAVED);
    assert_eq!(contents(&scratch.path("title")), own_files);

    let delete = "baDeleteFile(\"Prefs/score.txt\")";
    run(scratch, delete, &["--save-dir", "saves"]).gave(0, "");
    run(scratch, "put getPref(\"score\")", &["--save-dir", "saves"]).gave(0, "-- <Void>\n");
}

fn without_a_folder_nothing_is_kept(scratch: &Scratch) {
    build_title(scratch);
    let before = files_below(&scratch.path(""));
    run(scratch, "saveAll", &[]).gave(0, "");
    run(scratch, "show", &[]).gave(0, NOTHING_SAVED);
    assert_eq!(files_below(&scratch.path("")), before);
}

fn the_first_layout_is_still_read(scratch: &Scratch) {
    build_title(scratch);
    movies::build_folder(&repository().join(FIXTURES).join("1"), &scratch.path("saves")).unwrap();
    run(scratch, "show", &["--save-dir", "saves"]).gave(0, ALL_SAVED);
}

/// `begin` replaces the save as titles do, and `finish` writes its second half.
const WRITER: &str = r#"
global f, half
on begin letter
  half = letter
  repeat with i = 1 to 16
    half = half & half
  end repeat
  f = new(xtra "fileio")
  f.openFile("game.sav", 0)
  f.delete()
  f.createFile("game.sav")
  f.openFile("game.sav", 0)
  f.writeString(half)
end
on finish
  f.writeString(half)
  f.closeFile()
end
on show
  f = new(xtra "fileio")
  f.openFile("game.sav", 1)
  saved = f.readFile()
  put saved.length, saved.char[1], saved.char[saved.length]
end
"#;

const WRITING: [&str; 4] = ["lingo", "writer.ls", "--save-dir", "saves"];

/// Kills the player once it has printed so many lines.
fn kill_after(scratch: &Scratch, handlers: &str, lines: usize) {
    scratch.write("writer.ls", format!("{WRITER}{handlers}"));
    let mut command = scratch.command(&[&WRITING[..], &["--seconds", "1000000"]].concat());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let printed = output.by_ref().take(lines).count();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(printed, lines);
}

fn write(scratch: &Scratch, statements: &[&str]) -> Ended {
    scratch.write("writer.ls", WRITER);
    let statements = statements.iter().flat_map(|statement| ["-e", statement]);
    scratch.footlight(&WRITING.into_iter().chain(statements).collect::<Vec<_>>())
}

fn a_kill_between_two_writes_leaves_the_old_save(scratch: &Scratch) {
    write(scratch, &["begin \"a\"", "finish"]).gave(0, "");
    let in_later_frames = "on startMovie\n begin \"b\"\nend\non exitFrame\n put 1\nend";
    let in_one_handler = "on startMovie\n begin \"b\"\n repeat while 1\n put 1\n end repeat\nend";
    for handlers in [in_later_frames, in_one_handler] {
        kill_after(scratch, handlers, 3);
        write(scratch, &["show"]).gave(0, "-- 131072 \"a\" \"a\"\n");
    }
}

fn a_kill_at_any_time_leaves_a_whole_save(scratch: &Scratch) {
    write(scratch, &["begin \"1\"", "finish"]).gave(0, "");
    for lines in [1, 5, 9] {
        kill_after(scratch, "on exitFrame\n begin string(random(9))\n put 1\n finish\nend", lines);
        let shown = write(scratch, &["show"]).stdout;
        assert!(
            (1..=9).any(|digit| shown == format!("-- 131072 \"{digit}\" \"{digit}\"\n")),
            "{shown}"
        );
    }
}

fn a_file_that_is_let_go_is_saved(scratch: &Scratch) {
    kill_after(scratch, "on startMovie\n begin \"b\"\n f = 0\nend\non exitFrame\n put 1\nend", 500);
    write(scratch, &["show"]).gave(0, "-- 65536 \"b\" \"b\"\n");
}

fn a_folder_that_cannot_be_used_is_an_error(scratch: &Scratch) {
    scratch.write("saves", "a file");
    write(scratch, &["show"]).gave(2, "").said("cannot read saves");
}
