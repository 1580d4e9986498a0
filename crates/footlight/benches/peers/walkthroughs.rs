//! Each walkthrough against the clock, with every frame drawn and all sound mixed.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use footlight_runtime::{InputScript, Limit, Session, Settings, Stop, Time, open};
use test_support::{files_below, repository};

use crate::measure::Target::AtLeast;
use crate::measure::{Table, in_corpus, race, seconds};

/// No title shows more pictures a second than a transition does.
const LONGEST_STEP: Time = Time::from_millis(16);

pub fn run(table: &mut Table) {
    let cases = files_below(&repository().join("tests/cases/walkthroughs"));
    for case in cases.iter().filter(|file| file.ends_with("case.toml")) {
        let options: toml::Table = fs::read_to_string(case).unwrap().parse().unwrap();
        let text = |key: &str| options.get(key).and_then(toml::Value::as_str);
        let title = match text("sample") {
            Some(sample) => repository().join("samples").join(sample),
            None => in_corpus(text("corpus").unwrap()),
        };
        let input = fs::read(case.with_file_name("input.txt")).unwrap();
        let script = InputScript::parse("input.txt", &input).unwrap();
        let (mut played, mut engine) = (0.0, "");
        let [taken] = race([&mut || seconds(|| (played, engine) = play(&title, script.clone()))]);
        let name = case.parent().and_then(Path::file_name).unwrap().to_string_lossy();
        let target = AtLeast(if engine == "scumm" { 1000.0 } else { 100.0 });
        table.times(&name, [played, taken], target);
    }
}

/// Gives the seconds played, and the engine's name.
fn play(title: &Path, script: InputScript) -> (f64, &'static str) {
    let mut settings = Settings::default();
    settings.audio = true;
    let mut session = Session::new(open(title, settings).unwrap(), Some(script));
    while session.is_following_script() {
        let (time, frames) = (session.now() + LONGEST_STEP, session.engine().frames() + 1);
        let stop = session.advance(Limit { time, frames });
        black_box(session.engine().desktop().picture);
        black_box(session.take_events());
        if stop == Stop::Quit {
            break;
        }
        assert_eq!(stop, Stop::Limit, "{}", title.display());
    }
    (session.now().millis() as f64 / 1000.0, session.engine().describe().engine)
}
