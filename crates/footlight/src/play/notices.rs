//! Alerts and errors, shown one at a time along the foot of the window while the title plays on.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use winit::dpi::PhysicalPosition;

use super::lettering::{Canvas, Lettering};

const SHOWN_FOR: Duration = Duration::from_secs(8);
/// Standard error has them all.
const MOST_WAITING: usize = 8;
const MOST_CHARACTERS: usize = 500;

#[derive(Default)]
pub struct Notices {
    /// The first is the one that is shown.
    waiting: VecDeque<String>,
    expiry: Option<Instant>,
    /// Where the banner began when it was last drawn.
    top: Option<u32>,
    changed: bool,
}

impl Notices {
    pub fn post(&mut self, text: String) {
        let text = text.chars().take(MOST_CHARACTERS).collect();
        if self.waiting.len() < MOST_WAITING && !self.waiting.contains(&text) {
            self.waiting.push_back(text);
            self.changed = true;
        }
    }

    pub fn dismiss(&mut self) {
        self.waiting.pop_front();
        (self.expiry, self.top, self.changed) = (None, None, true);
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.dismiss();
    }

    pub fn covers(&self, position: PhysicalPosition<f64>) -> bool {
        self.top.is_some_and(|top| position.y >= f64::from(top))
    }

    /// Lets time pass. Says whether the window must be drawn again.
    pub fn take_change(&mut self, now: Instant) -> bool {
        if self.expiry.is_some_and(|expiry| expiry <= now) {
            self.dismiss();
        }
        if !self.waiting.is_empty() {
            self.expiry.get_or_insert(now + SHOWN_FOR);
        }
        std::mem::take(&mut self.changed)
    }

    pub fn next_change(&self) -> Option<Instant> {
        self.expiry
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, lettering: &Lettering) {
        self.top = self.waiting.front().map(|text| match self.waiting.len() - 1 {
            0 => lettering.banner(canvas, text),
            more => lettering.banner(canvas, &format!("{text}\nClick for {more} more.")),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_distinct_notice_has_its_own_time() {
        let (mut notices, start) = (Notices::default(), Instant::now());
        ["a", "b", "a"].into_iter().for_each(|text| notices.post(text.to_owned()));
        assert!(notices.take_change(start));
        assert!(!notices.take_change(start + SHOWN_FOR / 2));
        assert!(notices.take_change(start + SHOWN_FOR));
        assert_eq!(notices.waiting, ["b"]);
        assert_eq!(notices.next_change(), Some(start + SHOWN_FOR * 2));
    }
}
