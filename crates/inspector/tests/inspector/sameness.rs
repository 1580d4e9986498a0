//! A run that is debugged is the run that would have been.

use std::fs;
use std::path::Path;

use footlight_inspector::break_at;
use footlight_runtime::{
    Button, Event, Input, Session, Settings, StateHash, Step, Time, Title, open_lingo,
};
use test_support::{Random, Trial, corpus_test, files_below, repository};

use crate::stepping::{SUMS, halted_in};
use crate::{encore, of_lingo, play, printed, step, trials, walkthrough, with_history};

/// Polling costs time in the middle of a line, so that a run's time can be up there.
const BUSY: &str = "global gLog
on startMovie
  gLog = []
end
on exitFrame
  start = the milliseconds
  repeat while the milliseconds < start + 2
    if the mouseDown then note(the milliseconds)
  end repeat
  do \"note(#done)\"
  case the ticks mod 3 of
    0: updateStage
    1: put gLog.count
    otherwise: gLog.noSuchMethod()
  end case
end
on note what
  gLog.append(what)
end";

pub fn tests() -> Vec<Trial> {
    let mut tests = trials![
        stepping_changes_nothing_in_a_busy_script,
        stepping_changes_nothing_in_the_sample,
        lines_change_nothing_in_any_case_of_lingo,
        a_state_saved_at_a_line_plays_on_the_same,
        a_recording_is_made_and_replayed_through_halts,
        a_statement_waits_for_the_end_of_the_line,
    ];
    tests.push(corpus_test("sameness::stepping_changes_nothing_in_junkbot", |corpus: &Path| {
        let open = || walkthrough(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"), "junkbot").1;
        assert_same(open, "prepareFrame", Time::from_seconds(4), 60);
        Ok(())
    }));
    tests
}

fn ending(session: &mut Session) -> (Time, StateHash, Vec<Event>) {
    (session.now(), session.engine().state_hash(), session.take_events())
}

/// Plays to `end` with about so many random steps, in bursts from the breakpoint in `handler`.
fn debug(session: &mut Session, handler: &str, end: Time, steps: u64) {
    use Step::*;
    const BURSTS: u64 = 10;
    let mut random = Random(steps);
    let mut taken = 0;
    for burst in 1..=BURSTS {
        break_at(session, handler);
        let end = Time::from_flicks(end.flicks() * burst / BURSTS);
        for _ in 0..steps / BURSTS {
            let choices = [Into, Into, Into, Over, Over, Out, Back, Back, Continue];
            session.resume(choices[random.below(choices.len() as u64) as usize]);
            play(session, end);
            taken += u64::from(session.halt().is_some());
        }
        session.stop_debugging();
        play(session, end);
    }
    assert!(taken > steps / 2, "only {taken} steps ended at a line");
}

fn assert_same(open: impl Fn() -> Session, handler: &str, end: Time, steps: u64) {
    let (mut straight, mut debugged) = (open(), open());
    play(&mut straight, end);
    debug(&mut debugged, handler, end, steps);
    assert_eq!(ending(&mut debugged), ending(&mut straight));
}

fn stepping_changes_nothing_in_a_busy_script() {
    let open = || {
        let mut session = of_lingo(BUSY);
        for count in 0..400 {
            let input = if count % 2 == 0 { Input::MouseDown } else { Input::MouseUp };
            session.send(Time::from_micros(count * 1237), input(Button::Left));
        }
        session
    };
    assert_same(open, "note", Time::from_millis(500), 1000);
}

fn stepping_changes_nothing_in_the_sample() {
    assert_same(|| encore().1, "prepareFrame", Time::from_seconds(3), 100);
}

/// Between them they use the whole language, all of which is lowered afresh for a debugger.
fn lines_change_nothing_in_any_case_of_lingo() {
    let mut paths = files_below(&repository().join("tests/cases"));
    paths.retain(|path| path.ends_with("script.ls"));
    let mut halted = 0;
    for path in &paths {
        let source = fs::read_to_string(path).unwrap();
        let open = || {
            let engine = open_lingo("test", &source, 10, Settings::default()).ok()?;
            Some(Session::new(engine, None))
        };
        let Some((mut straight, mut debugged)) = open().zip(open()) else { continue };
        let end = Time::from_millis(20);
        play(&mut straight, end);
        break_at(&mut debugged, "startMovie");
        play(&mut debugged, end);
        halted += usize::from(debugged.halt().is_some());
        while debugged.halt().is_some() {
            debugged.resume(Step::Over);
            play(&mut debugged, end);
        }
        assert_eq!(ending(&mut debugged), ending(&mut straight), "{}", path.display());
    }
    assert!(halted > paths.len() / 2);
}

fn halted_sample() -> (Title, Session) {
    let (title, mut session) = encore();
    session.record(&title, &Settings::default()).unwrap();
    break_at(&mut session, "Show:beginAct");
    play(&mut session, Time::from_seconds(20));
    assert!(step(&mut session, Step::Over).is_some());
    (title, session)
}

fn a_state_saved_at_a_line_plays_on_the_same() {
    let (title, mut session) = halted_sample();
    let (halt, state) = (session.halt(), session.save_state(&title).unwrap());
    let mut loaded = Session::new(title.start(Settings::default()).unwrap(), None);
    loaded.load_state(&title, &state).unwrap();
    assert_eq!(loaded.engine().state_hash(), session.engine().state_hash());
    assert_eq!(session.halt(), halt);

    session.stop_debugging();
    let end = session.now() + Time::from_millis(500);
    let [saved, loaded] = [session, loaded].map(|mut session| {
        play(&mut session, end);
        session.engine().state_hash()
    });
    assert_eq!(saved, loaded);
}

fn a_recording_is_made_and_replayed_through_halts() {
    let (title, mut session) = halted_sample();
    session.send(Time::ZERO, Input::MouseDown(Button::Left));
    assert!(step(&mut session, Step::Into).is_some());
    let recording = session.recording().unwrap();

    let mut replay = with_history(Session::new(title.start(Settings::default()).unwrap(), None));
    replay.replay(&title, &recording, "test").unwrap();
    debug(&mut replay, "prepareFrame", recording.end(), 50);
    assert!(!replay.is_replaying());
    assert_eq!(replay.report().errors, []);
    assert_eq!(replay.engine().state_hash(), session.engine().state_hash());
}

fn a_statement_waits_for_the_end_of_the_line() {
    let mut session = halted_in(SUMS, "double");
    session.execute("gTotal = 100").unwrap();
    session.stop_debugging();
    play(&mut session, Time::SECOND);
    // The first turn of the loop had ended, and the second added 4.
    assert_eq!(printed(&mut session), ["-- 104"]);
    let present = session.engine().state_hash();
    session.seek(Time::from_micros(1));
    session.seek(Time::from_millis(400));
    play(&mut session, Time::SECOND);
    assert_eq!(session.engine().state_hash(), present);
}
