//! Starting, running and stopping scripts.

mod cutscenes;
mod sentences;
mod threads;

use scumm_bytecode::{Place, decode};
use scumm_scene::Block;

pub(crate) use cutscenes::Cutscenes;
pub(crate) use sentences::Sentence;
pub(crate) use threads::{Source, Thread, ThreadId, Threads, Traits};

use crate::error::{Outcome, ScriptError, narrow};
use crate::machine::Machine;
use crate::steps::Step;
use crate::variables::System;

/// Scripts from this number up belong to the room.
const FIRST_LOCAL_SCRIPT: i32 = 200;

impl Machine {
    pub fn thread(&self) -> Option<&Thread> {
        self.state.threads.get(self.current?)
    }

    pub fn thread_mut(&mut self) -> Option<&mut Thread> {
        self.state.threads.get_mut(self.current?)
    }

    pub fn read(&self, place: Place) -> Outcome<i32> {
        let variables = &self.state.variables;
        let index = usize::from;
        let value = match place {
            Place::Global(number) => variables.globals.get(index(number)).copied(),
            Place::Bit(number) => variables.bits.get(index(number)).map(|bit| (*bit).into()),
            Place::Local(number) => {
                self.thread().and_then(|it| it.locals.get(index(number)).copied())
            }
        };
        value.ok_or(ScriptError::NoVariable(place))
    }

    pub fn write(&mut self, place: Place, value: i32) -> Outcome {
        let variables = &mut self.state.variables;
        let index = usize::from;
        let written = match place {
            Place::Global(number) => variables.globals.get_mut(index(number)).map(|it| *it = value),
            Place::Bit(number) => variables.bits.get_mut(index(number)).map(|it| *it = value != 0),
            Place::Local(number) => self
                .thread_mut()
                .and_then(|it| it.locals.get_mut(index(number)))
                .map(|it| *it = value),
        };
        written.ok_or(ScriptError::NoVariable(place))
    }

    pub fn code(&self, source: Source) -> Outcome<Block> {
        let (code, number) = match source {
            Source::Global(number) => return Ok(self.game.script(narrow("script", number)?)?),
            Source::Local { room, number } => {
                (self.game.room(room)?.local_scripts.get(&narrow("script", number)?), number)
            }
            Source::Entry(room) => (self.game.room(room)?.entry_script.as_ref(), 0),
            Source::Exit(room) => (self.game.room(room)?.exit_script.as_ref(), 0),
            Source::Object { room, number, .. } => {
                (self.stored_object(room, number)?.code.as_ref(), number)
            }
        };
        code.cloned().ok_or(ScriptError::Missing("script", number))
    }

    /// The script runs at once, up to its first yield, and then its starter goes on.
    pub fn start(
        &mut self,
        source: Source,
        offset: usize,
        traits: Traits,
        arguments: &[i32],
    ) -> Outcome {
        self.code(source)?;
        let id = self.state.threads.add(source, offset, traits, arguments)?;
        self.trace_text("script", || source.to_string());
        self.then([Step::Run(id)]);
        Ok(())
    }

    pub fn start_script(&mut self, number: i32, traits: Traits, arguments: &[i32]) -> Outcome {
        let source = match number {
            0 => return Ok(()),
            ..FIRST_LOCAL_SCRIPT => Source::Global(number),
            _ => Source::Local { room: self.room_resource(), number },
        };
        if !traits.recursive {
            self.stop_script(number);
        }
        self.start(source, 0, traits, arguments)
    }

    /// Starts the script that the game has named in one of the engine's variables, if any.
    pub fn start_hook(&mut self, hook: System, arguments: &[i32]) -> Outcome {
        self.start_script(self.state.variables[hook], Traits::default(), arguments)
    }

    pub fn stop_script(&mut self, number: i32) {
        self.state.threads.stop(|thread| thread.source.is_script(number));
    }

    pub fn stop_current(&mut self) {
        let current = self.current;
        self.state.threads.stop(|thread| Some(thread.id) == current);
        self.suspend(0);
    }

    /// Ends the running script's turn. Its next comes in the first frame `delay` jiffies on.
    pub fn suspend(&mut self, delay: u32) {
        let Some(id) = self.current else { return };
        if let Some(thread) = self.thread_mut() {
            thread.delay = delay;
        }
        self.state.steps.pop_if(|step| matches!(step, Step::Run(running) if *running == id));
    }

    /// Runs instructions until the script yields, starts something, or uses up the jiffy.
    pub fn run_thread(&mut self, id: ThreadId) -> Outcome {
        self.current = Some(id);
        // What it started may have stopped it or frozen it.
        let Some(thread) = self.thread_mut().filter(|it| it.freezes == 0) else { return Ok(()) };
        thread.has_run = true;
        let source = thread.source;
        let code = self.code(source)?;
        self.then([Step::Run(id)]);
        while self.fuel > 0 && matches!(self.state.steps.last(), Some(Step::Run(top)) if *top == id)
        {
            let Some(thread) = self.thread_mut() else { break };
            if thread.offset == code.bytes().len() {
                self.stop_current();
                break;
            }
            thread.last_offset = thread.offset;
            let (instruction, next) = decode(code.bytes(), thread.offset)?;
            thread.offset = next;
            self.perform(&instruction, 0)?;
        }
        Ok(())
    }
}
