//! An engine whose every run is cut into pieces at random, which must change nothing.

use std::collections::BTreeMap;

use footlight_runtime::{
    Answer, AudioFrame, Cursor, Description, Engine, Fault, Input, Limit, Output, Picture,
    StateHash, Stop, Time,
};
use test_support::Random;

/// Pieces are from a flick up to 2^26 flicks (95 ms) long, so some end inside every handler.
const MOST_BITS: u64 = 26;
/// Looking at the picture must change nothing either.
const PIECES_FOR_EACH_LOOK: u64 = 200;

pub struct Sliced {
    pub engine: Box<dyn Engine>,
    pub random: Random,
}

impl Engine for Sliced {
    fn run_until(&mut self, limit: Limit) -> Stop {
        loop {
            let longest = 2 << self.random.below(MOST_BITS);
            let time = self.now() + Time::from_flicks(1 + self.random.below(longest));
            let time = time.min(limit.time);
            let stop = self.engine.run_until(Limit { time, ..limit });
            if stop != Stop::Limit || self.now() < time || time == limit.time {
                return stop;
            }
            if self.random.below(PIECES_FOR_EACH_LOOK) == 0 {
                self.engine.picture();
            }
        }
    }

    fn describe(&self) -> Description {
        self.engine.describe()
    }

    fn now(&self) -> Time {
        self.engine.now()
    }

    fn frames(&self) -> u64 {
        self.engine.frames()
    }

    fn send(&mut self, at: Time, input: Input) {
        self.engine.send(at, input);
    }

    fn next_activity(&self) -> Time {
        self.engine.next_activity()
    }

    fn picture(&mut self) -> &Picture {
        self.engine.picture()
    }

    fn desktop(&mut self) -> footlight_runtime::Desktop<'_> {
        self.engine.desktop()
    }

    fn picture_revision(&self) -> u64 {
        self.engine.picture_revision()
    }

    fn cursor(&self) -> Cursor {
        self.engine.cursor()
    }

    fn take_audio(&mut self) -> Vec<AudioFrame> {
        self.engine.take_audio()
    }

    fn is_sounding(&self) -> bool {
        self.engine.is_sounding()
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.engine.take_output()
    }

    fn unsupported(&self) -> &BTreeMap<String, u64> {
        self.engine.unsupported()
    }

    fn inspect(&mut self, expression: &str) -> Result<Answer, Fault> {
        self.engine.inspect(expression)
    }

    fn execute(&mut self, statement: &str) -> Result<(), Fault> {
        self.engine.execute(statement)
    }

    fn state_hash(&mut self) -> StateHash {
        self.engine.state_hash()
    }
}
