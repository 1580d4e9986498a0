//! Streaming Shockwave Audio members. The title's own files stand in for the network, so a stream
//! has all arrived as soon as it is asked for.

use director_formats::MemberId;
use footlight_core::mixer::{FULL_VOLUME, Piece};
use serde::{Deserialize, Serialize};

use super::order::NotYet;
use super::{CHANNEL_COUNT, Clip, Entry, Origin, Starter, channel};
use crate::Vm;
use crate::cast::Media;

const USUAL_PRELOAD_SECONDS: i32 = 5;

/// Its URL is the member's link.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stream {
    pub volume: u8,
    /// With 0 it takes the highest channel that is free.
    pub sound_channel: i32,
    pub preload_seconds: i32,
    pub loops: bool,
    state: State,
}

/// With the numbers that `the state of member` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Stopped = 0,
    Preloaded = 2,
    Playing = 3,
    Paused = 4,
    Done = 5,
    Failed = 9,
}

impl Default for Stream {
    fn default() -> Self {
        Self {
            volume: FULL_VOLUME,
            sound_channel: 0,
            preload_seconds: USUAL_PRELOAD_SECONDS,
            loops: false,
            state: State::Stopped,
        }
    }
}

pub fn get(vm: &Vm, id: MemberId) -> Option<&Stream> {
    if let Media::Stream(stream) = &vm.host.movie.casts.member(id)?.media {
        Some(stream)
    } else {
        None
    }
}

pub fn change(vm: &mut Vm, id: MemberId, change: impl FnOnce(&mut Stream)) {
    let member = vm.host.movie.casts.member_mut(id);
    if let Some(Media::Stream(stream)) = member.map(|member| &mut member.media) {
        change(stream);
    }
}

/// The channel that last played a member, unless it has played something else since.
pub fn channel_of_member(vm: &Vm, id: MemberId) -> Option<usize> {
    let plays = |starter| matches!(starter, Starter::Stream { member, .. } if member == id);
    let controls = &vm.host.sounds.controls;
    (0..CHANNEL_COUNT).find(|&index| plays(controls[index].starter) && super::is_own(vm, index))
}

pub fn channel_of_sprite(vm: &Vm, number: u16) -> Option<usize> {
    channel_of_member(vm, vm.host.movie.channels.get(number).sprite.member?)
}

pub fn state(vm: &mut Vm, id: MemberId) -> State {
    let state = get(vm, id).map_or(State::Stopped, |stream| stream.state);
    match channel_of_member(vm, id).map(|index| channel(vm, index)) {
        _ if state != State::Playing => state,
        Some(channel) if channel.is_paused() => State::Paused,
        Some(channel) if channel.is_sounding() => State::Playing,
        _ => State::Done,
    }
}

pub(super) fn preload(vm: &mut Vm, id: MemberId, is_there: bool) {
    if !matches!(state(vm, id), State::Playing | State::Paused) {
        change(vm, id, |stream| {
            stream.state = if is_there { State::Preloaded } else { State::Failed }
        });
    }
}

pub(super) fn start(
    vm: &mut Vm,
    member: MemberId,
    sprite: Option<u16>,
    piece: Option<Piece<Clip>>,
) {
    stop(vm, member);
    let Some(&Stream { volume, sound_channel, .. }) = get(vm, member) else { return };
    if piece.is_none() {
        return change(vm, member, |stream| stream.state = State::Failed);
    }
    change(vm, member, |stream| stream.state = State::Playing);
    let chosen = (0..CHANNEL_COUNT).find(|&index| index as i32 + 1 == sound_channel);
    let free = || (0..CHANNEL_COUNT).rfind(|&index| channel(vm, index).playing().is_none());
    let index = chosen.or_else(free).unwrap_or(CHANNEL_COUNT - 1);
    super::start(vm, index, Starter::Stream { member, sprite }, piece);
    channel(vm, index).level.set_volume(volume);
}

pub fn stop(vm: &mut Vm, id: MemberId) {
    if let Some(index) = channel_of_member(vm, id) {
        super::start(vm, index, Starter::Script, None);
    }
    change(vm, id, |stream| stream.state = State::Stopped);
}

/// The channel has its own volume back for its next sound.
pub fn set_volume(vm: &mut Vm, id: MemberId, volume: u8) {
    change(vm, id, |stream| stream.volume = volume);
    if let Some(index) = channel_of_member(vm, id) {
        channel(vm, index).level.set_volume(volume);
    }
}

/// A stream plays for as long as a sprite has it.
pub(super) fn follow_sprites(vm: &mut Vm) -> Result<(), NotYet> {
    let members = vm.host.movie.channels.sprites();
    let members = members.filter_map(|(number, channel)| Some((number, channel.sprite.member?)));
    let present: Vec<_> = members.filter(|(_, id)| get(vm, *id).is_some()).collect();
    let sprites = &mut vm.host.movie.sounds.streaming_sprites;
    let gone: Vec<_> = sprites.extract_if(.., |sprite| !present.contains(sprite)).collect();
    gone.into_iter().for_each(|(_, id)| stop(vm, id));
    for (number, id) in present {
        if !vm.host.movie.sounds.streaming_sprites.contains(&(number, id)) {
            let piece = Entry::from(Origin::Member(id)).piece(vm)?;
            start(vm, id, Some(number), piece);
            vm.host.movie.sounds.streaming_sprites.push((number, id));
        }
    }
    Ok(())
}
