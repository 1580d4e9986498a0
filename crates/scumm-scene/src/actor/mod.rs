//! Actors: where they are, how they walk, and what their costumes show.

mod facing;
mod figure;
mod pose;
mod walk;

use footlight_core::Point;
use serde::{Deserialize, Serialize};

pub use facing::Facing;
pub use figure::Figure;
use pose::Pose;
use walk::Walk;

use crate::floor::FULL_SCALE;
use crate::{Costume, Floor, Game, WalkBox, are_plausible};

/// The room that is on show.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub game: &'a Game,
    pub floor: &'a Floor,
    pub room: u8,
}

/// The animations that the engine starts by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Animations {
    pub init: u8,
    pub walk: u8,
    pub stand: u8,
    pub talk_start: u8,
    pub talk_stop: u8,
}

impl Default for Animations {
    fn default() -> Self {
        Self { init: 1, walk: 2, stand: 3, talk_start: 4, talk_stop: 5 }
    }
}

/// The classes of the object with the actor's number that bear on it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Classes {
    pub never_clips: bool,
    pub flips_x: bool,
    pub flips_y: bool,
    pub is_player: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub room: u8,
    pub position: Point,
    pub elevation: i32,
    pub facing: Facing,
    /// It is in the room on show, and has been put there.
    pub is_visible: bool,
    pub walk_box: Option<u8>,
    pub costume: u16,
    /// Room colours that replace the costume's.
    pub colours: [Option<u8>; 32],
    pub scale_x: u8,
    pub scale_y: u8,
    pub width: i32,
    pub talk_colour: u8,
    /// Played when an animation asks for it.
    pub sound: u16,
    /// Frames to each step of an animation; 0 is 1.
    pub animation_speed: u8,
    pub animations: Animations,
    pub ignores_boxes: bool,
    /// A z-plane that hides it whatever its box, or 0.
    pub forced_plane: u8,
    pub shadow_mode: u8,
    pub classes: Classes,
    speed: Point,
    walk: Walk,
    pose: Pose,
    is_costume_new: bool,
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            room: 0,
            position: Point::default(),
            elevation: 0,
            facing: Facing::South,
            is_visible: false,
            walk_box: Some(0),
            costume: 0,
            colours: [None; 32],
            scale_x: FULL_SCALE,
            scale_y: FULL_SCALE,
            width: 24,
            talk_colour: 15,
            sound: 0,
            animation_speed: 0,
            animations: Animations::default(),
            ignores_boxes: false,
            forced_plane: 0,
            shadow_mode: 0,
            classes: Classes::default(),
            speed: Point::new(8, 2),
            walk: Walk::default(),
            pose: Pose::default(),
            is_costume_new: false,
        }
    }
}

impl Actor {
    pub(crate) fn is_coherent(&self) -> bool {
        let Self { position, elevation, width, speed, .. } = *self;
        are_plausible(&[position.x, position.y, elevation, width, speed.x, speed.y])
            && self.walk.is_coherent()
    }

    /// Stops it and restores its settings and classes, but not its place or costume.
    pub fn reset(&mut self) {
        *self = Self {
            room: self.room,
            position: self.position,
            facing: self.facing,
            is_visible: self.is_visible,
            walk_box: self.walk_box,
            costume: self.costume,
            colours: self.colours,
            is_costume_new: self.is_costume_new,
            pose: std::mem::take(&mut self.pose),
            walk: Walk::resting(self.facing),
            ..Self::default()
        };
    }

    /// Puts it somewhere at once. In the room on show, that is the nearest place in a box.
    pub fn place(&mut self, around: Surroundings, room: u8, position: Point) {
        (self.room, self.position) = (room, within_range(position));
        if room != around.room {
            self.hide(around);
        } else if self.is_visible {
            self.halt(around);
            self.settle(around);
        } else {
            self.show(around);
        }
    }

    /// For each actor of a room as that is entered.
    pub fn show(&mut self, around: Surroundings) {
        if around.room == 0 || self.is_visible {
            return;
        }
        self.settle(around);
        if std::mem::take(&mut self.is_costume_new) {
            self.start_animation(around, self.animations.init);
        }
        self.walk.stop();
        self.is_visible = true;
    }

    /// For each actor as a room is left.
    pub fn hide(&mut self, around: Surroundings) {
        if std::mem::take(&mut self.is_visible) {
            self.halt(around);
        }
    }

    /// Ends a walk or a turn, and leaves the animation as it is.
    pub fn stop(&mut self) {
        self.walk.stop();
    }

    /// The one that was started last.
    pub fn animation(&self) -> u8 {
        self.pose.animation
    }

    fn halt(&mut self, around: Surroundings) {
        if self.motion() != 0 {
            self.walk.stop();
            self.start_animation(around, self.animations.stand);
        }
    }

    fn settle(&mut self, around: Surroundings) {
        let (position, walk_box) = self.nearest_place(around.floor, self.position);
        self.position = position;
        self.enter_box(around.floor, walk_box);
        self.walk.rest_in(walk_box);
        if around.floor.get(walk_box).is_some_and(|it| it.flags & WalkBox::FACING_RULE != 0) {
            self.turn_to(self.facing);
        }
    }

    /// Where it would end up if it were sent to a point.
    pub fn nearest_place(&self, floor: &Floor, point: Point) -> (Point, Option<u8>) {
        let point = within_range(point);
        if self.ignores_boxes {
            (point, None)
        } else {
            floor.nearest(point, self.classes.is_player)
        }
    }

    fn enter_box(&mut self, floor: &Floor, walk_box: Option<u8>) {
        self.walk_box = walk_box;
        self.rescale(floor);
    }

    fn rescale(&mut self, floor: &Floor) {
        if !self.ignores_boxes {
            self.scale_x = floor.scale(self.walk_box, self.position.y);
            self.scale_y = self.scale_x;
        }
    }

    pub fn wear(&mut self, around: Surroundings, costume: u16) {
        let was_visible = self.is_visible;
        self.hide(around);
        (self.costume, self.is_costume_new) = (costume, true);
        (self.pose, self.colours) = (Pose::default(), [None; 32]);
        if was_visible {
            self.show(around);
        }
    }

    /// A costume that cannot be read does not move. [`Figure::paint`] reports why.
    fn worn<'a>(&self, around: Surroundings<'a>) -> Option<&'a Costume> {
        around.game.costume(self.costume).ok().filter(|_| self.costume != 0)
    }

    /// What scripts ask for by number: an animation, or at the top of the range a stop or a turn.
    pub fn animate(&mut self, around: Surroundings, request: u8) {
        match request {
            0xFC.. => {
                self.start_animation(around, self.animations.stand);
                self.walk.stop();
            }
            0xF8.. => {
                self.walk.is_turning = false;
                self.face(around, Facing::from_code(request));
            }
            0xF4.. => self.turn_to(Facing::from_code(request)),
            _ => self.start_animation(around, request),
        }
    }

    pub fn start_animation(&mut self, around: Surroundings, animation: u8) {
        const FIRST_ALIAS: u8 = 0x38;
        let Animations { init, walk, stand, talk_start, talk_stop } = self.animations;
        let aliases = [init, walk, stand, talk_start, talk_stop];
        let animation =
            *aliases.get(usize::from(animation.wrapping_sub(FIRST_ALIAS))).unwrap_or(&animation);
        if let Some(costume) = self.worn(around).filter(|_| self.room == around.room) {
            if animation == init {
                self.pose = Pose::default();
            }
            self.pose.start(costume, animation, self.facing);
        }
    }

    /// Turns at once.
    pub fn face(&mut self, around: Surroundings, facing: Facing) {
        if std::mem::replace(&mut self.facing, facing) != facing
            && let Some(costume) = self.worn(around)
        {
            self.pose.turn(costume, facing);
        }
    }

    /// How often the animation has passed a counting mark since it started.
    pub fn animation_count(&self) -> i32 {
        self.pose.count
    }

    /// Once a frame, after walking: what the frame shows of the actor, and whether its sound is
    /// due. The animation then moves on.
    pub fn take_figure(&mut self, around: Surroundings) -> Option<(Figure, bool)> {
        if self.room != around.room || around.room == 0 || self.costume == 0 {
            return None;
        }
        self.rescale(around.floor);
        let costume = self.worn(around);
        let plane = match self.forced_plane {
            0 if self.classes.never_clips => 0,
            0 => around.floor.get(self.walk_box).map_or(0, |walk_box| walk_box.plane),
            forced => forced,
        };
        let figure = Figure {
            costume: self.costume,
            cels: costume.map(|costume| self.pose.cels(costume)).unwrap_or_default(),
            feet: self.position - Point::new(0, self.elevation),
            faces_west: self.facing == Facing::West,
            scale: [self.scale_x, self.scale_y],
            colours: self.colours,
            plane,
            shadow_mode: self.shadow_mode,
        };
        Some((
            figure,
            costume.is_some_and(|costume| self.pose.advance(costume, self.animation_speed)),
        ))
    }
}

/// The original keeps coordinates in 16 bits.
fn within_range(point: Point) -> Point {
    Point::new((point.x as i16).into(), (point.y as i16).into())
}
