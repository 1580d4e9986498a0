//! What opening, closing and the user's doings set going in the windows' movies.

use std::collections::VecDeque;

use lingo::{Result, Str};
use serde::{Deserialize, Serialize};

use super::{STAGE, Visit, WindowId, life, linked, within};
use crate::events::{Dispatch, Event};
use crate::playhead::{self, Phase, Sequence};
use crate::task::{Pause, Task};
use crate::{Flow, Vm};

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Chore {
    /// Waits for the movie's files, and shows the window.
    Open,
    /// Starts the movie, or changes to the one that `fileName` has named since.
    Start,
    Send(Event),
    /// The statement of a menu item.
    Run(Str),
    /// The two halves of a linked movie's move.
    LeaveFrame,
    Advance,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chores(VecDeque<(WindowId, Chore)>);

impl Chores {
    /// Takes on whatever is due.
    pub fn due(vm: &mut Vm) -> Option<Task> {
        Self::of(std::mem::take(&mut vm.host.windows.chores))
    }

    pub(super) fn of(chores: VecDeque<(WindowId, Chore)>) -> Option<Task> {
        (!chores.is_empty()).then_some(Task::Chores(Self(chores)))
    }

    pub fn resume(mut self, vm: &mut Vm) -> Result<Flow> {
        while let Some((id, chore)) = self.0.pop_front() {
            if !life::is_listed(vm, id) {
                continue;
            }
            let task = match chore {
                Chore::Open if life::awaits_file(vm, id) => {
                    self.0.push_front((id, chore));
                    return Ok(Task::Chores(self).suspend(vm, Pause::File));
                }
                Chore::Open => {
                    life::show(vm, id);
                    self.0 = vm.host.windows.chores.drain(..).chain(self.0).collect();
                    None
                }
                Chore::Start => within(vm, id, start),
                Chore::LeaveFrame => within(vm, id, linked::leave_frame),
                Chore::Advance => within(vm, id, linked::advance),
                Chore::Send(event) => within(vm, id, |vm| send(vm, event)),
                Chore::Run(source) => {
                    let handler = within(vm, id, |vm| vm.compile_statements(&source, "menu item"))?;
                    Some(Task::Snippet(Some(handler)))
                }
            };
            if let Some(task) = task {
                return Ok(Flow::TaskThen(Visit::task(id, task), Task::Chores(self)));
            }
        }
        Ok(Flow::DONE)
    }
}

fn start(vm: &mut Vm) -> Option<Task> {
    let head = &vm.host.movie.playhead;
    if head.phase == Phase::Unstarted {
        return Some(Sequence::start_movie(vm));
    }
    let destination = head.next.clone().filter(|next| next.movie.is_some())?;
    (!playhead::is_locked(vm)).then(|| Sequence::jump(vm, destination))
}

fn send(vm: &Vm, event: Event) -> Option<Task> {
    let rules = vm.host.movie.rules;
    let is_stage = vm.host.windows.current() == STAGE;
    let hears = if is_stage { rules.stage_has_window_events } else { rules.window_events };
    Dispatch::to_movie(vm, event).filter(|_| hears)
}
