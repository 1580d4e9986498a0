//! The effects with which one room leaves and the next appears. The game waits for them.

use std::collections::VecDeque;

use footlight_core::{Point, Rgb};
use serde::{Deserialize, Serialize};

use crate::resources::STRIP_WIDTH;
use crate::{SCREEN_WIDTH, Screen};

/// All that a picture is drawn from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub room: u8,
    pub origin: Point,
    pub screen: Screen,
    pub colours: Vec<Rgb>,
    pub shadows: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Effect {
    Inwards,
    Outwards,
    FromTopLeft,
    FromTopRight,
    FromCorners,
    FromSides,
    /// In blocks of this size.
    Dissolve(Point),
    /// The old picture leaves in this direction, and the new one follows it.
    Scroll(Point),
}

impl Effect {
    /// `None` for a plain cut.
    fn from_code(code: u8) -> Option<Self> {
        Some(match code {
            1 => Self::Inwards,
            2 => Self::FromTopLeft,
            3 => Self::FromTopRight,
            4 => Self::FromCorners,
            5 => Self::Outwards,
            6 => Self::FromSides,
            128 => Self::Dissolve(Point::new(8, 4)),
            130 => Self::Scroll(Point::new(1, 0)),
            131 => Self::Scroll(Point::new(-1, 0)),
            132 => Self::Scroll(Point::new(0, 1)),
            133 => Self::Scroll(Point::new(0, -1)),
            134 | 135 => Self::Dissolve(Point::new(1, 1)),
            _ => return None,
        })
    }

    /// Wipes and scrolls move by about a strip in each.
    pub fn jiffies(self, height: i32) -> i32 {
        let (columns, rows) = (SCREEN_WIDTH / STRIP_WIDTH, height / STRIP_WIDTH);
        let jiffies = match self {
            Self::Inwards | Self::Outwards => (rows + 1) / 2,
            Self::FromTopLeft | Self::FromTopRight | Self::FromCorners => 25,
            Self::FromSides => columns / 2,
            Self::Dissolve(_) => 30,
            Self::Scroll(Point { x: 0, .. }) => rows,
            Self::Scroll(_) => columns,
        };
        jiffies.max(1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Transition {
    pub effect: Effect,
    /// `None` is black.
    pub from: Option<Shot>,
    /// Otherwise it leads to the scene as it is.
    pub ends_in_black: bool,
    pub elapsed: i32,
    pub jiffies: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transitions {
    /// The numbers of the effects for the changes of room to come.
    pub leaving_effect: u8,
    pub entering_effect: u8,
    /// Between the two halves: the entering effect, and what the leaving one left.
    pending: Option<(u8, Option<Shot>)>,
    queue: VecDeque<Transition>,
}

impl Transitions {
    /// While this holds, nothing else of the game should move.
    pub fn is_running(&self) -> bool {
        !self.queue.is_empty()
    }

    /// One jiffy.
    pub fn advance(&mut self) {
        if let Some(running) = self.queue.front_mut() {
            running.elapsed += 1;
            if running.elapsed >= running.jiffies {
                self.queue.pop_front();
            }
        }
    }

    pub(crate) fn running(&self) -> Option<&Transition> {
        self.queue.front()
    }

    /// A room that is left in the frame in which it was entered was never seen.
    pub(crate) fn leave(&mut self, shot: Shot) {
        let left = match self.pending.take() {
            Some((_, left)) => left,
            None if self.leaving_effect == 0 => Some(shot),
            None => {
                let height = shot.screen.bounds(crate::Area::Main).height();
                let effect = Effect::from_code(self.leaving_effect).filter(|_| shot.room != 0);
                let effect = effect.filter(|effect| !matches!(effect, Effect::Scroll(_)));
                self.start(effect, Some(shot), true, height);
                None
            }
        };
        self.pending = Some((self.entering_effect, left));
    }

    /// Has the entering effect lead from `shot` to how this frame ends.
    pub(crate) fn repeat_entering(&mut self, shot: Shot) {
        self.pending.get_or_insert((self.entering_effect, Some(shot)));
    }

    pub(crate) fn end_frame(&mut self, height: i32) {
        if let Some((code, from)) = self.pending.take() {
            self.start(Effect::from_code(code), from, false, height);
        }
    }

    fn start(&mut self, effect: Option<Effect>, from: Option<Shot>, to_black: bool, height: i32) {
        let Some(effect) = effect else { return };
        let jiffies = effect.jiffies(height);
        self.queue.push_back(Transition {
            effect,
            from,
            ends_in_black: to_black,
            elapsed: 0,
            jiffies,
        });
    }
}
