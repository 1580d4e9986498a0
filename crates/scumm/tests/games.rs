//! Games that are not in the repository: the corpus's, and an owner's own.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight_core::{
    Button, Engine, Input, Key, MemoryFiles, Output, Point, Settings, Stop, Time,
};
use footlight_scumm::Player;
use test_support::{Failed, Random, Trial, corpus_test, files_below, run_tests};

fn main() {
    let owned = std::env::var_os("FOOTLIGHT_SCUMM_GAMES").map(PathBuf::from);
    let is_ignored = owned.is_none();
    let owners =
        Trial::test("an_owners_games_play", || owners_games(&owned.ok_or("no folder is named")?));
    run_tests(vec![
        corpus_test("timing_probe", timing_probe),
        owners.with_ignored_flag(is_ignored),
    ]);
}

fn open(folder: &Path) -> Result<Player, Failed> {
    let mut files = MemoryFiles::default();
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file()) {
        files.insert(entry.file_name().to_string_lossy(), fs::read(entry.path())?);
    }
    Ok(Player::open(Rc::new(files), "", Settings::default())?)
}

/// ScummVM's lines that differ, each with ours. It wakes a script a jiffy later, counts at most
/// 15 jiffies of a delay in a frame, and takes an interval of 0 as 1.
const DIFFERENCES: [(&str, &str); 12] = [
    ("next=6 jiffies=6 frames=2", "next=6 jiffies=6 frames=1"),
    ("next=6 jiffies=120 frames=21", "next=6 jiffies=120 frames=20"),
    ("unfrozen frames=21", "unfrozen frames=20"),
    ("frozen_for=10 frames=31", "frozen_for=10 frames=30"),
    ("frozen_for=30 frames=51", "frozen_for=30 frames=50"),
    ("next=0 timer=1 tmr1=1 tmr2=1 tmr3=1 total=1", "next=0 timer=6 tmr1=6 tmr2=6 tmr3=6 total=6"),
    (
        "next=0 timer=1 tmr1=2 tmr2=2 tmr3=2 total=2",
        "next=0 timer=6 tmr1=12 tmr2=12 tmr3=12 total=12",
    ),
    (
        "next=0 timer=1 tmr1=3 tmr2=3 tmr3=3 total=3",
        "next=0 timer=6 tmr1=18 tmr2=18 tmr3=18 total=18",
    ),
    ("next=0 jiffies=120 frames=121", "next=0 jiffies=120 frames=20"),
    ("next=1 jiffies=120 frames=121", "next=1 jiffies=120 frames=120"),
    ("next=20 jiffies=15 frames=2", "next=20 jiffies=15 frames=1"),
    ("next=20 jiffies=120 frames=9", "next=20 jiffies=120 frames=6"),
];

fn timing_probe(corpus: &Path) -> Result<(), Failed> {
    let folder = corpus.join("scumm/timing-probe");
    let theirs = fs::read_to_string(folder.join("expected.txt"))?;
    let expected = DIFFERENCES.iter().fold(theirs, |text, (from, to)| text.replace(from, to));
    let mut player = open(&folder)?;
    assert_eq!(player.run_until(Time::from_seconds(120).into()), Stop::Quit);
    let lines: Vec<_> = expected.lines().map(|line| Output::Print(line.to_owned())).collect();
    assert_eq!(player.take_output(), lines);
    Ok(())
}

fn owners_games(root: &Path) -> Result<(), Failed> {
    let mut indexes = files_below(root);
    indexes.retain(|path| path.extension().is_some_and(|extension| extension == "000"));
    if indexes.is_empty() {
        return Err(format!("there is no game below {}", root.display()).into());
    }
    indexes.iter().filter_map(|index| index.parent()).try_for_each(play_blindly)
}

/// Watches for two minutes, and then clicks about and skips for ten.
fn play_blindly(folder: &Path) -> Result<(), Failed> {
    let (mut player, mut random) = (open(folder)?, Random(1));
    let mut has_shown_something = false;
    for second in 1..=720 {
        let now = Time::from_seconds(second);
        match player.run_until(now.into()) {
            Stop::Fault(fault) => {
                return Err(format!("{} at {second} s: {fault}", folder.display()).into());
            }
            Stop::Quit => break,
            _ => {
                has_shown_something |=
                    player.picture().pixels().windows(2).any(|pair| pair[0] != pair[1])
            }
        }
        if second >= 120 {
            let point = Point::new(random.below(320) as i32, random.below(200) as i32);
            let skip = Input::KeyDown { key: Key::Escape, text: None };
            player.send(now, Input::MouseMove(point));
            player.send(now, if second % 10 == 0 { skip } else { Input::MouseDown(Button::Left) });
        }
    }
    assert!(has_shown_something, "{} showed nothing", folder.display());
    assert!(player.unsupported().is_empty(), "{}: {:?}", folder.display(), player.unsupported());
    Ok(())
}
