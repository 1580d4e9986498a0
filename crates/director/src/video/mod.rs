//! Digital video sprites.

mod jobs;
mod member;
mod motion;
mod picture;
mod playback;

use std::collections::{BTreeMap, VecDeque};

use director_formats::MemberId;
use director_stage::Scene;
use footlight_core::Time;
use serde::{Deserialize, Serialize};

pub use jobs::{next_job, run_job};
pub use member::{Footage, Framing, MouseLevel, VideoMember, load, member, member_mut};
pub use motion::{Motion, NORMAL_SPEED};
pub use picture::{redraw, show};
pub use playback::{LOUDEST, Playback};

use crate::{Vm, sound, sprites};

/// Of the cue points that pass during one handler, scripts hear of this many.
const MOST_PASSED: usize = 1024;

/// What a movie's video sprites are doing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Videos {
    pub sprites: BTreeMap<u16, Playback>,
    /// Cue points that scripts have yet to hear of.
    passed: VecDeque<Passed>,
    next_redraw: Option<Time>,
    /// What was last drawn, without its videos. They move on in it between two draws.
    #[serde(serialize_with = "footlight_core::saving::unhashed")]
    scene: Option<Scene>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Passed {
    sprite: u16,
    /// Counts from 1.
    number: usize,
    name: String,
}

/// Starts and stops videos as the stage is drawn. A video plays for as long as a sprite has it.
pub fn follow_sprites(vm: &mut Vm) {
    let movie = &vm.host.movie;
    let is_video = |id| member(&movie.casts, id).is_some();
    let showing = movie.channels.sprites().filter(|(_, it)| it.sprite.member.is_some_and(is_video));
    let playing = movie.videos.sprites.keys().copied();
    let numbers: Vec<u16> = showing.map(|(number, _)| number).chain(playing).collect();
    if !numbers.is_empty() {
        numbers.into_iter().for_each(|number| follow_sprite(vm, number));
        stop_at_ends(vm);
    }
}

/// Brings one channel's video into line with its member, which a script may just have changed.
pub fn follow_sprite(vm: &mut Vm, number: u16) {
    let id = vm.host.movie.channels.get(number).sprite.member;
    id.into_iter().for_each(|id| open(vm, id));
    let movie = &mut vm.host.movie;
    let wanted = id.and_then(|id| Some((id, member(&movie.casts, id)?)));
    let is_current = |playback: &Playback| {
        let path = |footage: &Option<std::rc::Rc<Footage>>| Some(footage.as_ref()?.path.clone());
        wanted.is_some_and(|(id, it)| {
            id == playback.member && path(&it.footage) == path(&playback.footage)
        })
    };
    let sprites = &mut movie.videos.sprites;
    if sprites.get(&number).map_or(wanted.is_none(), is_current) {
        return;
    }
    let old = sprites.remove(&number).map(|old| old.member);
    if let Some((id, member)) = wanted {
        sprites.insert(number, Playback::new(id, member));
        if member.settings.has_unread_settings {
            vm.world.diagnostics.unsupported("some saved settings of a QuickTime member");
        }
        if member.settings.controller {
            vm.world.diagnostics.unsupported("a video's controller bar");
        }
    }
    movie.videos.passed.retain(|passed| passed.sprite != number);
    if let Some(old) = old.filter(|&old| sprites.values().all(|other| other.member != old)) {
        member::unload(&mut movie.casts, old);
    }
    update(vm);
}

/// Follows a video member's link, unless that has been done.
pub fn open(vm: &mut Vm, id: MemberId) {
    let casts = &vm.host.movie.casts;
    let is_due = casts.member(id).is_some_and(|it| it.link.is_some() && !it.link_followed);
    if is_due && member(casts, id).is_some() && !sprites::follow_link(vm, id) {
        vm.diagnostics.unsupported("a property of a video whose file has not arrived");
    }
}

/// Takes up whatever has changed in the settings of members and sprites.
pub fn update(vm: &mut Vm) {
    collect_cues(vm);
    let (now, movie) = (vm.world.clock, &mut vm.host.movie);
    for playback in movie.videos.sprites.values_mut() {
        if let Some(member) = member(&movie.casts, playback.member) {
            playback.retime(&member.settings, now);
        }
    }
    movie.videos.next_redraw = Some(now);
    sound::follow_videos(vm);
}

/// Only between handlers, so that a script may set the rate first and rewind afterwards.
fn stop_at_ends(vm: &mut Vm) {
    let (now, sprites) = (vm.world.clock, vm.host.movie.videos.sprites.values_mut());
    sprites.filter(|it| it.motion.has_ended(now)).for_each(|playback| playback.rate = 0.0);
    update(vm);
}

pub fn collect_cues(vm: &mut Vm) {
    let (now, videos) = (vm.world.clock, &mut vm.host.movie.videos);
    for (&sprite, playback) in &mut videos.sprites {
        while let Some(index) = playback.pass_cue(now) {
            if videos.passed.len() == MOST_PASSED {
                playback.skip_cues(now);
                break;
            }
            let name = playback.cue_points()[index].name.clone();
            videos.passed.push_back(Passed { sprite, number: index + 1, name });
        }
    }
}
