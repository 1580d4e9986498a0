//! A game on the clock, as front ends see it.

mod saving;

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_core::inspection::Inspection;
use footlight_core::{
    Answer, AudioFrame, Cursor, Description, Engine, Fault, Files, Input, InputQueue, Limit,
    LoadError, Output, Picture, Settings, StateHash, Stop, Time, Weight,
};
use scumm_scene::{Error, Game, Monitor};

use crate::machine::Machine;

/// Three times 320 by 200, on the 4:3 screen that the games were drawn for.
const DISPLAY_SIZE: [u32; 2] = [960, 720];

pub struct Player {
    machine: Machine,
    /// When the next jiffy is due. The first, at zero, runs the boot script.
    next_jiffy: Time,
    inputs: InputQueue,
    /// Made when it is first needed, which for most snapshots is never.
    monitor: Option<Monitor>,
    /// The machine's revision that the monitor shows.
    drawn: Option<u64>,
}

impl Player {
    fn new(machine: Machine, next_jiffy: Time, inputs: InputQueue) -> Self {
        Self { machine, next_jiffy, inputs, monitor: None, drawn: None }
    }

    /// `path` is the game's folder or one of its files. Nothing has run yet.
    pub fn open(files: Rc<dyn Files>, path: &str, settings: Settings) -> Result<Self, Error> {
        let game = Game::open(&*files, path)?;
        Ok(Self::new(Machine::new(game, files, &settings), Time::ZERO, InputQueue::default()))
    }

    fn take_inputs(&mut self) {
        let now = self.machine.now;
        while let Some(input) = self.inputs.pop_due(now) {
            match input {
                // The game stands still meanwhile: none of its timers is the time of day.
                Input::Lag(lag) => self.next_jiffy += Time::from_ticks(lag.ticks()),
                input => self.machine.receive(input),
            }
        }
    }
}

impl Engine for Player {
    fn describe(&self) -> Description {
        let game = &self.machine.game;
        let name = game.title().name().unwrap_or(game.stem());
        Description::new("scumm", "5".to_owned(), name.to_owned())
    }

    fn now(&self) -> Time {
        self.machine.now
    }

    fn frames(&self) -> u64 {
        self.machine.frames
    }

    fn inputs(&mut self) -> &mut InputQueue {
        &mut self.inputs
    }

    fn run_until(&mut self, limit: Limit) -> Stop {
        loop {
            if let Some(stop) = self.machine.finish_jiffy() {
                return stop;
            }
            if !self.machine.sound.is_ready() {
                return Stop::WaitingForFile;
            }
            self.machine.now = self.next_jiffy.min(limit.time).max(self.now());
            if self.next_jiffy >= limit.time {
                return Stop::Limit;
            }
            self.machine.sound.advance(self.now());
            self.take_inputs();
            if self.next_jiffy > self.now() {
                continue;
            }
            if self.machine.frames >= limit.frames && self.machine.is_frame_due() {
                return Stop::Limit;
            }
            self.next_jiffy += Time::TICK;
            self.machine.begin_jiffy();
        }
    }

    fn next_activity(&self) -> Time {
        if self.machine.is_in_jiffy { self.now() } else { self.next_jiffy }
    }

    fn picture(&mut self) -> &Picture {
        let monitor = self.monitor.get_or_insert_default();
        if self.drawn.replace(self.machine.revision) != Some(self.machine.revision) {
            self.machine.show(monitor);
        }
        monitor.picture()
    }

    fn display_size(&self) -> Option<[u32; 2]> {
        Some(DISPLAY_SIZE)
    }

    fn picture_revision(&self) -> u64 {
        self.machine.revision
    }

    fn cursor(&self) -> Cursor {
        self.machine.cursor()
    }

    fn is_sounding(&self) -> bool {
        // A sound can start in any frame, and frames never stop.
        !self.machine.has_quit
    }

    fn take_audio(&mut self) -> Vec<AudioFrame> {
        self.machine.sound.take_audio(self.machine.now)
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.machine.diagnostics.take_output()
    }

    fn unsupported(&self) -> &BTreeMap<String, u64> {
        self.machine.diagnostics.unsupported_counts()
    }

    fn inspect(&mut self, expression: &str) -> Result<Answer, Fault> {
        self.machine.inspect(expression)
    }

    fn inspection(&mut self) -> Option<&mut dyn Inspection> {
        Some(&mut self.machine)
    }

    fn execute(&mut self, statement: &str) -> Result<(), Fault> {
        self.machine.execute(statement)
    }

    fn live_areas(&mut self) -> Vec<footlight_core::Rect> {
        self.machine.live_areas()
    }

    fn state_hash(&mut self) -> StateHash {
        let Machine { state, sound, saves, menu, now, .. } = &mut self.machine;
        sound.advance(*now);
        // Plain data always serialises.
        let bytes = postcard::to_allocvec(&(state, sound, saves, menu)).unwrap_or_default();
        StateHash(xxhash_rust::xxh3::xxh3_128(&bytes))
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(Self::new(self.machine.clone(), self.next_jiffy, self.inputs.clone()))
    }

    fn weight(&self) -> Weight {
        saving::weight(&self.machine)
    }

    fn save(&mut self) -> Vec<u8> {
        self.machine.sound.advance(self.machine.now);
        saving::save(self)
    }

    fn load(&self, state: &[u8]) -> Result<Box<dyn Engine>, LoadError> {
        Ok(Box::new(saving::load(&self.machine, state)?))
    }
}
