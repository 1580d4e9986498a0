//! The camera, which only moves sideways and comes to rest on the edge of a strip.

use serde::{Deserialize, Serialize};

use crate::SCREEN_WIDTH;
use crate::resources::STRIP_WIDTH;

const HALF_SCREEN: i32 = SCREEN_WIDTH / 2;
/// The strips of the screen in which a followed actor leaves the camera alone.
const CALM_STRIPS: std::ops::RangeInclusive<i32> = 10..=30;

/// What the game's variables say about the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CameraLimits {
    pub min_x: i32,
    pub max_x: i32,
    /// It jumps instead of scrolling.
    pub is_fast: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Camera {
    x: i32,
    destination: i32,
    room_width: i32,
    followed: Option<u8>,
    is_catching_up: bool,
    /// What is left over from sharing a frame's strip among its jiffies.
    remainder: i32,
}

impl Camera {
    pub(crate) fn new(room_width: i32) -> Self {
        let x = HALF_SCREEN;
        Self { x, destination: x, room_width, followed: None, is_catching_up: false, remainder: 0 }
    }

    /// The room's x at the middle of the screen.
    pub fn x(&self) -> i32 {
        self.x
    }

    /// The room's x at the left of the screen.
    pub fn left(&self) -> i32 {
        self.x - HALF_SCREEN
    }

    pub fn followed(&self) -> Option<u8> {
        self.followed
    }

    pub fn is_moving(&self) -> bool {
        self.x != self.destination
    }

    /// Stops following, and jumps.
    pub fn set_at(&mut self, x: i32, limits: CameraLimits) {
        self.pan_to(x);
        self.x = self.limited(x, limits);
    }

    /// Stops following, and scrolls.
    pub fn pan_to(&mut self, x: i32) {
        self.release();
        self.destination = aligned(x);
    }

    /// Stops following.
    pub fn release(&mut self) {
        self.followed = None;
        self.is_catching_up = false;
    }

    /// Follows an actor who is at `x`. The camera heads there if the actor is near an edge or
    /// `recentre` is set, and jumps if it is far. Returns whether it was sent anywhere.
    pub fn follow(&mut self, actor: u8, x: i32, recentre: bool, limits: CameraLimits) -> bool {
        self.followed = Some(actor);
        let is_sent = recentre || !CALM_STRIPS.contains(&self.strip_on_screen(x));
        if is_sent {
            let is_far = x.abs_diff(self.x) > HALF_SCREEN.unsigned_abs();
            self.x = self.limited(if is_far { x } else { self.x }, limits);
            self.destination = aligned(x);
        }
        is_sent
    }

    /// One jiffy, out of the `interval` in which the camera covers a strip.
    pub(crate) fn advance(&mut self, actor_x: Option<i32>, limits: CameraLimits, interval: i32) {
        if let Some(x) = actor_x {
            self.watch(x, limits.is_fast);
        }
        self.destination = self.limited(self.destination, limits);
        let (credit, interval) = (self.remainder + STRIP_WIDTH, interval.max(1));
        let reach = if limits.is_fast { i32::MAX } else { credit / interval };
        self.x += (self.destination - self.x).clamp(-reach, reach);
        self.remainder = if self.is_moving() { credit % interval % SCREEN_WIDTH } else { 0 };
        if actor_x.map(aligned) == Some(self.x) {
            self.is_catching_up = false;
        }
    }

    fn watch(&mut self, actor_x: i32, is_fast: bool) {
        /// A fast camera waits until the actor is this near an edge, and then leaps ahead.
        const EDGE_STRIPS: i32 = 5;
        const LEAD: i32 = 80;
        let strip = self.strip_on_screen(actor_x);
        if !is_fast {
            self.is_catching_up |= !CALM_STRIPS.contains(&strip);
        } else if strip < EDGE_STRIPS {
            self.destination = actor_x - LEAD;
        } else if strip > SCREEN_WIDTH / STRIP_WIDTH - EDGE_STRIPS {
            self.destination = actor_x + LEAD;
        }
        if self.is_catching_up {
            self.destination = actor_x;
        }
    }

    fn strip_on_screen(&self, x: i32) -> i32 {
        x / STRIP_WIDTH - self.left() / STRIP_WIDTH
    }

    fn limited(&self, x: i32, limits: CameraLimits) -> i32 {
        let x = x.max(limits.min_x).min(limits.max_x);
        aligned(x.min(self.room_width - HALF_SCREEN).max(HALF_SCREEN))
    }
}

fn aligned(x: i32) -> i32 {
    x - x.rem_euclid(STRIP_WIDTH)
}
