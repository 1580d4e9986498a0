//! Going from room to room, and the camera.

use std::collections::BTreeMap;

use footlight_core::Point;
use scumm_scene::{CameraRules, Facing, WIDTH};
use serde::{Deserialize, Serialize};

use crate::error::{Outcome, ScriptError, narrow};
use crate::machine::Machine;
use crate::scripts::{Source, Traits};
use crate::steps::Step;
use crate::variables::System;

/// Numbers from here up stand for another room, so that one picture can serve as many.
pub(crate) const FIRST_ALIAS: i32 = 128;
/// What a change of room counts for against a jiffy's allowance.
const CHANGE_COST: usize = 5000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rooms {
    pub aliases: BTreeMap<i32, u8>,
    /// The transitions for the next changes of room.
    pub effect_in: u8,
    pub effect_out: u8,
    /// The one with which this room is to appear, until it has.
    pub effect_due: Option<u8>,
    pub is_ego_placed: bool,
    /// In strips.
    pub torch_size: Option<Point>,
    /// Where the camera was when the game's scroll script last ran.
    reported_camera: i32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum RoomStep {
    /// For a room, perhaps with the hero coming in by one of its objects.
    Leave(i32, Option<i32>),
    ExitScript,
    Enter(i32, Option<i32>),
    EntryScript,
    /// The hero is at this object, unless the entry script has put them elsewhere.
    Arrive(i32),
    /// The camera follows an actor, after cutting to it if need be.
    Follow {
        actor: i32,
        cuts: bool,
    },
    WalkIn(Point),
}

impl Machine {
    pub fn room(&self) -> i32 {
        self.state.scene.room_alias.into()
    }

    pub fn room_resource(&self) -> u8 {
        self.state.scene.room()
    }

    pub fn resource_of(&self, room: i32) -> u8 {
        match room {
            ..FIRST_ALIAS => room as u8,
            _ => self.state.rooms.aliases.get(&room).copied().unwrap_or(0),
        }
    }

    pub fn take_room_step(&mut self, step: RoomStep) -> Outcome {
        let room = self.room_resource();
        let stored = self.game.room(room).ok();
        match step {
            RoomStep::Leave(next, door) => self.leave_room(next, door),
            RoomStep::Enter(next, door) => self.enter_room(next, door)?,
            RoomStep::ExitScript if stored.is_some_and(|it| it.exit_script.is_some()) => {
                self.start(Source::Exit(room), 0, Traits::default(), &[])?;
            }
            RoomStep::EntryScript if stored.is_some_and(|it| it.entry_script.is_some()) => {
                self.start(Source::Entry(room), 0, Traits::default(), &[])?;
            }
            RoomStep::ExitScript | RoomStep::EntryScript => {}
            RoomStep::Arrive(_) if self.state.rooms.is_ego_placed => {}
            RoomStep::Arrive(door) => self.put_actor(self.ego(), None, self.place_of(door)),
            RoomStep::Follow { actor, cuts } => self.follow(actor, cuts),
            RoomStep::WalkIn(goal) => {
                _ = self.with_actor(self.ego(), |it, around| it.walk_to(around, goal, None))
            }
        }
        Ok(())
    }

    fn leave_room(&mut self, next: i32, door: Option<i32>) {
        self.spend(CHANGE_COST);
        self.stop_talking();
        let rooms = &self.state.rooms;
        self.state.scene.fade_out(&self.game, rooms.effect_out, rooms.effect_in);
        self.state.rooms.effect_due = Some(rooms.effect_in);
        self.state.variables[System::NewRoom] = next;
        self.then([
            Step::AwaitTransition,
            Step::Hook(System::BeforeExitScript),
            Step::Room(RoomStep::ExitScript),
            Step::Hook(System::AfterExitScript),
            Step::Room(RoomStep::Enter(next, door)),
        ]);
    }

    fn enter_room(&mut self, room: i32, door: Option<i32>) -> Outcome {
        let resource = self.resource_of(room);
        self.state.scene.enter_room(&self.game, narrow("room", room)?, resource)?;
        self.state.threads.stop(|thread| thread.source.belongs_to_room());
        self.forget_names();
        self.trace("room", &[("number", room)]);
        let variables = &mut self.state.variables;
        (variables[System::Room], variables[System::RoomResource]) = (room, resource.into());
        self.state.rooms.reported_camera = self.camera_x();
        if resource == 0 {
            return Ok(());
        }
        self.limit_camera(0, i32::MAX)?;
        door.map_or(Ok(()), |door| self.come_in_by(door))?;
        let (actors, around) = self.state.scene.cast(&self.game);
        actors.iter_mut().filter(|it| it.room == around.room).for_each(|actor| actor.show(around));
        self.state.rooms.is_ego_placed = false;
        self.then(door.map(|door| Step::Room(RoomStep::Arrive(door))));
        let script = Step::Room(RoomStep::EntryScript);
        self.then([
            Step::Hook(System::BeforeEntryScript),
            script,
            Step::Hook(System::AfterEntryScript),
        ]);
        Ok(())
    }

    /// The hero stands where the object is used from, facing away from it.
    fn come_in_by(&mut self, door: i32) -> Outcome {
        let object = self.object_at_hand(door).ok_or(ScriptError::Missing("door", door))?;
        let (place, away) = (object.walk_to, Facing::from_code(object.facing.code() ^ 1));
        self.with_actor(self.ego(), |actor, around| {
            actor.place(around, around.room, place);
            actor.face(around, away);
            actor.stop();
        });
        Ok(())
    }

    pub fn camera_x(&self) -> i32 {
        self.state.scene.camera.x
    }

    pub fn is_camera_moving(&self) -> bool {
        self.room_resource() != 0 && self.state.scene.camera.is_moving()
    }

    fn camera_rules(&self) -> CameraRules {
        let word = |variable| i32::from(self.state.variables[variable] as i16);
        let width = self.game.room(self.room_resource()).map_or(WIDTH, |room| room.width);
        CameraRules {
            least: word(System::CameraLeast),
            most: word(System::CameraMost).min(width - WIDTH / 2),
            jumps: word(System::CameraJumps) != 0,
            jiffies_per_frame: self.frame_interval(),
        }
    }

    pub fn limit_camera(&mut self, least: i32, most: i32) -> Outcome {
        let width = self.game.room(self.room_resource())?.width;
        let within = |x: i32| x.max(WIDTH / 2).min(width - WIDTH / 2);
        self.state.variables[System::CameraLeast] = within(least);
        self.state.variables[System::CameraMost] = within(most);
        Ok(())
    }

    pub fn cut_camera(&mut self, x: i32) {
        let (before, rules) = (self.camera_x(), self.camera_rules());
        self.state.scene.camera.cut_to(x, rules);
        self.after_cut(before);
    }

    fn after_cut(&mut self, before: i32) {
        if self.camera_x() != before {
            self.state.scene.spoil();
            self.drop_scrolled_speech();
        }
        self.report_camera();
    }

    fn follow(&mut self, number: i32, cuts: bool) {
        let Some(x) = self.with_actor(number, |actor, _| actor.position.x) else { return };
        let (before, rules) = (self.camera_x(), self.camera_rules());
        self.then([Step::Script(self.state.variables[System::InventoryScript], vec![0])]);
        let camera = &mut self.state.scene.camera;
        if cuts {
            camera.cut_to(x, rules);
        }
        if camera.follow(number as usize, x, rules) || cuts {
            self.after_cut(before);
        }
    }

    pub fn move_camera(&mut self) {
        let rules = self.camera_rules();
        if self.room_resource() != 0 && self.state.scene.move_camera(rules) {
            self.revision += 1;
            self.drop_scrolled_speech();
        }
    }

    fn drop_scrolled_speech(&mut self) {
        if self.state.scene.has_speech() {
            self.stop_talking();
        }
    }

    /// Once a frame, the game's scroll script hears of any movement.
    pub fn report_scrolling(&mut self) {
        if self.camera_x() != self.state.rooms.reported_camera {
            self.report_camera();
        }
    }

    fn report_camera(&mut self) {
        self.state.rooms.reported_camera = self.camera_x();
        if self.state.variables[System::ScrollScript] != 0 {
            self.state.variables[System::CameraX] = self.camera_x();
            self.then([Step::Hook(System::ScrollScript)]);
        }
    }
}
