//! States with a right checksum, and contents that no run could have left.

use footlight_fuzzing::forging::{STATE, seal, unseal};
use footlight_fuzzing::titles;
use footlight_runtime::{Refusal, SaveState, Session, Time, Title};
use rmpv::Value;
use test_support::Trial;

use crate::trials;

pub fn tests() -> Vec<Trial> {
    trials![of_a_movie, of_a_game, a_video_that_has_gained_tracks_plays_on,]
}

/// Changes every field of this name, in the parts that are encoded by themselves too.
fn change(value: &mut Value, name: &str, new: &Value) {
    match value {
        Value::Map(fields) => fields.iter_mut().for_each(|(key, field)| match key.as_str() {
            Some(key) if key == name => *field = new.clone(),
            Some("engine" | "machine") => {
                *field = forged(field.as_slice().unwrap(), name, new).into();
            }
            _ => change(field, name, new),
        }),
        Value::Array(items) => items.iter_mut().for_each(|item| change(item, name, new)),
        _ => {}
    }
}

fn forged(mut bytes: &[u8], name: &str, new: &Value) -> Vec<u8> {
    let (mut value, mut forged) = (rmpv::decode::read_value(&mut bytes).unwrap(), Vec::new());
    change(&mut value, name, new);
    rmpv::encode::write_value(&mut forged, &value).unwrap();
    forged
}

fn refuses(title: &Title, mut session: Session, forgeries: &[(&str, Value, &str)]) {
    titles::play(&mut session, Time::from_millis(300));
    let (state, hash) = (session.save_state(title).unwrap(), session.engine().state_hash());
    let contents = unseal(STATE, &state.to_bytes()).unwrap();
    for (name, new, words) in forgeries {
        let state = SaveState::from_bytes(&seal(STATE, &forged(&contents, name, new)));
        let outcome = state.and_then(|state| session.load_state(title, &state));
        assert_eq!(outcome, Err(Refusal::Damaged((*words).to_owned())), "{name}");
    }
    assert_eq!(session.engine().state_hash(), hash);
    assert_eq!(session.load_state(title, &state), Ok(()));
}

fn of_a_movie() {
    let week_long = Value::Map(vec![("Lag".into(), u64::MAX.into())]);
    let forgeries = [
        ("clock", (1_u64 << 50).into(), "its sound contradicts itself"),
        ("loop_cost", i64::MAX.into(), "its scripts have an impossible speed"),
        ("call_cost", 0.into(), "its scripts have an impossible speed"),
        ("step", 0.into(), "its sound contradicts itself"),
        ("resamplers", Value::Array(Vec::new()), "its sound contradicts itself"),
        ("last_id", 0.into(), "the clips of a Flash movie make no tree"),
        (
            "waiting",
            vec![Value::from(vec![0.into(), week_long])].into(),
            "it has a pause of over a week",
        ),
    ];
    refuses(&titles::workshop(), titles::busy_workshop(), &forgeries);
}

fn a_video_that_has_gained_tracks_plays_on() {
    let (title, mut session) = (titles::workshop(), titles::busy_workshop());
    let contents = unseal(STATE, &session.save_state(&title).unwrap().to_bytes()).unwrap();
    let forgery = forged(&contents, "tracks", &Value::Array(Vec::new()));
    assert_ne!(forgery, contents);
    let state = SaveState::from_bytes(&seal(STATE, &forgery)).unwrap();
    assert_eq!(session.load_state(&title, &state), Ok(()));
    titles::play(&mut session, Time::SECOND);
    assert_eq!(session.report().errors.len(), 0);
}

fn of_a_game() {
    let (title, words) = (titles::late_moon(), "it contradicts itself");
    let emptied =
        ["globals", "panel", "cells", "shadows"].map(|name| (name, Value::Array(Vec::new())));
    let shapes = ("shapes", vec![Value::Map(Vec::new()); 4].into());
    let fields = [("level", 1.into()), ("input_level", 1.into()), ("shape", 4.into()), shapes];
    let fifth_cursor = Value::Map(fields.map(|(name, value)| (name.into(), value)).into());
    let others = [
        ("subject", 99.into()),
        ("cursor", fifth_cursor),
        ("owed", i32::MAX.into()),
        ("feet", Value::Map(vec![("x".into(), i32::MAX.into()), ("y".into(), 0.into())])),
        ("elevation", i32::MIN.into()),
        ("since_frame", i32::MAX.into()),
        ("mixed", 0.into()),
        ("next_jiffy", 0.into()),
    ];
    let forgeries = Vec::from_iter(emptied.into_iter().chain(others).map(|it| (it.0, it.1, words)));
    refuses(&title, titles::start(&title).unwrap(), &forgeries);
}
