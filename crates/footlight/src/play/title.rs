//! A title that plays by the wall clock, and can be paused, hurried and rewound.

use std::time::{Duration, Instant};

use footlight_runtime::pace::{self, Step};
use footlight_runtime::{Button, Input, Limit, Point, SaveState, Session, Stop, Time};
use inspector::Inspector;

use super::clock::Clock;
use super::opening::Source;
use crate::arguments::Limits;
use crate::time_machine::TimeMachine;

/// How long the title may keep the window from its events.
const LONGEST_TURN: Duration = Duration::from_millis(25);
const BETWEEN_REWOUND_PICTURES: Duration = Duration::from_millis(25);
const FAST_FORWARD_SPEED: f64 = 4.0;
const MOST_LINKS: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    GoesOn,
    Quit,
    LimitReached,
}

pub struct Title {
    pub session: Session,
    pub time_machine: TimeMachine,
    pub source: Source,
    pub inspector: Inspector,
    /// The slot that the shortcuts save to and load from.
    pub slot: u8,
    pub before_loading: Option<SaveState>,
    /// Whether a state is kept at the end, to resume from.
    pub keeps_place: bool,
    pub stops_at_faults: bool,
    pub has_quit: bool,
    pub links: Vec<String>,
    limit: Limit,
    /// There is none from each change of pace until the next turn.
    clock: Option<Clock>,
    transport: Transport,
    /// A load or a seek has left the title believing in buttons and keys that nobody holds.
    has_moved: bool,
    shown_revision: Option<u64>,
    pointer: Option<Point>,
    buttons_down: Vec<Button>,
    unsent_focus: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
struct Transport {
    is_paused: bool,
    /// By a dialog.
    is_held: bool,
    is_rewinding: bool,
    is_hurried: bool,
    speed: f64,
}

impl Title {
    pub fn new(
        mut session: Session,
        time_machine: TimeMachine,
        source: Source,
        limits: &Limits,
    ) -> Self {
        session.keep_history(Session::HISTORY_BUDGET);
        let time = session.now() + limits.seconds.unwrap_or(Time::NEVER);
        let frames = session.engine().frames().saturating_add(limits.frames.unwrap_or(u64::MAX));
        let (is_paused, is_held, is_rewinding, is_hurried) = Default::default();
        Self {
            session,
            time_machine,
            source,
            inspector: Inspector::default(),
            slot: 1,
            before_loading: None,
            keeps_place: false,
            stops_at_faults: false,
            has_quit: false,
            links: Vec::new(),
            limit: Limit { time, frames },
            clock: None,
            transport: Transport { is_paused, is_held, is_rewinding, is_hurried, speed: 1.0 },
            has_moved: true,
            shown_revision: None,
            pointer: None,
            buttons_down: Vec::new(),
            unsent_focus: None,
        }
    }

    pub fn identity(&self) -> &str {
        &self.time_machine.title().identity
    }

    /// Plays up to the present, or for one turn, or to a fault or a breakpoint.
    pub fn play(&mut self) -> Turn {
        let turn_start = Instant::now();
        if self.transport.is_rewinding {
            let clock = self.start_clock();
            self.session.seek(clock.time_rewound_at(turn_start));
            self.has_moved = true;
        }
        let Some(present) = self.present() else { return Turn::GoesOn };
        loop {
            let Step { lag, until } = pace::step(self.due(), present);
            if lag.is_some() && self.speed() > 1.0 {
                // The host cannot go as fast as it is asked to, which is no lag of the title's.
                self.clock = Some(Clock::new(turn_start, self.due(), self.speed()));
                return Turn::GoesOn;
            }
            if let Some(lag) = lag {
                let at = self.due();
                self.session.send(at, Input::Lag(lag));
            }
            match self.session.advance(Limit { time: until, ..self.limit }) {
                Stop::Quit => {
                    self.has_quit = true;
                    return Turn::Quit;
                }
                Stop::Limit if self.session.now() < until || until == self.limit.time => {
                    return Turn::LimitReached;
                }
                Stop::Limit if until == present => return Turn::GoesOn,
                Stop::Line(_) => return Turn::GoesOn,
                Stop::Fault(_) if self.stops_at_faults => return Turn::GoesOn,
                _ if turn_start.elapsed() > LONGEST_TURN => return Turn::GoesOn,
                _ => {}
            }
        }
    }

    /// When to play again, unless input comes first.
    pub fn next_wake(&self) -> Option<Instant> {
        if self.transport.is_rewinding {
            return Some(Instant::now() + BETWEEN_REWOUND_PICTURES);
        }
        let Some(clock) = self.clock else { return self.is_running().then(Instant::now) };
        clock.moment_of(pace::wake(self.session.now(), self.due().min(self.limit.time))?)
    }

    /// The moment up to which the title has been played, if it is playing at its own pace.
    pub fn moment_reached(&self) -> Option<Instant> {
        let clock = self.clock.filter(|_| self.is_running() && self.speed() == 1.0);
        clock?.moment_of(self.session.now())
    }

    pub fn take_picture_change(&mut self) -> bool {
        let revision = self.session.picture_revision();
        self.shown_revision.replace(revision) != Some(revision)
    }

    pub fn is_running(&self) -> bool {
        let Transport { is_paused, is_held, is_rewinding, .. } = self.transport;
        !(is_paused || is_held || is_rewinding)
    }

    pub fn is_paused(&self) -> bool {
        self.transport.is_paused
    }

    pub fn is_held(&self) -> bool {
        self.transport.is_held
    }

    pub fn is_rewinding(&self) -> bool {
        self.transport.is_rewinding
    }

    pub fn speed(&self) -> f64 {
        let Transport { speed, is_hurried, .. } = self.transport;
        if is_hurried { speed * FAST_FORWARD_SPEED } else { speed }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if !is_paused && self.session.halt().is_some() {
            self.session.resume(footlight_runtime::Step::Continue);
        }
        self.shift(Transport { is_paused, ..self.transport });
    }

    pub fn hold(&mut self, is_held: bool) {
        self.shift(Transport { is_held, ..self.transport });
    }

    pub fn rewind(&mut self, is_rewinding: bool) {
        self.shift(Transport { is_rewinding, ..self.transport });
    }

    pub fn hurry(&mut self, is_hurried: bool) {
        self.shift(Transport { is_hurried, ..self.transport });
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.shift(Transport { speed, ..self.transport });
    }

    /// To be called when anything but [`Title::play`] has changed the session's time.
    pub fn moved(&mut self) {
        (self.clock, self.has_moved) = (None, true);
    }

    /// A title that stands still is sent nothing, which would drop the future of a rewound one.
    pub fn send(&mut self, input: Input) {
        match (self.present(), input) {
            (Some(at), _) => self.session.send(at, input),
            (None, Input::Focus(in_front)) => self.unsent_focus = Some(in_front),
            (None, _) => {}
        }
    }

    pub fn point_at(&mut self, point: Point) {
        if self.has_moved || self.pointer != Some(point) {
            self.send(Input::MouseMove(point));
            self.pointer = self.is_running().then_some(point);
        }
    }

    /// The title sees no release without its press.
    pub fn set_button(&mut self, button: Button, down: bool) {
        match (self.buttons_down.contains(&button), down) {
            (false, true) if self.is_running() => {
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

    pub fn is_being_dragged_in(&self) -> bool {
        !self.buttons_down.is_empty()
    }

    pub fn note_link(&mut self, address: &str) {
        if self.links.len() < MOST_LINKS && !self.links.iter().any(|known| known == address) {
            self.links.push(address.to_owned());
        }
    }

    fn shift(&mut self, transport: Transport) {
        if std::mem::replace(&mut self.transport, transport) != transport {
            self.clock = None;
        }
    }

    fn start_clock(&mut self) -> Clock {
        let clock = Clock::new(Instant::now(), self.session.now(), self.speed());
        *self.clock.get_or_insert(clock)
    }

    /// What the title's clock should show, if it is running.
    fn present(&mut self) -> Option<Time> {
        if !self.is_running() {
            return None;
        }
        if std::mem::take(&mut self.has_moved) {
            self.session.release_hands();
            self.pointer = None;
        }
        if let Some(in_front) = self.unsent_focus.take() {
            self.session.send(Time::ZERO, Input::Focus(in_front));
        }
        Some(self.start_clock().time_at(Instant::now()).min(self.limit.time))
    }

    /// When the title next has work to do.
    fn due(&self) -> Time {
        self.session.next_activity().max(self.session.now())
    }
}
