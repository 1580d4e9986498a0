//! Answers an inspector, and stops at lines for a debugger.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use footlight_core::inspection::{
    Asset, AssetId, Call, Halt, Inspection, Listing, Preview, Scope, Score, Script, ScriptId,
    Subjects, Table, Variable, Waveform,
};
use footlight_core::{Fault, Output, Time};
use lingo::{LineFinder, Stopped, Value};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Interruption, MESSAGE_WINDOW, Player, fault};
use crate::Vm;
use crate::inspection::scripts::{self, Decompiler};
use crate::inspection::{members, score, tables, variables};
use crate::movie::Movie;
use crate::windows::{STAGE, WindowId};

/// What is run in a copy of the machine is given up after this much of the title's time.
const LONGEST_TRIAL: Time = Time::from_seconds(10);

impl Player {
    fn decompiler(&self) -> Decompiler {
        Decompiler(self.version.0)
    }

    fn halt(&self) -> Option<Halt> {
        match self.interruption? {
            Interruption::Line(halt) => Some(halt),
            Interruption::File => None,
        }
    }

    /// That of the handler that has stopped, or else the stage.
    fn inspected_window(&self) -> WindowId {
        if self.halt().is_some() { self.vm.host.windows.current() } else { STAGE }
    }

    fn inspected_movie(&self) -> &Movie {
        self.vm.host.movie_in(self.inspected_window()).unwrap_or(&self.vm.host.movie)
    }

    /// Runs the machine on from wherever it stopped.
    pub(super) fn take_up(&mut self, until: Time) -> Stopped {
        let stopped = match self.interruption.take() {
            Some(Interruption::File) => self.vm.retry(until),
            Some(Interruption::Line(_)) => self.vm.resume(until),
            None => {
                if self.wants_lines != self.vm.stops_at_lines() {
                    let finder = || Rc::new(self.decompiler()) as Rc<dyn LineFinder>;
                    let finder = self.wants_lines.then(finder);
                    self.vm.stop_at_lines(finder);
                }
                self.vm.run(until)
            }
        };
        if self.wants_lines { stopped } else { pass_lines(&mut self.vm, stopped, until) }
    }

    /// A line is no place that a state can name. So if the machine has stopped at one, this is a
    /// copy that has gone on to the next call, loop edge or task.
    pub(super) fn past_the_line(&self) -> Option<Self> {
        self.halt()?;
        let mut copy = Self { wants_lines: false, ..self.clone() };
        copy.run_machine(Time::ZERO);
        Some(copy)
    }
}

fn pass_lines(vm: &mut Vm, mut stopped: Stopped, until: Time) -> Stopped {
    while let Stopped::Line(_) = stopped {
        stopped = vm.resume(until);
    }
    stopped
}

/// Runs what has been pushed on a copy of the machine.
pub(super) fn finish_trial(copy: &mut Vm) -> Result<Value, Fault> {
    let until = copy.clock + LONGEST_TRIAL;
    let stopped = copy.run(until);
    match pass_lines(copy, stopped, until) {
        Stopped::Returned(value) => Ok(value),
        Stopped::Error(error) => Err(error.into()),
        _ => {
            let error = lingo::Error::new("the expression waits, and so has no value");
            Err(fault(&error, MESSAGE_WINDOW))
        }
    }
}

impl Inspection for Player {
    fn subjects(&self) -> Subjects {
        Subjects {
            has_score: true,
            has_lines: true,
            assets: "Cast",
            tables: tables::NAMES,
            example: "put the frame",
        }
    }

    fn edition(&self) -> u64 {
        let (host, mut hasher) = (&self.vm.host, Xxh3Default::new());
        self.inspected_window().hash(&mut hasher);
        for movie in host.occupied_windows().into_iter().filter_map(|id| host.movie_in(id)) {
            (Rc::as_ptr(&movie.file), &movie.file.path).hash(&mut hasher);
            for (_, library) in movie.casts.in_search_order() {
                (library.stored.as_ref().map(Rc::as_ptr), &library.scripts).hash(&mut hasher);
                for (number, member) in library.changes() {
                    (number, member.map(|member| &member.name)).hash(&mut hasher);
                }
            }
        }
        hasher.finish()
    }

    fn overhear(&mut self, is_on: bool) {
        self.vm.diagnostics.overhear(is_on);
    }

    fn table(&mut self, name: &str) -> Table {
        let window = self.inspected_window();
        tables::named(&mut self.vm, window, name)
    }

    fn score(&self) -> Score {
        score::of(self.inspected_movie())
    }

    fn playhead(&self) -> u32 {
        self.inspected_movie().playhead.frame
    }

    fn assets(&self) -> Vec<Asset> {
        members::all(self.inspected_movie())
    }

    fn preview(&self, asset: AssetId) -> Preview {
        members::preview(&self.vm, self.inspected_movie(), asset)
    }

    fn waveform(&self, asset: AssetId) -> Option<Waveform> {
        members::waveform(self.inspected_movie(), asset)
    }

    fn scripts(&self) -> Vec<Script> {
        scripts::all(&self.vm)
    }

    fn listing(&self, script: ScriptId) -> Option<Listing> {
        self.decompiler().listing(&self.vm, script)
    }

    fn variables(&self, scope: Scope, path: &[usize], most: usize) -> Vec<Variable> {
        variables::of(&self.vm, scope, path, most)
    }

    fn stop_at_lines(&mut self, is_on: bool) {
        self.wants_lines = is_on;
    }

    fn calls(&self) -> Vec<Call> {
        self.decompiler().calls(&self.vm, self.halt())
    }

    fn try_out(&self, call: usize, statement: &str) -> Result<Vec<String>, Fault> {
        let mut copy = self.vm.clone();
        copy.diagnostics.take_output();
        let pushed = copy.push_statements_in(call, statement, MESSAGE_WINDOW);
        pushed.map_err(|error| fault(&error, MESSAGE_WINDOW))?;
        finish_trial(&mut copy)?;
        let printed = |output| if let Output::Print(text) = output { Some(text) } else { None };
        Ok(copy.diagnostics.take_output().into_iter().filter_map(printed).collect())
    }
}
