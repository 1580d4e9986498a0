//! One sprite's playing of a Flash movie, on the clock.

use std::cell::RefCell;
use std::rc::Rc;

use ::flash::{Conditions, Effect, Movie, NodeId, Playhead, Session};
use director_formats::cast::{FlashSettings, PlaybackMode};
use director_stage::Image;
use footlight_core::{FileError, Output, Time};
use serde::{Deserialize, Serialize};

use super::picture::Framing;
use super::{Reel, messages};
use crate::task::Task;
use crate::title::LinkKind;
use crate::{Vm, sound, sprites, state};

/// After a long handler, a movie catches up by no more frames than this.
const MOST_FRAMES_BEHIND: usize = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct Playback {
    pub reel: Reel,
    pub playhead: Rc<Playhead>,
    /// The clip that Lingo's `tellTarget` has chosen.
    pub target: NodeId,
    /// `hold` has stopped it, and its sound goes on.
    pub is_held: bool,
    /// It has been drawn, so the next draw moves it on if it keeps in step with the score.
    pub(super) was_shown: bool,
    started: Time,
    /// When the frame that it shows was due.
    pub stepped: Time,
    /// Its last picture, unless the playhead may have changed since.
    #[serde(skip)]
    pub(super) image: RefCell<Option<(Framing, Rc<Image>)>>,
}

impl Playback {
    pub(super) fn new(reel: Reel, now: Time, seed: u64) -> Self {
        let mut playhead = Playhead::default();
        playhead.seed(seed);
        Self {
            reel,
            playhead: Rc::new(playhead),
            target: NodeId::ROOT,
            is_held: false,
            was_shown: false,
            started: now,
            stepped: now,
            image: RefCell::default(),
        }
    }

    /// `None` if the clock does not move it.
    fn next_step(&self, settings: &FlashSettings) -> Option<Time> {
        let rate = match settings.playback_mode {
            _ if self.reel.movie.is_still => return None,
            PlaybackMode::LockStep => return None,
            PlaybackMode::Normal => self.reel.movie.frame_rate,
            PlaybackMode::Fixed => settings.fixed_rate.into(),
        };
        Some(self.stepped + Movie::period(rate))
    }
}

pub fn playback(vm: &mut Vm, number: u16) -> Option<&mut Playback> {
    vm.host.movie.flashes.sprites.get_mut(&number)?.playback.as_mut()
}

/// Does something to a sprite's movie, and then whatever its actions ask for.
pub fn operate<T>(
    vm: &mut Vm,
    number: u16,
    operation: impl FnOnce(&mut Session) -> T,
) -> Option<T> {
    let (outcome, effects) = session(vm, number, operation)?;
    let reel = playback(vm, number)?.reel.clone();
    let is_heard = vm.host.movie.flashes.sprites.get(&number)?.settings.sound;
    for effect in effects {
        match effect {
            Effect::Url { address, .. } => messages::post(vm, number, address),
            Effect::LoadVariables { address, clip } => {
                vm.host.movie.flashes.want(number, clip, address)
            }
            Effect::Sound(cue) if is_heard => sound::flash::obey(vm, number, &reel, &cue),
            Effect::Sound(_) => {}
            Effect::StopSounds => sound::flash::silence_events(vm, number),
            Effect::Trace(text) => vm.diagnostics.emit(Output::Print(text)),
            Effect::Unsupported(feature) => vm.diagnostics.unsupported(&feature),
            Effect::Warning(cause) => reel.warn(&mut vm.diagnostics, cause),
        }
    }
    sound::flash::follow_streams(vm, number);
    Some(outcome)
}

fn session<T>(
    vm: &mut Vm,
    number: u16,
    operation: impl FnOnce(&mut Session) -> T,
) -> Option<(T, Vec<Effect>)> {
    let (now, sprite) = (vm.world.clock, vm.host.movie.flashes.sprites.get_mut(&number)?);
    let Playback { reel, playhead, started, image, .. } = sprite.playback.as_mut()?;
    image.take();
    let (loops, runs_actions) = (sprite.settings.loops, sprite.settings.actions);
    let conditions = Conditions { loops, runs_actions, milliseconds: (now - *started).millis() };
    let mut session = Rc::make_mut(playhead).session(&reel.movie, conditions);
    Some((operation(&mut session), session.finish()))
}

/// Steps through the frames that are due. Answers whether there were any.
pub fn catch_up(vm: &mut Vm, number: u16) -> bool {
    let now = vm.clock;
    for steps in 0..=MOST_FRAMES_BEHIND {
        let sprite = vm.host.movie.flashes.sprites.get(&number);
        let due = sprite.and_then(|it| it.playback.as_ref()?.next_step(&it.settings));
        let Some((due, own)) = due.filter(|&due| due <= now).zip(playback(vm, number)) else {
            return steps > 0;
        };
        own.stepped = if steps == MOST_FRAMES_BEHIND { now } else { due };
        operate(vm, number, |session| session.step());
    }
    true
}

/// When [`run_job`] next has something to do.
pub fn next_job(vm: &Vm) -> Option<Time> {
    let flashes = &vm.host.movie.flashes;
    let steps =
        flashes.sprites.values().filter_map(|it| it.playback.as_ref()?.next_step(&it.settings));
    steps.chain((!flashes.messages.is_empty()).then_some(vm.clock.max(flashes.next_answer))).min()
}

/// Moves the movies on, and gives Lingo one of their messages.
pub fn run_job(vm: &mut Vm) -> Option<Task> {
    let playhead = &vm.host.movie.playhead;
    let is_waiting = playhead.paused || playhead.pace.wait.is_some();
    let mut should_draw = false;
    for number in vm.host.movie.flashes.playing() {
        let is_direct = vm.host.movie.flashes.sprites[&number].settings.direct_to_stage;
        should_draw |= catch_up(vm, number) && (is_waiting || is_direct);
    }
    if should_draw {
        sprites::draw(vm);
    }
    if vm.clock < vm.host.movie.flashes.next_answer || vm.host.movie.flashes.messages.is_empty() {
        return None;
    }
    // Time passes between two answers, so that a movie and a script cannot keep each other busy.
    vm.host.movie.flashes.next_answer = vm.clock + Time::MILLISECOND;
    messages::deliver(vm)
}

/// Reads the files that `loadVariables` has named. False if one is on its way.
pub fn load_variables(vm: &mut Vm) -> bool {
    while let Some((number, clip, address)) = vm.host.movie.flashes.wanted.front().cloned() {
        let name = address.split('?').next().unwrap_or_default();
        match state::locate(vm, name, LinkKind::Exact).and_then(|path| vm.host.title.read(&path)) {
            Err(FileError::NotYet) => return false,
            Ok(file) => drop(operate(vm, number, |session| session.load_variables(clip, &file))),
            Err(error) => {
                vm.diagnostics.warn(format!("a Flash movie cannot load \"{address}\": {error}"))
            }
        }
        vm.host.movie.flashes.wanted.pop_front();
    }
    true
}
