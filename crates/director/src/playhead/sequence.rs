//! The steps by which a frame is entered, and a movie started and stopped, in their order.

use footlight_core::{Time, TraceValue};
use serde::{Deserialize, Serialize};

use super::{Destination, FrameName, Phase};
use crate::effects::{Occasion, Presentation};
use crate::events::{Attachment, Dispatch, Event};
use crate::movie::Arrival;
use crate::task::{Pause, Task};
use crate::windows::{STAGE, linked, own_tasks};
use crate::{Flow, Vm, movie, sound, sprites};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    /// Opens the destination's files, so that a missing one leaves the old movie playing.
    OpenMovie,
    ReplaceMovie,
    FindFrame,
    AwaitFrameLimit,
    EndSprites,
    EndAllSprites,
    FollowScore,
    /// One sprite after another gets its behaviours and `beginSprite`, so a sprite that is
    /// beginning cannot yet call on the new ones in higher channels.
    BeginSprites,
    AttachBehaviors(u16),
    BeginSprite(u16),
    PerFrameHook,
    Actors,
    Send(Event),
    LoadLinkedMedia,
    Sound,
    /// With the frame's transition and palette effect.
    Draw,
    /// Shows what `enterFrame` has changed.
    Redraw,
    /// A draw that a handler asked for, which takes time.
    DrawNow,
    Quit,
}

use Step::*;

/// The orders of Director 4 and 5, and of the versions with behaviours.
struct Order {
    early: &'static [Step],
    with_behaviors: &'static [Step],
}

#[rustfmt::skip]
const ENTER_FRAME: Order = Order {
    early: &[
        FindFrame, AwaitFrameLimit, FollowScore, PerFrameHook, Actors, LoadLinkedMedia, Sound,
        Draw, Send(Event::StepMovie), Send(Event::EnterFrame),
    ],
    with_behaviors: &[
        FindFrame, AwaitFrameLimit, EndSprites, FollowScore, BeginSprites, PerFrameHook, Actors,
        Send(Event::PrepareFrame), LoadLinkedMedia, Sound, Draw, Send(Event::EnterFrame), Redraw,
    ],
};

#[rustfmt::skip]
const START_MOVIE: Order = Order {
    early: &[
        FindFrame, AwaitFrameLimit, FollowScore, Send(Event::StartMovie), LoadLinkedMedia, Sound,
        Draw, Send(Event::StepMovie), Send(Event::EnterFrame),
    ],
    with_behaviors: &[
        FindFrame, AwaitFrameLimit, FollowScore, Send(Event::PrepareMovie), BeginSprites, Actors,
        Send(Event::PrepareFrame), LoadLinkedMedia, Sound, Draw, Send(Event::StartMovie),
        Send(Event::EnterFrame), Redraw,
    ],
};

const UPDATE_STAGE: Order = Order {
    early: &[PerFrameHook, Actors, LoadLinkedMedia, Sound, DrawNow],
    with_behaviors: &[
        PerFrameHook,
        Actors,
        Send(Event::PrepareFrame),
        LoadLinkedMedia,
        Sound,
        DrawNow,
    ],
};

const CHANGE_MOVIE: &[Step] = &[OpenMovie, EndAllSprites, Send(Event::StopMovie), ReplaceMovie];
const HALT: &[Step] = &[EndAllSprites, Send(Event::StopMovie), Quit];

/// A `go` in `enterFrame` enters its frame inside the call only this deep.
const MOST_NESTED_ENTRIES: usize = 2;
/// What entering a frame costs, so that a loop of nothing but `go` takes time.
const ENTRY_COST: Time = Time::from_micros(20);

#[derive(Clone, Serialize, Deserialize)]
pub struct Sequence {
    /// The next one is last.
    steps: Vec<Step>,
    destination: Destination,
    frame: u32,
    arrival: Arrival,
    /// Once the playhead has moved again, the remaining steps are for a frame that is gone.
    visit: u64,
}

enum Progress {
    Next,
    After(Task),
    Retry(Pause),
    End,
}

impl From<Option<Task>> for Progress {
    fn from(task: Option<Task>) -> Self {
        task.map_or(Self::Next, Self::After)
    }
}

impl Order {
    fn of(&self, vm: &Vm) -> &'static [Step] {
        if vm.host.movie.rules.behaviors { self.with_behaviors } else { self.early }
    }
}

impl Sequence {
    fn task(vm: &Vm, steps: &[Step], destination: Destination, arrival: Arrival) -> Task {
        let playhead = &vm.host.movie.playhead;
        let steps = steps.iter().rev().copied().collect();
        let (frame, visit) = (playhead.frame, playhead.visit);
        Task::Sequence(Self { steps, destination, frame, arrival, visit })
    }

    fn in_place(vm: &Vm, steps: &[Step]) -> Task {
        Self::task(vm, steps, Destination::frame(vm.host.movie.playhead.frame), Arrival::Jump)
    }

    pub fn start_movie(vm: &Vm) -> Task {
        let chosen = vm.host.surroundings.start_frame.clone().filter(|_| is_on_stage(vm));
        Self::start_at(
            vm,
            Destination { movie: None, frame: chosen.unwrap_or(FrameName::Number(1)) },
        )
    }

    pub fn start_at(vm: &Vm, destination: Destination) -> Task {
        let steps = if destination.movie.is_some() { &[ReplaceMovie] } else { START_MOVIE.of(vm) };
        Self::task(vm, steps, destination, Arrival::Jump)
    }

    pub fn advance(vm: &Vm, frame: u32) -> Task {
        Self::task(vm, ENTER_FRAME.of(vm), Destination::frame(frame), Arrival::Advance)
    }

    pub fn jump(vm: &Vm, destination: Destination) -> Task {
        let steps = if destination.movie.is_some() { CHANGE_MOVIE } else { ENTER_FRAME.of(vm) };
        Self::task(vm, steps, destination, Arrival::Jump)
    }

    pub fn update_stage(vm: &Vm) -> Task {
        Self::in_place(vm, UPDATE_STAGE.of(vm))
    }

    pub fn halt(vm: &Vm) -> Task {
        let stopping =
            |task: &Dispatch| matches!(task.event(), Some(Event::StopMovie | Event::EndSprite));
        let is_stopping = own_tasks(vm).filter_map(Task::as_dispatch).any(stopping);
        Self::in_place(vm, if is_stopping { &[Quit] } else { HALT })
    }

    pub fn resume(mut self, vm: &mut Vm) -> Flow {
        while let Some(step) = self.steps.pop() {
            if self.visit != vm.host.movie.playhead.visit {
                break;
            }
            match self.take(vm, step) {
                Progress::Next => {}
                Progress::After(task) => return Flow::TaskThen(task, Task::Sequence(self)),
                Progress::Retry(pause) => {
                    self.steps.push(step);
                    return Task::Sequence(self).suspend(vm, pause);
                }
                Progress::End => break,
            }
        }
        Flow::DONE
    }

    fn take(&mut self, vm: &mut Vm, step: Step) -> Progress {
        match step {
            OpenMovie | ReplaceMovie => return self.change_movie(vm, step),
            FindFrame => return self.find_frame(vm),
            AwaitFrameLimit if is_on_stage(vm) && vm.host.frames >= vm.host.frame_limit => {
                return Progress::Retry(Pause::FrameLimit);
            }
            AwaitFrameLimit => {}
            EndSprites => {
                let ending = vm.host.movie.spans_ending_before(Some(self.frame));
                return Dispatch::to_spans(vm, Event::EndSprite, &ending).into();
            }
            EndAllSprites => {
                let ending = vm.host.movie.spans_ending_before(None);
                return Dispatch::to_spans(vm, Event::EndSprite, &ending).into();
            }
            FollowScore => self.arrive(vm),
            BeginSprites => {
                let beginning = std::mem::take(&mut vm.host.movie.new_spans);
                for &channel in beginning.iter().rev() {
                    self.steps.extend([BeginSprite(channel), AttachBehaviors(channel)]);
                }
            }
            AttachBehaviors(channel) => return Attachment::of_span(vm, channel).into(),
            BeginSprite(channel) => {
                return Dispatch::to_spans(vm, Event::BeginSprite, &[channel]).into();
            }
            PerFrameHook => return Dispatch::per_frame_hook(vm).into(),
            Actors => return Dispatch::step_actors(vm).into(),
            Send(event) => return send(vm, event).into(),
            LoadLinkedMedia if !sprites::load_linked_media(vm) => {
                return Progress::Retry(Pause::File);
            }
            LoadLinkedMedia => {
                let Some(cause) = vm.host.movie.give_up_endless_loop() else {
                    return linked::take_turns(vm).into();
                };
                self.steps.push(step);
                return Progress::After(Task::Complaint(Some(cause)));
            }
            Sound if !sound::follow_score(vm) => return Progress::Retry(Pause::File),
            Sound => {
                crate::video::follow_sprites(vm);
                crate::flash::follow_sprites(vm);
            }
            Draw => match Presentation::task(vm, Occasion::Frame) {
                Some(task) => return Progress::After(task),
                None => drop(sprites::draw(vm)),
            },
            Redraw if vm.host.movie.effects.are_waiting() || !vm.host.surroundings.second_draw => {}
            Redraw => drop(sprites::draw(vm)),
            DrawNow => {
                if let Some(task) = Presentation::task(vm, Occasion::Update) {
                    return Progress::After(task);
                }
                let changed = sprites::draw(vm);
                let cost = if changed { vm.host.movie.rules.redraw_cost } else { ENTRY_COST * 5 };
                return Progress::After(Task::Sleep(vm.clock + cost));
            }
            Quit => {
                vm.host.has_quit = true;
                return Progress::Retry(Pause::Quit);
            }
        }
        Progress::Next
    }

    fn change_movie(&mut self, vm: &mut Vm, step: Step) -> Progress {
        let link = self.destination.movie.as_deref().unwrap_or_default();
        match movie::Parts::follow_link(vm, link) {
            Ok(parts) if step == ReplaceMovie => {
                movie::replace(vm, parts);
                self.steps = START_MOVIE.of(vm).iter().rev().copied().collect();
                self.visit = vm.host.movie.playhead.visit;
                Progress::Next
            }
            Ok(_) => Progress::Next,
            Err(error) if error.is_not_yet() => Progress::Retry(Pause::File),
            Err(error) => {
                vm.diagnostics.warn(format!("cannot go to the movie \"{link}\": {error}"));
                Progress::End
            }
        }
    }

    fn find_frame(&mut self, vm: &mut Vm) -> Progress {
        let movie = &vm.host.movie;
        let found = movie.frame_named(&self.destination.frame);
        self.frame = found.unwrap_or(1);
        let is_playing = movie.playhead.phase != Phase::Unstarted;
        if let (None, FrameName::Label(label)) = (found, &self.destination.frame) {
            let warning = format!("{}: there is no marker named \"{label}\"", movie.name());
            vm.diagnostics.warn(warning);
        }
        if found.is_none() && is_playing { Progress::End } else { Progress::Next }
    }

    fn arrive(&mut self, vm: &mut Vm) {
        let (now, frame) = (vm.clock, self.frame);
        vm.charge(ENTRY_COST);
        vm.host.frames += u64::from(is_on_stage(vm));
        vm.host.clocks.begin_frame();
        vm.host.governor.begin_frame();
        vm.host.devices.look_again();
        let playhead = &mut vm.host.movie.playhead;
        if playhead.phase != Phase::Left {
            playhead.pace.restart(now);
        }
        playhead.phase = Phase::Showing;
        playhead.next = None;
        playhead.visit += 1;
        self.visit = playhead.visit;
        vm.host.movie.follow_score(frame, self.arrival, now);
        let movie = &vm.host.movie;
        vm.world.diagnostics.trace(now, "frame", frame, || {
            vec![("movie", TraceValue::Text(movie.name().to_owned()))]
        });
    }
}

fn is_on_stage(vm: &Vm) -> bool {
    vm.host.windows.current() == STAGE
}

fn send(vm: &mut Vm, event: Event) -> Option<Task> {
    let is_entry = |event| matches!(event, Some(Event::EnterFrame | Event::StepMovie));
    let entries = own_tasks(vm).filter_map(Task::as_dispatch).filter(|task| is_entry(task.event()));
    if is_entry(Some(event)) && entries.count() >= MOST_NESTED_ENTRIES {
        return None;
    }
    match event {
        Event::PrepareFrame | Event::EnterFrame => Dispatch::frame_event(vm, event),
        _ => Dispatch::to_movie(vm, event),
    }
}
