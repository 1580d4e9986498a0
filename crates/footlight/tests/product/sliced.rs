//! An engine whose every run is cut into pieces at random, and which may be saved and loaded
//! between two of them. Neither must change anything.

use std::collections::BTreeMap;

use footlight_runtime::{
    Answer, AudioFrame, Cursor, Description, Engine, Fault, InputQueue, Limit, LoadError, Output,
    Picture, StateHash, Stop, Time, Weight,
};
use test_support::Random;

/// Pieces are from a flick up to 2^26 flicks (95 ms) long, so some end inside every handler.
const MOST_BITS: u64 = 26;
/// Looking at the picture must change nothing either.
const PIECES_FOR_EACH_LOOK: u64 = 200;

/// After the nth load, the next comes within this to the power of n pieces. So the loads fall in
/// the first handlers as well as far into the run, and are few.
const SPREAD_OF_LOADS: u64 = 3;

pub struct Sliced {
    engine: Box<dyn Engine>,
    random: Random,
    /// An engine that has never run, to load states with.
    fresh: Option<Box<dyn Engine>>,
    loads: u32,
    pieces_to_load: u64,
    /// What the engines before this one said and sounded, and has yet to be taken.
    output: Vec<Output>,
    audio: Vec<AudioFrame>,
}

impl Sliced {
    pub fn new(engine: Box<dyn Engine>, fresh: Option<Box<dyn Engine>>, seed: u64) -> Self {
        let (output, audio) = Default::default();
        Self { engine, random: Random(seed), fresh, loads: 0, pieces_to_load: 1, output, audio }
    }

    fn reload_if_due(&mut self) {
        let Some(fresh) = &self.fresh else { return };
        self.pieces_to_load -= 1;
        if self.pieces_to_load == 0 {
            let state = self.engine.save();
            self.output.extend(self.engine.take_output());
            self.audio.extend(self.engine.take_audio());
            self.engine = fresh.load(&state).expect("a state should load");
            self.loads += 1;
            self.pieces_to_load = 1 + self.random.below(SPREAD_OF_LOADS.pow(self.loads));
        }
    }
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
            self.reload_if_due();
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

    fn inputs(&mut self) -> &mut InputQueue {
        self.engine.inputs()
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
        self.audio.drain(..).chain(self.engine.take_audio()).collect()
    }

    fn is_sounding(&self) -> bool {
        self.engine.is_sounding()
    }

    fn close_files(&mut self) {
        self.engine.close_files();
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.output.drain(..).chain(self.engine.take_output()).collect()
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

    fn snapshot(&self) -> Box<dyn Engine> {
        self.engine.snapshot()
    }

    fn weight(&self) -> Weight {
        self.engine.weight()
    }

    fn save(&mut self) -> Vec<u8> {
        self.engine.save()
    }

    fn load(&self, state: &[u8]) -> Result<Box<dyn Engine>, LoadError> {
        self.engine.load(state)
    }
}
