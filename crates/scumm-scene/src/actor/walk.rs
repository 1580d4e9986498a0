//! Walking: a straight leg to each gate on the route, and a last one to the goal.

use footlight_core::Point;
use serde::{Deserialize, Serialize};

use super::{Actor, Facing, Surroundings};
use crate::{Floor, WalkBox, are_plausible};

/// Steps are in 65,536ths of a pixel.
const ONE: i64 = 1 << 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walk {
    goal: Point,
    goal_box: Option<u8>,
    final_facing: Option<Facing>,
    /// The box that the present leg leads into.
    next_box: Option<u8>,
    leg: Leg,
    heading: Facing,
    needs_route: bool,
    is_striding: bool,
    is_last_leg: bool,
    pub is_turning: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Leg {
    x: Stride,
    y: Stride,
}

/// A leg along one axis.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Stride {
    start: i32,
    end: i32,
    /// For each frame at full scale.
    step: i64,
    fraction: i64,
}

impl Stride {
    fn is_coherent(self) -> bool {
        are_plausible(&[self.start, self.end])
            && self.step.unsigned_abs() < 1 << 48
            && (0..ONE).contains(&self.fraction)
    }

    fn overshoot(self, position: i32) -> i32 {
        (position - self.start).abs() - (self.end - self.start).abs()
    }

    fn advance(&mut self, position: i32, scale: u8) -> i32 {
        let exact = i64::from(position) * ONE + self.fraction + (self.step >> 8) * i64::from(scale);
        self.fraction = exact.rem_euclid(ONE);
        let moved = exact.div_euclid(ONE) as i32;
        if self.overshoot(moved) > 0 { self.end } else { moved }
    }
}

impl Leg {
    /// As fast as the vertical speed allows, unless that is too fast across.
    fn new(start: Point, end: Point, speed: Point) -> Self {
        let (across, down) = (i64::from(end.x - start.x), i64::from(end.y - start.y));
        let led_by = |speed: i32, lead: i64, other: i64| {
            let step = i64::from(speed) * if lead < 0 { -ONE } else { ONE };
            (step * lead.signum().abs(), step * other / if lead == 0 { 1 } else { lead })
        };
        let (mut step_y, mut step_x) = led_by(speed.y, down, across);
        if (step_x / ONE).abs() > speed.x.into() {
            (step_x, step_y) = led_by(speed.x, across, down);
        }
        let stride = |start, end, step| Stride { start, end, step, fraction: 0 };
        Self { x: stride(start.x, end.x, step_x), y: stride(start.y, end.y, step_y) }
    }

    fn end(self) -> Point {
        Point::new(self.x.end, self.y.end)
    }

    fn sideways(self) -> Facing {
        if self.x.step > 0 { Facing::East } else { Facing::West }
    }

    fn lengthways(self) -> Facing {
        if self.y.step > 0 { Facing::South } else { Facing::North }
    }

    fn heading(self) -> Facing {
        let is_steep = (self.y.end - self.y.start).abs() * 3 > (self.x.end - self.x.start).abs();
        if is_steep { self.lengthways() } else { self.sideways() }
    }
}

impl Walk {
    pub fn resting(heading: Facing) -> Self {
        Self { heading, ..Self::default() }
    }

    pub fn is_coherent(&self) -> bool {
        let Self { goal, leg, .. } = self;
        are_plausible(&[goal.x, goal.y]) && leg.x.is_coherent() && leg.y.is_coherent()
    }

    pub fn stop(&mut self) {
        (self.needs_route, self.is_striding) = (false, false);
        (self.is_last_leg, self.is_turning) = (false, false);
    }

    pub fn rest_in(&mut self, walk_box: Option<u8>) {
        self.stop();
        self.goal_box = walk_box;
    }
}

impl Actor {
    /// What scripts are told of its movement: 0 when it is still.
    pub fn motion(&self) -> u8 {
        let Walk { needs_route, is_striding, is_turning, is_last_leg, .. } = self.walk;
        (0..)
            .zip([needs_route, is_striding, is_turning, is_last_leg])
            .map(|(bit, set)| u8::from(set) << bit)
            .sum()
    }

    /// Pixels a frame at full scale.
    pub fn set_speed(&mut self, around: Surroundings, across: u8, down: u8) {
        let speed = Point::new(across.into(), down.into());
        if std::mem::replace(&mut self.speed, speed) != speed && self.motion() != 0 {
            self.begin_leg(around, self.walk.leg.end());
        }
    }

    /// Turns by a quarter each frame. This ends a walk.
    pub fn turn_to(&mut self, facing: Facing) {
        self.walk.stop();
        (self.walk.heading, self.walk.is_turning) = (facing, true);
    }

    /// An actor in another room is there at once.
    pub fn walk_to(&mut self, around: Surroundings, point: Point, facing: Option<Facing>) {
        let floor = around.floor;
        let (goal, _) = self.nearest_place(floor, point);
        if self.room != around.room {
            (self.position, self.facing) = (goal, facing.unwrap_or(self.facing));
            return;
        }
        let (goal, goal_box) = if self.ignores_boxes {
            self.walk_box = None;
            (goal, None)
        } else if floor.contains(self.walk.goal_box, goal) {
            (goal, self.walk.goal_box)
        } else {
            self.nearest_place(floor, goal)
        };
        let is_on_its_way =
            self.motion() != 0 && (self.walk.goal, self.walk.final_facing) == (goal, facing);
        if is_on_its_way && !self.ignores_boxes {
            return;
        }
        if self.position == goal {
            if let Some(facing) = facing.filter(|&facing| facing != self.facing) {
                self.turn_to(facing);
            }
            return;
        }
        let walk = &mut self.walk;
        (walk.goal, walk.goal_box, walk.final_facing, walk.next_box) =
            (goal, goal_box, facing, self.walk_box);
        (walk.needs_route, walk.is_last_leg, walk.is_turning) = (true, false, false);
    }

    /// One frame of walking or turning.
    pub fn walk(&mut self, around: Surroundings) {
        if self.motion() == 0 || self.room != around.room {
            return;
        }
        if !std::mem::take(&mut self.walk.needs_route) {
            if self.walk.is_striding && self.stride(around) {
                return;
            }
            if self.walk.is_last_leg {
                return self.arrive(around);
            }
            if self.walk.is_turning {
                let facing = self.next_facing(around.floor, false);
                self.walk.is_turning = facing != self.facing;
                return self.face(around, facing);
            }
            self.enter_box(around.floor, self.walk.next_box);
        }
        self.follow_route(around);
    }

    fn arrive(&mut self, around: Surroundings) {
        self.walk.stop();
        self.enter_box(around.floor, self.walk.goal_box);
        self.start_animation(around, self.animations.stand);
        if let Some(facing) = self.walk.final_facing.filter(|&facing| facing != self.walk.heading) {
            self.turn_to(facing);
        }
    }

    /// Passes through the gates that it has already reached, and sets off for the next.
    fn follow_route(&mut self, around: Surroundings) {
        let (floor, Walk { goal, goal_box, .. }) = (around.floor, self.walk.clone());
        if self.walk_box.is_none() {
            self.enter_box(floor, goal_box);
            self.walk.next_box = goal_box;
        }
        // A damaged matrix can lead round in a circle.
        for _ in 0..=floor.boxes.len() {
            let Some(here) = self.walk_box.filter(|_| self.walk_box != goal_box) else { break };
            let next = goal_box.and_then(|goal_box| floor.next_box(here, goal_box));
            let Some((from, to)) = floor.get(Some(here)).zip(floor.get(next)) else {
                (self.walk.goal_box, self.walk.is_last_leg) = (self.walk_box, true);
                return;
            };
            self.walk.next_box = next;
            // Boxes that the matrix joins without a common side are entered at their nearest point.
            let crossing = match from.shape.gate_to(to.shape) {
                Some(gate) => gate.crossing(self.position, (next == goal_box).then_some(goal)),
                None => Some(to.shape.nearest(self.position)),
            };
            let Some(crossing) = crossing else { break };
            if self.begin_leg(around, crossing) {
                return;
            }
            self.enter_box(floor, next);
        }
        self.walk.is_last_leg = true;
        self.begin_leg(around, goal);
    }

    /// Takes the first step too. This and [`Self::stride`] tell whether more are to come.
    fn begin_leg(&mut self, around: Surroundings, end: Point) -> bool {
        if self.position == end {
            return false;
        }
        self.walk.leg = Leg::new(self.position, end, self.speed);
        self.walk.heading = self.walk.leg.heading();
        self.stride(around)
    }

    fn stride(&mut self, around: Surroundings) -> bool {
        let facing = self.next_facing(around.floor, true);
        if facing != self.facing
            || !self.walk.is_striding && self.pose.animation != self.animations.walk
        {
            self.face(around, facing);
            self.start_animation(around, self.animations.walk);
        }
        let next_box = self.walk.next_box;
        if self.walk_box != next_box && around.floor.contains(next_box, self.position) {
            self.enter_box(around.floor, next_box);
        }
        let (leg, Point { x, y }) = (&mut self.walk.leg, self.position);
        let has_arrived = leg.x.overshoot(x) >= 0 && leg.y.overshoot(y) >= 0;
        if !has_arrived {
            self.position =
                Point::new(leg.x.advance(x, self.scale_x), leg.y.advance(y, self.scale_y));
        }
        self.walk.is_striding = !has_arrived && self.position != leg.end();
        self.walk.is_striding
    }

    /// A box can mirror the heading, hold it to one axis, or fix it: on a ladder, say.
    fn next_facing(&self, floor: &Floor, is_walking: bool) -> Facing {
        let Walk { heading, leg, .. } = self.walk;
        if self.ignores_boxes {
            return self.facing.turned_towards(heading);
        }
        let flags = floor.get(self.walk_box).map_or(0, |walk_box| walk_box.flags);
        let mirrored = |facing: Facing| {
            let flips = match facing.is_sideways() {
                true => flags & WalkBox::FLIPS_X != 0 || self.classes.flips_x,
                false => flags & WalkBox::FLIPS_Y != 0 || self.classes.flips_y,
            };
            if flips { facing.opposite() } else { facing }
        };
        match (flags & WalkBox::FACING_RULE, mirrored(heading)) {
            (1, _) if is_walking => mirrored(leg.sideways()),
            (2, _) if is_walking => mirrored(leg.lengthways()),
            (1, Facing::East) | (4, _) => Facing::East,
            (1 | 3, _) => Facing::West,
            (2, Facing::North) | (5, _) => Facing::North,
            (2 | 6, _) => Facing::South,
            (_, heading) => self.facing.turned_towards(heading),
        }
    }
}
