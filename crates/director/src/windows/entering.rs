//! Putting a window's movie in force, and telling which tasks on the stack are that movie's.

use std::collections::BTreeMap;
use std::mem::swap;

use lingo::{Call, MovieScripts, Value};
use serde::{Deserialize, Serialize};

use super::{STAGE, WindowId, foreign, life};
use crate::events::Event;
use crate::input::{Devices, Heard};
use crate::movie::Movie;
use crate::playhead::Governor;
use crate::state::PrimaryScript;
use crate::task::Task;
use crate::timeouts::Inactivity;
use crate::{Flow, Vm};

/// All that a movie has for itself, while another is in force.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Resident {
    pub movie: Movie,
    pub devices: Devices,
    heard: Heard,
    governor: Governor,
    inactivity: Inactivity,
    primary_scripts: BTreeMap<Event, PrimaryScript>,
    per_frame_hook: Value,
    rules: lingo::Rules,
    movie_scripts: MovieScripts,
}

impl Resident {
    /// Its rules and scripts are set when the movie is installed.
    pub fn new(vm: &Vm, movie: Movie) -> Self {
        let mut devices = vm.host.devices.clone();
        devices.flush();
        let mut inactivity = Inactivity::default();
        inactivity.set_lapsed(0, vm.clock);
        Self {
            movie,
            devices,
            heard: Heard::default(),
            governor: vm.host.governor.clone(),
            inactivity,
            primary_scripts: BTreeMap::new(),
            per_frame_hook: Value::Void,
            rules: vm.rules,
            movie_scripts: MovieScripts::default(),
        }
    }

    fn swap_with_force(&mut self, vm: &mut Vm) {
        let (host, world) = (&mut vm.host, &mut vm.world);
        swap(&mut self.movie, &mut host.movie);
        swap(&mut self.devices, &mut host.devices);
        swap(&mut self.heard, &mut host.heard);
        swap(&mut self.governor, &mut host.governor);
        swap(&mut self.inactivity, &mut host.inactivity);
        swap(&mut self.primary_scripts, &mut host.primary_scripts);
        swap(&mut self.per_frame_hook, &mut host.per_frame_hook);
        swap(&mut self.rules, &mut world.rules);
        swap(&mut self.movie_scripts, &mut world.movie_scripts);
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Entry {
    pub window: WindowId,
    /// How many tasks were on the stack already.
    tasks_below: usize,
}

impl Entry {
    pub const FIRST: Self = Self { window: STAGE, tasks_below: 0 };
}

/// Makes another window that of the innermost entry, if it has a movie.
pub fn switch(vm: &mut Vm, to: WindowId) {
    let from = vm.host.windows.current();
    let waiting = vm.host.windows.get_mut(to).and_then(|window| window.resident.take());
    let Some(mut resident) = waiting else { return };
    resident.swap_with_force(vm);
    let windows = &mut vm.host.windows;
    windows.all.entry(from).and_modify(|window| window.resident = Some(resident));
    if let Some(entry) = windows.entries.last_mut() {
        entry.window = to;
    }
}

/// Until [`leave`], the window's movie is in force. If it cannot be opened, a blank one is.
pub fn enter(vm: &mut Vm, window: WindowId) {
    life::occupy(vm, window);
    let entry = Entry { window: vm.host.windows.current(), tasks_below: vm.tasks().count() };
    vm.host.windows.entries.push(entry);
    switch(vm, window);
}

pub fn leave(vm: &mut Vm) {
    if let [.., outer, _] = vm.host.windows.entries[..] {
        switch(vm, outer.window);
        vm.host.windows.entries.pop();
    }
}

pub fn within<T>(vm: &mut Vm, window: WindowId, action: impl FnOnce(&mut Vm) -> T) -> T {
    enter(vm, window);
    let result = action(vm);
    leave(vm);
    result
}

/// The tasks of the movie in force, innermost first.
pub fn own_tasks(vm: &Vm) -> impl Iterator<Item = &Task> {
    let (entries, current) = (&vm.host.windows.entries, vm.host.windows.current());
    let count = if entries.len() > 1 { vm.tasks().count() } else { 0 };
    let is_own = move |(above, _): &(usize, &Task)| {
        let below = count.saturating_sub(above + 1);
        let entered = &entries[..entries.partition_point(|entry| entry.tasks_below <= below)];
        entered.last().is_none_or(|entry| entry.window == current)
    };
    vm.tasks().enumerate().filter(is_own).map(|(_, task)| task)
}

/// Whether the running handlers came here by `tell` or a direct call, and not by an event.
pub fn is_told(vm: &Vm) -> bool {
    let beginnings = vm.tasks().skip_while(|task| !task.begins_handlers());
    vm.host.windows.entries.last().is_some_and(|entry| entry.tasks_below >= beginnings.count())
}

/// Work that is done with another window's movie in force.
#[derive(Clone, Serialize, Deserialize)]
pub enum Visit {
    Task(WindowId, Box<Task>),
    Call(WindowId, Call),
    /// Lies below the work. The window is left even if an error unwinds this.
    Leave,
}

impl Visit {
    pub fn task(window: WindowId, task: Task) -> Task {
        Task::Visit(Self::Task(window, Box::new(task)))
    }

    pub fn resume(self, vm: &mut Vm, result: Value) -> Flow {
        match self {
            Self::Task(window, task) => {
                enter(vm, window);
                Flow::TaskThen(*task, Task::Visit(Self::Leave))
            }
            Self::Call(window, call) => {
                enter(vm, window);
                Flow::CallThen(call, Task::Visit(Self::Leave))
            }
            Self::Leave => {
                let window = vm.host.windows.current();
                leave(vm);
                Flow::Value(foreign::from_window(vm, window, result))
            }
        }
    }
}
