//! Objects: their owners, states, classes and names, and the inventory.

use std::collections::BTreeMap;

use scumm_scene::{Game, Object};
use serde::{Deserialize, Serialize};

use crate::actors::is_actor;
use crate::error::{Outcome, ScriptError, narrow};
use crate::machine::Machine;
use crate::scripts::{Source, Traits};
use crate::variables::System;

/// As an owner: the object is where the room has it.
const ROOM: i32 = 15;
const NOBODY: i32 = 0;
/// In a class's number: the object has it, or is to have it.
pub(crate) const HAS: i32 = 0x80;
pub(crate) const UNTOUCHABLE: i32 = HAS | 32;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub owner: u8,
    pub state: u8,
    pub classes: u32,
}

impl Record {
    pub fn fits(self, class: i32) -> bool {
        (self.classes & class_bit(class) != 0) == (class & HAS != 0)
    }

    /// Class 0 clears them all.
    pub fn set_class(&mut self, class: i32) {
        self.classes = match class {
            0 => 0,
            _ if class & HAS != 0 => self.classes | class_bit(class),
            _ => self.classes & !class_bit(class),
        };
    }
}

fn class_bit(class: i32) -> u32 {
    1u32.checked_shl(((class & !HAS) as u32).wrapping_sub(1)).unwrap_or(0)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Objects {
    /// By number. The lowest numbers are the actors'.
    records: Vec<Record>,
    /// In the order of picking up, each with the room that holds its code.
    inventory: Vec<(i32, u8)>,
    /// Those that scripts have given to objects and actors.
    names: BTreeMap<i32, Vec<u8>>,
}

impl Objects {
    pub fn new(game: &Game) -> Self {
        let initial = game.initial_objects().iter();
        let records =
            initial.map(|it| Record { owner: it.owner, state: it.state, classes: it.classes });
        Self { records: records.collect(), inventory: Vec::new(), names: BTreeMap::new() }
    }

    pub fn record(&self, object: i32) -> Record {
        self.records.get(object as usize).copied().unwrap_or_default()
    }

    pub fn owned_by(&self, owner: i32) -> impl Iterator<Item = i32> {
        let objects = self.inventory.iter().map(|(object, _)| *object);
        objects.filter(move |object| i32::from(self.record(*object).owner) == owner)
    }
}

impl Machine {
    pub fn owner(&self, object: i32) -> i32 {
        self.state.objects.record(object).owner.into()
    }

    pub fn object_state(&self, object: i32) -> i32 {
        self.state.objects.record(object).state.into()
    }

    pub fn change_object(&mut self, object: i32, change: impl FnOnce(&mut Record)) {
        match self.state.objects.records.get_mut(object as usize) {
            Some(record) => change(record),
            None => self.warn_of("object"),
        }
    }

    pub fn set_state(&mut self, object: i32, state: u8) {
        self.change_object(object, |record| record.state = state);
        self.state.scene.spoil_prop(object);
    }

    pub fn set_name(&mut self, thing: i32, name: &[u8]) {
        if is_actor(thing) || self.find_object(thing).is_some() {
            self.state.objects.names.insert(thing, name.to_vec());
        }
    }

    pub fn stored_object(&self, room: u8, number: i32) -> Outcome<&Object> {
        let object = self.game.room(room)?.objects.iter().find(|it| i32::from(it.number) == number);
        object.ok_or(ScriptError::Missing("object", number))
    }

    /// The room that holds the object's code, and whether the object is carried.
    pub fn find_object(&self, object: i32) -> Option<(u8, bool)> {
        if self.owner(object) == ROOM {
            return Some((self.state.scene.prop(object)?.home, false));
        }
        let carried = self.state.objects.inventory.iter().find(|(it, _)| *it == object);
        carried.map(|(_, room)| (*room, true))
    }

    /// The object, if it is at hand, as it is stored.
    pub fn object_at_hand(&self, object: i32) -> Option<&Object> {
        self.stored_object(self.find_object(object)?.0, object).ok()
    }

    pub fn name_of(&self, thing: i32) -> Option<Vec<u8>> {
        let given = self.state.objects.names.get(&thing);
        given.or_else(|| Some(&self.object_at_hand(thing)?.name)).cloned()
    }

    pub fn start_object(&mut self, number: i32, verb: u8, arguments: &[i32]) -> Outcome {
        self.stop_object(number);
        let entry = self.object_at_hand(number).and_then(|object| object.entry_point(verb));
        let Some(((room, carried), entry)) = self.find_object(number).zip(entry) else {
            return Ok(());
        };
        self.start(Source::Object { room, number, carried }, entry, Traits::default(), arguments)
    }

    pub fn stop_object(&mut self, object: i32) {
        self.state.threads.stop(|thread| thread.source.is_object(object));
    }

    /// Room 0 is this one.
    pub fn pick_up(&mut self, object: i32, room: i32) -> Outcome {
        let room = match room {
            0 => self.state.scene.prop(object).map_or(self.room_resource(), |prop| prop.home),
            _ => self.resource_of(room),
        };
        self.stored_object(room, object)?;
        self.state.objects.inventory.retain(|(carried, _)| *carried != object);
        self.state.objects.inventory.push((object, room));
        let owner = narrow("actor", self.ego())?;
        self.change_object(object, |record| {
            record.owner = owner;
            record.set_class(UNTOUCHABLE);
        });
        self.set_state(object, 1);
        self.start_hook(System::InventoryScript, &[1])
    }

    pub fn set_owner(&mut self, object: i32, owner: i32) -> Outcome {
        if owner == NOBODY {
            self.stop_object(object);
            self.state.objects.inventory.retain(|(carried, _)| *carried != object);
            self.state.scene.return_prop(object);
        }
        self.change_object(object, |record| record.owner = owner as u8);
        self.start_hook(System::InventoryScript, &[0])
    }

    /// On leaving a room: only what is carried keeps a name that a script gave it.
    pub fn forget_names(&mut self) {
        let Objects { records, names, .. } = &mut self.state.objects;
        let lasts =
            |object: &i32| self.rules.lasting_names.as_ref().is_some_and(|it| it.contains(object));
        names.retain(|thing, _| {
            let owner = records.get(*thing as usize).map_or(NOBODY, |record| record.owner.into());
            is_actor(*thing) || !matches!(owner, NOBODY | ROOM) || (owner == ROOM && lasts(thing))
        });
    }
}
