use footlight_core::Output;

use super::*;
use crate::fake::{Fake, fault};
use crate::{InputScript, Outcome, Report};

fn run(engine: Fake, script: &str, plan: Plan) -> (Vec<String>, Report) {
    let script = InputScript::parse("input", script.as_bytes()).unwrap();
    let mut session = Session::new(Box::new(engine), Some(script));
    let mut lines = Vec::new();
    let mut observer = |event| {
        match event {
            Event::Output(Output::Print(line)) | Event::Screenshot { path: line, .. } => {
                lines.push(line);
            }
            _ => {}
        }
        Continue(())
    };
    Headless::new(&mut session, &plan, &mut observer).run();
    (lines, session.report())
}

fn follow(script: &str) -> (Vec<String>, Report) {
    run(Fake::default(), script, Plan::default())
}

fn seconds(count: u64) -> Plan {
    Plan { duration: Some(Time::from_seconds(count)), ..Plan::default() }
}

fn frames(count: u64) -> Plan {
    Plan { frames: Some(count), ..Plan::default() }
}

fn errors(report: &Report) -> Vec<String> {
    report.errors.iter().map(|error| format!("{}: {}", error.location, error.message)).collect()
}

#[test]
fn the_first_limit_ends_the_run() {
    let cases = [
        ("", Plan::default(), (10_000, 100)),
        ("", seconds(2), (2000, 20)),
        ("", frames(200), (20_000, 200)),
        ("", Plan { frames: Some(5), ..seconds(2) }, (500, 5)),
        ("12s expect 1", Plan::default(), (12_000, 120)),
        ("1s expect 1", seconds(3), (3000, 30)),
        ("3s expect 1", seconds(3), (3000, 30)),
    ];
    for (script, plan, expected) in cases {
        let (_, report) = run(Fake::default(), script, plan);
        assert_eq!(((report.time_ms, report.frames), report.outcome), (expected, Outcome::Limit));
    }
}

#[test]
fn a_click_is_held_without_moving_the_next_line() {
    let expected = [
        "1000 MouseMove(Point { x: 3, y: 4 })",
        "1000 MouseDown(Left)",
        "1050 MouseUp(Left)",
        "1200 MouseDown(Right)",
        "1210 MouseUp(Right)",
        "1220 MouseDown(Left)",
        "1270 MouseUp(Left)",
        "after.png",
    ];
    let script = "1s click 3 4\n+200ms rightclick\n+20ms click\n+0s screenshot after.png";
    assert_eq!(follow(script).0, expected);
}

#[test]
fn a_release_is_seen_before_the_pointer_moves_on() {
    let (lines, _) = follow("0s click\n+0s move 1 1");
    assert_eq!(lines[1..], ["50 MouseUp(Left)", "51 MouseMove(Point { x: 1, y: 1 })"]);
}

#[test]
fn a_drag_moves_in_steps() {
    let (lines, _) = follow("0s drag 0 0 100 -50");
    assert_eq!(lines[1..3], ["0 MouseDown(Left)", "70 MouseMove(Point { x: 10, y: -5 })"]);
    assert_eq!(lines[11..], ["250 MouseMove(Point { x: 100, y: -50 })", "300 MouseUp(Left)"]);
}

#[test]
fn typing_holds_shift_where_it_is_needed() {
    let expected = [
        "0 KeyDown { key: Shift, text: None }",
        "0 KeyDown { key: Character('1'), text: Some('!') }",
        "50 KeyUp(Character('1'))",
        "50 KeyUp(Shift)",
        "70 KeyDown { key: Character('a'), text: Some('a') }",
        "120 KeyUp(Character('a'))",
    ];
    assert_eq!(follow("0s type \"!a\"").0, expected);
}

#[test]
fn the_line_after_until_counts_from_when_it_came_true() {
    // The twentieth frame is entered at 1900 ms, and is seen at the next look.
    let (lines, report) = follow("0s until 20\n+1s down\n2s up");
    assert_eq!(lines, ["2910 MouseDown(Left)", "2910 MouseUp(Left)"]);
    assert_eq!(report.outcome, Outcome::Limit);
}

#[test]
fn a_check_that_does_not_pass_is_an_error() {
    let cases = [
        ("1s expect 50", Plan::default(), "`expect 50` failed: its value is 0"),
        ("1s expect x", Plan::default(), "`expect x` failed: no number"),
        ("1s until x", Plan::default(), "`until x` gave up after 300 s: no number"),
        ("1s until x", seconds(400), "the limit came while `until x` was waiting: no number"),
        ("5s expect 1", seconds(2), "the limit came before `expect 1`"),
    ];
    for (script, plan, message) in cases {
        let (_, report) = run(Fake::default(), script, plan);
        assert_eq!(errors(&report), [format!("input, line 1: {message}")]);
        assert_eq!(report.outcome, Outcome::Error);
    }
}

#[test]
fn an_error_ends_the_run_unless_it_is_to_keep_going() {
    let failing = || Fake::stopping([3, 5].map(|frame| (frame, Stop::Fault(fault("broken")))));
    let (_, stopped) = run(failing(), "", seconds(1));
    assert_eq!((stopped.frames, stopped.outcome), (3, Outcome::Error));
    let (_, kept) = run(failing(), "", Plan { keep_going: true, ..seconds(1) });
    assert_eq!((kept.frames, kept.errors.len(), kept.errors[0].count), (10, 1, 2));
}

#[test]
fn quitting_ends_the_run_and_passes_no_later_check() {
    let quitting = || Fake::stopping([(3, Stop::Quit)]);
    assert_eq!(run(quitting(), "5s click", Plan::default()).1.outcome, Outcome::Quit);
    let (_, report) = run(quitting(), "5s expect 1", Plan::default());
    assert_eq!(errors(&report), ["input, line 1: the title quit before `expect 1`"]);
}

#[test]
fn a_title_that_pauses_does_not_hang_a_run_by_frames() {
    let (_, report) = run(Fake::pausing_on(4), "", frames(50));
    assert_eq!(report.warnings, ["the title entered 4 of 50 frames, and then no more for 300 s"]);
}

#[test]
fn statements_run_before_and_after_the_duration() {
    let mut plan = Plan::for_lingo(vec!["first".to_owned()], Time::SECOND);
    plan.closing = ["last", "endless", "never"].map(str::to_owned).to_vec();
    let (lines, report) = run(Fake::default(), "", plan);
    assert_eq!(lines, ["100 first", "1100 last"]);
    assert_eq!(errors(&report), ["endless: the statement had not ended after 300 s"]);
}
