//! Windows, of which the stage is one.

use footlight_core::Rect;
use lingo::{Args, Error, Result, Value};

use super::values::Names;
use super::{Function, Property, Topic, events, values};
use crate::reference::{self, MOVIE, PLAYER, WINDOW, WINDOWS};
use crate::task::run;
use crate::windows::{
    self, Chores, Layout, STAGE, SizeState, Window, WindowId, foreign, life, settings,
};
use crate::{Flow, Vm};

/// A method that is over when the movies have had the events which it causes.
macro_rules! method {
    ($name:literal, $action:expr) => {
        Function::flow($name, 1..=1, |vm, args| act(vm, &args[0], $action)).of(WINDOWS)
    };
}

macro_rules! setting {
    ($name:literal) => {
        setting!($name, [$name]).since(1000)
    };
    ($name:literal, $path:expr) => {
        Property::new($name, |vm, me| Ok(settings::hand_out(vm, id(vm, me)?, &$path)))
            .set(|vm, me, value| settings::set(vm, id(vm, me)?, &$path, value))
            .of(WINDOWS)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Windows",
    functions: &[
        Function::new("window", 0..=1, find).facade(PLAYER),
        Function::new("new", 1..=2, |vm, args| match args.given(1) {
            Some(_) => find(vm, args.after(1)),
            None => Ok(args[0].clone()),
        })
        .of(WINDOWS)
        .since(1000),
        Function::new("windowPresent", 1..=1, |vm, args| {
            Ok(life::find(vm, &vm.text(&args[0])?).is_some().into())
        })
        .facade(PLAYER)
        .since(500),
        method!("open", life::open),
        method!("close", life::close),
        method!("forget", life::forget),
        method!("moveToFront", life::move_to_front),
        method!("moveToBack", life::move_to_back),
        method!("maximize", |vm, id| life::set_size_state(vm, id, SizeState::Maximized))
            .since(1000),
        method!("minimize", |vm, id| life::set_size_state(vm, id, SizeState::Minimized))
            .since(1000),
        method!("restore", |vm, id| life::set_size_state(vm, id, SizeState::Normal)).since(1000),
        Function::new("mergeProps", 2..=2, merge_properties).of(WINDOWS).since(1000),
        Function::new("mergeDisplayTemplate", 1..=1, |vm, args| {
            settings::set(vm, vm.host.windows.current(), &[], &args[0]).map(Value::from)
        })
        .facade(MOVIE)
        .since(1000),
    ],
    properties: &[
        Property::new("stage", |_, _| Ok(windows::reference(STAGE))).facade(MOVIE),
        Property::new("windowList", |vm, _| Ok(vm.host.windows.list.clone()))
            .set(|vm, _, list| {
                let items = values::items(vm, list)?;
                vm.host.windows.list = vm.heap.list(items);
                Ok(())
            })
            .facade(PLAYER),
        Property::new("activeWindow", |vm, _| Ok(windows::reference(vm.host.windows.current())))
            .facade(PLAYER)
            .since(500),
        Property::new("frontWindow", |vm, _| Ok(windows::reference(Layout::of(vm).front())))
            .facade(PLAYER)
            .since(500),
        Property::new("displayTemplate", |vm, _| {
            Ok(settings::hand_out(vm, vm.host.windows.current(), &[]))
        })
        .set(|vm, _, value| settings::set(vm, vm.host.windows.current(), &[], value))
        .facade(MOVIE)
        .since(1000),
        Property::new("name", |vm, me| Ok(window(vm, me)?.name.clone().into()))
            .set(|vm, me, value| {
                let name = vm.text(value)?;
                change(vm, me, |window| window.name = name)
            })
            .of(WINDOWS),
        Property::new("fileName", |vm, me| Ok(life::file_name(vm, id(vm, me)?).into()))
            .set(|vm, me, value| life::set_file_name(vm, id(vm, me)?, vm.text(value)?.to_string()))
            .of(WINDOWS),
        Property::new("movie", |vm, me| Ok(foreign::movie(occupied(vm, me)?)))
            .of(WINDOWS)
            .since(1000),
        Property::new("rect", |vm, me| measure(vm, me, crate::Director::window_rect))
            .set(|vm, me, value| {
                life::set_rect(vm, id(vm, me)?, values::rect(vm, value)?);
                Ok(())
            })
            .of(WINDOWS),
        Property::new("sourceRect", |vm, me| measure(vm, me, crate::Director::source_rect))
            .of(WINDOWS),
        Property::new("drawRect", |vm, me| measure(vm, me, crate::Director::draw_rect))
            .set(|vm, me, value| {
                life::set_draw_rect(vm, id(vm, me)?, values::rect(vm, value)?);
                Ok(())
            })
            .of(WINDOWS),
        Property::new("visible", |vm, me| Ok(window(vm, me)?.visible.into()))
            .set(set_visible)
            .of(WINDOWS),
        Property::new("modal", |vm, me| Ok(window(vm, me)?.modal.into()))
            .set(|vm, me, value| {
                life::set_modal(vm, id(vm, me)?, vm.truth(value)?);
                Ok(())
            })
            .of(WINDOWS),
        Property::new("windowType", |vm, me| Ok(window(vm, me)?.window_type.into()))
            .set(set_type)
            .of(WINDOWS),
        Property::new("sizeState", |vm, me| {
            values::symbol(vm, SIZE_STATES.name(window(vm, me)?.size_state))
        })
        .of(WINDOWS)
        .since(1000),
        Property::new("windowInFront", |vm, me| neighbor(vm, me, 1)).of(WINDOWS).since(1000),
        Property::new("windowBehind", |vm, me| neighbor(vm, me, -1)).of(WINDOWS).since(1000),
        setting!("title", ["title"]),
        setting!("titleVisible", ["titlebarOptions", "visible"]),
        setting!("titlebarOptions"),
        setting!("appearanceOptions"),
        setting!("dockingEnabled"),
        setting!("resizable"),
        setting!("systemTrayIcon"),
        setting!("systemTrayTooltip"),
        setting!("type"),
    ],
};

const SIZE_STATES: Names<SizeState> = Names(&[
    ("normal", SizeState::Normal),
    ("minimized", SizeState::Minimized),
    ("maximized", SizeState::Maximized),
]);

/// What `window()` gives, to call `new` on.
const NO_WINDOW: i32 = -1;

fn id(vm: &Vm, me: &Value) -> Result<WindowId> {
    let id = me.as_host().and_then(windows::id_of);
    id.filter(|&id| vm.host.windows.get(id).is_some()).ok_or_else(|| Error::expected("Window"))
}

/// Does something with the movie of the window `me` in force.
pub fn in_window<T>(
    vm: &mut Vm,
    me: &Value,
    action: impl FnOnce(&mut Vm) -> Result<T>,
) -> Result<T> {
    let id = id(vm, me)?;
    life::await_movie(vm, id)?;
    windows::within(vm, id, action)
}

/// The window, which is given a movie if it has none yet.
pub fn occupied(vm: &mut Vm, me: &Value) -> Result<WindowId> {
    in_window(vm, me, |vm| Ok(vm.host.windows.current()))
}

fn window<'a>(vm: &'a Vm, me: &Value) -> Result<&'a Window> {
    vm.host.windows.get(id(vm, me)?).ok_or_else(|| Error::expected("Window"))
}

fn change(vm: &mut Vm, me: &Value, change: impl FnOnce(&mut Window)) -> Result<()> {
    life::change(vm, id(vm, me)?, change);
    Ok(())
}

fn act(vm: &mut Vm, me: &Value, action: fn(&mut Vm, WindowId)) -> Result<Flow> {
    action(vm, id(vm, me)?);
    Ok(run(Chores::due(vm)))
}

/// By name, or by place in `the windowList`.
pub fn find(vm: &mut Vm, args: Args) -> Result<Value> {
    match &args[0] {
        Value::Void => Ok(reference::numbered(WINDOW, NO_WINDOW)),
        Value::Host(reference) if reference.kind == WINDOW => Ok(args[0].clone()),
        Value::Int(place) => {
            let index = usize::try_from(*place).ok().and_then(|place| place.checked_sub(1));
            Ok(index.and_then(|index| life::listed(vm).nth(index)).map(windows::reference).into())
        }
        name => {
            let name = vm.text(name)?;
            let is_stage = name.eq_ignore_ascii_case("stage") && life::find(vm, &name).is_none();
            Ok(windows::reference(if is_stage { STAGE } else { life::named(vm, name)? }))
        }
    }
}

fn measure(
    vm: &mut Vm,
    me: &Value,
    rect_of: fn(&crate::Director, WindowId) -> Rect,
) -> Result<Value> {
    let id = id(vm, me)?;
    // A window may be measured before it has been given a movie, and opening it reports a missing one.
    life::load(vm, id).ok();
    values::from_rect(vm, rect_of(&vm.host, id))
}

fn set_visible(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    let id = id(vm, me)?;
    match (window(vm, me)?.visible, vm.truth(value)?) {
        (false, true) => {
            life::await_movie(vm, id)?;
            life::show(vm, id);
        }
        (true, false) => life::hide(vm, id),
        _ => {}
    }
    Ok(())
}

/// A member, in place of a number, gives the window its shape and leaves it no frame.
fn set_type(vm: &mut Vm, me: &Value, value: &Value) -> Result<()> {
    const PLAIN_BOX: i32 = 2;
    let is_mask = value.as_host().is_some();
    let mask = if is_mask { value } else { &Value::Void };
    settings::set(vm, id(vm, me)?, &settings::MASK, mask)?;
    let number = if is_mask { PLAIN_BOX } else { vm.integer(value)? };
    settings::set_type(vm, id(vm, me)?, number)?;
    change(vm, me, |window| window.window_type = number)
}

/// The next window that shows, towards the front or the back.
fn neighbor(vm: &mut Vm, me: &Value, step: isize) -> Result<Value> {
    let (id, shown): (_, Vec<_>) = (id(vm, me)?, Layout::of(vm).windows().collect());
    let place = shown.iter().position(|&other| other == id);
    let found = place.and_then(|place| shown.get(place.checked_add_signed(step)?));
    Ok(found.copied().map(windows::reference).into())
}

fn merge_properties(vm: &mut Vm, args: Args) -> Result<Value> {
    let Value::PropList(list) = args[1] else { return Err(Error::expected("Property list")) };
    for (name, value) in vm.heap[list].entries.clone() {
        let name = events::message(vm, &name)?;
        vm.set_property(&args[0], name, &value)?;
    }
    Ok(Value::Void)
}
