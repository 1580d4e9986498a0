//! Seeking, stepping and branching, in both engines.

use std::fs;
use std::path::Path;

use footlight_runtime::{
    Button, Choice, Event, Headless, Input, InputScript, Outcome, Output, Picture, Plan, Player,
    Point, Recording, Refusal, Session, Settings, StateHash, Time, Title,
};
use test_support::{Random, Trial};

use super::{SAMPLES, sample};
use crate::scratch::{MOVIE, Scratch, trials};

const PLAYED: Time = Time::from_seconds(8);
/// Room for a few snapshots of either sample.
const BUDGET: usize = 8 << 20;

pub fn tests() -> Vec<Trial> {
    trials![
        any_time_of_the_past_is_as_it_was,
        frames_are_stepped_both_ways,
        playing_on_from_the_past_makes_a_branch,
        the_oldest_past_goes_when_nothing_else_can,
        a_refused_state_leaves_the_game_alone,
    ]
}

fn start(path: impl AsRef<Path>, input: Option<&str>) -> (Title, Session) {
    let title = Title::at(path.as_ref(), &Choice::default()).unwrap();
    let script = input.map(|path| InputScript::parse(path, &fs::read(path).unwrap()).unwrap());
    let session = Session::new(title.start(Settings::default()).unwrap(), script);
    (title, session)
}

fn look(session: &mut Session) -> (Time, StateHash, Picture) {
    (session.now(), session.engine().state_hash(), session.engine().picture().clone())
}

fn play(session: &mut Session, until: Time) {
    while session.now() < until {
        session.advance(until.min(session.now() + Time::from_millis(100)).into());
    }
}

fn printed(session: &mut Session) -> Vec<String> {
    let text =
        |event| if let Event::Output(Output::Print(text)) = event { Some(text) } else { None };
    session.take_events().into_iter().filter_map(text).collect()
}

fn any_time_of_the_past_is_as_it_was(_: &Scratch) {
    for (title, input) in SAMPLES.map(sample) {
        let (_, mut session) = start(title, Some(&input));
        session.keep_history(BUDGET);
        let (mut random, mut seen) = (Random(7), Vec::new());
        while session.now() < PLAYED {
            let time = session.now() + Time::from_flicks(random.below(Time::SECOND.flicks()));
            play(&mut session, time);
            seen.push((time, look(&mut session)));
            assert!(session.history_bytes() <= BUDGET);
        }
        let present = look(&mut session);
        assert_eq!(session.history(), Some(Time::ZERO..=present.0));
        session.take_events();
        while !seen.is_empty() {
            let (time, then) = seen.swap_remove(random.below(seen.len() as u64) as usize);
            session.seek(time);
            assert!(look(&mut session) == then, "{time:?} is not as it was");
            assert!(session.history_bytes() <= BUDGET);
        }
        session.seek(Time::NEVER);
        assert!(look(&mut session) == present && !session.is_in_the_past());
        assert_eq!(session.take_events(), []);
    }
}

fn frames_are_stepped_both_ways(_: &Scratch) {
    for (title, input) in SAMPLES.map(sample) {
        let (_, mut session) = start(title, Some(&input));
        session.keep_history(Session::HISTORY_BUDGET);
        play(&mut session, Time::from_seconds(3));
        let first = session.engine().frames() + 1;
        let step = |frame| {
            session.step_forward();
            assert_eq!(session.engine().frames(), frame);
            look(&mut session)
        };
        let frames: Vec<_> = (first..first + 4).map(step).collect();
        for frame in frames.iter().rev().skip(1) {
            session.step_back();
            assert!(look(&mut session) == *frame);
        }
        for frame in &frames[1..] {
            session.step_forward();
            assert!(look(&mut session) == *frame);
        }
        assert!(!session.is_in_the_past());
    }
}

fn playing_on_from_the_past_makes_a_branch(scratch: &Scratch) {
    let (title, mut session) = start(scratch.path(MOVIE), None);
    let second = Time::from_seconds;
    session.keep_history(Session::HISTORY_BUDGET);
    session.record(&title, &Settings::default()).unwrap();
    let press = |session: &mut Session, at, x| {
        session.send(at, Input::MouseMove(Point::new(x, 40)));
        session.send(at, Input::MouseDown(Button::Left));
    };
    play(&mut session, second(1));
    session.execute("gKept = 1").unwrap();
    press(&mut session, second(2), 30);
    session.send(second(4), Input::MouseUp(Button::Left));
    play(&mut session, second(5));
    session.execute("gLost = 1").unwrap();
    play(&mut session, second(6));
    assert_eq!(printed(&mut session), ["-- \"ready\"", "-- point(30, 40)"]);

    let value = |session: &mut Session| {
        session.engine().inspect("[gKept, gLost, the mouseDown]").unwrap().text
    };
    session.seek(Time::from_millis(5500));
    assert_eq!(value(&mut session), "[1, 1, 0]");
    session.seek(second(3));
    session.step_back();
    assert_eq!(value(&mut session), "[1, <Void>, 1]");
    session.release_hands();
    assert_eq!(session.history(), Some(Time::ZERO..=session.now()));
    play(&mut session, second(7));
    assert_eq!(value(&mut session), "[1, <Void>, 0]");
    let end = look(&mut session);
    play(&mut session, second(8));
    session.seek(second(7));
    assert!(look(&mut session) == end);

    let recording = Recording::from_bytes(&session.recording().unwrap().to_bytes()).unwrap();
    let (_, mut replayed) = start(scratch.path(MOVIE), None);
    replayed.replay(&title, &recording, "branch").unwrap();
    Headless::new(&mut replayed, &Plan::default(), &mut |_| std::ops::ControlFlow::Continue(()))
        .run();
    assert_eq!(replayed.report().outcome, Outcome::Limit);
    assert!(look(&mut replayed) == end);
}

fn the_oldest_past_goes_when_nothing_else_can(scratch: &Scratch) {
    let (_, mut session) = start(scratch.path(MOVIE), None);
    session.keep_history(0);
    session.send(Time::SECOND, Input::MouseMove(Point::new(7, 7)));
    session.send(Time::from_millis(2100), Input::MouseMove(Point::new(9, 9)));
    play(&mut session, Time::from_millis(2300));
    for (time, place) in [(0, "7"), (2200, "9")] {
        session.seek(Time::from_millis(time));
        assert_eq!(session.now().millis(), time.max(2000));
        assert_eq!(session.engine().inspect("the mouseH").unwrap().text, place);
    }
}

fn a_refused_state_leaves_the_game_alone(scratch: &Scratch) {
    let open = |path: &Path| {
        let mut player = Player::open(path, Settings::default()).unwrap();
        player.run(Time::SECOND);
        player
    };
    let (mut game, other) = (open(Path::new(&sample(SAMPLES[0]).0)), open(&scratch.path(MOVIE)));
    let hash = game.state_hash();
    assert_eq!(game.load(&other.save().unwrap()), Err(Refusal::OtherTitle("movie".to_owned())));
    assert_eq!(game.state_hash(), hash);
}
