//! What only hours or weeks of playing would show.

use footlight_runtime::{Engine, Input, Settings, Stop, Time, open_lingo};
use test_support::Trial;

use crate::trials;

/// What `the milliseconds` starts at.
const UPTIME: u64 = 60_000;

pub fn tests() -> Vec<Trial> {
    trials![cyclic_garbage_is_collected, the_clocks_wrap_at_32_bits, a_long_lag_makes_no_samples,]
}

fn start(source: &str, settings: Settings) -> Box<dyn Engine> {
    let mut engine = open_lingo("long", source, 10, settings).unwrap();
    assert_eq!(engine.run_until(Time::SECOND.into()), Stop::Limit);
    engine
}

fn lag_until(engine: &mut dyn Engine, time: Time) {
    engine.send(engine.now(), Input::Lag(time - engine.now()));
    assert_eq!(engine.run_until(time.into()), Stop::Limit);
}

/// It makes 1.6 GB of rings, through a list, a property list and an object.
fn cyclic_garbage_is_collected() {
    let source = "property ancestor, ring
        on litter
          repeat with i = 1 to 200
            it = new(script 1)
            it.ring = [#back: it, #image: image(1000, 2000, 32), #list: []]
            add it.ring.list, it.ring
            it.ancestor = it
          end repeat
        end";
    let mut engine = start(source, Settings::default());
    let before = engine.weight();
    engine.execute("litter").unwrap();
    assert_eq!(engine.run_until(Time::from_seconds(60).into()), Stop::Executed);
    let after = engine.weight();
    assert!(after.own < before.own + 4096 && after.shared.len() <= before.shared.len() + 2);
}

fn the_clocks_wrap_at_32_bits() {
    let engine = &mut *start("", Settings::default());
    let mut read_at = |milliseconds: u64, expression: &str| {
        lag_until(engine, Time::from_millis(milliseconds - UPTIME));
        engine.inspect(expression).unwrap().text
    };
    assert_eq!(read_at((1 << 31) - 1, "the milliseconds"), "2147483647");
    assert_eq!(read_at(1 << 31, "the milliseconds"), "-2147483648");
    assert_eq!(read_at((1 << 31) + 9, "the milliseconds - the maxInteger"), "10");
    assert_eq!(read_at((1 << 32) + 5, "the milliseconds"), "5");
    // 2³¹ ticks are 35,791,394,133.3 ms. The timer counts from the start, and so wraps later.
    assert_eq!(read_at(35_791_394_117, "the ticks"), "2147483647");
    assert_eq!(read_at(35_791_394_133, "[the ticks, the timer]"), "[-2147483648, 2147480048]");
}

fn a_long_lag_makes_no_samples() {
    let mut engine = start("", footlight_fuzzing::titles::settings());
    lag_until(&mut *engine, Time::from_seconds(86_400));
    engine.run_until(Time::from_seconds(86_401).into());
    assert_eq!(engine.take_audio().len() as u64, Time::from_seconds(2).audio_frames());
}
