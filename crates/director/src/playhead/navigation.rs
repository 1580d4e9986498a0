//! `go`, `play` and `play done`.

use lingo::{Parked, Result};
use serde::{Deserialize, Serialize};

use super::{Phase, Sequence};
use crate::events::Event;
use crate::task::Task;
use crate::windows::{is_told, own_tasks};
use crate::{Flow, Vm};

/// Titles that use `play` where they mean `go` never return, so the oldest excursions are dropped.
const MOST_EXCURSIONS: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    /// A link to another movie, or to this one for a fresh start.
    pub movie: Option<String>,
    pub frame: FrameName,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FrameName {
    Number(i32),
    Label(String),
}

impl Destination {
    pub fn frame(frame: u32) -> Self {
        Self { movie: None, frame: FrameName::Number(frame as i32) }
    }
}

/// What `play` left behind, to come back to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Excursion {
    movie_path: String,
    frame: u32,
    caller: Option<Parked<Task>>,
}

/// Whether an event is being handled in which the playhead cannot move, nor the stage be drawn.
pub fn is_locked(vm: &Vm) -> bool {
    vm.host.movie.playhead.phase == Phase::Unstarted
        || own_tasks(vm).any(|task| match task {
            Task::Dispatch(dispatch) => dispatch.event().is_some_and(Event::locks_playhead),
            Task::Attachment(_) => true,
            _ => false,
        })
}

/// The event that the running handlers were begun by.
fn running_event(vm: &Vm) -> Option<Event> {
    own_tasks(vm).find(|task| task.begins_handlers())?.as_dispatch()?.event()
}

fn in_frame_handler(vm: &Vm) -> bool {
    matches!(running_event(vm), Some(Event::EnterFrame | Event::ExitFrame))
}

/// The new frame is entered inside the call, and the caller then carries on.
pub fn go(vm: &mut Vm, destination: Destination) -> Option<Task> {
    let is_unstarted = vm.host.movie.playhead.phase == Phase::Unstarted;
    if is_unstarted && is_told(vm) {
        return Some(Sequence::start_at(vm, destination));
    }
    if vm.host.movie.recording.is_some() && destination.movie.is_none() {
        let movie = &mut vm.host.movie;
        movie.record_frame();
        movie.seek_recording(match destination.frame {
            FrameName::Number(number) => number.max(1) as u32,
            label => movie.frame_named(&label)?,
        });
        return None;
    }
    let is_actor = vm.host.movie.rules.actors_can_go && running_event(vm) == Some(Event::StepFrame);
    if is_locked(vm) && !is_actor {
        return None;
    }
    let (now, from_frame_handler) = (vm.clock, is_actor || in_frame_handler(vm));
    let movie = &mut vm.host.movie;
    let loops = destination.movie.is_none()
        && movie.frame_named(&destination.frame) == Some(movie.playhead.frame);
    let playhead = &mut movie.playhead;
    playhead.paused = false;
    let waits = playhead.pace.is_held(now) || loops && movie.rules.loop_waits_for_frame_end;
    if from_frame_handler && waits {
        playhead.next = Some(destination);
        return None;
    }
    playhead.pace.release();
    Some(Sequence::jump(vm, destination))
}

/// Where the playhead goes by itself. At the end of the score it returns from `play`, goes on to
/// the projector's next movie, or loops.
pub fn advance(vm: &mut Vm) -> Task {
    let movie = &mut vm.host.movie;
    let following = movie.playhead.frame + 1;
    if let Some(destination) = movie.playhead.next.take() {
        Sequence::jump(vm, destination)
    } else if following <= movie.file.last_frame() {
        Sequence::advance(vm, following)
    } else {
        let destination = match vm.host.movie.excursions.pop() {
            Some(excursion) => way_back(vm, &excursion),
            None => {
                let next = vm.host.title.movie_after(&vm.host.movie.file.path);
                let movie = next.map(|path| vm.host.path_style.file(&path));
                Destination { movie, ..Destination::frame(1) }
            }
        };
        Sequence::jump(vm, destination)
    }
}

/// Sets the caller aside until `play done`, unless it is another movie's.
pub fn play(vm: &mut Vm, destination: Destination) -> Flow {
    if is_locked(vm) {
        return Flow::DONE;
    }
    // Coming back to a frame whose own script plays would play for ever.
    let frame = vm.host.movie.playhead.frame + u32::from(in_frame_handler(vm));
    vm.host.inactivity.reset_if(|inactivity| inactivity.reset_by_play, vm.world.clock);
    let caller = if is_told(vm) { None } else { vm.park(Task::begins_handlers) };
    let movie = &mut vm.host.movie;
    if movie.excursions.len() == MOST_EXCURSIONS {
        movie.excursions.remove(0);
    }
    movie.excursions.push(Excursion { movie_path: movie.file.path.clone(), frame, caller });
    leave_for(vm, destination);
    Flow::DONE
}

/// Ends the running handlers. The caller of `play` finishes, and then the playhead returns.
pub fn play_done(vm: &mut Vm) -> Result<Flow> {
    if is_locked(vm) {
        return Ok(Flow::DONE);
    }
    if let Some(excursion) = vm.host.movie.excursions.pop() {
        let destination = way_back(vm, &excursion);
        if !is_told(vm) {
            vm.abandon(Task::begins_handlers);
        }
        leave_for(vm, destination);
        if let Some(caller) = excursion.caller {
            vm.unpark(caller)?;
        }
    }
    Ok(Flow::DONE)
}

fn way_back(vm: &Vm, excursion: &Excursion) -> Destination {
    let elsewhere = excursion.movie_path != vm.host.movie.file.path;
    let movie = elsewhere.then(|| vm.host.path_style.file(&excursion.movie_path));
    Destination { movie, ..Destination::frame(excursion.frame) }
}

/// Ends the frame without `exitFrame`. The jump is made once the running handlers are done.
pub fn leave_for(vm: &mut Vm, destination: Destination) {
    let now = vm.clock;
    let playhead = &mut vm.host.movie.playhead;
    if playhead.phase != Phase::Left {
        playhead.pace.restart(now);
    }
    playhead.phase = Phase::Left;
    playhead.paused = false;
    playhead.visit += 1;
    playhead.next = Some(destination);
}
