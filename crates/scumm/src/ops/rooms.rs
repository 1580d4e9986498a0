//! Rooms, the camera, boxes, the palette and the screen.

use footlight_core::{Rect, Rgb};
use scumm_bytecode::Op;
use scumm_scene::{HEIGHT, ScaleSlot, WIDTH, WalkBox};

use super::Action::{Command, Effect, Parts, Wait};
use super::{Call, Table};
use crate::error::{Outcome, ScriptError};
use crate::machine::Machine;
use crate::rooms::{FIRST_ALIAS, RoomStep};
use crate::steps::Step;
use crate::variables::System;

/// What work on every colour or every pair of boxes counts for against a jiffy's allowance.
const HEAVY_COST: usize = 2000;
const PIXELS_PER_COST: i32 = 32;

pub(super) const TABLE: Table = &[
    (
        Op::LoadRoom,
        Effect(|machine, call| machine.then([Step::Room(RoomStep::Leave(call[0], None))])),
    ),
    (Op::LoadRoomWithEgo, Effect(load_with_ego)),
    (Op::PseudoRooms, Effect(add_aliases)),
    (Op::CameraAt, Effect(|machine, call| machine.cut_camera(call.point(0).x))),
    (Op::CameraPan, Effect(|machine, call| machine.state.scene.camera.pan_to(call.point(0).x))),
    (Op::CameraFollow, Effect(follow)),
    (Op::WaitForCamera, Wait(|machine, _| machine.is_camera_moving())),
    (Op::Lights, Effect(lights)),
    (Op::DrawBox, Effect(draw_box)),
    (Op::Room, Parts),
    (Op::ScrollLimits, Command(|machine, call| machine.limit_camera(call[0], call[1]))),
    (Op::ScreenBands, Effect(|machine, call| machine.state.scene.set_view(call[0], call[1]))),
    (Op::ShakeOn, Effect(|machine, _| machine.state.scene.shake = Some(0))),
    (Op::ShakeOff, Effect(|machine, _| machine.state.scene.shake = None)),
    (Op::Fade, Effect(fade)),
    (Op::SetColour, Effect(set_colour)),
    (
        Op::Intensity,
        Effect(|machine, call| {
            machine.state.scene.palette.dim([call[0] as i16; 3], call.byte(1)..=call.byte(2))
        }),
    ),
    (
        Op::ColourIntensity,
        Effect(|machine, call| {
            machine.state.scene.palette.dim(intensity(call), call.byte(3)..=call.byte(4))
        }),
    ),
    (Op::Shadow, Effect(shadow)),
    (Op::BlendPalette, Command(blend)),
    (
        Op::CycleSpeed,
        Effect(|machine, call| {
            machine.state.scene.palette.set_cycle_speed(call.byte(0), call.byte(1))
        }),
    ),
    (Op::ScaleSlot, Effect(set_scale_slot)),
    (Op::Boxes, Parts),
    (Op::BoxFlags, Effect(|machine, call| change_box(machine, call, |it| it.flags = call.byte(1)))),
    (
        Op::BoxScale,
        Effect(|machine, call| change_box(machine, call, |it| it.scale = call[1] as u16)),
    ),
    (Op::BoxScaleSlot, Effect(use_scale_slot)),
    (Op::RebuildRoutes, Effect(rebuild_routes)),
];

fn load_with_ego(machine: &mut Machine, call: &Call) {
    let (ego, goal) = (machine.ego(), call.point(2));
    machine.put_actor(ego, Some(call.byte(1)), None);
    machine.state.variables[System::ArrivalObject] = call[0];
    machine.then((goal.x != -1).then_some(Step::Room(RoomStep::WalkIn(goal))));
    machine.then([
        Step::Room(RoomStep::Leave(call[1], Some(call[0]))),
        Step::Clear(System::ArrivalObject),
        Step::Room(RoomStep::Follow { actor: ego, cuts: true }),
    ]);
}

fn add_aliases(machine: &mut Machine, call: &Call) {
    let aliases = call.list.iter().filter(|alias| **alias >= FIRST_ALIAS);
    machine.state.rooms.aliases.extend(aliases.map(|alias| (*alias, call.byte(0))));
}

/// Following an actor that is elsewhere goes to its room.
fn follow(machine: &mut Machine, call: &Call) {
    let Some(room) = machine.with_actor(call[0], |actor, _| i32::from(actor.room)) else { return };
    if machine.state.scene.camera.subject != call[0] as usize {
        machine.then([Step::Script(machine.state.variables[System::InventoryScript], vec![0])]);
    }
    let cuts = room != machine.room();
    machine.then([Step::Room(RoomStep::Follow { actor: call[0], cuts })]);
    machine.then(cuts.then_some(Step::Room(RoomStep::Leave(room, None))));
}

fn lights(machine: &mut Machine, call: &Call) {
    match call[2] {
        0 => machine.state.variables[System::Lights] = call[0],
        _ => machine.state.rooms.torch_size = Some(call.point(0)),
    }
    machine.state.scene.spoil();
}

/// Both corners are inside the box.
fn draw_box(machine: &mut Machine, call: &Call) {
    let area = Rect::sized(call.point(0), 1, 1).union(Rect::sized(call.point(2), 1, 1));
    machine.spend((area.width().min(WIDTH) * area.height().min(HEIGHT) / PIXELS_PER_COST) as usize);
    match call[4] {
        -1 => machine.state.scene.erase(area, 0),
        _ => machine.state.scene.fill(area, call.byte(4)),
    }
}

fn fade(machine: &mut Machine, call: &Call) {
    let rooms = &mut machine.state.rooms;
    match (call[0] as u16).to_le_bytes() {
        [0, 0] => machine.then([Step::Appear]),
        [effect_in, effect_out] => (rooms.effect_in, rooms.effect_out) = (effect_in, effect_out),
    }
}

fn set_colour(machine: &mut Machine, call: &Call) {
    let colour = Rgb::new(call.byte(0), call.byte(1), call.byte(2));
    machine.state.scene.palette.colours[usize::from(call.byte(3))] = colour;
}

fn intensity(call: &Call) -> [i16; 3] {
    [0, 1, 2].map(|index| call[index] as i16)
}

fn shadow(machine: &mut Machine, call: &Call) {
    machine.spend(HEAVY_COST);
    machine.state.scene.palette.cast_shadows(intensity(call), call.byte(3)..=call.byte(4));
}

/// Three strings in a row hold the reds, greens and blues to end with.
fn blend(machine: &mut Machine, call: &Call) -> Outcome {
    let strings = &machine.state.strings;
    let string = |number| strings.get(&number).ok_or(ScriptError::Missing("string", number));
    let first = i32::from(call.byte(0));
    let (red, green, blue) = (string(first)?, string(first + 1)?, string(first + 2)?);
    let goals = (call.byte(1)..=call.byte(2)).filter_map(|colour| {
        let index = usize::from(colour);
        Some((colour, Rgb::new(*red.get(index)?, *green.get(index)?, *blue.get(index)?)))
    });
    machine.state.scene.palette.blend_to(goals, call[3]);
    Ok(())
}

fn set_scale_slot(machine: &mut Machine, call: &Call) {
    // The first slot is 2 here, although it is 1 where a box is given a slot.
    let Some(index) = usize::from(call.byte(4)).checked_sub(2) else { return };
    let [first_scale, first_y, second_scale, second_y, _] =
        call.numbers.map(|it| (it as i16).into());
    let slots = &mut machine.state.scene.floor.scale_slots;
    slots.resize(slots.len().max(index + 1), ScaleSlot::default());
    slots[index] = ScaleSlot { first_scale, first_y, second_scale, second_y };
}

fn change_box(machine: &mut Machine, call: &Call, change: impl FnOnce(&mut WalkBox)) {
    if let Some(walk_box) = machine.state.scene.floor.boxes.get_mut(call[0] as usize) {
        change(walk_box);
    }
}

fn use_scale_slot(machine: &mut Machine, call: &Call) {
    let slot = u16::from(call.byte(1).saturating_sub(1));
    change_box(machine, call, |walk_box| walk_box.scale = WalkBox::USES_SLOT | slot);
}

fn rebuild_routes(machine: &mut Machine, _: &Call) {
    machine.spend(HEAVY_COST);
    machine.state.scene.floor.rebuild_routes();
}
