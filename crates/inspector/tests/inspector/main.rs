//! Tests of the debugger, of what the engines show an inspector, and of the panels.

mod looking;
mod panels;
mod sameness;
mod stepping;

use std::fs;
use std::path::Path;

use footlight_runtime::inspection::{Inspection, Scope};
use footlight_runtime::{
    Choice, Event, InputScript, Output, Session, Settings, Step, Stop, Time, Title, open_lingo,
};
use test_support::repository;

macro_rules! trials {
    ($($test:ident,)*) => {{
        let module = module_path!().trim_start_matches("inspector::");
        vec![$(test_support::Trial::test(format!("{module}::{}", stringify!($test)), || {
            $test();
            Ok(())
        })),*]
    }};
}
use trials;

fn main() {
    let parts = [looking::tests, panels::tests, sameness::tests, stepping::tests];
    test_support::run_tests(parts.into_iter().flat_map(|tests| tests()).collect())
}

fn with_history(mut session: Session) -> Session {
    session.keep_history(Session::HISTORY_BUDGET);
    session
}

fn of_lingo(source: &str) -> Session {
    with_history(Session::new(open_lingo("test", source, 10, Settings::default()).unwrap(), None))
}

/// A title that follows the input of a walkthrough.
fn walkthrough(path: &Path, name: &str) -> (Title, Session) {
    let input = repository().join(format!("tests/cases/walkthroughs/{name}/input.txt"));
    let script = InputScript::parse(name, &fs::read(input).unwrap()).unwrap();
    let title = Title::at(path, &Choice::default()).unwrap();
    let session = Session::new(title.start(Settings::default()).unwrap(), Some(script));
    (title, with_history(session))
}

fn encore() -> (Title, Session) {
    walkthrough(&repository().join("samples/encore.dir"), "encore")
}

fn late_moon() -> (Title, Session) {
    walkthrough(&repository().join("samples/late-moon"), "late-moon")
}

fn look(session: &mut Session) -> &mut dyn Inspection {
    session.engine().inspection().unwrap()
}

/// Plays to `end` or to a halt, in slices that leave the history its snapshots.
fn play(session: &mut Session, end: Time) {
    const SLICE: u64 = Time::from_millis(100).flicks();
    loop {
        let time = Time::from_flicks((session.now().flicks() / SLICE + 1) * SLICE).min(end);
        match session.advance(time.into()) {
            Stop::Line(_) | Stop::Quit => return,
            Stop::Limit if session.now() >= end => return,
            _ => {}
        }
    }
}

/// Takes a step, and gives the number of the line that it ends at.
fn step(session: &mut Session, step: Step) -> Option<u32> {
    session.resume(step);
    play(session, session.now() + Time::from_seconds(20));
    session.halt().map(|halt| halt.line.number)
}

fn variables(session: &mut Session, scope: Scope, path: &[usize]) -> Vec<String> {
    let all = look(session).variables(scope, path, usize::MAX);
    all.into_iter().map(|variable| format!("{} = {}", variable.name, variable.value)).collect()
}

fn printed(session: &mut Session) -> Vec<String> {
    let text =
        |event| if let Event::Output(Output::Print(text)) = event { Some(text) } else { None };
    session.take_events().into_iter().filter_map(text).collect()
}
