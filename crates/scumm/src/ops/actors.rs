//! Actors.

use footlight_core::Point;
use scumm_bytecode::Op;
use scumm_scene::{Actor, Animations, FULL_SCALE, Facing};

use super::Action::{Command, Effect, Nothing, OfActor, Parts, Query, Test, ToActor, Wait};
use super::{Call, Table};
use crate::actors::{FAR, is_actor};
use crate::error::{Outcome, narrow};
use crate::machine::Machine;
use crate::objects::UNTOUCHABLE;
use crate::variables::System;

/// Where the original puts an actor that is sent to an object that is not there.
const NOWHERE: Point = Point::new(240, 120);
/// As a distance to keep: work it out from the two actors' widths.
const BY_WIDTH: i32 = 255;
const NO_BOX: u8 = 0;
/// What looking through the actors or their pictures counts for against a jiffy's allowance.
const SEARCH_COST: usize = 200;

pub(super) const TABLE: Table = &[
    (Op::Actor, Parts),
    (Op::Costume, Command(wear)),
    (Op::Speed, ToActor(|actor, around, call| actor.set_speed(around, call.byte(0), call.byte(1)))),
    (Op::StepSound, ToActor(|actor, _, call| actor.sound = call[0] as u16)),
    (Op::WalkAnimation, ToActor(|actor, _, call| actor.animations.walk = call.byte(0))),
    (Op::StandAnimation, ToActor(|actor, _, call| actor.animations.stand = call.byte(0))),
    (Op::FirstAnimation, ToActor(|actor, _, call| actor.animations.init = call.byte(0))),
    (Op::TalkAnimations, ToActor(|actor, _, call| set_talk_animations(actor, call))),
    (Op::DefaultAnimations, ToActor(|actor, _, _| actor.animations = Animations::default())),
    (Op::AnimationSpeed, ToActor(|actor, _, call| actor.animation_speed = call.byte(0))),
    (Op::ActorDefaults, Effect(reset)),
    (Op::Elevation, ToActor(|actor, _, call| actor.elevation = call.point(0).x)),
    (Op::Recolour, ToActor(|actor, _, call| recolour(actor, call))),
    (Op::TalkColour, ToActor(|actor, _, call| actor.talk_colour = call.byte(0))),
    (Op::ActorName, Effect(|machine, call| machine.set_name(call.subject, call.text))),
    (Op::Width, ToActor(|actor, _, call| actor.width = call.point(0).x)),
    (
        Op::Scale,
        ToActor(|actor, _, call| (actor.scale_x, actor.scale_y) = (call.byte(0), call.byte(1))),
    ),
    (Op::NeverMask, ToActor(|actor, _, _| actor.forced_plane = 0)),
    (Op::AlwaysMask, ToActor(|actor, _, call| actor.forced_plane = call.byte(0))),
    (Op::IgnoreBoxes, Effect(|machine, call| ignore_boxes(machine, call.subject, true))),
    (Op::FollowBoxes, Effect(|machine, call| ignore_boxes(machine, call.subject, false))),
    (Op::ActorShadow, ToActor(|actor, _, call| actor.shadow_mode = call.byte(0))),
    (Op::ActorUnused, Nothing),
    (Op::OldAnimations, Nothing),
    (Op::PutActor, Effect(|machine, call| machine.put_actor(call[0], None, Some(call.point(1))))),
    (Op::PutActorInRoom, Effect(put_in_room)),
    (Op::PutActorAtObject, Effect(put_at_object)),
    (Op::WalkTo, Effect(|machine, call| walk(machine, call[0], call.point(1), None))),
    (Op::WalkToObject, Effect(walk_to_object)),
    (Op::WalkToActor, Effect(walk_to_actor)),
    (Op::Face, Effect(face)),
    (
        Op::Animate,
        Effect(|machine, call| {
            _ = machine.with_actor(call[0], |it, around| it.animate(around, call.byte(1)))
        }),
    ),
    (Op::WaitForActor, Wait(|machine, call| machine.is_moving(call[0]))),
    (Op::IfActorInBox, Test(is_in_box)),
    (Op::ActorAt, Query(actor_at)),
    (Op::ClosestActor, Query(closest)),
    (Op::Distance, Query(|machine, call| Ok(machine.distance(call[0], call[1])))),
    (Op::ActorX, Query(|machine, call| Ok(position(machine, call[0]).x))),
    (Op::ActorY, Query(|machine, call| Ok(position(machine, call[0]).y))),
    (Op::ActorRoom, OfActor(|actor| actor.room.into())),
    (Op::ActorElevation, OfActor(|actor| actor.elevation)),
    (Op::ActorMoving, OfActor(|actor| actor.motion().into())),
    (Op::ActorFacing, OfActor(|actor| actor.facing.code().into())),
    (Op::ActorScale, OfActor(|actor| actor.scale_x.into())),
    (Op::ActorWidth, OfActor(|actor| actor.width)),
    (Op::ActorBox, OfActor(|actor| actor.walk_box.unwrap_or(NO_BOX).into())),
    (Op::ActorCostume, OfActor(|actor| actor.costume.into())),
    (Op::AnimationCounter, OfActor(Actor::animation_count)),
];

fn wear(machine: &mut Machine, call: &Call) -> Outcome {
    let costume = narrow("costume", call[0])?;
    if let Some(error) = machine.game.costume(costume).err().filter(|_| costume != 0) {
        machine.diagnostics.warn(error.to_string());
    }
    machine.with_actor(call.subject, |actor, around| actor.wear(around, costume));
    Ok(())
}

fn set_talk_animations(actor: &mut Actor, call: &Call) {
    (actor.animations.talk_start, actor.animations.talk_stop) = (call.byte(0), call.byte(1));
}

fn recolour(actor: &mut Actor, call: &Call) {
    if let Some(colour) = actor.colours.get_mut(call[0] as usize) {
        *colour = Some(call.byte(1)).filter(|colour| *colour != u8::MAX);
    }
}

fn reset(machine: &mut Machine, call: &Call) {
    if machine.with_actor(call.subject, |actor, _| actor.reset()).is_some() {
        machine.change_object(call.subject, |record| record.classes = 0);
    }
}

fn ignore_boxes(machine: &mut Machine, number: i32, ignores: bool) {
    machine.with_actor(number, |actor, _| (actor.ignores_boxes, actor.forced_plane) = (ignores, 0));
    if machine.actor_here(number).is_some() {
        machine.put_actor(number, None, None);
    }
}

/// The actor appears when it is next put somewhere.
fn put_in_room(machine: &mut Machine, call: &Call) {
    let is_speaking = machine.state.variables[System::Speaker] == call[0];
    if is_speaking
        && call[1] != machine.room()
        && machine.actor(call[0]).is_some_and(|it| it.is_visible)
    {
        machine.stop_talking();
    }
    machine.with_actor(call[0], |actor, _| actor.room = call.byte(1));
    if call[1] == 0 {
        machine.put_actor(call[0], None, Some(Point::default()));
    }
}

/// Where an object that is at hand is used from, and which way one then looks.
fn stand_for(machine: &Machine, object: i32) -> Option<(Point, Facing)> {
    let stored = machine.object_at_hand(object)?;
    Some((machine.state.scene.prop(object).map_or(stored.walk_to, |it| it.walk_to), stored.facing))
}

fn put_at_object(machine: &mut Machine, call: &Call) {
    let place = stand_for(machine, call[1]).map_or(NOWHERE, |(place, _)| place);
    machine.put_actor(call[0], None, Some(place));
}

fn walk(machine: &mut Machine, number: i32, goal: Point, facing: Option<Facing>) {
    machine.with_actor(number, |actor, around| actor.walk_to(around, goal, facing));
}

fn walk_to_object(machine: &mut Machine, call: &Call) {
    if let Some((place, facing)) = stand_for(machine, call[1]) {
        walk(machine, call[0], place, Some(facing));
    }
}

fn walk_to_actor(machine: &mut Machine, call: &Call) {
    let Some((walker, other)) = machine.actor_here(call[0]).zip(machine.actor_here(call[1])) else {
        return;
    };
    let width = |actor: &Actor| i32::from(actor.scale_x) * actor.width / i32::from(FULL_SCALE);
    let gap = if call[2] == BY_WIDTH { width(walker) + width(other) / 2 } else { call[2] };
    let side = if other.position.x < walker.position.x { gap } else { -gap };
    walk(machine, call[0], other.position + Point::new(side, 0), None);
}

fn face(machine: &mut Machine, call: &Call) {
    if let Some((actor, target)) = machine.actor_here(call[0]).zip(machine.place_of(call[1])) {
        let facing = if target.x > actor.position.x { Facing::East } else { Facing::West };
        machine.with_actor(call[0], |actor, _| actor.turn_to(facing));
    }
}

fn is_in_box(machine: &Machine, call: &Call) -> bool {
    let floor = &machine.state.scene.floor;
    machine
        .actor(call[0])
        .is_some_and(|actor| floor.contains(call[1].try_into().ok(), actor.position))
}

fn actor_at(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    machine.spend(SEARCH_COST);
    let actors = machine.state.scene.actors_at(&machine.game, call.point(0)).map(|it| it as i32);
    Ok(actors.filter(|it| !machine.state.objects.record(*it).fits(UNTOUCHABLE)).min().unwrap_or(0))
}

fn closest(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    let bound = |variable| i32::from(machine.state.variables[variable] as i16);
    let (first, last) = (bound(System::FirstNearActor), bound(System::LastNearActor));
    let candidates = (first.min(last)..=last).rev().map(|it| (machine.distance(call[0], it), it));
    let nearest =
        candidates.filter(|(distance, _)| *distance < FAR).min_by_key(|(distance, _)| *distance);
    machine.spend(SEARCH_COST + first.abs_diff(last) as usize);
    Ok(nearest.map_or(FAR, |(_, thing)| thing))
}

fn position(machine: &Machine, thing: i32) -> Point {
    let place = if is_actor(thing) {
        machine.actor(thing).map(|it| it.position)
    } else {
        machine.place_of(thing)
    };
    place.unwrap_or(if thing < 1 { Point::default() } else { Point::new(-1, -1) })
}
