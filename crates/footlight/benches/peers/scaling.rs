//! Ten times as much of something, against once as much.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::Target::AtMost;
use crate::measure::{FOOTLIGHT, Table, output_of, race, seconds};

const MOST_GROWTH: f64 = 12.0;

/// The name, the smaller amount, and what gives a movie's source and the frames to play.
type Growth = (&'static str, usize, fn(usize) -> (String, usize));

const GROWTHS: [Growth; 5] = [
    ("sprites", 100, sprites),
    ("cast members", 3000, members),
    ("frames", 3000, frames),
    ("list items", 100_000, list_items),
    ("string length", 300_000, string_length),
];

pub fn run(table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    for (name, amount, describe) in GROWTHS {
        let [mut large, mut small] = [amount * 10, amount].map(|amount| {
            let (source, frames) = describe(amount);
            Run::new(&folder.path().join(amount.to_string()), &source, frames)
        });
        let times = race([&mut || large.time(), &mut || small.time()]);
        table.times(&format!("{name}: time"), times, AtMost(MOST_GROWTH));
        let (large, small) = (large.mebibytes, small.mebibytes);
        let detail = format!("{large:.1} MiB and {small:.1} MiB");
        table.row(&format!("{name}: memory"), large / small, AtMost(MOST_GROWTH), &detail);
    }
}

struct Run {
    command: Command,
    mebibytes: f64,
}

impl Run {
    fn new(stem: &Path, source: &str, frames: usize) -> Self {
        let [description, movie] = ["toml", "dir"].map(|ending| stem.with_extension(ending));
        fs::write(&description, source).unwrap();
        fs::write(&movie, author::build_path(&description).unwrap().movie).unwrap();
        let mut command = Command::new("time");
        command.args(["-f", "%M", "-o", "/dev/stdout", FOOTLIGHT, "run"]).arg(movie);
        command.args(["--frames", &frames.to_string(), "--screenshot"]);
        command.arg(stem.with_extension("png"));
        Self { command, mebibytes: 0.0 }
    }

    fn time(&mut self) -> f64 {
        seconds(|| {
            self.mebibytes = output_of(&mut self.command).trim().parse::<f64>().unwrap() / 1024.0;
        })
    }
}

fn repeated(amount: usize, entry: impl Fn(usize) -> String) -> String {
    (1..=amount).fold(String::new(), |mut all, number| {
        writeln!(all, "{}", entry(number)).unwrap();
        all
    })
}

fn starting_with(statements: &str) -> String {
    format!("script = '''\non startMovie\n{statements}\nend\n'''\n")
}

/// Each has a behaviour that moves it.
fn sprites(amount: usize) -> (String, usize) {
    let members = r#"
length = 1
member.box.shape = "rect"
member.drift.behavior = """
on exitFrame me
  sprite(me.spriteNum).locH = random(300)
end"""
"#;
    let sprite = |_| "[[sprite]]\nmember = \"box\"\nbehaviors = [\"drift\"]".to_owned();
    (members.to_owned() + &repeated(amount, sprite), 1000)
}

/// Each is found by its name, and read.
fn members(amount: usize) -> (String, usize) {
    let script = format!("repeat with i = 1 to {amount}\n t = member(\"m\" & i).text\nend repeat");
    let member = |number| format!("member.m{number}.field = \"Member {number}\"");
    (starting_with(&script) + &repeated(amount, member), 1)
}

/// All are played, and there is a marker and a new sprite in every tenth.
fn frames(amount: usize) -> (String, usize) {
    let scene = |number: usize| {
        let (first, last) = (number * 10 - 9, number * 10);
        format!(
            "[[frame]]\nat = {last}\nlabel = \"s{number}\"\nbehavior = \"onward\"\n\
             [[sprite]]\nmember = \"box\"\nchannel = 1\nframes = [{first}, {last}]\n\
             keys = [{{ frame = {last}, at = [200, 200] }}]"
        )
    };
    let members = "member.box.shape = \"rect\"\n\
                   member.onward.behavior = \"on exitFrame\\n x = label(the frameLabel)\\nend\"\n";
    (members.to_owned() + &repeated(amount / 10, scene), amount)
}

fn list_items(amount: usize) -> (String, usize) {
    let script = format!(
        "numbers = []\n table = [:]\n\
         repeat with i = 1 to {amount}\n append numbers, i\n table[\"k\" & i] = i\n end repeat\n\
         repeat with i in numbers\n total = table[\"k\" & i] + numbers[i]\n end repeat"
    );
    (starting_with(&script), 1)
}

fn string_length(amount: usize) -> (String, usize) {
    let words = amount / 5;
    let script = format!(
        "s = \"\"\n repeat with i = 1 to {words}\n put \"word \" after s\n end repeat\n\
         repeat with i = 1 to length(s)\n c = char i of s\n end repeat\n\
         repeat with i = 1 to {words}\n w = word i of s\n end repeat"
    );
    (starting_with(&script), 1)
}
