//! Runs a session as fast as the machine goes.

use std::ops::ControlFlow::{self, Break, Continue};

use footlight_core::{Fault, Limit, Stop, Time};

use crate::time_machine::Mark;
use crate::{Event, PATIENCE, Session};

const DEFAULT_DURATION: Time = Time::from_seconds(10);
/// How much of the title's time passes between deliveries of its output.
const SLICE: Time = Time::from_millis(100);

/// What a run consists of.
///
/// With neither `duration` nor `frames`, it lasts until the end of the input script or the replay,
/// or for ten seconds if there is none. Both count from where the session is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// If there is a list, the title's first frame is played and then these statements are run,
    /// each to its end. `duration` counts from there.
    pub opening: Option<Vec<String>>,
    pub duration: Option<Time>,
    pub frames: Option<u64>,
    /// Statements to run at the limit. One that does not end is an error.
    pub closing: Vec<String>,
    /// Whether to play on after an error.
    pub keep_going: bool,
}

impl Plan {
    /// For [`open_lingo`](crate::open_lingo)'s movie: starts it, runs `statements`, and plays on.
    pub fn for_lingo(statements: Vec<String>, duration: Time) -> Self {
        // With nothing to run first, the duration can end an endless `startMovie`.
        let just_plays = statements.is_empty() && duration > Time::ZERO;
        let opening = (!just_plays).then_some(statements);
        Self { opening, duration: Some(duration), ..Self::default() }
    }
}

/// Its methods break when the run is over: at an error, or because the observer broke.
pub struct Headless<'a> {
    session: &'a mut Session,
    plan: &'a Plan,
    observer: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
}

impl<'a> Headless<'a> {
    pub fn new(
        session: &'a mut Session,
        plan: &'a Plan,
        observer: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Self {
        // Nobody is there to go on from a breakpoint.
        session.stop_debugging();
        Self { session, plan, observer }
    }

    /// Carries out the whole plan. The session's report says how it went.
    pub fn run(mut self) {
        if self.open().is_continue() && self.play().is_continue() {
            self.close();
        }
    }

    pub fn has_quit(&self) -> bool {
        self.session.has_quit()
    }

    /// The plan's first step.
    pub fn open(&mut self) -> ControlFlow<()> {
        let Some(statements) = &self.plan.opening else { return Continue(()) };
        while self.slice(Time::NEVER, 1)? {}
        statements.iter().try_for_each(|statement| self.execute(statement))
    }

    /// Runs a statement to its end, however long that takes.
    pub fn execute(&mut self, statement: &str) -> ControlFlow<()> {
        self.execute_within(statement, Time::NEVER)
    }

    /// The plan's second step: plays to the limit.
    pub fn play(&mut self) -> ControlFlow<()> {
        let start = self.session.now();
        let entered = self.session.engine().frames();
        match (self.plan.duration, self.plan.frames.map(|more| entered.saturating_add(more))) {
            (Some(duration), frames) => self.play_until(start + duration, frames),
            (None, Some(frames)) => self.play_frames(frames),
            (None, None) if self.session.is_replaying() => self.play_recording(),
            (None, None) if self.session.script().is_some() => self.play_script(),
            (None, None) => self.play_until(start + DEFAULT_DURATION, None),
        }
    }

    /// The plan's last step: ends the input script, and runs the closing statements.
    pub fn close(mut self) {
        let failed = self.session.end_script().is_err();
        if self.deliver(failed).is_break() {
            return;
        }
        for statement in &self.plan.closing {
            if self.execute_within(statement, PATIENCE).is_break() {
                return;
            }
        }
    }

    fn play_until(&mut self, end: Time, frames: Option<u64>) -> ControlFlow<()> {
        if let Some(script) = self.session.script() {
            script.wait_without_limit();
        }
        while self.slice(end, frames.unwrap_or(u64::MAX))? {}
        Continue(())
    }

    fn play_script(&mut self) -> ControlFlow<()> {
        loop {
            let now = self.session.now();
            let Some(script) = self.session.script() else { return Continue(()) };
            let end = script.end();
            if (script.next_look().is_none() && end <= now) || self.session.has_quit() {
                return Continue(());
            }
            self.slice(end, u64::MAX)?;
        }
    }

    fn play_recording(&mut self) -> ControlFlow<()> {
        while let Some(next) = self.session.next_mark().map(Mark::limit) {
            self.slice(next.time, next.frames)?;
        }
        Continue(())
    }

    /// A title may pause for good, so frames alone are no limit.
    fn play_frames(&mut self, frames: u64) -> ControlFlow<()> {
        let mut entered = self.session.engine().frames();
        let mut deadline = self.session.now() + PATIENCE;
        while self.slice(deadline, frames)? {
            if self.session.engine().frames() != entered {
                entered = self.session.engine().frames();
                deadline = self.session.now() + PATIENCE;
            }
        }
        if self.session.now() >= deadline {
            let seconds = PATIENCE.seconds();
            self.session.warn(format!(
                "the title entered {entered} of {frames} frames, and then no more for {seconds} s"
            ));
        }
        self.deliver(false)
    }

    fn execute_within(&mut self, statement: &str, patience: Time) -> ControlFlow<()> {
        let deadline = self.session.now() + patience;
        if self.session.has_quit() {
            self.session.warn(format!("the title quit, so `{statement}` was not run"));
            return self.deliver(false);
        }
        if let Err(fault) = self.session.execute(statement) {
            self.session.record_error(&fault);
            return self.deliver(true);
        }
        while self.session.now() < deadline {
            let time = deadline.min(self.session.now() + SLICE);
            if self.advance(time.into())? != Stop::Limit {
                return Continue(());
            }
        }
        let message = format!("the statement had not ended after {} s", patience.seconds());
        self.session.record_error(&Fault::new(message, statement.to_owned(), Vec::new()));
        self.deliver(true)?;
        Break(())
    }

    /// Plays a little. Says whether there is more to play before `end` and `frames`.
    fn slice(&mut self, end: Time, frames: u64) -> ControlFlow<(), bool> {
        // Sound is made even while nothing happens, and must not pile up.
        let lull = if self.session.has_audio() { Time::ZERO } else { self.session.next_activity() };
        let time = end.min(self.session.now().max(lull) + SLICE);
        Continue(match self.advance(Limit { time, frames })? {
            Stop::Limit => time <= self.session.now() && time < end,
            stop => stop != Stop::Quit,
        })
    }

    fn advance(&mut self, limit: Limit) -> ControlFlow<(), Stop> {
        let stop = self.session.advance(limit);
        if stop == Stop::WaitingForFile {
            let message = "a file has not arrived, and a headless run cannot wait".to_owned();
            let title = self.session.engine().describe().name;
            self.session.record_error(&Fault::new(message, title, Vec::new()));
            self.deliver(true)?;
            return Break(());
        }
        self.deliver(matches!(stop, Stop::Fault(_)))?;
        Continue(stop)
    }

    fn deliver(&mut self, failed: bool) -> ControlFlow<()> {
        self.session.take_events().into_iter().try_for_each(&mut *self.observer)?;
        if failed && !self.plan.keep_going { Break(()) } else { Continue(()) }
    }
}

#[cfg(test)]
mod tests;
