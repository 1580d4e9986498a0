//! The mouse and its cursor.

use director_formats::MemberId;
use lingo::bytecode::ChunkKind;
use lingo::semantics::chunks;
use lingo::{Args, Result, Value};

use super::{Function, Property, Topic, members, option, sprites, values};
use crate::cast::Media;
use crate::input::{CursorChoice, Devices, rolls_over, sprite_under};
use crate::reference::{self, MOUSE, MOVIE, PLAYER};
use crate::{Vm, clocks};

pub const TOPIC: Topic = Topic {
    name: "Mouse",
    functions: &[
        Function::new("rollOver", 0..=1, roll_over).facade(MOVIE),
        Function::new("cursor", 1..=2, |vm, args| {
            let pair = args.given(1).map(|mask| vm.heap.list(vec![args[0].clone(), mask.clone()]));
            vm.host.movie.cursor = cursor(vm, pair.as_ref().unwrap_or(&args[0]))?;
            Ok(Value::Void)
        })
        .facade(PLAYER),
    ],
    properties: &[
        Property::new("mouseH", |vm, _| Ok(poll(vm).pointer.x.into())).facade(MOUSE),
        Property::new("mouseV", |vm, _| Ok(poll(vm).pointer.y.into())).facade(MOUSE),
        Property::new("mouseLoc", |vm, _| {
            let pointer = poll(vm).pointer;
            values::from_point(vm, pointer)
        })
        .facade(MOUSE)
        .since(700),
        Property::new("mouseDown", |vm, _| Ok(poll(vm).left_down.into())).facade(MOUSE),
        Property::new("mouseUp", |vm, _| Ok((!poll(vm).left_down).into())).facade(MOUSE),
        Property::new("rightMouseDown", |vm, _| Ok(poll(vm).right_down.into()))
            .facade(MOUSE)
            .since(500),
        Property::new("rightMouseUp", |vm, _| Ok((!poll(vm).right_down).into()))
            .facade(MOUSE)
            .since(500),
        Property::new("stillDown", |vm, _| Ok(poll(vm).still_down().into())).facade(MOUSE),
        Property::new("clickOn", |vm, _| Ok(vm.host.movie.pointer.click_on.into())).facade(MOUSE),
        Property::new("clickLoc", |vm, _| values::from_point(vm, vm.host.heard.click_loc))
            .facade(MOUSE),
        Property::new("doubleClick", |vm, _| Ok(vm.host.heard.double_click.into())).facade(MOUSE),
        Property::new("rollOver", |vm, _| roll_over(vm, Args(&[]))).since(600),
        Property::new("mouseCast", |vm, _| {
            Ok(member_under(vm).map_or(-1, reference::slot_number).into())
        }),
        Property::new("mouseMember", |vm, _| Ok(member_under(vm).map(reference::member).into()))
            .facade(MOUSE)
            .since(600),
        Property::new("mouseChar", |vm, _| chunk_under(vm, ChunkKind::Char)).facade(MOUSE),
        Property::new("mouseWord", |vm, _| chunk_under(vm, ChunkKind::Word)).facade(MOUSE),
        Property::new("mouseItem", |vm, _| chunk_under(vm, ChunkKind::Item)).facade(MOUSE),
        Property::new("mouseLine", |vm, _| chunk_under(vm, ChunkKind::Line)).facade(MOUSE),
        option!("beepOn", beep_on).facade(MOVIE),
        option!("buttonStyle", button_style).facade(MOVIE),
        option!("checkBoxAccess", check_box_access),
        option!("checkBoxType", check_box_type),
        option!("emulateMultiButtonMouse", emulate_multi_button_mouse).facade(PLAYER).since(500),
    ],
};

pub fn poll(vm: &mut Vm) -> &Devices {
    clocks::poll_device(vm);
    &vm.host.devices
}

fn front_sprite(vm: &mut Vm) -> Option<u16> {
    let pointer = poll(vm).pointer;
    sprite_under(&vm.host.movie, pointer).next()
}

fn roll_over(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(sprite) = args.first() else { return Ok(front_sprite(vm).unwrap_or(0).into()) };
    let (number, pointer) = (sprites::channel_named(vm, sprite)?, poll(vm).pointer);
    Ok(rolls_over(&vm.host.movie, number, pointer).into())
}

fn member_under(vm: &mut Vm) -> Option<MemberId> {
    let number = front_sprite(vm)?;
    vm.host.movie.channels.get(number).sprite.member
}

fn chunk_under(vm: &mut Vm, kind: ChunkKind) -> Result<Value> {
    let number = front_sprite(vm).unwrap_or(0);
    Ok(chunk_at(vm, number, vm.host.devices.pointer, kind).into())
}

/// Which chunk of a text sprite is at a point of the stage, or -1.
pub fn chunk_at(vm: &Vm, number: u16, point: footlight_core::Point, kind: ChunkKind) -> i32 {
    let movie = &vm.host.movie;
    let found = || {
        let (layout, point) = movie.text_at(number, point)?;
        let position = layout.character_at(point - layout.text_origin())?;
        let text = movie.casts.text(movie.channels.get(number).sprite.member?)?.string();
        // A line or an item includes the character that ends it, which would begin a new count.
        let through = position + usize::from(matches!(kind, ChunkKind::Char | ChunkKind::Word));
        Some(chunks::count(vm, &text[text.byte_range(0..through)].into(), kind).max(1) as i32)
    };
    movie.sprite_rect(number).contains(point).then(found).flatten().unwrap_or(-1)
}

pub fn cursor(vm: &mut Vm, value: &Value) -> Result<CursorChoice> {
    if let Some(list) = value.as_list() {
        let items = vm.heap[list].items.clone();
        let member = |index| members::named(vm, &Args(&items)[index], None);
        return Ok(match (member(0)?, member(1)?) {
            (Some(picture), mask) => CursorChoice::Members { picture, mask },
            (None, _) => CursorChoice::None,
        });
    }
    if value.as_host().is_some() {
        let Some(id) = members::named(vm, value, None)? else { return Ok(CursorChoice::None) };
        let Some(Media::Cursor(cursor)) = members::member(vm, value).map(|it| &it.media) else {
            return Ok(CursorChoice::Members { picture: id, mask: None });
        };
        if cursor.lacks_frames {
            vm.diagnostics.unsupported("the later frames of a cursor member");
        }
        return Ok(CursorChoice::Colored(id));
    }
    Ok(match vm.integer(value)? {
        0 => CursorChoice::None,
        number => resource_cursor(vm, number).unwrap_or(CursorChoice::BuiltIn(number)),
    })
}

fn resource_cursor(vm: &Vm, number: i32) -> Option<CursorChoice> {
    let is_it =
        |it: &director_formats::Resource| &it.tag.0 == b"CURS" && i32::from(it.id) == number;
    let resource = super::resource_files::find(vm, is_it)?;
    Some(CursorChoice::Resource(
        number,
        crate::input::ResourceCursor::parse(&resource.bytes.ok()?)?,
    ))
}

pub fn from_cursor(vm: &mut Vm, choice: CursorChoice) -> Result<Value> {
    match choice {
        CursorChoice::None => Ok(Value::Int(0)),
        CursorChoice::Colored(id) => Ok(reference::member(id)),
        CursorChoice::BuiltIn(number) | CursorChoice::Resource(number, _) => Ok(number.into()),
        CursorChoice::Members { picture, mask } => {
            values::list(vm, [picture].into_iter().chain(mask).map(reference::slot_number))
        }
    }
}
