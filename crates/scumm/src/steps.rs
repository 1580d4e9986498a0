//! The one stack of what is still to be done. Scripts nest on it, never on Rust's own.

use footlight_core::{Fault, Stop};
use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::ops::Evaluation;
use crate::rooms::RoomStep;
use crate::scripts::{ThreadId, Traits};
use crate::tick::Phase;
use crate::variables::System;

const MOST_STEPS: usize = 512;
/// A script that keeps a frame from ending for this long is given up.
const PATIENCE_SECONDS: u32 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Step {
    Frame(Phase),
    Room(RoomStep),
    /// Runs a script up to its next yield.
    Run(ThreadId),
    Evaluate(ThreadId, Evaluation),
    /// Starts a script, with arguments.
    Script(i32, Vec<i32>),
    /// Starts the script that a variable names by then.
    Hook(System),
    Clear(System),
    CutsceneOpened,
    /// Shows a new room before the end of the frame.
    Appear,
    /// Nothing else happens until the screen's transition is over.
    AwaitTransition,
    /// A front end's statement has ended.
    Executed,
    Restart,
    Quit,
}

impl Step {
    fn thread(&self) -> Option<ThreadId> {
        match self {
            Self::Run(id) | Self::Evaluate(id, _) => Some(*id),
            _ => None,
        }
    }
}

impl Machine {
    /// These come next, in this order, ahead of all that was waiting.
    pub fn then(&mut self, steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>) {
        self.state.steps.extend(steps.into_iter().rev());
    }

    /// Counts work against the jiffy's allowance, in which an instruction is about one.
    pub fn spend(&mut self, work: usize) {
        self.fuel = self.fuel.saturating_sub(work);
    }

    /// Works until the stack is empty or the jiffy is used up, unless there is a reason to stop.
    pub fn finish_jiffy(&mut self) -> Option<Stop> {
        while self.is_in_jiffy {
            self.current = None;
            let outcome = match self.state.steps.pop() {
                Some(Step::Executed) => return Some(Stop::Executed),
                Some(step) => self.take_step(step),
                None => break,
            };
            if let Err(error) = outcome {
                return Some(Stop::Fault(self.give_up(&error)));
            }
        }
        self.is_in_jiffy = false;
        self.has_quit.then_some(Stop::Quit)
    }

    fn take_step(&mut self, step: Step) -> Outcome {
        if self.fuel == 0 || self.state.steps.len() > MOST_STEPS {
            return self.postpone(step);
        }
        self.spend(1);
        match step {
            Step::Frame(phase) => self.run_phase(phase)?,
            Step::Room(step) => self.take_room_step(step)?,
            Step::Run(id) => self.run_thread(id)?,
            Step::Evaluate(id, evaluation) => self.resume_expression(id, evaluation)?,
            Step::Script(number, arguments) => {
                self.start_script(number, Traits::default(), &arguments)?;
            }
            Step::Hook(hook) => self.start_hook(hook, &[])?,
            Step::Clear(variable) => self.state.variables[variable] = 0,
            Step::Appear => self.appear()?,
            Step::CutsceneOpened => self.state.cutscenes.opener = None,
            Step::AwaitTransition if self.state.scene.is_in_transition() => {
                self.then([step]);
                self.is_in_jiffy = false;
            }
            Step::AwaitTransition | Step::Executed => {}
            Step::Restart => self.restart(),
            Step::Quit => (self.has_quit, self.is_in_jiffy) = (true, false),
        }
        Ok(())
    }

    /// The clock goes on, so a script that polls a timer without yielding still gets there.
    fn postpone(&mut self, step: Step) -> Outcome {
        self.then([step]);
        self.is_in_jiffy = false;
        self.state.clock.overrun += 1;
        if self.state.steps.len() > MOST_STEPS {
            Err(ScriptError::TooDeep("scripts"))
        } else if self.state.clock.overrun > PATIENCE_SECONDS * 60 {
            Err(ScriptError::NeverYields(PATIENCE_SECONDS))
        } else {
            Ok(())
        }
    }

    /// Stops the script at fault. When it is a runaway, so do those that started it.
    fn give_up(&mut self, error: &ScriptError) -> Fault {
        let mut callers: Vec<_> = self.state.steps.iter().rev().filter_map(Step::thread).collect();
        callers.dedup();
        let is_runaway = matches!(error, ScriptError::TooDeep(_) | ScriptError::NeverYields(_));
        let culprit = self.current.or(callers.first().copied().filter(|_| is_runaway));
        let place = |id| {
            let thread = self.state.threads.get(id)?;
            Some(format!("{}, offset 0x{:04X}", thread.source, thread.last_offset))
        };
        let room = format!("room {}", self.room());
        let location = culprit.and_then(place).map_or(room.clone(), |at| format!("{room}, {at}"));
        let call_stack = callers.iter().copied().filter_map(place).collect();
        self.state
            .threads
            .stop(|it| Some(it.id) == culprit || (is_runaway && callers.contains(&it.id)));
        if is_runaway {
            self.state.steps.retain(|step| matches!(step, Step::Frame(_) | Step::Executed));
            self.state.clock.overrun = 0;
            self.state.cutscenes.opener = None;
        }
        Fault::new(error.to_string(), location, call_stack)
    }
}
