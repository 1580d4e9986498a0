//! A window from its making to its end.

use std::rc::Rc;

use footlight_core::{Rect, Time};
use lingo::{Error, HostRef, Result, Str, Value};

use super::chores::Chore;
use super::entering::Resident;
use super::layout::{self, Layout};
use super::linked::{self, Link};
use super::{
    Chores, NOWHERE, STAGE, SizeState, Window, WindowId, foreign, id_of, pointing, settings, within,
};
use crate::Vm;
use crate::events::Event;
use crate::movie::{self, Movie, Parts};
use crate::playhead::{self, Destination, FrameName, Phase};
use crate::reference::{FOREIGN_MOVIE, FOREIGN_SPRITE, MOVIE, SPRITE};
use crate::task::Task;
use crate::title::{MovieFile, OpenError};

const MOST_WINDOWS: usize = 256;
/// Finding out whether a variable refers to a forgotten window takes a walk of the whole heap.
const SWEEP_PERIOD: Time = Time::from_millis(250);

pub fn set_up(vm: &mut Vm) {
    vm.host.windows.list = vm.heap.list(Vec::new());
    let settings = settings::new(vm, "Stage".into());
    change(vm, STAGE, |stage| stage.settings = settings);
}

pub fn change(vm: &mut Vm, id: WindowId, change: impl FnOnce(&mut Window)) {
    vm.host.windows.get_mut(id).map(change);
    pointing::point_again(vm);
}

fn is(vm: &Vm, id: WindowId, test: fn(&Window) -> bool) -> bool {
    vm.host.windows.get(id).is_some_and(test)
}

pub(super) fn queue(vm: &mut Vm, id: WindowId, chore: Chore) {
    /// A script that shows and hides a window in a loop must not fill the memory.
    const MOST_CHORES: usize = 1024;
    if vm.host.windows.chores.len() < MOST_CHORES {
        vm.host.windows.chores.push_back((id, chore));
    }
}

/// The windows in `the windowList`, in its order.
pub fn listed(vm: &Vm) -> impl Iterator<Item = WindowId> {
    let items = vm.host.windows.list.as_list().map_or(&[][..], |list| &vm.heap[list].items);
    items.iter().filter_map(Value::as_host).filter_map(id_of)
}

pub(super) fn is_listed(vm: &Vm, id: WindowId) -> bool {
    id == STAGE || listed(vm).any(|listed| listed == id) || vm.host.link_settings(id).is_some()
}

fn enlist(vm: &mut Vm, id: WindowId) {
    if let Some(list) = vm.host.windows.list.as_list().filter(|_| !is_listed(vm, id)) {
        vm.heap[list].items.push(super::reference(id));
    }
    change(vm, id, |window| window.is_forgotten = false);
}

pub fn find(vm: &Vm, name: &str) -> Option<WindowId> {
    let is_named = |&id: &WindowId| {
        vm.host.windows.get(id).is_some_and(|window| window.name.eq_ignore_ascii_case(name))
    };
    listed(vm).find(is_named)
}

/// Naming a window makes it.
pub fn named(vm: &mut Vm, name: Str) -> Result<WindowId> {
    if let Some(id) = find(vm, &name) {
        return Ok(id);
    }
    let settings = settings::new(vm, name.clone());
    let window =
        Window { name, settings, window_type: settings::DEFAULT_TYPE, ..Window::default() };
    let id = add(vm, window)?;
    vm.host.windows.order.push(id);
    enlist(vm, id);
    Ok(id)
}

pub(super) fn open_for_link(vm: &mut Vm, link: Link, parts: Parts) -> Option<WindowId> {
    let window =
        Window { linked_from: Some(link), has_movie: true, is_playing: true, ..Window::default() };
    let id =
        add(vm, window).map_err(|_| vm.diagnostics.warn("too many linked movies".into())).ok()?;
    house(vm, id, parts);
    Some(id)
}

fn add(vm: &mut Vm, window: Window) -> Result<WindowId> {
    let windows = &mut vm.host.windows;
    if windows.all.len() > MOST_WINDOWS {
        return Err(Error::new(format_args!("More than {MOST_WINDOWS} windows")));
    }
    while windows.last_made == NOWHERE || windows.all.contains_key(&windows.last_made) {
        windows.last_made = windows.last_made.wrapping_add(1);
    }
    windows.all.insert(windows.last_made, window);
    Ok(windows.last_made)
}

fn link(vm: &Vm, id: WindowId) -> String {
    let link = |window: &Window| window.link.clone().unwrap_or_else(|| window.name.to_string());
    vm.host.windows.get(id).map(link).unwrap_or_default()
}

/// Opens the window's movie, unless it has one. None of the movie runs yet.
pub fn load(vm: &mut Vm, id: WindowId) -> std::result::Result<(), OpenError> {
    if is(vm, id, |window| !window.has_movie) {
        let parts = Parts::follow_link(vm, &link(vm, id))?;
        house(vm, id, parts);
        change(vm, id, |window| window.has_movie = true);
    }
    Ok(())
}

pub(super) fn awaits_file(vm: &mut Vm, id: WindowId) -> bool {
    load(vm, id).is_err_and(|error| error.is_not_yet())
}

/// For a builtin that is about to enter a window, which opens its movie if it has none.
pub fn await_movie(vm: &mut Vm, id: WindowId) -> Result<()> {
    let is_late = vm.host.movie_in(id).is_none() && awaits_file(vm, id);
    if is_late { Err(Error::not_yet()) } else { Ok(()) }
}

fn load_or_warn(vm: &mut Vm, id: WindowId) -> bool {
    let Err(error) = load(vm, id) else { return true };
    let link = link(vm, id);
    vm.diagnostics.warn(format!("cannot open the movie \"{link}\" in a window: {error}"));
    false
}

fn house(vm: &mut Vm, id: WindowId, parts: Parts) {
    if vm.host.movie_in(id).is_some() {
        return within(vm, id, |vm| movie::replace(vm, parts));
    }
    let actors = vm.heap.list(Vec::new());
    let (movie, warnings) = parts.into_movie(vm.host.movie.casts.resources.clone(), actors);
    let resident = Box::new(Resident::new(vm, movie));
    change(vm, id, |window| window.resident = Some(resident));
    within(vm, id, |vm| Movie::install(vm, warnings));
}

/// Sees that a window has some movie to enter.
pub(super) fn occupy(vm: &mut Vm, id: WindowId) {
    if is(vm, id, |_| true) && vm.host.movie_in(id).is_none() && !load_or_warn(vm, id) {
        house_blank(vm, id);
    }
}

fn house_blank(vm: &mut Vm, id: WindowId) {
    let blank = MovieFile::blank("", vm.host.movie.file.config.version);
    house(vm, id, Parts::of(Rc::new(blank)).with_empty_cast());
}

/// The window that `tell` enters.
pub fn told(vm: &mut Vm, target: &Value) -> Result<WindowId> {
    let target = target.as_host().ok_or_else(|| Error::expected("Window"))?;
    let of_movie = || foreign::window_of(target).filter(|_| target.kind == FOREIGN_MOVIE);
    let id = match target.kind {
        MOVIE => Some(vm.host.windows.current()),
        SPRITE | FOREIGN_SPRITE => {
            let linked = |vm: &mut Vm, sprite: HostRef| linked::window_for(vm, sprite.id as u16);
            Some(foreign::at_home(vm, target, linked).unwrap_or_else(|| nowhere(vm)))
        }
        _ => id_of(target).or_else(of_movie),
    };
    let id = id.ok_or_else(|| Error::expected("Window"))?;
    await_movie(vm, id)?;
    let_play(vm, id);
    Ok(id)
}

fn nowhere(vm: &mut Vm) -> WindowId {
    vm.diagnostics.unsupported("tell sprite that is not a linked movie");
    if vm.host.windows.get(NOWHERE).is_none() {
        vm.host.windows.all.insert(NOWHERE, Window { is_forgotten: true, ..Window::default() });
        house_blank(vm, NOWHERE);
    }
    NOWHERE
}

/// A movie that is told anything plays from then on, whether its window shows or not.
pub(super) fn let_play(vm: &mut Vm, id: WindowId) {
    vm.host.windows.all.entry(id).and_modify(|window| window.is_playing = true);
}

/// `fileName`: the movie that plays, or else the one that is going to.
pub fn file_name(vm: &Vm, id: WindowId) -> String {
    match vm.host.movie_in(id).filter(|_| is(vm, id, |window| window.has_movie)) {
        Some(movie) => {
            let coming = movie.playhead.next.as_ref().and_then(|next| next.movie.clone());
            coming.unwrap_or_else(|| vm.host.path_style.file(&movie.file.path))
        }
        None => vm.host.windows.get(id).and_then(|window| window.link.clone()).unwrap_or_default(),
    }
}

/// A movie that has started is stopped in due form, once the running handlers are done.
pub fn set_file_name(vm: &mut Vm, id: WindowId, link: String) -> Result<()> {
    let has_started = |movie: &Movie| movie.playhead.phase != Phase::Unstarted;
    if is(vm, id, |window| window.has_movie) && vm.host.movie_in(id).is_some_and(has_started) {
        match Parts::follow_link(vm, &link) {
            Ok(parts) => {
                let path = vm.host.path_style.file(parts.path());
                let destination = Destination { movie: Some(path), frame: FrameName::Number(1) };
                within(vm, id, |vm| playhead::leave_for(vm, destination));
            }
            Err(error) if error.is_not_yet() => return Err(Error::not_yet()),
            Err(error) => {
                vm.diagnostics.warn(format!("cannot go to the movie \"{link}\": {error}"));
            }
        }
    } else {
        change(vm, id, |window| (window.link, window.has_movie) = (Some(link), false));
        if awaits_file(vm, id) {
            return Err(Error::not_yet());
        }
        load_or_warn(vm, id);
    }
    Ok(())
}

pub fn open(vm: &mut Vm, id: WindowId) {
    enlist(vm, id);
    queue(vm, id, Chore::Open);
}

/// Brings a window into view and to the front, and has its movie start.
pub fn show(vm: &mut Vm, id: WindowId) {
    if awaits_file(vm, id) {
        return open(vm, id);
    }
    if !load_or_warn(vm, id) {
        return;
    }
    enlist(vm, id);
    queue(vm, id, Chore::Start);
    if !is(vm, id, |window| window.is_open) {
        queue(vm, id, Chore::Send(Event::OpenWindow));
    }
    change(vm, id, |window| {
        (window.is_playing, window.is_open, window.visible) = (true, true, true)
    });
    move_to_front(vm, id);
}

pub fn hide(vm: &mut Vm, id: WindowId) {
    change(vm, id, |window| window.visible = false);
    if vm.host.windows.focus == id {
        activate_front(vm);
    }
}

/// The movie plays on, unseen.
pub fn close(vm: &mut Vm, id: WindowId) {
    hide(vm, id);
    if is(vm, id, |window| window.is_open) {
        change(vm, id, |window| window.is_open = false);
        queue(vm, id, Chore::Send(Event::CloseWindow));
    }
}

/// The window goes at once, with no event. Its movie goes when no variable refers to it.
pub fn forget(vm: &mut Vm, id: WindowId) {
    let Some(list) = vm.host.windows.list.as_list().filter(|_| id != STAGE) else { return };
    vm.heap[list].items.retain(|item| *item != super::reference(id));
    change(vm, id, |window| (window.is_forgotten, window.is_open) = (true, false));
    if vm.host.link_of(id).is_some() {
        within(vm, id, crate::sound::stop_score);
        change(vm, id, |window| window.is_playing = false);
    }
    hide(vm, id);
    vm.host.windows.next_sweep = Time::ZERO;
}

pub(super) fn activate(vm: &mut Vm, id: WindowId) {
    let id = Layout::of(vm).modal().unwrap_or(id);
    let before = std::mem::replace(&mut vm.host.windows.focus, id);
    if before != id {
        queue(vm, before, Chore::Send(Event::DeactivateWindow));
        queue(vm, id, Chore::Send(Event::ActivateWindow));
    }
}

fn activate_front(vm: &mut Vm) {
    activate(vm, Layout::of(vm).front());
}

pub fn move_to_front(vm: &mut Vm, id: WindowId) {
    vm.host.windows.order.sort_by_key(|&other| other == id);
    if is(vm, id, |window| window.visible) {
        activate(vm, id);
    }
    pointing::point_again(vm);
}

pub fn move_to_back(vm: &mut Vm, id: WindowId) {
    vm.host.windows.order.sort_by_key(|&other| other != id);
    activate_front(vm);
    pointing::point_again(vm);
}

pub fn set_modal(vm: &mut Vm, id: WindowId, modal: bool) {
    change(vm, id, |window| window.modal = modal);
    activate(vm, vm.host.windows.focus);
}

pub fn set_rect(vm: &mut Vm, id: WindowId, rect: Rect) {
    change(vm, id, |window| window.rect = Some(layout::bounded(rect)));
}

pub fn set_draw_rect(vm: &mut Vm, id: WindowId, rect: Rect) {
    change(vm, id, |window| window.draw_rect = Some(layout::in_16_bits(rect)));
}

pub fn set_size_state(vm: &mut Vm, id: WindowId, state: SizeState) {
    if vm.host.windows.get(id).is_none_or(|window| window.size_state == state) {
        return;
    }
    let largest = layout::largest_rect(vm, id);
    change(vm, id, |window| {
        if window.size_state == SizeState::Maximized {
            window.rect = window.normal_rect;
        } else if state == SizeState::Maximized {
            window.normal_rect = window.rect.replace(largest);
        }
        window.size_state = state;
    });
    if is(vm, id, |window| window.is_open) {
        queue(vm, id, Chore::Send(Event::ZoomWindow));
    }
}

/// What the windows need done while no handler runs, with the stage in force.
pub fn upkeep(vm: &mut Vm) -> Option<Task> {
    if vm.host.windows.all.len() > 1 {
        let unlisted = |&(&id, window): &(&_, &Window)| !window.is_forgotten && !is_listed(vm, id);
        let dropped: Vec<_> =
            vm.host.windows.all.iter().filter(unlisted).map(|(id, _)| *id).collect();
        dropped.into_iter().for_each(|id| forget(vm, id));
        pointing::point_again(vm);
    }
    if vm.host.windows.next_sweep <= vm.clock {
        sweep(vm);
    }
    Chores::due(vm)
}

fn sweep(vm: &mut Vm) {
    vm.host.windows.next_sweep = vm.clock + SWEEP_PERIOD;
    // The scheduler has no values in its hands to lose. A heap too large is not its to report.
    vm.collect().ok();
    let windows = &mut vm.host.windows;
    windows.all.retain(|id, window| !window.is_forgotten || windows.referenced.contains(id));
    windows.order.retain(|id| windows.all.contains_key(id));
    if !windows.all.values().any(|window| window.is_forgotten) {
        windows.next_sweep = Time::NEVER;
    }
}

/// When [`upkeep`] next has something to do by itself.
pub fn next_upkeep(vm: &Vm) -> Time {
    vm.host.windows.next_sweep
}
