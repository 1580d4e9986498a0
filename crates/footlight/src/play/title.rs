//! A title that plays by the wall clock.

use std::time::{Duration, Instant};

use footlight_runtime::{Button, Input, Limit, Point, Session, Stop, Time};

use super::pace::{self, Step};
use crate::arguments::Limits;
use crate::time_machine::TimeMachine;

/// How long the title may keep the window from its events.
const LONGEST_TURN: Duration = Duration::from_millis(25);

pub struct Title {
    pub session: Session,
    pub time_machine: TimeMachine,
    start: Time,
    limit: Limit,
    /// When the title's time was `start`. Its first turn sets this, once there is a window.
    origin: Option<Instant>,
    shown_revision: Option<u64>,
    pointer: Option<Point>,
    buttons_down: Vec<Button>,
}

impl Title {
    pub fn new(mut session: Session, time_machine: TimeMachine, limits: &Limits) -> Self {
        let (start, entered) = (session.now(), session.engine().frames());
        let time = start + limits.seconds.unwrap_or(Time::NEVER);
        let limit =
            Limit { time, frames: entered.saturating_add(limits.frames.unwrap_or(u64::MAX)) };
        let (origin, shown_revision, pointer, buttons_down) = Default::default();
        Self { session, time_machine, start, limit, origin, shown_revision, pointer, buttons_down }
    }

    /// Plays up to the present, or for one turn. Says whether there is more to play.
    pub fn play(&mut self) -> bool {
        let turn_start = Instant::now();
        self.origin.get_or_insert(turn_start);
        let present = self.present();
        loop {
            let Step { lag, until } = pace::step(self.due(), present);
            if let Some(lag) = lag {
                let at = self.due();
                self.session.send(at, Input::Lag(lag));
            }
            match self.session.advance(Limit { time: until, ..self.limit }) {
                Stop::Quit => return false,
                Stop::Limit if self.session.now() < until || until == self.limit.time => {
                    return false;
                }
                Stop::Limit if until == present => return true,
                _ if turn_start.elapsed() > LONGEST_TURN => return true,
                _ => {}
            }
        }
    }

    /// When to play again, unless input comes first.
    pub fn next_wake(&self) -> Option<Instant> {
        self.moment_of(pace::wake(self.session.now(), self.due().min(self.limit.time))?)
    }

    /// The moment up to which the title has been played.
    pub fn moment_reached(&self) -> Option<Instant> {
        self.moment_of(self.session.now())
    }

    pub fn take_picture_change(&mut self) -> bool {
        let revision = self.session.picture_revision();
        self.shown_revision.replace(revision) != Some(revision)
    }

    pub fn send(&mut self, input: Input) {
        let at = self.present();
        self.session.send(at, input);
    }

    pub fn point_at(&mut self, point: Point) {
        if self.pointer.replace(point) != Some(point) {
            self.send(Input::MouseMove(point));
        }
    }

    /// The title sees no release without its press.
    pub fn set_button(&mut self, button: Button, down: bool) {
        match (self.buttons_down.contains(&button), down) {
            (false, true) => {
                self.buttons_down.push(button);
                self.send(Input::MouseDown(button));
            }
            (true, false) => {
                self.buttons_down.retain(|&other| other != button);
                self.send(Input::MouseUp(button));
            }
            _ => {}
        }
    }

    fn moment_of(&self, time: Time) -> Option<Instant> {
        self.origin?.checked_add(Duration::from_secs_f64((time - self.start).seconds_f64()))
    }

    /// What the title's clock should show.
    fn present(&self) -> Time {
        let elapsed = self.origin.map_or(Duration::ZERO, |origin| origin.elapsed());
        (self.start + Time::from_seconds_f64(elapsed.as_secs_f64())).min(self.limit.time)
    }

    /// When the title next has work to do.
    fn due(&self) -> Time {
        self.session.next_activity().max(self.session.now())
    }
}
