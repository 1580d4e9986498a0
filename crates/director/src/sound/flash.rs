//! The sounds of Flash sprites, in mixer channels of their own.

use std::rc::Rc;

use ::flash::{Cue, CueKind, NodeId};
use footlight_core::mixer::{FULL_VOLUME, Piece};
use serde::{Deserialize, Serialize};

use super::recording::Identity;
use super::{CHANNEL_COUNT, Clip, Recording, channel, operate, videos};
use crate::Vm;
use crate::flash::Reel;
use crate::windows::WindowId;

/// As many as Flash itself had.
pub(super) const VOICE_COUNT: usize = 8;
const FIRST_CHANNEL: usize = CHANNEL_COUNT + 1 + videos::VOICE_COUNT;
const HARD_RIGHT: f32 = 100.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Voice {
    pub owner: WindowId,
    sprite: u16,
    sound: u16,
    /// For a stream, its clip and how often that had jumped.
    stream: Option<(NodeId, u32)>,
}

pub fn obey(vm: &mut Vm, sprite: u16, reel: &Reel, cue: &Cue) {
    let voice = Voice { owner: vm.host.windows.current(), sprite, sound: cue.sound, stream: None };
    let is_sounding = |vm: &mut Vm| {
        (0..VOICE_COUNT).any(|at| vm.host.sounds.flash_voices[at] == Some(voice) && is_busy(vm, at))
    };
    match cue.kind {
        CueKind::Stop => silence(vm, |other| *other == voice),
        CueKind::StartUnlessSounding if is_sounding(vm) => {}
        _ => {
            let Some(clip) = clip(reel, cue.sound).filter(|_| !cue.frames.is_empty()) else {
                return;
            };
            let piece = Piece::new(clip, cue.frames.clone());
            start(
                vm,
                voice,
                piece.looping(cue.frames.clone(), Some(cue.repeats.into())),
                cue.volumes,
            );
        }
    }
}

/// Starts and stops the sounds that keep time with a sprite's timelines.
pub fn follow_streams(vm: &mut Vm, sprite: u16) {
    let owner = vm.host.windows.current();
    let Some(own) = vm.host.movie.flashes.sprites.get(&sprite) else { return };
    let Some(playback) = own.playback.as_ref().filter(|_| own.settings.sound) else {
        return silence_sprite(vm, sprite);
    };
    let (reel, is_held) = (playback.reel.clone(), playback.is_held);
    let voice = |it: ::flash::Stream| {
        (Voice { owner, sprite, sound: it.sound, stream: Some((it.clip, it.jumps)) }, it.position)
    };
    let wanted: Vec<_> = playback.playhead.streams(&reel.movie).into_iter().map(voice).collect();
    let is_over =
        |it: &Voice| it.stream.is_some() && !is_held && wanted.iter().all(|own| own.0 != *it);
    silence(vm, |it| (it.owner, it.sprite) == (owner, sprite) && is_over(it));
    for (voice, position) in wanted {
        let is_new = !vm.host.sounds.flash_voices.contains(&Some(voice));
        if let Some(clip) = clip(&reel, voice.sound).filter(|_| is_new) {
            let end = clip.recording.sound.frames();
            start(vm, voice, Piece::new(clip, position.min(end)..end), [1.0; 2]);
        }
    }
}

pub fn silence_sprite(vm: &mut Vm, sprite: u16) {
    let owner = vm.host.windows.current();
    silence(vm, |it| (it.owner, it.sprite) == (owner, sprite));
}

pub fn silence_events(vm: &mut Vm, sprite: u16) {
    let owner = vm.host.windows.current();
    silence(vm, |it| (it.owner, it.sprite, it.stream) == (owner, sprite, None));
}

pub(super) fn silence(vm: &mut Vm, is_over: impl Fn(&Voice) -> bool) {
    for place in 0..VOICE_COUNT {
        if vm.host.sounds.flash_voices[place].take_if(|voice| is_over(voice)).is_some() {
            channel(vm, FIRST_CHANNEL + place).stop();
        }
    }
}

fn is_busy(vm: &mut Vm, place: usize) -> bool {
    channel(vm, FIRST_CHANNEL + place).playing().is_some()
}

/// With every voice taken, the sound is not heard.
fn start(vm: &mut Vm, voice: Voice, piece: Piece<Clip>, [left, right]: [f32; 2]) {
    let Some(place) = (0..VOICE_COUNT).find(|&place| !is_busy(vm, place)) else { return };
    vm.host.sounds.flash_voices[place] = Some(voice);
    let volume = left.max(right);
    operate(vm, FIRST_CHANNEL + place, |channel| {
        channel.level.set_volume((volume * f32::from(FULL_VOLUME)) as u8);
        channel.level.set_pan(((right - left) / volume * HARD_RIGHT) as i32);
        channel.queue = [piece].into();
        channel.play_next();
    });
}

fn clip(reel: &Reel, id: u16) -> Option<Clip> {
    let sound = reel.movie.sound(id)?;
    let record = || {
        let (identity, name) =
            (Identity::Flash(reel.source.clone(), id), format!("Flash sound {id}"));
        Rc::new(Recording { identity, name, sound: sound.clone(), bytes: 0 })
    };
    let recording = reel.recordings.borrow_mut().entry(id).or_insert_with(record).clone();
    Some(Clip { recording, entry: None })
}
