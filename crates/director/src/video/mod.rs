//! Digital video sprites.

pub mod controller;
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
pub use picture::{fill_in, redraw, show};
pub use playback::{LOUDEST, Playback};

use crate::{Vm, sound, sprites};

/// Of the cue points that pass during one handler, scripts hear of this many.
const MOST_PASSED: usize = 1024;
const IN_LOOPS: std::ops::RangeInclusive<u16> = 0xFF00..=u16::MAX;

/// What a movie's video sprites are doing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Videos {
    pub sprites: BTreeMap<u16, Playback>,
    /// Cue points that scripts have yet to hear of.
    passed: VecDeque<Passed>,
    next_redraw: Option<Time>,
    /// A video in a film loop plays under a number that no channel has. This gives the key of its
    /// layer, and its member.
    in_loops: BTreeMap<u16, (u64, MemberId)>,
    /// The sprite whose controller the mouse is down on, and whether that is on the slider.
    held_controller: Option<(u16, bool)>,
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

impl Videos {
    fn number_for(&mut self, entry @ (key, _): (u64, MemberId)) -> Option<u16> {
        if let Ok(channel) = key.try_into() {
            return Some(channel);
        }
        let own = IN_LOOPS.into_iter().find(|number| self.in_loops.get(number) == Some(&entry));
        let is_free = |number: &u16| {
            !self.in_loops.contains_key(number) && !self.sprites.contains_key(number)
        };
        let number = own.or_else(|| IN_LOOPS.into_iter().find(is_free))?;
        self.in_loops.insert(number, entry);
        Some(number)
    }

    fn layer_key(&self, number: u16) -> u64 {
        self.in_loops.get(&number).map_or(number.into(), |&(key, _)| key)
    }
}

/// Starts and stops videos as the stage is drawn. A video plays for as long as a sprite has it.
pub fn follow_sprites(vm: &mut Vm) {
    let movie = &vm.host.movie;
    let is_video = |id| member(&movie.casts, id).is_some();
    let showing: Vec<_> =
        movie.shown_members().into_iter().filter(|&(_, id)| is_video(id)).collect();
    let videos = &mut vm.host.movie.videos;
    videos.in_loops.retain(|_, entry| showing.contains(entry));
    let mut numbers: Vec<u16> =
        showing.into_iter().filter_map(|entry| videos.number_for(entry)).collect();
    numbers.extend(videos.sprites.keys());
    if !numbers.is_empty() {
        numbers.into_iter().for_each(|number| follow_sprite(vm, number));
        stop_at_ends(vm);
    }
}

/// Brings one channel's video into line with its member, which a script may just have changed.
pub fn follow_sprite(vm: &mut Vm, number: u16) {
    let in_loop = vm.host.movie.videos.in_loops.get(&number).map(|&(_, id)| id);
    let id = in_loop.or(vm.host.movie.channels.get(number).sprite.member);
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
            if videos.passed.len() == MOST_PASSED || IN_LOOPS.contains(&sprite) {
                playback.skip_cues(now);
                break;
            }
            let name = playback.cue_points()[index].name.clone();
            videos.passed.push_back(Passed { sprite, number: index + 1, name });
        }
    }
}
