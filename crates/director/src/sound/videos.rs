//! The sound of video sprites, in mixer channels of its own that follow their motion.

use std::rc::Rc;

use ::video::TrackKind;
use director_formats::cast::VideoRate;
use footlight_core::Time;
use footlight_core::mixer::{FULL_VOLUME, Piece};
use serde::{Deserialize, Serialize};

use super::recording::Identity;
use super::{CHANNEL_COUNT, Clip, Recording, channel, operate};
use crate::Vm;
use crate::title::file_name;
use crate::video::{self, Footage, Motion, NORMAL_SPEED, Playback};
use crate::windows::{STAGE, WindowId};

pub(super) const VOICE_COUNT: usize = 4;
/// After the channel for `beep`.
const FIRST_CHANNEL: usize = CHANNEL_COUNT + 1;
const SEMITONES_IN_OCTAVE: f64 = 12.0;

/// One track of one sprite. Any difference starts its sound afresh.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Voice {
    owner: WindowId,
    sprite: u16,
    identity: Identity,
    motion: Motion,
    /// `None` if the sound fills the loop, and so the mixer can repeat it.
    lap: Option<u64>,
}

/// Starts, moves and stops the sound of the videos of the movie in force.
pub fn follow_videos(vm: &mut Vm) {
    let (now, owner, movie) = (vm.world.clock, vm.host.windows.current(), &vm.host.movie);
    let mut wanted = Vec::new();
    for (&sprite, playback) in &movie.videos.sprites {
        let settings = video::member(&movie.casts, playback.member).map(|member| &member.settings);
        let is_heard = settings.is_some_and(|it| it.sound && it.rate == VideoRate::SyncToSound);
        let motion = playback.motion;
        for recording in recordings(playback).filter(|_| is_heard && motion.speed > 0) {
            match recording {
                Ok(recording) => {
                    let fills = frame_at(recording, motion.end) <= recording.sound.frames();
                    let (identity, lap) = (recording.identity.clone(), motion.laps(now).0);
                    let voice =
                        Voice { owner, sprite, identity, motion, lap: (!fills).then_some(lap) };
                    wanted.push((voice, recording.clone(), playback.volume));
                }
                Err(warning) => vm.world.diagnostics.warn(warning.clone()),
            }
        }
    }
    silence(vm, |voice| voice.owner == owner && wanted.iter().all(|(other, ..)| other != voice));
    for (voice, recording, volume) in wanted {
        match find_or_start(vm, voice, recording) {
            Some(index) => {
                channel(vm, index).level.set_volume(volume.clamp(0, FULL_VOLUME.into()) as u8)
            }
            None => vm.diagnostics.warn(format!("only {VOICE_COUNT} video tracks sound at once")),
        }
    }
}

fn find_or_start(vm: &mut Vm, voice: Voice, recording: Rc<Recording>) -> Option<usize> {
    let voices = &mut vm.host.sounds.voices;
    if let Some(place) = voices.iter().position(|other| other.as_ref() == Some(&voice)) {
        return Some(FIRST_CHANNEL + place);
    }
    let (place, motion) = (voices.iter().position(Option::is_none)?, voice.motion);
    let repeats = (!motion.loops || voice.lap.is_some()).then_some(0);
    voices[place] = Some(voice);
    let times = [motion.start, motion.position(vm.clock), motion.end];
    let [start, here, end] = times.map(|time| frame_at(&recording, time));
    let octaves = libm::log2(f64::from(motion.speed) / f64::from(NORMAL_SPEED));
    let piece = Piece::new(Clip { recording, entry: None }, here..end).looping(start..end, repeats);
    operate(vm, FIRST_CHANNEL + place, |channel| {
        channel.queue = [piece.shifted(octaves * SEMITONES_IN_OCTAVE)].into();
        channel.play_next();
    });
    Some(FIRST_CHANNEL + place)
}

pub(super) fn silence_own(vm: &mut Vm) {
    let owner = vm.host.windows.current();
    silence(vm, |voice| voice.owner == owner);
    super::flash::silence(vm, |voice| voice.owner == owner);
}

/// A window that has been closed or forgotten no longer plays its movie.
pub(super) fn silence_closed_windows(vm: &mut Vm) {
    let sounds = &vm.host.sounds;
    let of_flash = sounds.flash_voices.iter().flatten().map(|voice| voice.owner);
    if sounds.voices.iter().flatten().map(|voice| voice.owner).chain(of_flash).any(|it| it != STAGE)
    {
        let playing: Vec<_> =
            std::iter::successors(Some(STAGE), |&id| vm.host.windows.playing_after(id)).collect();
        silence(vm, |voice| !playing.contains(&voice.owner));
        super::flash::silence(vm, |voice| !playing.contains(&voice.owner));
    }
}

fn silence(vm: &mut Vm, is_over: impl Fn(&Voice) -> bool) {
    for place in 0..VOICE_COUNT {
        if vm.host.sounds.voices[place].take_if(|voice| is_over(voice)).is_some() {
            channel(vm, FIRST_CHANNEL + place).stop();
        }
    }
}

fn frame_at(recording: &Recording, time: Time) -> u32 {
    recording.frame_at(time.seconds_f64() * 1000.0)
}

/// Of the enabled tracks.
fn recordings(playback: &Playback) -> impl Iterator<Item = &Result<Rc<Recording>, String>> {
    playback.footage.iter().flat_map(|footage| {
        let is_sound = |&index: &usize| footage.video.tracks[index].kind == TrackKind::Sound;
        let tracks = (0..footage.video.tracks.len())
            .filter(|&it| playback.is_track_enabled(it))
            .filter(is_sound);
        tracks.map(|index| footage.recordings[index].get_or_init(|| record(footage, index)))
    })
}

fn record(Footage { path, video, .. }: &Footage, index: usize) -> Result<Rc<Recording>, String> {
    let sound = video.sound(&video.tracks[index]);
    let sound = sound.map_err(|error| format!("cannot play the sound of \"{path}\": {error}"))?;
    let (identity, name) = (Identity::Track(path.clone(), index), file_name(path).to_owned());
    Ok(Rc::new(Recording { identity, name, sound, bytes: 0 }))
}
