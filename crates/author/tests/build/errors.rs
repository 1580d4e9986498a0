use director_formats::DirectorFile;
use footlight_author::{build, build_text};
use test_support::Random;

use crate::documented_example;

#[test]
fn mistakes_name_their_line_and_cause() {
    let cases = [
        ("\ntemp0 = 3", 2, "unknown field `temp0`"),
        ("[[sprite]]\nmember = 'a'\nblned = 3", 3, "unknown field `blned`"),
        ("\nsprite = [{ member = 'ghost' }]", 2, "there is no member \"ghost\""),
        ("\nmember.a = { shape = 'rect', font = 'x' }", 2, "`font` does not go with `shape`"),
        ("\n[member.a]", 2, "a member needs one of"),
        ("stage = [1, 2, 3]", 1, "expected two values, found 3"),
        ("\ntempo = 0", 2, "0 is not from 1 to 999"),
        ("version = 4\ncolor = '#ff0000'", 2, "Director 4 has no RGB"),
        ("script = '''\non a\n  put (\nend'''", 3, ""),
        ("script = '''\n\n-- 日本'''", 3, "'日' is not in the movie's character set"),
        ("member.a.pixels = '''\n##\n#'''", 3, "this row has 1 pixels"),
        ("member.a.pixels = '''\n#\nx'''", 3, "'x' is not in the picture's `key`"),
        ("\nmember.a.picture = 'a.png'", 2, "cannot read \"a.png\""),
        ("member.a.field = ''\nmember.b = { field = '', number = 1 }", 2, "already has number 1"),
        ("member.a.field = ''\nframe = [{ sound1 = 'a' }]", 2, "\"a\" is not a sound"),
        ("\nmember.a.film_loop = [{ member = 'a' }]", 2, "defined above"),
        ("\ncast.a.file = '../a.cst'", 2, "inside the movie's folder"),
        (
            "[[frame]]\ntempo = 1\n[[frame]]\nat = 1\nwait = 1",
            3,
            "tempo channel is taken in frame 1",
        ),
    ];
    for (source, line, cause) in cases {
        let error = build_text(source).expect_err(source).to_string();
        let is_right = error.starts_with(&format!("movie.toml:{line}: ")) && error.contains(cause);
        assert!(is_right, "{source:?} gave {error}");
    }
}

#[test]
fn a_mistake_in_a_script_file_names_that_file() {
    let read = |_: &str| Ok(b"\xEF\xBB\xBFon a\r\n  put (\r\nend".to_vec());
    let error = build("game/movie.toml", "script = 'main.ls'", &read).unwrap_err();
    assert_eq!((error.file.replace('\\', "/"), error.line), ("game/main.ls".into(), Some(2)));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let from_windows = format!("\u{FEFF}{}", documented_example().replace('\n', "\r\n"));
    assert!(build_text(&from_windows).unwrap() == build_text(documented_example()).unwrap());
}

#[test]
fn whatever_builds_can_be_read() {
    let mut random = Random(4);
    let mut built_count = 0;
    for _ in 0..1500 {
        let mut source = documented_example().as_bytes().to_vec();
        let place = random.below(source.len() as u64) as usize;
        source[place] = b"09- \n.[\"x#"[random.below(10) as usize];
        if let Ok(built) = build_text(std::str::from_utf8(&source).unwrap()) {
            let file = DirectorFile::open(built.movie).unwrap();
            assert!(file.score().unwrap().frame_count() > 0);
            built_count += 1;
        }
    }
    assert!((100..1400).contains(&built_count), "{built_count}");
}

#[test]
fn an_accent_may_be_a_character_of_its_own() {
    let with = |letter| build_text(&format!("script = 'put \"{letter}\"'")).unwrap();
    assert!(with("e\u{301}") == with("\u{E9}"));
}
