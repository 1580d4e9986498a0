//! What the user is doing now, and what they did that the movie has yet to hear of.

use std::collections::{BTreeSet, VecDeque};

use footlight_core::{Button, Input, Key, Point, Time};
use serde::{Deserialize, Serialize};

use super::keys;

/// Like the system's own queue, this one loses what comes while it is full.
const QUEUE_LENGTH: usize = 64;
const DOUBLE_CLICK_TIME: Time = Time::from_millis(500);
const DOUBLE_CLICK_DISTANCE: u32 = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Devices {
    pub pointer: Point,
    pub left_down: bool,
    pub right_down: bool,
    in_background: bool,
    held: BTreeSet<Key>,
    /// The latest key to go down, while it is held.
    pub pressed: Option<Keystroke>,
    queue: VecDeque<Happening>,
    /// The pointer has moved since rollovers were last looked at.
    moved: bool,
    /// A frame has been entered since then.
    new_frame: bool,
    /// Another window, or a menu, has the pointer.
    covered: bool,
    /// Where the last click was, unless it was the second of a pair.
    first_click: Option<Point>,
    pub last_click: Time,
    pub last_key: Time,
    pub last_roll: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keystroke {
    pub key: Key,
    /// `the key`.
    pub character: Option<char>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Happening {
    Press {
        button: Button,
        at: Point,
        double: bool,
    },
    Release {
        button: Button,
        at: Point,
    },
    KeyDown(Keystroke),
    KeyUp(Keystroke),
    Focus(bool),
    /// Time to see what is under the pointer.
    Hover {
        new_frame: bool,
    },
}

impl Devices {
    pub fn apply(&mut self, input: Input, now: Time) {
        let at = self.pointer;
        let happening = match input {
            Input::MouseMove(point) if point != at => {
                (self.pointer, self.moved, self.last_roll) = (point, true, now);
                return;
            }
            Input::MouseDown(button) => {
                *self.button_mut(button) = true;
                Happening::Press { button, at, double: self.pair_click(now) }
            }
            Input::MouseUp(button) if std::mem::take(self.button_mut(button)) => {
                Happening::Release { button, at }
            }
            Input::KeyDown { key, text } => {
                self.held.insert(key);
                if keys::is_modifier(key) {
                    return;
                }
                let stroke = Keystroke { key, character: keys::character(key, text) };
                (self.pressed, self.last_key) = (Some(stroke), now);
                Happening::KeyDown(stroke)
            }
            Input::KeyUp(key) if self.held.remove(&key) && !keys::is_modifier(key) => {
                let latest = self.pressed.take_if(|stroke| stroke.key == key);
                let plain = Keystroke { key, character: keys::character(key, None) };
                Happening::KeyUp(latest.unwrap_or(plain))
            }
            Input::Focus(in_front) if in_front == self.in_background => {
                self.in_background = !in_front;
                Happening::Focus(in_front)
            }
            _ => return,
        };
        if self.queue.len() < QUEUE_LENGTH {
            self.queue.push_back(happening);
        }
    }

    /// Takes note of what another movie gets the event for.
    pub fn overhear(&mut self, input: Input, now: Time) {
        let queued = self.queue.len();
        self.apply(input, now);
        self.queue.truncate(queued);
    }

    pub fn set_covered(&mut self, covered: bool) {
        self.moved |= std::mem::replace(&mut self.covered, covered) != covered;
    }

    pub fn is_covered(&self) -> bool {
        self.covered
    }

    fn button_mut(&mut self, button: Button) -> &mut bool {
        if button == Button::Right { &mut self.right_down } else { &mut self.left_down }
    }

    /// Whether a click now completes a double click.
    fn pair_click(&mut self, now: Time) -> bool {
        let is_near = |first: Point| {
            first.x.abs_diff(self.pointer.x).max(first.y.abs_diff(self.pointer.y))
                <= DOUBLE_CLICK_DISTANCE
        };
        let double =
            now - self.last_click <= DOUBLE_CLICK_TIME && self.first_click.is_some_and(is_near);
        self.first_click = (!double).then_some(self.pointer);
        self.last_click = now;
        double
    }

    /// Sprites may have moved under a pointer that has not.
    pub fn look_again(&mut self) {
        self.new_frame = true;
    }

    pub(super) fn next_happening(&mut self) -> Option<Happening> {
        if self.moved || self.new_frame {
            self.moved = false;
            return Some(Happening::Hover { new_frame: std::mem::take(&mut self.new_frame) });
        }
        self.queue.pop_front()
    }

    pub fn flush(&mut self) {
        self.queue.clear();
    }

    pub fn flush_some(&mut self, clicks: bool, keys: bool) {
        self.queue.retain(|happening| match happening {
            Happening::Press { .. } | Happening::Release { .. } => !clicks,
            Happening::KeyDown(_) | Happening::KeyUp(_) => !keys,
            _ => true,
        });
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        self.held.iter().copied()
    }

    /// Whether the button has been down ever since the last `mouseDown`.
    pub fn still_down(&self) -> bool {
        let is_release = |happening: &Happening| {
            matches!(happening, Happening::Release { button: Button::Left, .. })
        };
        self.left_down && !self.queue.iter().any(is_release)
    }
}

/// What the latest events said, which lags behind the devices while a handler runs.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Heard {
    pub click_loc: Point,
    pub double_click: bool,
    pub key: Option<Keystroke>,
}
