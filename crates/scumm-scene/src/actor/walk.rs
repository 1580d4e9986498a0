//! Walking: straight legs from the gate of one box to the next, a step each frame.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

use super::handle::wrapped;
use super::{ActorHandle, Class, Facing};
use crate::WalkBox;
use crate::floor::NO_BOX;

/// One pixel, in the fixed-point numbers of a stride.
const PIXEL: i64 = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Goal {
    pub position: Option<Point>,
    pub walk_box: u8,
    pub facing: Option<Facing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Motion {
    Still,
    Turning,
    Walking(Walk),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Walk {
    phase: Phase,
    leg: Option<Leg>,
    /// The box that the leg leads into.
    next_box: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Phase {
    Ordered,
    ToGate,
    ToGoal,
}

impl Motion {
    pub fn code(self) -> u8 {
        const IN_LEG: u8 = 2;
        match self {
            Self::Still => 0,
            Self::Turning => 4,
            Self::Walking(walk) => {
                let phase = match walk.phase {
                    Phase::Ordered => 1,
                    Phase::ToGate => 0,
                    Phase::ToGoal => 8,
                };
                phase | walk.leg.map_or(0, |_| IN_LEG)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Leg {
    x: Course,
    y: Course,
}

/// A leg along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Course {
    start: i32,
    end: i32,
    /// For each frame, at full size.
    stride: i64,
    fraction: i64,
}

impl Course {
    fn is_covered(&self, at: i32) -> bool {
        at.abs_diff(self.start) >= self.end.abs_diff(self.start)
    }

    fn step(&mut self, at: i32, scale: u8) -> i32 {
        let exact = i64::from(at) * PIXEL + self.fraction + (self.stride >> 8) * i64::from(scale);
        self.fraction = exact.rem_euclid(PIXEL);
        let at = exact.div_euclid(PIXEL) as i32;
        if at.abs_diff(self.start) > self.end.abs_diff(self.start) { self.end } else { at }
    }
}

impl Leg {
    /// It goes at the full vertical speed, unless that would be too fast across.
    fn new(start: Point, end: Point, speed: Point) -> Self {
        let (across, down) = (i64::from(end.x - start.x), i64::from(end.y - start.y));
        let full = |speed: i32, way: i64| i64::from(speed) * if way < 0 { -PIXEL } else { PIXEL };
        let mut stride = match full(speed.y, down) {
            level if down == 0 => (level * across, 0),
            steep => (steep * across / down, steep),
        };
        if (stride.0 / PIXEL).abs() > speed.x.into() {
            let shallow = full(speed.x, across);
            stride = (shallow, shallow * down / across);
        }
        let course = |start, end, stride| Course { start, end, stride, fraction: 0 };
        Self { x: course(start.x, end.x, stride.0), y: course(start.y, end.y, stride.1) }
    }

    fn end(&self) -> Point {
        Point::new(self.x.end, self.y.end)
    }
}

impl ActorHandle<'_> {
    /// Sets off for the nearest walkable place. An actor in another room gets there at once.
    pub fn walk_to(&mut self, point: Point, facing: Option<Facing>) {
        let (point, _) = self.nearest_place(wrapped(point));
        if !self.is_in_current_room() {
            self.position = point;
            self.facing = facing.unwrap_or(self.facing);
            return;
        }
        let (point, walk_box) = if self.ignores_boxes {
            self.walk_box = NO_BOX;
            (point, NO_BOX)
        } else if self.floor.contains(self.goal.walk_box, point) {
            (point, self.goal.walk_box)
        } else {
            self.nearest_place(point)
        };
        let is_repeat = self.goal.position == Some(point) && self.goal.facing == facing;
        if is_repeat && self.is_moving() && !self.ignores_boxes {
            return;
        }
        if point != self.position {
            self.goal = Goal { position: Some(point), walk_box, facing };
            let leg = if let Motion::Walking(walk) = self.motion { walk.leg } else { None };
            let next_box = self.walk_box;
            self.motion = Motion::Walking(Walk { phase: Phase::Ordered, leg, next_box });
        } else if let Some(facing) = facing.filter(|&facing| facing != self.facing) {
            self.turn_to(facing);
        }
    }

    /// In pixels a frame. An actor in the middle of a leg takes a step at the new speed.
    pub fn set_speed(&mut self, across: u8, down: u8) {
        let speed = Point::new(across.into(), down.into());
        if std::mem::replace(&mut self.speed, speed) != speed
            && let Motion::Walking(mut walk) = self.motion
            && let Some(leg) = walk.leg
        {
            self.start_leg(&mut walk, leg.end());
            self.motion = Motion::Walking(walk);
        }
    }

    /// One frame of walking or turning.
    pub(crate) fn advance(&mut self) {
        match self.motion {
            Motion::Still => {}
            Motion::Turning => match self.next_facing(None) {
                facing if facing == self.facing => self.motion = Motion::Still,
                facing => self.set_facing(facing),
            },
            Motion::Walking(mut walk) => {
                let is_under_way = walk.phase != Phase::Ordered && self.step(&mut walk);
                match walk.phase {
                    _ if is_under_way => {}
                    Phase::Ordered => self.plan(&mut walk),
                    Phase::ToGate => {
                        self.enter_box(walk.next_box);
                        self.plan(&mut walk);
                    }
                    Phase::ToGoal => return self.arrive(),
                }
                self.motion = Motion::Walking(walk);
            }
        }
    }

    /// Starts the next leg that takes any time.
    fn plan(&mut self, walk: &mut Walk) {
        if self.walk_box == NO_BOX {
            self.enter_box(self.goal.walk_box);
            walk.next_box = self.walk_box;
        }
        // A damaged matrix can lead round in a circle.
        for _ in 0..=self.floor.boxes.len() {
            let is_last_box = self.walk_box == self.goal.walk_box;
            if !is_last_box {
                let Some(next) = self.floor.next_box(self.walk_box, self.goal.walk_box) else {
                    break;
                };
                walk.next_box = next;
            }
            let Some(crossing) = self.crossing(walk.next_box).filter(|_| !is_last_box) else {
                walk.phase = Phase::ToGoal;
                self.start_leg(walk, self.goal.position.unwrap_or(self.position));
                return;
            };
            walk.phase = Phase::ToGate;
            if self.start_leg(walk, crossing) {
                return;
            }
            self.enter_box(walk.next_box);
        }
        self.goal.walk_box = self.walk_box;
        walk.phase = Phase::ToGoal;
    }

    /// Where to enter the box `next`, or `None` if the goal can be made for directly.
    fn crossing(&self, next: u8) -> Option<Point> {
        let (here, there) = (self.floor.get(self.walk_box)?.shape, self.floor.get(next)?.shape);
        let goal = self.goal.position.filter(|_| next == self.goal.walk_box);
        match here.gate_to(&there) {
            Some(gate) => gate.crossing(self.position, goal),
            None => Some(there.nearest(self.position).0),
        }
    }

    /// Takes the first step too. Returns whether there is further to go.
    fn start_leg(&mut self, walk: &mut Walk, end: Point) -> bool {
        if end == self.position {
            return false;
        }
        self.wanted_facing = Facing::of_travel(end - self.position);
        let is_setting_off = walk.leg.is_none();
        let leg = Leg::new(self.position, end, self.speed);
        if is_setting_off
            && self.animation != self.animations.walk
            && self.next_facing(Some(&leg)) == self.facing
        {
            self.start_animation(self.animations.walk);
        }
        walk.leg = Some(leg);
        self.step(walk)
    }

    /// Returns whether there is further to go.
    fn step(&mut self, walk: &mut Walk) -> bool {
        let Some(mut leg) = walk.leg.take() else { return false };
        let facing = self.next_facing(Some(&leg));
        if facing != self.facing {
            self.set_facing(facing);
            self.start_animation(self.animations.walk);
        }
        let at = self.position;
        if self.walk_box != walk.next_box && self.floor.contains(walk.next_box, at) {
            self.enter_box(walk.next_box);
        }
        if leg.x.is_covered(at.x) && leg.y.is_covered(at.y) {
            return false;
        }
        self.position = Point::new(leg.x.step(at.x, self.scale_x), leg.y.step(at.y, self.scale_y));
        walk.leg = (self.position != leg.end()).then_some(leg);
        walk.leg.is_some()
    }

    fn arrive(&mut self) {
        self.motion = Motion::Still;
        self.enter_box(self.goal.walk_box);
        self.start_animation(self.animations.stand);
        if let Some(facing) = self.goal.facing.filter(|&facing| facing != self.wanted_facing) {
            self.turn_to(facing);
        }
    }

    /// The facing for this frame. A box such as a ladder can dictate it.
    fn next_facing(&self, leg: Option<&Leg>) -> Facing {
        if self.ignores_boxes {
            return self.facing.turned_towards(self.wanted_facing);
        }
        let flags = self.box_flags();
        let mirrors_x = flags & WalkBox::MIRRORS_X != 0 || self.is(Class::MirroredInX);
        let mirrors_y = flags & WalkBox::MIRRORS_Y != 0 || self.is(Class::MirroredInY);
        let wanted = self.wanted_facing.mirrored(mirrors_x, mirrors_y);
        let is_east = leg.map_or(wanted == Facing::East, |leg| (leg.x.stride > 0) != mirrors_x);
        let is_south = leg.map_or(wanted != Facing::North, |leg| (leg.y.stride > 0) != mirrors_y);
        match flags & WalkBox::FACING_RULE {
            1 if is_east => Facing::East,
            2 if is_south => Facing::South,
            1 | 3 => Facing::West,
            4 => Facing::East,
            2 | 5 => Facing::North,
            6 => Facing::South,
            _ => self.facing.turned_towards(wanted),
        }
    }
}
