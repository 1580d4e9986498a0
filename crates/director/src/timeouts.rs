//! Timeout objects, and the older timeout that measures how long the user has done nothing.

use footlight_core::Time;
use lingo::{HostRef, Str, Symbol, Value};
use serde::{Deserialize, Serialize};

use crate::pool::Pool;
use crate::reference::TIMEOUT;

#[derive(Clone, Serialize, Deserialize)]
pub struct Timeout {
    pub name: Str,
    /// In milliseconds. Without a positive one it only relays events.
    pub period: i32,
    pub due: Time,
    pub handler: Option<Symbol>,
    pub target: Value,
    pub persistent: bool,
}

impl Timeout {
    /// An object that does not run yet.
    pub fn new(name: Str) -> Self {
        Self {
            name,
            period: 0,
            due: Time::NEVER,
            handler: None,
            target: Value::Void,
            persistent: false,
        }
    }

    pub fn set_period(&mut self, period: i32, now: Time) {
        self.period = period;
        self.due = if period > 0 { now + Time::from_millis(period as u64) } else { Time::NEVER };
    }

    /// Moves on to the first beat after `now`. Those that a busy handler let pass are dropped.
    pub fn advance(&mut self, now: Time) {
        let period = Time::from_millis(self.period.max(1) as u64);
        self.due += period * ((now - self.due).flicks() / period.flicks() + 1);
    }
}

/// Every timeout object that a script can reach. Those that run are listed by their movie.
pub type Timeouts = Pool<Timeout, TIMEOUT>;

impl Timeouts {
    /// Of two that are due together, the older one.
    pub fn earliest(&self, running: &[HostRef]) -> Option<(Time, HostRef)> {
        running.iter().filter_map(|&reference| Some((self.get(reference)?.due, reference))).min()
    }
}

/// `the timeoutLength` and its kin.
#[derive(Clone, Serialize, Deserialize)]
pub struct Inactivity {
    /// In ticks. Without a positive one it never runs out.
    pub length: i32,
    /// The ticks that had lapsed at the time `since`.
    lapsed: i32,
    since: Time,
    pub reset_by_key: bool,
    pub reset_by_mouse: bool,
    pub reset_by_play: bool,
}

impl Default for Inactivity {
    fn default() -> Self {
        const THREE_MINUTES: i32 = 3 * 60 * 60;
        Self {
            length: THREE_MINUTES,
            lapsed: 0,
            since: Time::ZERO,
            reset_by_key: true,
            reset_by_mouse: true,
            reset_by_play: false,
        }
    }
}

impl Inactivity {
    pub fn lapsed(&self, now: Time) -> i32 {
        self.lapsed.wrapping_add((now - self.since).ticks() as i32)
    }

    pub fn set_lapsed(&mut self, ticks: i32, now: Time) {
        (self.lapsed, self.since) = (ticks, now);
    }

    pub fn reset_if(&mut self, applies: fn(&Self) -> bool, now: Time) {
        if applies(self) {
            self.set_lapsed(0, now);
        }
    }

    pub fn due(&self) -> Time {
        match self.length {
            1.. => {
                self.since + Time::from_ticks(self.length.saturating_sub(self.lapsed).max(0) as u64)
            }
            _ => Time::NEVER,
        }
    }
}
