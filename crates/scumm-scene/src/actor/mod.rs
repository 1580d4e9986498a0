//! Actors: where they are, what they wear and what they are doing.

mod facing;
mod handle;
mod pose;
mod sprite;
mod walk;

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

pub use facing::Facing;
pub use handle::ActorHandle;
pub(crate) use sprite::Sprite;

use crate::floor::{FULL_SIZE, NO_BOX};
use pose::Pose;
use walk::{Goal, Motion};

/// The classes that change how an actor moves or is drawn.
#[derive(Clone, Copy)]
enum Class {
    NeverHidden = 20,
    MirroredInY = 29,
    MirroredInX = 30,
    Player = 31,
    Untouchable = 32,
}

/// The animations of its costume that an actor plays by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Animations {
    pub initial: u8,
    pub walk: u8,
    pub stand: u8,
    pub start_talking: u8,
    pub stop_talking: u8,
}

impl Default for Animations {
    fn default() -> Self {
        Self { initial: 1, walk: 2, stand: 3, start_talking: 4, stop_talking: 5 }
    }
}

/// Scripts may set the public fields freely. The rest change through an [`ActorHandle`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Actor {
    /// Setting this neither shows nor hides the actor: [`ActorHandle::place`] does.
    pub room: u8,
    /// A copy of the classes of the object with the actor's number. Class 1 is the lowest bit.
    pub classes: u32,
    pub elevation: i32,
    pub width: i32,
    /// Out of 255. The box that the actor stands in overrides them.
    pub scale_x: u8,
    pub scale_y: u8,
    pub animations: Animations,
    /// How many frames each step of an animation lasts. 0 is as 1.
    pub animation_delay: u8,
    /// Replacements for the costume's colours. 255 replaces nothing.
    pub colours: [u8; 32],
    pub talk_colour: u8,
    /// What the costume's animations play.
    pub sound: u16,
    /// The z-plane that hides the actor. With 0, its box decides.
    pub forced_plane: u8,
    /// With bit 5 set, the whole actor is drawn as a shadow.
    pub shadow_mode: u8,
    pub ignores_boxes: bool,
    position: Point,
    is_visible: bool,
    walk_box: u8,
    facing: Facing,
    wanted_facing: Facing,
    speed: Point,
    motion: Motion,
    goal: Goal,
    costume: u16,
    is_costume_new: bool,
    animation: u8,
    frames_waited: u8,
    pose: Pose,
    bounds: Option<Rect>,
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            room: 0,
            classes: 0,
            elevation: 0,
            width: 24,
            scale_x: FULL_SIZE,
            scale_y: FULL_SIZE,
            animations: Animations::default(),
            animation_delay: 0,
            colours: [Self::COSTUME_COLOUR; 32],
            talk_colour: 15,
            sound: 0,
            forced_plane: 0,
            shadow_mode: 0,
            ignores_boxes: false,
            position: Point::default(),
            is_visible: false,
            walk_box: NO_BOX,
            facing: Facing::South,
            wanted_facing: Facing::South,
            speed: Point::new(8, 2),
            motion: Motion::Still,
            goal: Goal::default(),
            costume: 0,
            is_costume_new: false,
            animation: 0,
            frames_waited: 0,
            pose: Pose::default(),
            bounds: None,
        }
    }
}

impl Actor {
    const COSTUME_COLOUR: u8 = 255;

    /// Stops the actor and restores its settings. Its place, facing and costume stay.
    pub fn reset(&mut self) {
        *self = Self {
            room: self.room,
            classes: self.classes,
            colours: self.colours,
            position: self.position,
            is_visible: self.is_visible,
            walk_box: self.walk_box,
            facing: self.facing,
            wanted_facing: self.facing,
            goal: self.goal,
            costume: self.costume,
            is_costume_new: self.is_costume_new,
            animation: self.animation,
            pose: self.pose.clone(),
            bounds: self.bounds,
            ..Self::default()
        };
    }

    /// Of its feet, in the room.
    pub fn position(&self) -> Point {
        self.position
    }

    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    pub fn walk_box(&self) -> u8 {
        self.walk_box
    }

    pub fn facing(&self) -> Facing {
        self.facing
    }

    pub fn costume(&self) -> u16 {
        self.costume
    }

    /// The animation that was started last.
    pub fn animation(&self) -> u8 {
        self.animation
    }

    /// How many of its marks that animation has passed.
    pub fn animation_counter(&self) -> u8 {
        self.pose.counter
    }

    /// Walking or turning.
    pub fn is_moving(&self) -> bool {
        self.motion != Motion::Still
    }

    /// What a script gets when it asks whether the actor moves.
    pub fn motion_code(&self) -> u8 {
        self.motion.code()
    }

    /// What it covered of the room at the end of the last frame.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    pub(crate) fn is_touchable(&self) -> bool {
        !self.is(Class::Untouchable)
    }

    pub(crate) fn take_sound_request(&mut self) -> bool {
        std::mem::take(&mut self.pose.wants_sound)
    }

    fn is(&self, class: Class) -> bool {
        self.classes >> (class as u32 - 1) & 1 != 0
    }
}
