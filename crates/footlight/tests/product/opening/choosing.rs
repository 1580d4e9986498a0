//! Finding the start: in folders, projectors and pages.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use footlight_runtime::{Choice, FileError, Files, MemoryFiles, Settings, Title, titles_under};
use test_support::Trial;

use super::making::{movie, projector, saying};
use crate::scratch::{Scratch, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        the_only_movie_is_known_by_its_content,
        several_movies_are_listed_and_one_is_chosen,
        the_movie_that_no_other_names_is_first,
        names_and_settings_files_tell_the_first_movie,
        a_projector_plays_its_movies_in_order,
        a_projector_knows_its_name_and_place,
        a_page_gives_the_movie_its_parameters,
        a_layout_of_hosts_gives_the_address,
        what_cannot_be_played_says_why,
        opening_waits_for_files,
        a_survey_finds_each_title_once,
    ]
}

fn the_only_movie_is_known_by_its_content(scratch: &Scratch) {
    scratch.place("t/deep/game", saying("game"));
    scratch.place("t/deep/SHARED.DIR", saying("shared"));
    scratch.place("t/notes.dir", "text");
    assert_eq!(scratch.prints(&["t"]), "#game");
}

fn several_movies_are_listed_and_one_is_chosen(scratch: &Scratch) {
    scratch.place("t/x/a.dir", saying("a"));
    scratch.place("t/x/b.dir", saying("b"));
    scratch.footlight(&["run", "t"]).gave(3, "").said("choose one with --start: x/a.dir, x/b.dir");
    for start in ["x/b.dir", "X\\B.DIR", "b.dir"] {
        assert_eq!(scratch.prints(&["t", "--start", start]), "#b");
    }
    for outside in ["../movie.dir", scratch.path("movie.dir").to_str().unwrap()] {
        scratch.footlight(&["run", "t", "--start", outside]).gave(3, "").said("it holds no");
    }
}

fn the_movie_that_no_other_names_is_first(scratch: &Scratch) {
    scratch.place("t/main.dir", movie("if 0 then go to movie \"end\""));
    scratch.place("t/end.dir", movie("if 0 then go to movie \"main\""));
    scratch.place("t/logo.dir", movie("put #logo\nif 0 then go to movie \"D:\\MAIN.DXR\""));
    assert_eq!(scratch.prints(&["t"]), "#logo");
}

fn names_and_settings_files_tell_the_first_movie(scratch: &Scratch) {
    ["a", "b", "intro"].iter().for_each(|it| scratch.place(&format!("t/{it}.dir"), saying(it)));
    assert_eq!(scratch.prints(&["t"]), "#intro");
    scratch.place("t/T.DXR", saying("title"));
    assert_eq!(scratch.prints(&["t"]), "#title");
    scratch.place("t/launch.ini", "[Run]\r\nfile = A.DIR\r\n");
    assert_eq!(scratch.prints(&["t"]), "#a");
    scratch.place("t/setup.exe", projector(&[("s.dir", saying("setup"))], false));
    scratch.place("t/game.exe", projector(&[("g.dir", saying("game"))], false));
    assert_eq!(scratch.prints(&["t"]), "#game");
    scratch.place("t/AUTORUN.INF", "\u{FEFF}[AutoRun]\rOPEN=helper.exe \"B.dir\"\r");
    assert_eq!(scratch.prints(&["t"]), "#b");
}

fn a_projector_plays_its_movies_in_order(scratch: &Scratch) {
    let files = [("z.dir", saying("first")), ("a.dir", saying("second"))];
    scratch.place("t/every.exe", projector(&files, true));
    scratch.place("t/one.exe", projector(&files, false));
    scratch.place("t/empty.exe", projector(&[], false));
    scratch.place("t/EMPTY.INI", "[Movies]\nMovie01=\"b.dir\"");
    scratch.place("t/b.dir", saying("beside"));
    assert_eq!(scratch.prints(&["t/every.exe"]), "#first #second");
    assert_eq!(scratch.prints(&["t/one.exe"]), "#first");
    assert_eq!(scratch.prints(&["t/one.exe", "--start", "a.dir"]), "#second");
    assert_eq!(scratch.prints(&["t/empty.exe"]), "#beside");
}

fn a_projector_knows_its_name_and_place(scratch: &Scratch) {
    let second = movie("put the applicationPath & the applicationName && the movieName");
    let files = [("a.dir", movie("go to movie \"b\"")), ("b.dir", second)];
    scratch.place("t/win/Game.exe", projector(&files, false));
    assert_eq!(scratch.prints(&["t"]), r#""C:\Title\win\Game.exe b.dir""#);
}

fn a_page_gives_the_movie_its_parameters(scratch: &Scratch) {
    scratch.place(
        "t/media/My Game.dcr",
        movie("put externalParamValue(\"sw1\") && externalParamValue(\"sw2\")"),
    );
    scratch.place(
        "t/page",
        "<EMBED SRC='http://gone.example/x/Media/my%20game.DCR' sw1=a&amp;b sw2=c>",
    );
    assert_eq!(scratch.prints(&["t/page"]), "\"a&b c\"");
    assert_eq!(scratch.prints(&["t", "--param", "SW2=mine"]), "\"a&b mine\"");
    let title = Title::at(&scratch.path("t"), &Choice::default()).unwrap();
    assert_eq!(title.settings(Settings::default()).run_mode.as_deref(), Some("Plugin"));
    scratch.place("t/out.htm", "<embed src=../movie.dir>");
    scratch
        .footlight(&["run", "t/out.htm"])
        .gave(3, "")
        .said("\"../movie.dir\" is not in its folder");
}

fn a_layout_of_hosts_gives_the_address(scratch: &Scratch) {
    scratch.place("t/www.example.com/games/a.dcr", saying("a"));
    scratch.place("t/www.example.com/play/a.htm", "<embed src='../games/a.dcr?level=2'>");
    scratch.place("t/scores.example.com/top.txt", "");
    scratch.place("t/private/diary.txt", "");
    let title =
        Title::at(&scratch.path("t/www.example.com/play/a.htm"), &Choice::default()).unwrap();
    let url = title.settings(Settings::default()).url;
    assert_eq!(url.as_deref(), Some("http://www.example.com/games/a.dcr?level=2"));
    assert_eq!(title.files.list("").unwrap(), ["scores.example.com", "www.example.com"]);
    assert_eq!(title.files.read("private/diary.txt"), Err(FileError::NotFound));
}

fn what_cannot_be_played_says_why(scratch: &Scratch) {
    let cases: [(&str, &[u8], &str); 7] = [
        ("notes", b"", "it holds no Director movie or SCUMM game"),
        ("000.LFL", b"", "made with SCUMM v4"),
        ("Monkey2.001", b"", "Monkey2.000"),
        (
            "game.sit",
            b"SIT!",
            "game.sit is a StuffIt archive, which Footlight cannot open: unpack it with unar",
        ),
        ("SETUP.EXE", b"MZ by InstallShield", "unpack it with unshield"),
        ("game.zip", b"PK\x03\x04", "game.zip: the zip archive has no directory"),
        (
            "game.cue",
            b"FILE gone.bin BINARY\nTRACK 01 MODE1/2352",
            "\"gone.bin\", which is missing",
        ),
    ];
    for (index, (name, contents, cause)) in cases.into_iter().enumerate() {
        scratch.place(&format!("{index}/{name}"), contents);
        scratch.footlight(&["run", &index.to_string()]).gave(3, "").said(cause);
    }
}

/// Each file arrives after it has been asked for once.
struct Late(MemoryFiles, RefCell<BTreeSet<String>>);

impl Files for Late {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let contents = self.0.read(path)?;
        if self.1.borrow_mut().insert(path.to_owned()) {
            Err(FileError::NotYet)
        } else {
            Ok(contents)
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        self.0.list(folder)
    }
}

fn opening_waits_for_files(_: &Scratch) {
    let mut files = MemoryFiles::default();
    files.insert("a.dir", saying("a"));
    files.insert("game.exe", projector(&[("g.dir", saying("game"))], false));
    let files = Rc::new(Late(files, RefCell::default()));
    let attempt =
        || Title::among(files.clone(), "", None).map(|it| it.path).map_err(|it| it.is_not_yet);
    assert_eq!([attempt(), attempt(), attempt()], [Err(true), Err(true), Ok("g.dir".to_owned())]);
}

fn a_survey_finds_each_title_once(scratch: &Scratch) {
    scratch.place("t/a.dir", saying("a"));
    scratch.place("t/SHARED.DIR", saying("shared"));
    scratch.place("t/b/game.exe", projector(&[("g.dir", saying("game"))], false));
    ["t/c/X.000", "t/c/X.001", "t/notes"].iter().for_each(|path| scratch.place(path, "x"));
    let found: Vec<_> = titles_under(&scratch.path("t")).into_iter().map(|it| it.0).collect();
    assert_eq!(found, ["t/a.dir", "t/b/game.exe", "t/c/X.000"].map(|path| scratch.path(path)));
}
