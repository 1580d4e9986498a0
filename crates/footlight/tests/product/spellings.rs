//! Sets every writable property through each of its two spellings, and reads it through both.

use std::rc::Rc;

use director::Player;
use director::dictionary::{self, Built, Form, TOP};
use footlight_runtime::{Engine, Limit, MemoryFiles, Settings, Stop, Time};
use test_support::{Trial, repository};

/// Its handler `owners` names some owners of each kind, parted by semicolons.
/// One that is spelt differently before a dot has that spelling after a bar.
const MOVIE: &str = "tests/cases/lingo/spellings/movie.toml";
const VIDEO: &str = "tests/cases/video/playing/colors.mov";

/// Something in here is a new and valid value for nearly any property.
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "1", "0", "2", "8", "32", "\"nothing\"", "\"right\"", "\"bold\"", "point(3, 4)", "rect(1, 2, 30, 40)",
    "rgb(1, 2, 3)", "vector(1, 2, 3)", "[1, 2]", "[[#position: 9]]", "member(\"box\")",
    "[point(0, 0), point(9, 1), point(8, 8), point(1, 9)]", "[vector(0, 0, 1), 90]",
    "#oval", "#fixed", "#parent", "#checkBox", "#rainbow", "#tool", "#paletteIndex", "#shared",
    "image(3, 3, 8)", "[#title: \"new\"]", "[#closebox: 0]", "[#metal: 1]", "member(\"tone\")",
    "member(\"idle\")", "member 10", "-2", "#low", "#noScale", "#point", "#solid", "#radial",
    "#object", "#passNever", "#manual",
];

pub fn test() -> Trial {
    Trial::test("spellings::both_reach_the_same_state", || {
        let mut files = MemoryFiles::default();
        files.insert("movie.dir", author::build_path(&repository().join(MOVIE))?.movie);
        files.insert("colors.mov", std::fs::read(repository().join(VIDEO))?);
        let mut player = Player::open(Rc::new(files), "movie.dir", Settings::default())?;
        player.run_until(Limit { time: Time::SECOND, frames: u64::MAX });

        assert!(run(&mut player, "startRecording"), "the frame's properties need this");
        let has_two =
            |entry: &Built| entry.is_writable && entry.form == Form::Property && entry.owner != TOP;
        let properties: Vec<Built> = dictionary::built().into_iter().filter(has_two).collect();
        let unmoved: Vec<_> = properties.iter().filter(|entry| !moves(&player, entry)).collect();
        let names: Vec<_> = unmoved.iter().map(|entry| (&entry.owner, entry.name)).collect();
        // For these the spellings agreed only on refusals and on what was there before.
        assert!(names.len() * 20 <= properties.len(), "too many took no new value: {names:?}");
        Ok(())
    })
}

/// Whether any value changed the property of any of its owners.
fn moves(player: &Player, entry: &Built) -> bool {
    let Built { owner, name, .. } = entry;
    if entry.is_on_facade {
        return moves_alike(player, &[format!("the {name}"), format!("{owner}.{name}")]);
    }
    let mut player = player.clone();
    let owners = player.inspect(&format!("owners(\"{owner}\")")).unwrap().text;
    assert!(owners.starts_with('"'), "{MOVIE} has no owner of the kind {owner}");
    owners.trim_matches('"').split(';').any(|owner| {
        let (in_words, with_dot) = owner.split_once('|').unwrap_or((owner, owner));
        moves_alike(&player, &[format!("the {name} of {in_words}"), format!("({with_dot}).{name}")])
    })
}

fn moves_alike(player: &Player, spellings: &[String; 2]) -> bool {
    let before = read(&mut player.clone(), spellings);
    VALUES.iter().any(|value| {
        let [one, other] = spellings.each_ref().map(|spelling| {
            let mut player = player.clone();
            let is_set = run(&mut player, &format!("set {spelling} = {value}"));
            is_set.then(|| read(&mut player, spellings))
        });
        assert_eq!(one, other, "{spellings:?} set to {value}");
        one.is_some_and(|after| after != before)
    })
}

fn run(player: &mut Player, statement: &str) -> bool {
    player.execute(statement).unwrap_or_else(|fault| panic!("{statement}: {fault}"));
    player.run_until(Limit { time: player.now() + Time::SECOND, frames: u64::MAX })
        == Stop::Executed
}

/// `None` if the owner does not have it.
fn read(player: &mut Player, spellings: &[String; 2]) -> Option<String> {
    let [one, other] = spellings
        .each_ref()
        .map(|spelling| player.inspect(spelling).ok().map(|answer| answer.text));
    assert_eq!(one, other, "{spellings:?}");
    one
}
