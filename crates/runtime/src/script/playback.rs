//! Carries out an input script's lines as their times come.

use std::collections::VecDeque;

use footlight_core::{Engine, Fault, Time};

use super::gesture::Hand;
use super::{Action, Gesture, InputScript, Line, Look};
use crate::PATIENCE;

/// How often `until` looks.
const POLL: Time = Time::from_millis(10);
/// How long a title has to act on an input, at the least, before it is looked at.
const SETTLE: Time = Time::MILLISECOND;

pub(crate) struct Playback {
    name: String,
    /// The lines beyond the next `until`, whose times are not known yet.
    unscheduled: VecDeque<Line>,
    looks: VecDeque<ScheduledLook>,
    hand: Hand,
    start: Time,
    /// The time that the last scheduled line asked for, from which `+` counts.
    written_time: Time,
    /// When the last scheduled line is over, and the next can start.
    free_at: Time,
    /// When the title has seen the last scheduled input.
    settled_at: Time,
    patience: Time,
}

struct ScheduledLook {
    line: usize,
    look: Look,
    first_due: Time,
    due: Time,
}

/// What came of a look.
pub(crate) enum Seen {
    Nothing,
    Screenshot(String),
    Failure(Fault),
}

impl Playback {
    /// `None` if the script has no lines.
    pub(crate) fn start(script: InputScript, engine: &mut dyn Engine) -> Option<Self> {
        if script.lines.is_empty() {
            return None;
        }
        let mut playback = Self {
            name: script.name,
            unscheduled: script.lines.into(),
            looks: VecDeque::new(),
            hand: Hand::default(),
            start: engine.now(),
            written_time: engine.now(),
            free_at: Time::ZERO,
            settled_at: Time::ZERO,
            patience: PATIENCE,
        };
        playback.schedule(engine);
        Some(playback)
    }

    /// Lets an `until` wait for as long as the run lasts.
    pub(crate) fn wait_without_limit(&mut self) {
        self.patience = Time::NEVER;
    }

    pub(crate) fn next_look(&self) -> Option<Time> {
        self.looks.front().map(|look| look.due)
    }

    /// When the script is over, as far as is known. An `until` that has to wait puts this off.
    pub(crate) fn end(&self) -> Time {
        self.free_at.max(self.settled_at).max(self.next_look().unwrap_or_default())
    }

    /// Takes the next look, whose time has come.
    pub(crate) fn look(&mut self, engine: &mut dyn Engine) -> Seen {
        let Some(mut scheduled) = self.looks.pop_front() else { return Seen::Nothing };
        let line = scheduled.line;
        let failure = match &scheduled.look {
            Look::Screenshot(path) => return Seen::Screenshot(path.clone()),
            Look::Expect(expression) => check(engine, expression)
                .map_err(|reason| format!("`expect {expression}` failed: {reason}")),
            Look::Until(expression) => {
                let result = check(engine, expression);
                if result.is_err() && scheduled.due - scheduled.first_due < self.patience {
                    scheduled.due += POLL;
                    self.looks.push_front(scheduled);
                    return Seen::Nothing;
                }
                (self.written_time, self.free_at) = (scheduled.due, scheduled.due);
                self.schedule(engine);
                let seconds = self.patience.seconds();
                result.map_err(|reason| {
                    format!("`until {expression}` gave up after {seconds} s: {reason}")
                })
            }
        };
        failure.map_or_else(|message| Seen::Failure(self.fault(line, message)), |()| Seen::Nothing)
    }

    /// The first check that the end of the run has cut off. `ending` says what ended it.
    pub(crate) fn unmet_check(&self, engine: &mut dyn Engine, ending: &str) -> Option<Fault> {
        let now = engine.now();
        let scheduled = self.looks.iter().map(|look| (look.line, &look.look, look.first_due));
        let unscheduled = self.unscheduled.iter().filter_map(|line| match &line.action {
            Action::Look(look) => Some((line.number, look, Time::NEVER)),
            Action::Gesture(_) => None,
        });
        scheduled.chain(unscheduled).find_map(|(line, look, first_due)| {
            let message = match look {
                Look::Screenshot(_) => return None,
                Look::Until(expression) if first_due <= now => {
                    let reason = check(engine, expression).err()?;
                    format!("{ending} while `until {expression}` was waiting: {reason}")
                }
                Look::Until(expression) => format!("{ending} before `until {expression}`"),
                Look::Expect(expression) => format!("{ending} before `expect {expression}`"),
            };
            Some(self.fault(line, message))
        })
    }

    /// Sends inputs well ahead, so that a script that runs past a limit cannot make them late.
    fn schedule(&mut self, engine: &mut dyn Engine) {
        while let Some(line) = self.unscheduled.pop_front() {
            self.written_time = line.when.following(self.written_time, self.start);
            self.free_at = self.free_at.max(self.written_time);
            match line.action {
                Action::Gesture(gesture) => self.send(&gesture, engine),
                Action::Look(look) => {
                    let waits = matches!(look, Look::Until(_));
                    let due = self.free_at.max(self.settled_at);
                    self.free_at = due;
                    let line = line.number;
                    self.looks.push_back(ScheduledLook { line, look, first_due: due, due });
                    if waits {
                        return;
                    }
                }
            }
        }
    }

    /// A gesture takes at most half the time to the next line. One that has no time at all is
    /// made at its ordinary pace, and the next line follows it.
    fn send(&mut self, gesture: &Gesture, engine: &mut dyn Engine) {
        // A click must be seen to end where it was made, before the pointer leaves for the next.
        let is_late = self.free_at > self.written_time;
        let start = if is_late { self.free_at.max(self.settled_at) } else { self.free_at };
        let next =
            self.unscheduled.front().map(|line| line.when.following(self.written_time, self.start));
        let longest = match next {
            Some(next) if next > start => Time::from_flicks((next - start).flicks() / 2),
            _ => Time::NEVER,
        };
        for (offset, input) in self.hand.perform(gesture, longest) {
            self.free_at = start + offset;
            engine.send(self.free_at, input);
        }
        self.settled_at = self.free_at + SETTLE;
    }

    fn fault(&self, line: usize, message: String) -> Fault {
        Fault::new(message, format!("{}, line {line}", self.name), Vec::new())
    }
}

/// The error says why the expression is not true.
fn check(engine: &mut dyn Engine, expression: &str) -> Result<(), String> {
    match engine.inspect(expression) {
        Ok(answer) if answer.is_true => Ok(()),
        Ok(answer) => Err(format!("its value is {}", answer.text)),
        Err(fault) => Err(fault.message),
    }
}
