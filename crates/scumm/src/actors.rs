//! Actors by the numbers that scripts give, and where actors and objects are.

use footlight_core::Point;
use scumm_scene::{ACTORS, Actor, Classes, Surroundings};

use crate::machine::Machine;
use crate::objects::HAS;
use crate::variables::System;

const NEVER_MASKED: i32 = HAS | 20;
const ALWAYS_MASKED: i32 = HAS | 21;
const IGNORES_BOXES: i32 = HAS | 22;
const FLIPS_Y: i32 = HAS | 29;
const FLIPS_X: i32 = HAS | 30;
const PLAYER: i32 = HAS | 31;
/// The distance to what is not here.
pub(crate) const FAR: i32 = 255;

/// Actors and objects share one range of numbers.
pub(crate) fn is_actor(thing: i32) -> bool {
    (1..ACTORS as i32).contains(&thing)
}

impl Machine {
    pub fn ego(&self) -> i32 {
        self.state.variables[System::Ego]
    }

    /// The shipped games name actors and objects that do not exist, and the original plays on.
    pub fn warn_of(&mut self, kind: &str) {
        let place = self.thread().map_or("the engine".to_owned(), |it| it.source.to_string());
        self.diagnostics.warn(format!("room {}, {place}: there is no such {kind}", self.room()));
    }

    pub fn actor(&self, number: i32) -> Option<&Actor> {
        self.state.scene.actors.get(number as usize).filter(|_| is_actor(number))
    }

    pub fn actor_here(&self, number: i32) -> Option<&Actor> {
        self.actor(number).filter(|actor| i32::from(actor.room) == self.room())
    }

    pub fn with_actor<T>(
        &mut self,
        number: i32,
        act: impl FnOnce(&mut Actor, Surroundings) -> T,
    ) -> Option<T> {
        if !is_actor(number) {
            self.warn_of("actor");
            return None;
        }
        let (actors, around) = self.state.scene.cast(&self.game);
        Some(act(&mut actors[number as usize], around))
    }

    pub fn is_moving(&self, actor: i32) -> bool {
        self.actor(actor).is_some_and(|actor| actor.motion() != 0)
    }

    /// `None` leaves its room or its place as it is.
    pub fn put_actor(&mut self, number: i32, room: Option<u8>, place: Option<Point>) {
        let leaves =
            |actor: &Actor| actor.is_visible && room.is_some_and(|room| room != actor.room);
        if self.actor(number).is_some_and(leaves) && self.state.variables[System::Speaker] == number
        {
            self.stop_talking();
        }
        self.state.rooms.is_ego_placed |= number == self.ego();
        self.with_actor(number, |actor, around| {
            actor.place(around, room.unwrap_or(actor.room), place.unwrap_or(actor.position));
        });
    }

    /// After a script has changed the classes of a thing that may be an actor.
    pub fn apply_classes(&mut self, thing: i32, changed: &[i32]) {
        let record = self.state.objects.record(thing);
        let was_changed = |class: i32| changed.iter().any(|it| it | HAS == class);
        let Some(actor) = self.state.scene.actors.get_mut(thing as usize) else { return };
        actor.classes = Classes {
            never_clips: record.fits(NEVER_MASKED),
            flips_x: record.fits(FLIPS_X),
            flips_y: record.fits(FLIPS_Y),
            is_player: record.fits(PLAYER),
        };
        if was_changed(ALWAYS_MASKED) {
            actor.forced_plane = record.fits(ALWAYS_MASKED).into();
        }
        if was_changed(IGNORES_BOXES) {
            actor.ignores_boxes = record.fits(IGNORES_BOXES);
        }
    }

    /// Where in this room an actor is, an object is used from, or its carrier is.
    pub fn place_of(&self, thing: i32) -> Option<Point> {
        let actor_place = |number| self.actor_here(number).map(|actor| actor.position);
        match self.find_object(thing) {
            _ if is_actor(thing) => actor_place(thing),
            Some((_, true)) => actor_place(self.owner(thing)),
            Some((_, false)) => self.state.scene.prop(thing).map(|prop| prop.walk_to),
            None => None,
        }
    }

    /// The greater of the distances across and down. An actor measures to where it could stand.
    pub fn distance(&self, from: i32, to: i32) -> i32 {
        let (first, second) = (self.actor(from), self.actor(to));
        let Some((start, mut end)) = self.place_of(from).zip(self.place_of(to)) else {
            let are_together =
                first.zip(second).is_some_and(|(a, b)| a.room == b.room && a.room != 0);
            return if are_together { 0 } else { FAR };
        };
        if let (Some(actor), None) = (first, second) {
            end = actor.nearest_place(&self.state.scene.floor, end).0;
        }
        (end.x - start.x).abs().max((end.y - start.y).abs())
    }
}
