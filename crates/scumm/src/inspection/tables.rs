//! The script slots, the actors and the room's boxes.

use footlight_core::Point;
use footlight_core::inspection::{Row, Table};
use scumm_scene::{ACTORS, WalkBox};

use super::legible;
use crate::machine::Machine;

pub const NAMES: &[&str] = &[SLOTS, CAST, BOXES];
const SLOTS: &str = "Slots";
const CAST: &str = "Actors";
const BOXES: &str = "Boxes";

pub fn named(machine: &Machine, name: &str) -> Table {
    match name {
        SLOTS => slots(machine),
        CAST => actors(machine),
        BOXES => boxes(machine),
        _ => Table::default(),
    }
}

fn slots(machine: &Machine) -> Table {
    let rows = machine.state.threads.iter().map(|thread| {
        let used = thread.locals.iter().rposition(|&local| local != 0).map_or(0, |last| last + 1);
        let locals: Vec<_> = thread.locals[..used].iter().map(i32::to_string).collect();
        let state = match (thread.freezes, thread.delay) {
            (0, 0) => "running",
            (0, _) => "delayed",
            _ => "frozen",
        };
        Row::of([
            thread.id.slot.to_string(),
            thread.source.to_string(),
            format!("{:04X}", thread.offset),
            state.to_owned(),
            thread.delay.to_string(),
            locals.join(", "),
        ])
    });
    Table {
        columns: &["Slot", "Script", "Offset", "State", "Delay", "Locals"],
        rows: rows.collect(),
    }
}

fn actors(machine: &Machine) -> Table {
    let row = |number: i32| {
        let actor = machine.actor(number).filter(|it| it.room != 0 || it.costume != 0)?;
        let mut row = Row::of([
            number.to_string(),
            legible(&machine.name_of(number).unwrap_or_default()),
            actor.room.to_string(),
            coordinates(actor.position),
            format!("{:?}", actor.facing),
            actor.costume.to_string(),
            actor.walk_box.map_or_else(String::new, |number| number.to_string()),
            if machine.is_moving(number) { "moving" } else { "" }.to_owned(),
        ]);
        let feet = machine.actor_here(number).map(|it| it.position - machine.state.scene.scroll());
        row.outline.extend(feet);
        Some(row)
    };
    Table {
        columns: &["Actor", "Name", "Room", "Place", "Facing", "Costume", "Box", "State"],
        rows: (0..ACTORS as i32).filter_map(row).collect(),
    }
}

fn boxes(machine: &Machine) -> Table {
    let scene = &machine.state.scene;
    let rows = scene.floor.boxes.iter().enumerate().skip(1).map(|(number, walk_box)| {
        let scale = match walk_box.scale.checked_sub(WalkBox::USES_SLOT) {
            Some(slot) => format!("slot {slot}"),
            None => walk_box.scale.to_string(),
        };
        let cells = vec![
            number.to_string(),
            walk_box.plane.to_string(),
            format!("{:02X}", walk_box.flags),
            scale,
            walk_box.shape.0.map(coordinates).join("; "),
        ];
        Row { cells, outline: walk_box.shape.0.map(|corner| corner - scene.scroll()).into() }
    });
    Table { columns: &["Box", "Plane", "Flags", "Scale", "Corners"], rows: rows.collect() }
}

fn coordinates(Point { x, y }: Point) -> String {
    format!("{x}, {y}")
}
