//! Breakpoints and steps, line by line.

use footlight_inspector::break_at;
use footlight_runtime::inspection::Scope;
use footlight_runtime::{Session, Step, Stop, Time};
use test_support::Trial;

use crate::{encore, look, of_lingo, play, printed, step, trials, variables};

/// It is written as the decompiler writes, so that its lines are the listing's.
pub const SUMS: &str = "global gTotal

on startMovie
  gTotal = 0
  repeat with i = 1 to 2
    gTotal = gTotal + double(i)
  end repeat
  put gTotal
end

on double n
  twice = n * 2
  return twice
end
";

pub fn tests() -> Vec<Trial> {
    trials![
        every_line_is_visited_forwards_and_backwards,
        calls_are_stepped_over_and_out_of,
        each_call_has_its_line_and_its_variables,
        a_breakpoint_catches_a_loop_that_is_already_running,
        a_script_error_can_be_stepped_back_from,
        a_factory_has_a_listing_of_its_own,
        the_sample_halts_where_a_rose_is_caught,
    ]
}

pub fn halted_in(source: &str, handler: &str) -> Session {
    let mut session = of_lingo(source);
    assert!(break_at(&mut session, handler));
    play(&mut session, Time::SECOND);
    session
}

fn steps<const N: usize>(session: &mut Session, how: Step) -> [u32; N] {
    [(); N].map(|()| step(session, how).unwrap())
}

fn calls(session: &mut Session) -> Vec<(String, Option<u32>)> {
    let calls = look(session).calls().into_iter();
    calls.map(|call| (call.handler, call.line.map(|line| line.number))).collect()
}

fn every_line_is_visited_forwards_and_backwards() {
    let mut session = halted_in(SUMS, "startMovie");
    let halt = session.halt().unwrap();
    let listing = look(&mut session).listing(halt.line.script).unwrap();
    assert_eq!(listing.lines, SUMS.lines().collect::<Vec<_>>());
    assert_eq!(halt.line.number, 4);
    assert_eq!(session.advance(Time::SECOND.into()), Stop::Line(halt));

    assert_eq!(steps(&mut session, Step::Into), [5, 6, 12, 13, 7, 6, 12, 13, 7, 8, 9]);
    assert_eq!(printed(&mut session), ["-- 6"]);
    assert_eq!(steps(&mut session, Step::Back), [8, 7, 13]);
    assert_eq!(variables(&mut session, Scope::Globals, &[])[0], "gTotal = 2");
    assert_eq!(variables(&mut session, Scope::Call(0), &[]), ["n = 2", "twice = 4"]);
    assert_eq!(steps(&mut session, Step::Back), [12, 6, 7, 13, 12, 6, 5, 4, 4]);
    assert_eq!(session.halt(), Some(halt));

    assert_eq!(steps(&mut session, Step::Over), [5, 6, 7, 6, 7, 8, 9]);
    assert!(!session.is_in_the_past());
    assert_eq!(step(&mut session, Step::Continue), None);
    assert!(printed(&mut session).is_empty());
}

fn calls_are_stepped_over_and_out_of() {
    let mut session = halted_in(SUMS, "double");
    assert_eq!(step(&mut session, Step::Out), Some(7));
    assert_eq!(step(&mut session, Step::Over), Some(6));
    // The breakpoint ends the step over its call.
    assert_eq!(step(&mut session, Step::Over), Some(12));
    assert_eq!(steps(&mut session, Step::Over), [13, 7, 8]);
    assert_eq!(step(&mut session, Step::Out), None);
    assert_eq!(printed(&mut session), ["-- 6"]);
}

fn each_call_has_its_line_and_its_variables() {
    let mut session = halted_in(SUMS, "double");
    assert_eq!(step(&mut session, Step::Continue), Some(12));
    assert_eq!(calls(&mut session), [("double".into(), Some(12)), ("startMovie".into(), Some(6))]);
    assert_eq!(variables(&mut session, Scope::Call(0), &[]), ["n = 2", "twice = <Void>"]);
    assert_eq!(variables(&mut session, Scope::Call(1), &[]), ["i = 2"]);

    let title = look(&mut session);
    assert_eq!(title.try_out(0, "put double(n + gTotal)").unwrap(), ["-- 8"]);
    assert_eq!(title.try_out(1, "gTotal = 100\nput gTotal + i").unwrap(), ["-- 102"]);
    assert_eq!(title.try_out(0, "nonsense").unwrap_err().message, "Handler not defined: #nonsense");
    assert_eq!(step(&mut session, Step::Continue), None);
    assert_eq!(printed(&mut session), ["-- 6"]);
}

fn a_breakpoint_catches_a_loop_that_is_already_running() {
    let source = "on startMovie\n  n = 0\n  repeat while 1\n    n = n + 1\n  end repeat\nend";
    let mut session = of_lingo(source);
    play(&mut session, Time::from_millis(1));
    let before: i32 = variables(&mut session, Scope::Call(0), &[])[0][4..].parse().unwrap();
    assert_eq!(steps(&mut session, Step::Into), [3, 4, 5]);
    assert_eq!(variables(&mut session, Scope::Call(0), &[]), [format!("n = {}", before + 1)]);
    // These lines ran before there was a debugger.
    assert_eq!(steps(&mut session, Step::Back), [4, 3, 5, 4]);
    assert_eq!(variables(&mut session, Scope::Call(0), &[]), [format!("n = {}", before - 1)]);
}

fn a_script_error_can_be_stepped_back_from() {
    let mut session = of_lingo("on startMovie\n  x = [1, 2]\n  put x[3]\n  put 0\nend");
    play(&mut session, Time::from_seconds(3));
    assert_eq!(session.report().errors.len(), 1);
    assert_eq!(step(&mut session, Step::Back), Some(3));
    assert_eq!(variables(&mut session, Scope::Call(0), &[0]), ["1 = 1", "2 = 2"]);
    session.resume(Step::Continue);
    assert_eq!((session.halt(), session.now()), (None, Time::from_seconds(3)));
}

fn a_factory_has_a_listing_of_its_own() {
    let source = "on startMovie\n  set it = Counter(mNew, 5)\nend\n\
        factory Counter\nmethod mNew n\n  instance amount\n  set amount = n\n  put amount\n";
    let engine = footlight_runtime::open_lingo("test", source, 4, Default::default()).unwrap();
    let mut session = Session::new(engine, None);
    assert!(break_at(&mut session, "counter:mNew") && !break_at(&mut session, "other:mNew"));
    play(&mut session, Time::SECOND);
    let number = step(&mut session, Step::Over).unwrap();
    let script = session.halt().unwrap().line.script;
    let lines = look(&mut session).listing(script).unwrap().lines;
    assert_eq!([&lines[0], &lines[number as usize - 1]], ["factory Counter", "  put amount"]);
    assert_eq!(variables(&mut session, Scope::Call(0), &[])[1..], ["n = 5", "amount = 5"]);
}

fn the_sample_halts_where_a_rose_is_caught() {
    let (_, mut session) = encore();
    assert!(break_at(&mut session, "Show:catchRose"));
    play(&mut session, Time::from_seconds(20));
    let line = session.halt().unwrap().line;
    let lines = look(&mut session).listing(line.script).unwrap().lines;
    assert_eq!((line.number, &*lines[21]), (22, "  points = 10 * me.multiplier()"));
    let handlers: Vec<_> = calls(&mut session).into_iter().map(|call| call.0).collect();
    assert_eq!(handlers[..2], ["catchRose", "meetStagehand"]);

    assert_eq!(steps(&mut session, Step::Into), [18, 23, 24]);
    let points_and_score =
        |session: &mut Session| variables(session, Scope::Call(0), &[])[1..3].to_vec();
    assert_eq!(points_and_score(&mut session), ["points = 10", "pScore = 10"]);
    assert_eq!(step(&mut session, Step::Back), Some(23));
    assert_eq!(points_and_score(&mut session), ["points = 10", "pScore = 0"]);
}
