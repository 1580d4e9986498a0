//! A draw with its effects, as a task that holds the playhead while they run.

use director_formats::cast::Transition;
use director_formats::palette::Palette;
use director_formats::score::TransitionCell;
use director_stage::{Fraction, SharedPalette, is_transition};
use footlight_core::Time;
use serde::{Deserialize, Serialize};

use super::palettes::{Plan, Rotation, between};
use crate::cast::Media;
use crate::task::{Pause, Task};
use crate::{Flow, Vm, sprites};

/// A transition that is given no time ran as fast as the machine could draw it.
const UNTIMED_TRANSITION: Time = Time::from_millis(250);
/// How often the picture moves on.
const STEP: Time = Time::TICK;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// The playhead has entered a frame.
    Frame,
    /// `updateStage`, which plays only what puppets have asked for.
    Update,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Act {
    Draw(Option<Transition>),
    Transition(Time),
    Hold(Time),
    Fade {
        from: Palette,
        to: Palette,
        duration: Time,
    },
    Cycle {
        palette: Palette,
        rotation: Rotation,
        cycles: u16,
        auto_reverse: bool,
        period: Time,
    },
    /// The stage goes back to showing its own palette.
    Settle,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Presentation {
    /// The one that is running is last.
    acts: Vec<Act>,
    /// When it began.
    start: Time,
}

impl Presentation {
    /// `None` if a plain draw is all that is due.
    pub fn task(vm: &mut Vm, occasion: Occasion) -> Option<Task> {
        if vm.host.options.update_lock != 0 || vm.host.as_linked_movie().is_some() {
            return None;
        }
        let puppet = vm.host.movie.effects.transition.take();
        let transition = puppet.or_else(|| score_transition(vm, occasion));
        let transition = transition.filter(|transition| is_transition(transition.kind));
        let Plan { before, after } = vm.host.movie.plan_palette(occasion);
        let acts: Vec<Act> =
            before.into_iter().chain([Act::Draw(transition)]).chain(after).rev().collect();
        let is_plain = transition.is_none() && acts.len() == 1;
        (!is_plain).then_some(Task::Presentation(Self { acts, start: vm.clock }))
    }

    pub fn resume(mut self, vm: &mut Vm) -> Flow {
        while let Some(act) = self.acts.pop() {
            let (elapsed, duration) = (vm.clock - self.start, act.duration());
            if elapsed < duration {
                // Whole steps, so that being woken early by input shows nothing new.
                let shown = STEP * (elapsed.flicks() / STEP.flicks());
                act.show(vm, shown);
                self.acts.push(act);
                let wake = self.start + (shown + STEP).min(duration);
                return Task::Presentation(self).suspend(vm, Pause::Until(wake));
            }
            self.acts.extend(act.finish(vm));
            vm.host.movie.playhead.pace.postpone(duration, self.start);
            self.start += duration;
        }
        Flow::DONE
    }
}

fn score_transition(vm: &mut Vm, occasion: Occasion) -> Option<Transition> {
    let movie = &vm.host.movie;
    let cell = movie.file.score.main(movie.playhead.frame).transition;
    match cell.filter(|_| occasion == Occasion::Frame)? {
        TransitionCell::BuiltIn(transition) => Some(transition),
        TransitionCell::Member(id) => transition_of(vm, id),
    }
}

/// A transition that an Xtra provides is reported.
pub fn transition_of(vm: &mut Vm, id: director_formats::MemberId) -> Option<Transition> {
    match &vm.host.movie.casts.member(id)?.media {
        Media::Transition(transition) if is_transition(transition.kind) => {
            return Some(*transition);
        }
        Media::Damaged(cause) => vm.world.diagnostics.warn(cause.clone()),
        Media::Transition(_) | Media::Unplayable(_) => {
            vm.world.diagnostics.unsupported("transition Xtra");
        }
        _ => {}
    }
    None
}

impl Act {
    fn duration(&self) -> Time {
        match self {
            Self::Draw(_) | Self::Settle => Time::ZERO,
            Self::Transition(duration) | Self::Hold(duration) | Self::Fade { duration, .. } => {
                *duration
            }
            Self::Cycle { rotation, cycles, auto_reverse, period, .. } => {
                *period * (rotation.length() * u64::from(*cycles) * (1 + u64::from(*auto_reverse)))
            }
        }
    }

    fn show(&self, vm: &mut Vm, elapsed: Time) {
        let stage = &mut vm.host.movie.stage;
        let progress = Fraction::new(elapsed.flicks(), self.duration().flicks());
        match self {
            Self::Draw(_) | Self::Hold(_) | Self::Settle => {}
            Self::Transition(_) => stage.advance_transition(progress),
            Self::Fade { from, to, .. } => {
                stage.show_palette(&SharedPalette::new(between(from, to, progress)));
            }
            Self::Cycle { palette, rotation, auto_reverse, period, .. } => {
                let steps = elapsed.flicks().checked_div(period.flicks()).unwrap_or(0);
                let length = rotation.length();
                let is_returning = *auto_reverse && steps / length % 2 == 1;
                let steps = if is_returning { length - steps % length } else { steps };
                stage.show_palette(&SharedPalette::new(rotation.applied(palette, steps)));
            }
        }
    }

    /// Gives the act that must follow it, if any.
    fn finish(self, vm: &mut Vm) -> Option<Self> {
        match self {
            Self::Draw(Some(transition)) => {
                let scene = sprites::scene(vm);
                let duration = match transition.milliseconds {
                    0 => UNTIMED_TRANSITION,
                    milliseconds => Time::from_millis(milliseconds.into()),
                };
                let has_begun = vm.host.movie.stage.present_through(scene, transition);
                return has_begun.then_some(Self::Transition(duration));
            }
            Self::Draw(None) => drop(sprites::draw(vm)),
            Self::Transition(_) => vm.host.movie.stage.end_transition(),
            Self::Settle => vm.host.movie.effects.shown = None,
            Self::Hold(_) | Self::Fade { .. } | Self::Cycle { .. } => {
                self.show(vm, self.duration())
            }
        }
        None
    }
}
