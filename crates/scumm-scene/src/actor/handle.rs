//! What can be done to an actor that involves its costume or the room.

use std::ops::{Deref, DerefMut};

use footlight_core::Point;

use super::pose::Pose;
use super::walk::{Goal, Motion};
use super::{Actor, Class, Facing};
use crate::floor::NO_BOX;
use crate::{Costume, Error, Floor, Game, WalkBox};

/// An actor, together with what it needs to know of its surroundings.
pub struct ActorHandle<'a> {
    pub(crate) actor: &'a mut Actor,
    pub(crate) game: &'a Game,
    pub(crate) floor: &'a Floor,
    pub(crate) current_room: u8,
}

impl Deref for ActorHandle<'_> {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        self.actor
    }
}

impl DerefMut for ActorHandle<'_> {
    fn deref_mut(&mut self) -> &mut Actor {
        self.actor
    }
}

/// Positions are 16-bit numbers in the games.
pub(super) fn wrapped(point: Point) -> Point {
    Point::new((point.x as i16).into(), (point.y as i16).into())
}

impl<'a> ActorHandle<'a> {
    pub fn is_in_current_room(&self) -> bool {
        self.room == self.current_room
    }

    /// Puts the actor at the nearest walkable place, and shows or hides it as its room demands.
    pub fn place(&mut self, position: Point) {
        self.position = wrapped(position);
        match (self.is_in_current_room(), self.is_visible) {
            (true, true) => {
                self.stand_if_moving();
                self.settle();
            }
            (true, false) => self.show(),
            (false, _) => self.hide(),
        }
    }

    /// Where the actor would end up if it were sent to `point`.
    pub fn nearest_walkable(&self, point: Point) -> Point {
        self.nearest_place(wrapped(point)).0
    }

    /// A costume that cannot be read is still worn, and shows nothing.
    pub fn set_costume(&mut self, number: u16) -> Result<(), Error> {
        let was_visible = self.is_visible;
        self.hide();
        self.costume = number;
        self.is_costume_new = true;
        self.pose = Pose::default();
        self.colours.fill(Actor::COSTUME_COLOUR);
        if was_visible {
            self.show();
        }
        if number == 0 { Ok(()) } else { self.game.costume(number).map(drop) }
    }

    /// The script's command: an animation, or from 244 up, a facing and what to do with it.
    pub fn animate(&mut self, code: u8) {
        let facing = Facing::from_code(code);
        match code {
            252.. => {
                self.start_animation(self.animations.stand);
                self.motion = Motion::Still;
            }
            248.. => {
                if self.motion == Motion::Turning {
                    self.motion = Motion::Still;
                }
                self.set_facing(facing);
            }
            244.. => self.turn_to(facing),
            _ => self.start_animation(code),
        }
    }

    /// The five numbers from 56 stand for the actor's own [`crate::Animations`].
    pub fn start_animation(&mut self, animation: u8) {
        const FIRST_ALIAS: u8 = 56;
        let own = self.animations;
        let aliases = [own.initial, own.walk, own.stand, own.start_talking, own.stop_talking];
        let alias = aliases.get(usize::from(animation.wrapping_sub(FIRST_ALIAS)));
        let animation = alias.copied().unwrap_or(animation);
        let Some(costume) = self.worn().filter(|_| self.is_in_current_room()) else { return };
        if animation == own.initial {
            self.pose = Pose::default();
        }
        self.actor.pose.start(costume, animation, self.actor.facing);
        self.animation = animation;
        self.frames_waited = 0;
    }

    /// At once.
    pub fn set_facing(&mut self, facing: Facing) {
        if std::mem::replace(&mut self.facing, facing) != facing
            && let Some(costume) = self.worn()
        {
            self.pose.turn(costume, facing);
        }
    }

    /// By a quarter turn a frame. It ends any walk.
    pub fn turn_to(&mut self, facing: Facing) {
        self.wanted_facing = facing;
        self.motion = Motion::Turning;
    }

    /// Turns to the east or the west, whichever `x` is in.
    pub fn turn_to_x(&mut self, x: i32) {
        self.turn_to(if x > self.position.x { Facing::East } else { Facing::West });
    }

    /// Ends a walk or a turn, and leaves the animation running.
    pub fn stop(&mut self) {
        self.motion = Motion::Still;
    }

    pub(crate) fn show(&mut self) {
        if self.current_room == 0 || self.is_visible {
            return;
        }
        self.settle();
        if std::mem::take(&mut self.is_costume_new) {
            self.start_animation(self.animations.initial);
        }
        self.motion = Motion::Still;
        self.is_visible = true;
    }

    pub(crate) fn hide(&mut self) {
        if self.is_visible {
            self.stand_if_moving();
            self.is_visible = false;
            self.pose.wants_sound = false;
            self.bounds = None;
        }
    }

    pub(crate) fn step_animation(&mut self) {
        let Some(costume) = self.worn() else { return };
        self.frames_waited = self.frames_waited.saturating_add(1);
        if self.frames_waited >= self.animation_delay {
            self.frames_waited = 0;
            self.pose.step(costume);
        }
    }

    pub(super) fn worn(&self) -> Option<&'a Costume> {
        self.game.costume(self.costume).ok().filter(|_| self.costume != 0)
    }

    pub(super) fn nearest_place(&self, point: Point) -> (Point, u8) {
        if self.ignores_boxes {
            return (point, NO_BOX);
        }
        self.floor.nearest(point, self.is(Class::Player))
    }

    pub(super) fn enter_box(&mut self, number: u8) {
        self.walk_box = number;
        if !self.ignores_boxes {
            self.scale_x = self.floor.scale(number, self.position.y);
            self.scale_y = self.scale_x;
        }
    }

    pub(super) fn box_flags(&self) -> u8 {
        self.floor.get(self.walk_box).map_or(0, |found| found.flags)
    }

    fn stand_if_moving(&mut self) {
        if self.is_moving() {
            self.motion = Motion::Still;
            self.start_animation(self.animations.stand);
        }
    }

    fn settle(&mut self) {
        let (position, walk_box) = self.nearest_place(self.position);
        self.position = position;
        self.goal = Goal { position: None, walk_box, facing: None };
        self.enter_box(walk_box);
        self.motion = Motion::Still;
        self.pose.wants_sound = false;
        if walk_box != NO_BOX && self.box_flags() & WalkBox::FACING_RULE != 0 {
            self.turn_to(self.facing);
        }
    }
}
