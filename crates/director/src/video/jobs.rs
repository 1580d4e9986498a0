//! What videos do between handlers: move on, pass cue points, and end the tempo channel's waits.

use director_formats::score::{CuePoint, Tempo, WaitChannel};
use footlight_core::Time;

use super::{Passed, Playback, redraw, stop_at_ends};
use crate::Vm;
use crate::events::Dispatch;
use crate::task::Task;

/// When [`run_job`] next may have something to do.
pub fn next_job(vm: &Vm) -> Option<Time> {
    let videos = &vm.host.movie.videos;
    let passed = (!videos.passed.is_empty()).then_some(vm.clock);
    let cues = videos.sprites.values().filter_map(Playback::next_cue_time);
    cues.chain(passed).chain(videos.next_redraw).chain(end_of_wait(vm)).min()
}

/// Ends the playhead's wait if it is over, and sends one `cuePassed`.
pub fn run_job(vm: &mut Vm) -> Option<Task> {
    stop_at_ends(vm);
    redraw(vm);
    let (now, videos) = (vm.world.clock, &mut vm.host.movie.videos);
    let is_moving = videos.sprites.values().any(|playback| playback.motion.speed != 0);
    videos.next_redraw = is_moving.then_some(Time::from_ticks(now.ticks() + 1));
    let passed = videos.passed.pop_front();
    let is_over = match &passed {
        Some(passed) => wait(vm).is_some_and(|it| it == (passed.sprite, CuePoint::Next)),
        None => end_of_wait(vm).is_some_and(|end| end <= now),
    };
    if is_over {
        vm.host.movie.playhead.pace.wait = None;
    }
    let Passed { sprite, number, name } = passed?;
    Dispatch::cue_passed(vm, Some(sprite), vec![sprite.into(), number.into(), name.into()])
}

fn wait(vm: &Vm) -> Option<(u16, CuePoint)> {
    match vm.host.movie.playhead.pace.wait? {
        Tempo::WaitForCue(WaitChannel::Sprite(sprite), cue) => Some((sprite, cue)),
        _ => None,
    }
}

/// A wait for what a loop will never reach lasts until it has played through once.
fn end_of_wait(vm: &Vm) -> Option<Time> {
    let (sprite, cue) = wait(vm)?;
    let playback = vm.host.movie.videos.sprites.get(&sprite)?;
    let motion = &playback.motion;
    let distance = match cue {
        _ if motion.speed == 0 => return Some(vm.clock),
        CuePoint::Next if playback.next_cue_time().is_some() => return None,
        CuePoint::Number(number) => {
            let cue = playback.cue_points().get(usize::from(number).wrapping_sub(1));
            cue.map_or(Time::NEVER, |cue| cue.time - motion.from).min(motion.first_lap())
        }
        CuePoint::Next | CuePoint::End => motion.first_lap(),
    };
    Some(motion.time_after(distance))
}
