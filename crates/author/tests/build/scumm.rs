//! Mistakes in a game's source. ScummVM checks the games that do build, in the `scummvm` target.

use footlight_author::scumm::build_text;
use test_support::Random;

fn documented_examples() -> impl Iterator<Item = &'static str> {
    let page = include_str!("../../../../docs/authoring-scumm.md");
    page.split("```toml\n").skip(1).flat_map(|rest| rest.split("```").next())
}

#[test]
fn the_documented_examples_build() {
    let count = |source| build_text(source).unwrap_or_else(|error| panic!("{error}")).files.len();
    assert_eq!(documented_examples().map(count).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_mistake_in_a_script_is_given_with_its_line() {
    let nested = format!("var1 = {}", "(".repeat(9999));
    for (statement, cause) in [
        ("dance 1", "no instruction \"dance\""),
        ("wait godot", "not one of actor, message"),
        ("load_room attic", "\"attic\" is not the name"),
        ("load_room 300", "out of range"),
        ("load_room 1 2", "expected the end of the statement"),
        ("put_actor 1 2", "expected a value"),
        ("3 = 4", "wrong kind"),
        ("jump nowhere", "no such label"),
        ("twice: twice: break", "already"),
        ("show \"open", "no closing quote"),
        ("show \"é\"", "not ASCII"),
        ("local ego", "taken"),
        ("}", "closes nothing"),
        (&nested, "too deeply"),
    ] {
        let error = build_text(&format!("script.1 = '''\nbreak\n{statement}\nend'''")).unwrap_err();
        assert!(error.line == Some(3) && error.cause.contains(cause), "{statement}: {error}");
    }
}

#[test]
fn a_mistake_in_a_resource_is_given_with_its_line() {
    for (source, cause) in [
        ("room.a.size = [100, 144]", "multiples of 8"),
        ("room.a.codecs = [20]", "not a strip codec"),
        (
            "room.a = { codecs = [14], picture = [{ color = 99, size = [1, 1], at = [0, 1] }] }",
            "too few bits",
        ),
        ("room.a.picture = [{ pixels = 'q' }]", "'q' is not in"),
        ("room.a.boxes = [{}]", "`rect` or `corners`"),
        ("room.a.object.a = {}", "taken"),
        ("script = { a = '', 1 = '' }", "number 1 is taken"),
        ("charset.9 = {}", "from 1 to 4"),
        ("costume.a = { picture = {}, animation.walk = ['legs'] }", "no picture"),
        ("sound.a.music = [{ notes = 'jump(1)' }]", "not a note"),
        ("name = '../GAME'", "letters and digits"),
    ] {
        let error = build_text(&format!("\n{source}")).unwrap_err();
        assert!(error.line == Some(2) && error.cause.contains(cause), "{source}: {error}");
    }
}

#[test]
fn a_damaged_source_builds_or_names_a_line() {
    const SYMBOLS: &[u8] = b"09-{}[]()\" \n=,:.#x";
    let mut random = Random(5);
    for example in documented_examples() {
        for _ in 0..150 {
            let mut bytes = example.as_bytes().to_vec();
            bytes[random.below(example.len() as u64) as usize] =
                SYMBOLS[random.below(SYMBOLS.len() as u64) as usize];
            if let Err(error) = build_text(&String::from_utf8(bytes).unwrap()) {
                assert!(error.line.is_some(), "{error}");
            }
        }
    }
}
