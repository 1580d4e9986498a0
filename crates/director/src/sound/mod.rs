//! The eight sound channels, which every movie of a title shares.

mod beep;
mod cues;
pub mod flash;
mod order;
mod recording;
mod score;
pub mod stream;
mod videos;

use std::collections::VecDeque;
use std::rc::Rc;

use director_formats::MemberId;
use footlight_core::mixer::{Channel, FULL_VOLUME, Mixer, Piece};
use footlight_core::{AudioFrame, Time};
use serde::{Deserialize, Serialize};

pub use beep::beep;
pub use cues::{next_job, run_job};
pub use order::{Action, Entry, Order};
pub use recording::{Clip, Origin, Recording, SoundMember, Unavailable, open};
pub use score::{change_movie, follow_score, release_puppet, set_puppet, stop_score};
pub use videos::follow_videos;

use crate::Vm;
use crate::windows::{STAGE, WindowId};

pub const CHANNEL_COUNT: usize = 8;
const MIXER_CHANNELS: usize = CHANNEL_COUNT + 1 + videos::VOICE_COUNT + flash::VOICE_COUNT;
/// No samples are made for a longer lag, as they would all have to be held at once.
const LONGEST_HEARD_LAG: Time = Time::from_seconds(600);
/// The greatest value of `the soundLevel`.
pub const LOUDEST: u8 = 7;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sounds {
    /// It has one channel more for `beep`, and then those of videos and of Flash movies.
    mixer: Mixer<Clip>,
    controls: [Control; CHANNEL_COUNT],
    voices: [Option<videos::Voice>; videos::VOICE_COUNT],
    flash_voices: [Option<flash::Voice>; flash::VOICE_COUNT],
    /// Cue points that scripts have yet to hear of.
    passed: VecDeque<cues::Passed>,
    level: u8,
    is_enabled: bool,
    /// `the soundDevice`, as an index in the list of them.
    pub device: usize,
    #[serde(skip)]
    files: recording::OpenFiles,
    #[serde(skip)]
    beep: Option<Rc<Recording>>,
}

/// What a movie's score has set sounding.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ScoreSounds {
    /// For each channel, the cell that was last acted on.
    cells: [Option<MemberId>; CHANNEL_COUNT],
    /// The sprites whose streams have been started.
    streaming_sprites: Vec<(u16, MemberId)>,
}

/// What Director knows about a channel, and the mixer does not.
#[derive(Clone, Serialize, Deserialize)]
struct Control {
    starter: Starter,
    /// The volume that a script set, to which the channel returns after fading out.
    volume: u8,
    /// The window whose movie last took the channel. It alone hears of cue points there.
    owner: WindowId,
    is_puppet: bool,
    /// A puppet sound that starts when the stage is next drawn.
    waiting: Option<MemberId>,
}

/// What started a channel's sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Starter {
    Score,
    Script,
    Stream { member: MemberId, sprite: Option<u16> },
}

impl Sounds {
    pub fn new(is_heard: bool) -> Self {
        let control = Control {
            starter: Starter::Script,
            volume: FULL_VOLUME,
            owner: STAGE,
            is_puppet: false,
            waiting: None,
        };
        Self {
            mixer: Mixer::new(MIXER_CHANNELS, is_heard),
            controls: std::array::from_fn(|_| control.clone()),
            passed: VecDeque::new(),
            voices: Default::default(),
            flash_voices: Default::default(),
            level: LOUDEST,
            is_enabled: true,
            device: 0,
            files: Default::default(),
            beep: None,
        }
    }

    /// Brings the channels up to the clock, which no script can tell.
    pub fn advance(&mut self, now: Time) {
        self.mixer.advance(now);
    }

    pub fn take_audio(&mut self, now: Time) -> Vec<AudioFrame> {
        self.mixer.take_audio(now)
    }

    /// Before the clock jumps on by `lost`.
    pub fn prepare_for_lag(&mut self, now: Time, lost: Time) {
        if lost > LONGEST_HEARD_LAG {
            self.mixer.advance(now);
            self.mixer.skip_to(now + lost);
        }
    }

    pub fn is_coherent(&self, now: Time) -> bool {
        self.level <= LOUDEST && self.mixer.is_coherent(MIXER_CHANNELS, now)
    }

    /// For channels that have been loaded.
    pub fn be_heard_like(&mut self, other: &Self) {
        self.mixer.set_heard(other.mixer.is_heard());
    }

    pub fn is_sounding(&self) -> bool {
        self.mixer.is_sounding()
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// Sounds keep their time however quiet they are.
    pub fn set_loudness(&mut self, level: u8, is_enabled: bool, now: Time) {
        (self.level, self.is_enabled) = (level.min(LOUDEST), is_enabled);
        let volume = u16::from(self.level) * u16::from(FULL_VOLUME) / u16::from(LOUDEST);
        self.mixer.set_volume(if is_enabled { volume as u8 } else { 0 }, now);
    }
}

/// A channel as it is now. They count from 0.
pub fn channel(vm: &mut Vm, index: usize) -> &mut Channel<Clip> {
    &mut vm.host.sounds.mixer.advance(vm.world.clock)[index]
}

/// Starts or moves a channel's sound, with the events before and after in their places.
pub fn operate(vm: &mut Vm, index: usize, operation: impl FnOnce(&mut Channel<Clip>)) {
    cues::collect(vm);
    operation(channel(vm, index));
    cues::collect(vm);
}

fn is_own(vm: &Vm, index: usize) -> bool {
    vm.host.sounds.controls[index].owner == vm.host.windows.current()
}

/// Readies a channel for a new sound, which is not to be lost in the fading out of an old one.
fn claim(vm: &mut Vm, index: usize, starter: Starter) {
    cues::collect(vm);
    let control = &mut vm.host.sounds.controls[index];
    (control.starter, control.waiting) = (starter, None);
    control.owner = vm.host.windows.current();
    let volume = control.volume;
    let level = &mut channel(vm, index).level;
    if level.target() != volume {
        level.set_volume(volume);
    }
}

/// Cuts off a channel's sound and its queue. With no piece it is left silent.
fn start(vm: &mut Vm, index: usize, starter: Starter, piece: Option<Piece<Clip>>) {
    claim(vm, index, starter);
    operate(vm, index, |channel| {
        channel.queue = piece.into_iter().collect();
        channel.play_next();
    });
}

/// Ends a pause, or begins the queue of a silent channel.
pub fn play(vm: &mut Vm, index: usize) {
    if channel(vm, index).playing().is_some() {
        channel(vm, index).play();
    } else {
        play_next(vm, index);
    }
}

pub fn play_next(vm: &mut Vm, index: usize) {
    claim(vm, index, Starter::Script);
    operate(vm, index, Channel::play_next);
}

/// The queue stays.
pub fn stop(vm: &mut Vm, index: usize) {
    vm.host.sounds.controls[index].waiting = None;
    channel(vm, index).stop();
}

#[derive(Clone, Copy)]
pub enum Fade {
    /// From silence to the channel's volume.
    In,
    /// To silence, until the next sound.
    Out,
    To(u8),
}

pub fn fade(vm: &mut Vm, index: usize, fade: Fade, duration: Time) {
    let (now, control) = (vm.clock, &mut vm.host.sounds.controls[index]);
    if let Fade::To(volume) = fade {
        control.volume = volume;
    }
    let target = if matches!(fade, Fade::Out) { 0 } else { control.volume };
    let level = &mut channel(vm, index).level;
    if matches!(fade, Fade::In) {
        level.set_volume(0);
    }
    level.fade_to(target, duration, now);
}
