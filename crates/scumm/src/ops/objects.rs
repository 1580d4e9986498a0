//! Objects and the inventory.

use footlight_core::Point;
use scumm_bytecode::Op;

use super::Action::{Command, Effect, Parts, Query, Test};
use super::{Call, Table};
use crate::error::{Outcome, narrow};
use crate::machine::Machine;
use crate::objects::UNTOUCHABLE;

const STRIP: i32 = 8;
/// As the strip to draw an object at: where it is.
const UNMOVED: i32 = 255;

pub(super) const TABLE: Table = &[
    (Op::DrawObject, Parts),
    (Op::DrawPlain, Effect(|machine, call| draw(machine, call.subject, None, 1))),
    (Op::DrawState, Effect(|machine, call| draw(machine, call.subject, None, call.byte(0)))),
    (Op::DrawAt, Effect(draw_at)),
    (Op::SetState, Effect(|machine, call| machine.set_state(call[0], call.byte(1)))),
    (Op::State, Query(|machine, call| Ok(machine.object_state(call[0])))),
    (Op::SetOwner, Command(|machine, call| machine.set_owner(call[0], call[1]))),
    (Op::Owner, Query(|machine, call| Ok(machine.owner(call[0])))),
    (Op::SetClasses, Effect(set_classes)),
    (
        Op::IfClasses,
        Test(|machine, call| {
            call.list.iter().all(|it| machine.state.objects.record(call[0]).fits(*it))
        }),
    ),
    (Op::SetName, Effect(|machine, call| machine.set_name(call[0], call.text))),
    (Op::PickUp, Command(|machine, call| machine.pick_up(call[0], call[1]))),
    (
        Op::StartObject,
        Command(|machine, call| machine.start_object(call[0], call.byte(1), &call.list)),
    ),
    (Op::StopObject, Effect(|machine, call| machine.stop_object(call[0]))),
    (Op::VerbEntry, Query(verb_entry)),
    (Op::ObjectAt, Query(object_at)),
    (Op::InventoryItem, Query(inventory_item)),
    (
        Op::InventoryCount,
        Query(|machine, call| Ok(machine.state.objects.owned_by(call[0]).count() as i32)),
    ),
    (Op::LoadObject, Command(load)),
];

/// Objects with the same bounds are the frames of one animation, so the others are turned off.
fn draw(machine: &mut Machine, object: i32, corner: Option<Point>, state: u8) {
    for other in machine.state.scene.show_prop(object, corner).into_iter().map(i32::from) {
        machine
            .change_object(other, |record| record.state = if other == object { state } else { 0 });
    }
}

fn draw_at(machine: &mut Machine, call: &Call) {
    let Point { x, y } = call.point(0);
    draw(machine, call.subject, (x != UNMOVED).then_some(Point::new(x * STRIP, y * STRIP)), 1);
}

fn set_classes(machine: &mut Machine, call: &Call) {
    machine.change_object(call[0], |record| call.list.iter().for_each(|it| record.set_class(*it)));
    machine.apply_classes(call[0], &call.list);
}

fn verb_entry(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    let object = machine.object_at_hand(call[0]);
    let entry = object.and_then(|it| Some(it.code_offset + it.entry_point(call.byte(1))?));
    Ok(entry.unwrap_or(0) as i32)
}

fn object_at(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    let record = |object: u16| machine.state.objects.record(object.into());
    let mut props = machine.state.scene.present_props(|object| record(object).state);
    let found =
        props.find(|it| it.bounds.contains(call.point(0)) && !record(it.number).fits(UNTOUCHABLE));
    Ok(found.map_or(0, |prop| prop.number.into()))
}

fn inventory_item(machine: &mut Machine, call: &Call) -> Outcome<i32> {
    Ok(machine.state.objects.owned_by(call[0]).nth((call[1] as usize).wrapping_sub(1)).unwrap_or(0))
}

fn load(machine: &mut Machine, call: &Call) -> Outcome {
    let room = machine.resource_of(call[0]);
    Ok(machine.state.scene.borrow_prop(&machine.game, room, narrow("object", call[1])?)?)
}
