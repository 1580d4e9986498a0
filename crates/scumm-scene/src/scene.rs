//! Everything that can be seen, and the steps by which time moves it.

use std::collections::BTreeMap;

use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::resources::STRIP_WIDTH;
use crate::screen::Lights;
use crate::transition::Shot;
use crate::{
    Actor, ActorHandle, Area, Camera, CameraLimits, Error, Floor, Game, Palette, Pointer, Props,
    SCREEN_WIDTH, Screen, Transitions,
};

/// Actors are numbered from 1 up to, but not including, this.
pub const ACTORS: u8 = 13;

/// In each jiffy call [`Scene::move_camera`], or while a transition runs, only
/// [`Transitions::advance`]. In each frame, after the scripts, call [`Scene::walk_actors`] and
/// then [`Scene::end_frame`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scene {
    pub floor: Floor,
    pub props: Props,
    pub camera: Camera,
    pub palette: Palette,
    pub screen: Screen,
    pub pointer: Pointer,
    pub transitions: Transitions,
    pub(crate) charset_colours: BTreeMap<u8, [u8; 16]>,
    room: u8,
    actors: [Actor; ACTORS as usize],
}

/// What [`Scene::end_frame`] needs to know of the scripts' state.
pub struct FrameInput<'a> {
    /// How long the frame lasts.
    pub jiffies: u32,
    /// The variable for the lights: 2 lights the room, 4 the flashlight and 8 the actors.
    pub lights: u8,
    /// The actor who carries the flashlight.
    pub player: i32,
    pub object_state: &'a dyn Fn(u16) -> u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameReport {
    /// An actor's animation asks for this to be played.
    pub sound: Option<u16>,
    /// What should have been shown, and cannot be.
    pub damage: Vec<Error>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            floor: Floor::default(),
            props: Props::default(),
            camera: Camera::new(SCREEN_WIDTH),
            palette: Palette::default(),
            screen: Screen::default(),
            pointer: Pointer::default(),
            transitions: Transitions::default(),
            charset_colours: BTreeMap::new(),
            room: 0,
            actors: Default::default(),
        }
    }
}

impl Scene {
    /// 0 is no room.
    pub fn room(&self) -> u8 {
        self.room
    }

    /// Added to a point of the screen, it gives that of the room.
    pub fn room_origin(&self) -> Point {
        Point::new(self.camera.left(), -self.screen.bounds(Area::Main).top)
    }

    /// Hides the actors, starts the transition and loads the room, with the camera at its left
    /// and following nobody. On an error nothing changes.
    pub fn enter_room(&mut self, game: &Game, number: u8) -> Result<(), Error> {
        let room = (number != 0).then(|| game.room(number)).transpose()?;
        room.map(|room| room.background.bitmap()).transpose()?;
        self.transitions.leave(self.shot());
        self.each_actor(game, |actor| actor.hide());
        self.room = number;
        self.floor = room.map(|room| room.floor.clone()).unwrap_or_default();
        self.props = room.map(Props::of).unwrap_or_default();
        self.camera = Camera::new(room.map_or(SCREEN_WIDTH, |room| room.width));
        self.palette.enter(room);
        self.screen.clear_room();
        Ok(())
    }

    /// Shows the actors who are in the room. It comes before the room's entry script.
    pub fn show_actors(&mut self, game: &Game) {
        self.each_actor_here(game, |actor| actor.show());
    }

    /// Plays the entering effect again, at the end of this frame.
    pub fn repeat_entering_effect(&mut self) {
        self.transitions.repeat_entering(self.shot());
    }

    pub fn actor(&self, number: i32) -> Result<&Actor, Error> {
        Ok(&self.actors[actor_index(number)?])
    }

    pub fn actor_mut<'a>(
        &'a mut self,
        game: &'a Game,
        number: i32,
    ) -> Result<ActorHandle<'a>, Error> {
        let actor = &mut self.actors[actor_index(number)?];
        Ok(ActorHandle { actor, game, floor: &self.floor, current_room: self.room })
    }

    /// The first touchable actor at a point of the room. Across, it goes by whole strips.
    pub fn actor_at(&self, point: Point) -> Option<u8> {
        let is_hit = |bounds: Rect| {
            let strips = bounds.left / STRIP_WIDTH..=bounds.right / STRIP_WIDTH;
            strips.contains(&(point.x / STRIP_WIDTH))
                && (bounds.top..=bounds.bottom).contains(&point.y)
        };
        let mut actors = (0..).zip(&self.actors).skip(1);
        let hit =
            actors.find(|(_, actor)| actor.is_touchable() && actor.bounds().is_some_and(is_hit));
        hit.map(|(number, _)| number)
    }

    /// Call it when an object's state or owner changes: the room's objects are drawn anew.
    pub fn object_changed(&mut self, number: u16) {
        if let Some(&prop) = self.props.get(number) {
            self.screen.overlay.cut(Rect { top: 0, bottom: i32::MAX, ..prop.bounds });
            self.props.invalidate();
        }
    }

    /// Draws the whole room anew, which takes away boxes and text.
    pub fn redraw_room(&mut self) {
        self.screen.overlay = Default::default();
        self.props.invalidate();
    }

    /// One jiffy of the camera, with frames `interval` jiffies apart. Returns whether it moved.
    pub fn move_camera(&mut self, limits: CameraLimits, interval: u32) -> bool {
        let followed = self.camera.followed().and_then(|number| self.actor(number.into()).ok());
        let (before, actor_x) = (self.camera.x(), followed.map(|actor| actor.position().x));
        self.camera.advance(actor_x, limits, interval.min(u8::MAX.into()) as i32);
        if self.screen.is_shaking {
            self.screen.shake_phase = self.screen.shake_phase.wrapping_add(1);
        }
        self.camera.x() != before
    }

    /// One frame of walking and turning.
    pub fn walk_actors(&mut self, game: &Game) {
        self.each_actor_here(game, |actor| actor.advance());
    }

    /// Settles what is seen until the next frame, and then moves the animations on a step.
    pub fn end_frame(&mut self, game: &Game, input: &FrameInput) -> FrameReport {
        let mut damage = self.draw_props(game, input.object_state);
        self.capture_actors(game, &mut damage);
        self.set_lights(input);
        self.each_actor_here(game, |actor| actor.step_animation());
        let mut sound = None;
        self.each_actor_here(game, |actor| {
            if actor.take_sound_request() {
                sound.get_or_insert(actor.sound);
            }
        });
        self.palette.advance(input.jiffies);
        self.pointer.advance();
        self.transitions.end_frame(self.screen.bounds(Area::Main).height());
        FrameReport { sound: sound.filter(|&sound| sound != 0), damage }
    }

    pub(crate) fn shot(&self) -> Shot {
        Shot {
            room: self.room,
            origin: self.room_origin(),
            screen: self.screen.clone(),
            colours: self.palette.colours().to_vec(),
            shadows: self.palette.shadows().to_vec(),
        }
    }

    fn each_actor(&mut self, game: &Game, mut act: impl FnMut(&mut ActorHandle)) {
        for actor in &mut self.actors[1..] {
            act(&mut ActorHandle { actor, game, floor: &self.floor, current_room: self.room });
        }
    }

    fn each_actor_here(&mut self, game: &Game, mut act: impl FnMut(&mut ActorHandle)) {
        self.each_actor(game, |actor| {
            if actor.is_in_current_room() {
                act(actor);
            }
        });
    }

    fn draw_props(&mut self, game: &Game, state: &dyn Fn(u16) -> u8) -> Vec<Error> {
        let mut damage = Vec::new();
        for stamp in self.props.flush(&mut self.screen.stamps, state) {
            if let Some(image) = game.image(self.room, stamp.number, stamp.state) {
                self.screen.overlay.cut(stamp.bounds);
                damage.extend(image.bitmap().err());
            }
        }
        damage
    }

    fn capture_actors(&mut self, game: &Game, damage: &mut Vec<Error>) {
        let planes = game.room(self.room).map_or(0, |room| room.planes);
        let mut cast = Vec::new();
        self.each_actor(game, |actor| {
            let sprite = actor.capture(planes).map_err(|error| damage.push(error)).ok().flatten();
            if actor.is_in_current_room() {
                cast.push((actor.position().y, sprite));
            }
        });
        // Not a stable sort: the games' scenes rely on how this one orders actors who are level.
        for one in 0..cast.len() {
            for other in 0..cast.len() {
                if cast[one].0 < cast[other].0 {
                    cast.swap(one, other);
                }
            }
        }
        self.screen.sprites = cast.into_iter().filter_map(|(_, sprite)| sprite).collect();
    }

    fn set_lights(&mut self, input: &FrameInput) {
        self.screen.lights = Lights(input.lights);
        let view = self.screen.bounds(Area::Main).offset(self.room_origin());
        let (across, down) = self.screen.flashlight;
        let [width, height] = [across, down].map(|strips| i32::from(strips) * STRIP_WIDTH);
        let player = self.actor(input.player).ok().filter(|_| self.screen.lights.use_flashlight());
        self.screen.lit_patch = player.map(|player| {
            let corner = player.position() - Point::new(width / 2, height / 2);
            let x = corner.x.min(view.right - width).max(view.left);
            Rect::sized(Point::new(x, corner.y.min(view.bottom - height).max(0)), width, height)
        });
    }
}

fn actor_index(number: i32) -> Result<usize, Error> {
    (0..i32::from(ACTORS))
        .contains(&number)
        .then_some(number as usize)
        .ok_or(Error::NoActor(number))
}
