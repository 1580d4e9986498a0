//! Shares the mouse and the keys out among the movies, their windows' frames and the menus.
//!
//! Input comes in the stage's coordinates. Every movie has devices of its own, with the pointer in
//! its own coordinates. All of them know what is held down, and one gets the event.

use footlight_core::{Button, Input, Key, Point, Rect};
use serde::{Deserialize, Serialize};

use super::chores::Chore;
use super::layout::{Part, TITLE_HEIGHT};
use super::{Layout, SCREEN, STAGE, SizeState, WindowId, life, menus};
use crate::Vm;
use crate::events::Event;
use crate::input::live_sprites;

const SMALLEST_SIZE: Point = Point::new(64, 16);
/// So much of a title bar stays on the screen, however far it is dragged.
const LEAST_IN_REACH: i32 = 32;

/// What a mouse button went down on, and keeps until it comes up.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Hold {
    button: Button,
    /// `None` for the menus.
    target: Option<(WindowId, Part)>,
    /// The pointer and the window on the screen, when the button went down.
    from: Point,
    rect: Rect,
    /// The picture keeps its bounds, or it would shift under the pointer that drags a window.
    pub extent: Option<Rect>,
}

pub fn hear(vm: &mut Vm, input: Input) {
    let receiver = match input {
        Input::MouseMove(_) => {
            vm.host.seat_mut(STAGE).1.apply(input, vm.world.clock);
            follow_pointer(vm);
            return point_again(vm);
        }
        Input::Focus(_) => {
            for id in vm.host.occupied_windows() {
                vm.host.seat_mut(id).1.apply(input, vm.world.clock);
            }
            return;
        }
        Input::MouseDown(button) => press(vm, button),
        Input::MouseUp(button) => release(vm, button),
        Input::KeyDown { key, .. } if takes_shortcut(vm, key) => None,
        _ => Some(vm.host.windows.focus),
    };
    if receiver.is_some() || matches!(input, Input::MouseUp(_)) {
        for id in vm.host.occupied_windows() {
            let hears = match input {
                Input::MouseUp(_) if is_pressed_link(vm, id) => true,
                Input::MouseDown(_) | Input::MouseUp(_) => vm.host.shares_pointer(id, receiver),
                _ => receiver == Some(id),
            };
            let (devices, now) = (vm.host.seat_mut(id).1, vm.world.clock);
            if hears { devices.apply(input, now) } else { devices.overhear(input, now) }
        }
    }
    point_again(vm);
}

/// The field that has the keys, in the coordinates of the desktop's picture.
pub fn text_field(vm: &Vm) -> Option<Rect> {
    let window = vm.host.windows.focus;
    let movie = vm.host.movie_in(window)?;
    let Rect { left, top, right, bottom } =
        movie.sprite_rect(crate::input::focused_channel(movie)?);
    let (own, stage) = (vm.host.placement(window), vm.host.placement(STAGE));
    let shown = Layout::of(vm).stage_placement();
    let convert = |x, y| shown.outward(stage.inward(own.outward(Point::new(x, y))));
    let (near, far) = (convert(left, top), convert(right, bottom));
    Some(Rect::new(near.x, near.y, far.x, far.y))
}

/// Where a click is likely to be answered, in the stage's coordinates.
pub fn live_areas(vm: &Vm) -> Vec<Rect> {
    let stage = vm.host.placement(STAGE);
    let areas_in = |vm: &Vm, window| -> Vec<Rect> {
        let placement = vm.host.placement(window);
        let convert = |x, y| stage.inward(placement.outward(Point::new(x, y)));
        let shown = live_sprites(vm).filter_map(|rect| rect.intersection(placement.own));
        let converted = shown.map(|Rect { left, top, right, bottom }| {
            let (near, far) = (convert(left, top), convert(right, bottom));
            Rect::new(near.x, near.y, far.x, far.y)
        });
        converted.collect()
    };
    let layout = Layout::of(vm);
    let windows = layout.windows().filter(|&it| layout.modal().is_none_or(|modal| modal == it));
    let areas = windows.flat_map(|window| {
        if window == vm.host.windows.current() {
            return areas_in(vm, window);
        }
        // Looking must change nothing, so a copy is made to enter the window.
        let mut copy = vm.clone();
        super::enter(&mut copy, window);
        areas_in(&copy, window)
    });
    areas.collect()
}

fn is_pressed_link(vm: &Vm, id: WindowId) -> bool {
    vm.host.link_of(id).and(vm.host.movie_in(id)).is_some_and(|it| it.pointer.press.is_some())
}

fn on_screen(vm: &Vm) -> Point {
    vm.host.placement(STAGE).outward(vm.host.pointer_in(STAGE))
}

/// The window whose movie has the pointer, unless it is on a frame or a menu, or kept out.
pub fn movie_under_pointer(vm: &Vm) -> Option<WindowId> {
    let windows = &vm.host.windows;
    if windows.all.len() == 1 && windows.menus.list.is_empty() {
        return Some(STAGE);
    }
    let target = windows.hold.map_or_else(|| target_under_pointer(vm), |hold| hold.target);
    target.filter(|(_, part)| *part == Part::Content).map(|(window, _)| window)
}

fn target_under_pointer(vm: &Vm) -> Option<(WindowId, Part)> {
    let (layout, point) = (Layout::of(vm), on_screen(vm));
    layout.part_at(point).filter(|_| !layout.is_on_menus(point))
}

/// Tells each movie where the pointer is, after either it or a window has moved.
pub(super) fn point_again(vm: &mut Vm) {
    let (point, pointed_at) = (on_screen(vm), movie_under_pointer(vm));
    for id in vm.host.occupied_windows() {
        let through_host = vm.host.pointer_through_host(id).map(|(point, _)| point);
        let own_point = through_host.unwrap_or_else(|| vm.host.placement(id).inward(point));
        let is_covered = !vm.host.shares_pointer(id, pointed_at);
        let devices = vm.host.seat_mut(id).1;
        devices.set_covered(is_covered);
        if id != STAGE {
            devices.apply(Input::MouseMove(own_point), vm.world.clock);
        }
    }
}

/// Gives the window whose movie is to hear of it, as does [`release`].
fn press(vm: &mut Vm, button: Button) -> Option<WindowId> {
    if vm.host.windows.hold.is_some_and(|hold| hold.button != button) {
        return movie_under_pointer(vm);
    }
    vm.host.windows.hold = None;
    let (layout, from) = (Layout::of(vm), on_screen(vm));
    let target = target_under_pointer(vm);
    match target {
        // The stage is not raised, for the user could not get at the windows behind it again.
        Some((STAGE, _)) => life::activate(vm, STAGE),
        Some((window, _)) => life::move_to_front(vm, window),
        None if layout.modal().is_none() => menus::press(vm, from),
        None => {}
    }
    let window = target.map(|(window, _)| window).filter(|&window| window != STAGE);
    let rect = vm.host.window_rect(window.unwrap_or(STAGE));
    let extent = window.map(|_| layout.extent);
    vm.host.windows.hold = Some(Hold { button, target, from, rect, extent });
    movie_under_pointer(vm)
}

fn release(vm: &mut Vm, button: Button) -> Option<WindowId> {
    let receiver = movie_under_pointer(vm);
    let Some(hold) = vm.host.windows.hold.take_if(|hold| hold.button == button) else {
        return receiver;
    };
    match hold.target {
        Some((window, part)) if button == Button::Left => use_frame(vm, window, part, hold),
        Some(_) => {}
        None => menus::release(vm, on_screen(vm)),
    }
    receiver
}

fn use_frame(vm: &mut Vm, window: WindowId, part: Part, hold: Hold) {
    let has_changed = vm.host.window_rect(window) != hold.rect;
    let is_clicked = target_under_pointer(vm) == hold.target;
    let toggle = |vm: &mut Vm, state| {
        let is_so = vm.host.windows.get(window).is_some_and(|window| window.size_state == state);
        life::set_size_state(vm, window, if is_so { SizeState::Normal } else { state });
    };
    match part {
        Part::TitleBar if has_changed => life::queue(vm, window, Chore::Send(Event::MoveWindow)),
        Part::Grip if has_changed => life::queue(vm, window, Chore::Send(Event::ResizeWindow)),
        Part::CloseBox if is_clicked => life::close(vm, window),
        Part::ZoomBox if is_clicked => toggle(vm, SizeState::Maximized),
        Part::MinimizeBox if is_clicked => toggle(vm, SizeState::Minimized),
        _ => {}
    }
}

fn follow_pointer(vm: &mut Vm) {
    let point = on_screen(vm);
    menus::follow(vm, point);
    let hold = vm.host.windows.hold.filter(|hold| hold.button == Button::Left);
    let Some(Hold { target: Some((window, part)), from, rect, .. }) = hold else { return };
    let (corner, size) = (rect.top_left(), Point::new(rect.width(), rect.height()));
    let (corner, size) = match part {
        Part::TitleBar => (within_reach(corner + (point - from), size), size),
        Part::Grip => {
            let Point { x, y } = size + (point - from);
            let most = Point::new(SCREEN.right, SCREEN.bottom - TITLE_HEIGHT) - corner;
            let fit = |side: i32, most: i32, least: i32| side.min(most).max(least);
            (corner, Point::new(fit(x, most.x, SMALLEST_SIZE.x), fit(y, most.y, SMALLEST_SIZE.y)))
        }
        _ => return,
    };
    life::set_rect(vm, window, Rect::sized(corner, size.x, size.y));
}

fn within_reach(corner: Point, size: Point) -> Point {
    let x = corner.x.max(SCREEN.left + LEAST_IN_REACH - size.x).min(SCREEN.right - LEAST_IN_REACH);
    Point::new(x, corner.y.clamp(SCREEN.top + TITLE_HEIGHT, SCREEN.bottom))
}

fn takes_shortcut(vm: &mut Vm, key: Key) -> bool {
    let devices = &vm.host.devices;
    let is_command = devices.is_held(Key::Command) || devices.is_held(Key::Control);
    let Key::Character(character) = key else { return false };
    is_command && Layout::of(vm).modal().is_none() && menus::use_shortcut(vm, character)
}
