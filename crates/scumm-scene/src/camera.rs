//! The camera. It rests on whole strips, and moves by one strip a frame, spread over the jiffies.

use serde::{Deserialize, Serialize};

use crate::{ACTORS, STRIP_WIDTH, WIDTH, are_plausible};

const HALF: i32 = WIDTH / 2;
/// The strips of the view within which an actor can walk without being followed.
const CALM: std::ops::RangeInclusive<i32> = 10..=30;
/// The same for a camera that jumps, and how far past the actor it lands.
const CALM_WHEN_JUMPING: std::ops::RangeInclusive<i32> = 5..=35;
const JUMP_LEAD: i32 = 80;

/// What scripts control through variables.
#[derive(Clone, Copy, Debug)]
pub struct CameraRules {
    pub least: i32,
    pub most: i32,
    pub jumps: bool,
    pub jiffies_per_frame: i32,
}

impl CameraRules {
    fn limit(self, x: i32) -> i32 {
        x.max(self.least).min(self.most).max(HALF)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Camera {
    /// Of the middle of the view.
    pub x: i32,
    /// The actor that was last followed.
    pub subject: usize,
    pub is_following: bool,
    goal: i32,
    is_chasing: bool,
    is_scrolling: bool,
    /// Movement that is owed, in pixels times the jiffies of a frame.
    owed: i32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            x: HALF,
            goal: HALF,
            subject: 0,
            is_following: false,
            is_chasing: false,
            is_scrolling: false,
            owed: 0,
        }
    }
}

fn on_strip(x: i32) -> i32 {
    x - x.rem_euclid(STRIP_WIDTH)
}

impl Camera {
    pub(crate) fn is_coherent(&self) -> bool {
        self.subject < ACTORS && are_plausible(&[self.x, self.goal, self.owed])
    }

    pub(crate) fn left(&self) -> i32 {
        (if self.is_scrolling { self.x } else { on_strip(self.x) }) - HALF
    }

    pub fn is_moving(&self) -> bool {
        self.is_scrolling || on_strip(self.x) != on_strip(self.goal)
    }

    pub(crate) fn reset(&mut self) {
        *self = Self { subject: self.subject, ..Self::default() };
    }

    pub fn cut_to(&mut self, x: i32, rules: CameraRules) {
        *self = Self { x: rules.limit(x), goal: x, subject: self.subject, ..Self::default() };
    }

    pub fn pan_to(&mut self, x: i32) {
        (self.goal, self.is_following, self.is_chasing) = (x, false, false);
    }

    /// Says whether the actor, at `x`, was too far out for the camera to stay.
    pub fn follow(&mut self, actor: usize, x: i32, rules: CameraRules) -> bool {
        let is_out = !CALM.contains(&self.strip_of(x));
        if is_out && (x - self.x).abs() > HALF {
            self.cut_to(x, rules);
        } else if is_out {
            self.goal = x;
        }
        (self.subject, self.is_following, self.is_chasing) = (actor, true, false);
        is_out
    }

    fn strip_of(&self, x: i32) -> i32 {
        x / STRIP_WIDTH - (self.x - HALF) / STRIP_WIDTH
    }

    pub(crate) fn pass_jiffy(&mut self, subject_x: i32, rules: CameraRules) {
        self.aim(subject_x, rules);
        if !self.is_scrolling {
            (self.x, self.owed) = (on_strip(self.x), 0);
        }
        let distance = on_strip(self.goal) - self.x;
        self.owed += STRIP_WIDTH;
        let reach = if rules.jumps { distance.abs() } else { self.owed / rules.jiffies_per_frame };
        self.owed %= rules.jiffies_per_frame;
        self.x += distance.clamp(-reach, reach);
        self.is_scrolling = self.x != on_strip(self.goal);
        self.is_chasing &= self.x != on_strip(subject_x);
    }

    fn aim(&mut self, subject_x: i32, rules: CameraRules) {
        let strip = self.strip_of(subject_x);
        if self.is_following && rules.jumps && !CALM_WHEN_JUMPING.contains(&strip) {
            self.goal = subject_x + JUMP_LEAD * (subject_x - self.x).signum();
        }
        self.is_chasing |= self.is_following && !rules.jumps && !CALM.contains(&strip);
        self.goal = rules.limit(if self.is_chasing { subject_x } else { self.goal });
    }
}
