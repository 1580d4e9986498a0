//! A player who understands nothing: seeded random clicks, drags and keys.

use footlight_core::{Button, Engine, Key, Point, Rect, Time};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::gesture::Hand;
use super::keys::chord_typing;
use super::{Chord, Gesture};

/// A title may run a little past the time of a move, whose inputs must still lie ahead.
const REACTION: Time = Time::from_millis(10);
const SHORTEST_PAUSE_MS: u32 = 40;
const LONGEST_PAUSE_MS: u32 = 400;
const LONGEST_HOLD_MS: u32 = 1000;
const CHARACTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABZ0123456789.,-";
/// What games are steered by, and fields edited with.
const CONTROL_KEYS: [Key; 9] = [
    Key::Left,
    Key::Right,
    Key::Up,
    Key::Down,
    Key::Character(' '),
    Key::Return,
    Key::Tab,
    Key::Backspace,
    Key::Shift,
];

pub(crate) struct Monkey {
    seed: u64,
    draws: u64,
    hand: Hand,
    next_move: Time,
}

impl Monkey {
    pub(crate) fn new(seed: u32) -> Self {
        Self { seed: seed.into(), draws: 0, hand: Hand::default(), next_move: REACTION }
    }

    pub(crate) fn next_move(&self) -> Time {
        self.next_move
    }

    /// Sends the inputs of one move, which leaves no button or key down.
    pub(crate) fn act(&mut self, engine: &mut dyn Engine) {
        let mut time = engine.now() + REACTION;
        for (wait, gesture) in self.choose(engine) {
            let start = time + wait;
            for (offset, input) in self.hand.perform(&gesture, Time::NEVER) {
                time = start + offset;
                engine.send(time, input);
            }
        }
        self.next_move = time + self.while_up_to(LONGEST_PAUSE_MS);
    }

    /// Gestures, each with the time to wait before it.
    fn choose(&mut self, engine: &mut dyn Engine) -> Vec<(Time, Gesture)> {
        let areas = engine.live_areas();
        let point = self.aim(engine, &areas);
        let gesture = match self.below(100) {
            0..50 => Gesture::Click(Button::Left, Some(point)),
            50..53 => Gesture::DoubleClick(Some(point)),
            53..55 => Gesture::Click(Button::Right, Some(point)),
            55..68 => Gesture::Drag(point, self.aim(engine, &areas)),
            68..74 => Gesture::Move(point),
            74..78 => {
                let down = Gesture::Down(Button::Left, Some(point));
                return self.hold(down, Gesture::Up(Button::Left, None));
            }
            78..86 => Gesture::Keys(vec![chord_typing(self.among(CHARACTERS).into())]),
            86..94 => Gesture::Keys(vec![self.control_key()]),
            _ => {
                let key = self.control_key();
                return self.hold(Gesture::KeyDown(key.clone()), Gesture::KeyUp(key));
            }
        };
        vec![(Time::ZERO, gesture)]
    }

    fn hold(&mut self, press: Gesture, release: Gesture) -> Vec<(Time, Gesture)> {
        vec![(Time::ZERO, press), (self.while_up_to(LONGEST_HOLD_MS), release)]
    }

    /// Mostly at a live area. Many titles ask where the mouse is, though, and so have none.
    fn aim(&mut self, engine: &mut dyn Engine, areas: &[Rect]) -> Point {
        let area = if areas.is_empty() || self.below(5) == 0 {
            let picture = engine.picture();
            Rect::new(0, 0, picture.width() as i32, picture.height() as i32)
        } else {
            self.among(areas)
        };
        let [x, y] = [area.width(), area.height()].map(|side| self.below(side.max(1) as u32));
        area.top_left() + Point::new(x as i32, y as i32)
    }

    fn control_key(&mut self) -> Chord {
        Chord { held: Vec::new(), key: self.among(&CONTROL_KEYS) }
    }

    fn while_up_to(&mut self, longest_ms: u32) -> Time {
        Time::from_millis((SHORTEST_PAUSE_MS + self.below(longest_ms - SHORTEST_PAUSE_MS)).into())
    }

    fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.draws += 1;
        (xxh3_64_with_seed(&self.draws.to_le_bytes(), self.seed) % u64::from(bound)) as u32
    }
}
