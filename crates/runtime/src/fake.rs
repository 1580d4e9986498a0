//! An engine for tests, which enters ten frames a second and prints the input that it gets.

use std::collections::BTreeMap;

use footlight_core::saving::{decode, encode};
use footlight_core::{
    Answer, AudioFrame, Cursor, Description, Engine, Fault, InputQueue, Limit, LoadError, Output,
    Picture, StateHash, Stop, Time, Weight,
};

const FRAME: Time = Time::from_millis(100);

#[derive(Clone, Default)]
pub(crate) struct Fake {
    /// What happens on entering a frame, by the frame's number.
    stops: BTreeMap<u64, Stop>,
    last_frame: Option<u64>,
    now: Time,
    frames: u64,
    inputs: InputQueue,
    statement: Option<String>,
    output: Vec<Output>,
    picture: Picture,
    unsupported: BTreeMap<String, u64>,
}

pub(crate) fn fault(message: &str) -> Fault {
    Fault::new(message.to_owned(), "fake".to_owned(), Vec::new())
}

impl Fake {
    pub(crate) const WEIGHT: usize = 1000;

    pub(crate) fn stopping(stops: impl Into<BTreeMap<u64, Stop>>) -> Self {
        Self { stops: stops.into(), ..Self::default() }
    }

    pub(crate) fn pausing_on(frame: u64) -> Self {
        Self { last_frame: Some(frame), ..Self::default() }
    }

    fn next_frame(&self) -> Time {
        if self.last_frame == Some(self.frames) { Time::NEVER } else { FRAME * self.frames }
    }

    fn print(&mut self, text: &str) {
        self.output.push(Output::Print(format!("{} {text}", self.now.millis())));
    }
}

impl Engine for Fake {
    fn describe(&self) -> Description {
        Description::new("fake", "1.0".to_owned(), "Fake".to_owned())
    }

    fn now(&self) -> Time {
        self.now
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    fn inputs(&mut self) -> &mut InputQueue {
        &mut self.inputs
    }

    fn run_until(&mut self, limit: Limit) -> Stop {
        if let Some(statement) = self.statement.take_if(|statement| statement != "endless") {
            self.print(&statement);
            return Stop::Executed;
        }
        while self.next_activity() < limit.time {
            self.now = self.next_activity();
            if let Some(input) = self.inputs.pop_due(self.now) {
                self.print(&format!("{input:?}"));
            } else if self.frames == limit.frames {
                return Stop::Limit;
            } else {
                self.frames += 1;
                if let Some(stop) = self.stops.get(&self.frames) {
                    return stop.clone();
                }
            }
        }
        self.now = self.now.max(limit.time);
        Stop::Limit
    }

    fn next_activity(&self) -> Time {
        self.inputs.next_time().min(self.next_frame())
    }

    fn picture(&mut self) -> &Picture {
        &self.picture
    }

    fn picture_revision(&self) -> u64 {
        0
    }

    fn cursor(&self) -> Cursor {
        Cursor::Hidden
    }

    fn take_audio(&mut self) -> Vec<AudioFrame> {
        Vec::new()
    }

    fn is_sounding(&self) -> bool {
        false
    }

    fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    fn unsupported(&self) -> &BTreeMap<String, u64> {
        &self.unsupported
    }

    /// An expression is a number, and is true once that many frames have been entered.
    fn inspect(&mut self, expression: &str) -> Result<Answer, Fault> {
        let is_true = self.frames >= expression.parse().map_err(|_| fault("no number"))?;
        Ok(Answer { text: u8::from(is_true).to_string(), is_true })
    }

    fn execute(&mut self, statement: &str) -> Result<(), Fault> {
        self.statement = Some(statement.to_owned());
        Ok(())
    }

    fn state_hash(&mut self) -> StateHash {
        StateHash(self.frames.into())
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn weight(&self) -> Weight {
        Weight { own: Self::WEIGHT, shared: Vec::new() }
    }

    fn save(&mut self) -> Vec<u8> {
        encode(&(self.now, self.frames, &self.inputs))
    }

    fn load(&self, state: &[u8]) -> Result<Box<dyn Engine>, LoadError> {
        let (now, frames, inputs) = decode(state)?;
        Ok(Box::new(Self { now, frames, inputs, ..self.clone() }))
    }
}
