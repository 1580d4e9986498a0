//! What happens next when no handler is running.

use footlight_core::Time;
use lingo::HostRef;

use super::{Phase, Sequence, navigation};
use crate::events::{Dispatch, Event};
use crate::input::Reaction;
use crate::task::{Pause, Task};
use crate::windows::{self, STAGE, WindowId, life};
use crate::{Flow, Vm, sound};

/// `the idleHandlerPeriod` of 0 means "as often as possible", which is taken to be this often.
const SHORTEST_IDLE_PERIOD: Time = Time::MILLISECOND;

/// Something that is due at a time. Of two that are due together, the first listed goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Advance,
    Sound,
    Video,
    Flash,
    ExitFrame,
    Timeout(HostRef),
    Network(i32),
    Inactivity,
    Idle,
}

/// Puts in force the movie whose job is due first. The stage goes before the windows.
pub fn schedule(vm: &mut Vm) -> Flow {
    if vm.host.has_quit {
        return Task::Schedule.suspend(vm, Pause::Quit);
    }
    windows::switch(vm, STAGE);
    if let Some(task) = life::upkeep(vm) {
        return Flow::TaskThen(task, Task::Schedule);
    }
    let mut earliest: Option<(Time, WindowId, Job)> = None;
    let mut next_window = Some(STAGE);
    while let Some(window) = next_window {
        windows::switch(vm, window);
        if let Some(task) = urgent_task(vm) {
            return Flow::TaskThen(task, Task::Schedule);
        }
        let job = next_job(vm).map(|(due, job)| (due, window, job));
        earliest = earliest.into_iter().chain(job).min();
        next_window = vm.host.windows.playing_after(window);
    }
    let Some((due, window, job)) = earliest.filter(|(due, ..)| *due <= vm.clock) else {
        windows::switch(vm, STAGE);
        let wake = earliest.map_or(Time::NEVER, |(due, ..)| due).min(life::next_upkeep(vm));
        return Task::Schedule.suspend(vm, Pause::Until(wake));
    };
    windows::switch(vm, window);
    match begin(vm, job, due) {
        Some(task) => Flow::TaskThen(task, Task::Schedule),
        None => Flow::Task(Task::Schedule),
    }
}

fn urgent_task(vm: &mut Vm) -> Option<Task> {
    let movie = &vm.host.movie;
    let playhead = &movie.playhead;
    match playhead.phase {
        Phase::Unstarted => return Some(Sequence::start_movie(vm)),
        Phase::Left if !playhead.paused && !playhead.pace.is_held(vm.clock) => {
            if playhead.next.is_some() || !movie.rules.input_before_advance {
                return None;
            }
        }
        Phase::Left | Phase::Showing => {}
    }
    Reaction::next(vm)
}

fn next_job(vm: &mut Vm) -> Option<(Time, Job)> {
    let playhead = &vm.host.movie.playhead;
    let frame = match playhead.phase {
        _ if playhead.paused || vm.host.as_linked_movie().is_some() => None,
        Phase::Left => Some((playhead.pace.held_until(), Job::Advance)),
        _ => Some((playhead.pace.deadline(&vm.host.governor), Job::ExitFrame)),
    };
    let idle =
        Dispatch::has_listener(vm, Event::Idle).then_some((vm.host.movie.next_idle, Job::Idle));
    let timeout = vm.host.timeouts.earliest(&vm.host.movie.timeouts);
    let timeout = timeout.map(|(due, timeout)| (due, Job::Timeout(timeout)));
    let network = vm
        .host
        .network
        .next_step(vm.host.windows.current())
        .map(|(due, id)| (due, Job::Network(id)));
    let inactivity = Some((vm.host.inactivity.due(), Job::Inactivity));
    let sound = sound::next_job(vm).map(|due| (due, Job::Sound));
    let video = crate::video::next_job(vm).map(|due| (due, Job::Video));
    let flash = crate::flash::next_job(vm).map(|due| (due, Job::Flash));
    [frame, sound, video, flash, timeout, network, inactivity, idle].into_iter().flatten().min()
}

fn begin(vm: &mut Vm, job: Job, due: Time) -> Option<Task> {
    let now = vm.clock;
    let movie = &mut vm.host.movie;
    match job {
        Job::Advance => {
            movie.playhead.pace.start_after_hold();
            Some(navigation::advance(vm))
        }
        Job::Sound => sound::run_job(vm),
        Job::Video => crate::video::run_job(vm),
        Job::Flash => crate::flash::run_job(vm),
        Job::ExitFrame => {
            movie.playhead.phase = Phase::Left;
            movie.playhead.pace.finish_frame(due, now);
            Dispatch::frame_event(vm, Event::ExitFrame)
        }
        Job::Timeout(timeout) => {
            vm.host.timeouts.get_mut(timeout)?.advance(now);
            Dispatch::timeout(vm, timeout)
        }
        Job::Network(id) => crate::network::step(vm, id),
        Job::Inactivity => {
            vm.host.inactivity.set_lapsed(0, if now - due < Time::TICK { due } else { now });
            Dispatch::to_frame_and_movie(vm, Event::TimeOut)
        }
        Job::Idle => {
            let period = vm.host.options.idle_handler_period.max(0) as u64;
            let period = Time::from_ticks(period).max(SHORTEST_IDLE_PERIOD);
            movie.next_idle = if now - due < period { due + period } else { now + period };
            Dispatch::to_frame_and_movie(vm, Event::Idle)
        }
    }
}
