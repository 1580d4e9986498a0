//! Sprites of Flash movies and of vector shapes, which one Xtra played.

mod figure;
pub mod input;
mod member;
mod messages;
mod picture;
mod playback;
mod reel;
mod view;

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use ::flash::NodeId;
use director_formats::MemberId;
use director_formats::cast::{FlashSettings, PlaybackMode};
use director_stage::Image;
use footlight_core::Time;
use serde::{Deserialize, Serialize};

pub use figure::{Figure, MOST_CYCLES};
pub use member::{FlashMember, load, member, member_mut, open};
pub use picture::{fill_in, member_image};
pub use playback::{Playback, catch_up, load_variables, next_job, operate, playback, run_job};
pub use reel::{Reel, Source};
pub use view::turns_whole;

use crate::{Vm, sound};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Flashes {
    pub sprites: BTreeMap<u16, FlashSprite>,
    /// Addresses that Lingo has yet to hear of, each with its sprite.
    messages: VecDeque<(u16, String)>,
    next_answer: Time,
    /// Files of variables that have yet to be read, each for a clip of a sprite.
    wanted: VecDeque<(u16, NodeId, String)>,
    /// What each layer showed last.
    #[serde(skip)]
    images: RefCell<BTreeMap<u64, Rc<Image>>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FlashSprite {
    pub member: MemberId,
    /// They start as the member's.
    pub settings: FlashSettings,
    /// `None` for a vector shape, and for a movie that is missing.
    pub playback: Option<Playback>,
}

impl Flashes {
    fn playing(&self) -> Vec<u16> {
        self.sprites
            .iter()
            .filter(|(_, it)| it.playback.is_some())
            .map(|(&number, _)| number)
            .collect()
    }

    fn want(&mut self, sprite: u16, clip: NodeId, address: String) {
        if self.wanted.len() < messages::MOST_WAITING {
            self.wanted.push_back((sprite, clip, address));
        }
    }
}

/// Starts, moves on and ends Flash sprites as the stage is drawn.
pub fn follow_sprites(vm: &mut Vm) {
    let movie = &vm.host.movie;
    let is_flash = |id| member(&movie.casts, id).is_some();
    let showing = movie.channels.sprites().filter(|(_, it)| it.sprite.member.is_some_and(is_flash));
    let mut numbers: Vec<u16> = showing.map(|(number, _)| number).collect();
    numbers.extend(movie.flashes.sprites.keys());
    numbers.sort_unstable();
    numbers.dedup();
    for number in numbers {
        follow_sprite(vm, number);
        catch_up(vm, number);
        let Some(own) = vm.host.movie.flashes.sprites.get_mut(&number) else { continue };
        let is_in_step = own.settings.playback_mode == PlaybackMode::LockStep;
        let was_shown =
            own.playback.as_mut().is_some_and(|it| std::mem::replace(&mut it.was_shown, true));
        if is_in_step && was_shown {
            operate(vm, number, |session| session.step());
        }
    }
}

/// Brings one channel into line with its member, which a script may just have changed.
pub fn follow_sprite(vm: &mut Vm, number: u16) {
    let id = vm.host.movie.channels.get(number).sprite.member;
    if id.is_some_and(|id| !open(vm, id)) {
        return;
    }
    let movie = &mut vm.host.movie;
    let wanted = id.and_then(|id| Some((id, member(&movie.casts, id)?)));
    let reel = wanted.and_then(|(_, it)| it.reel.as_ref().filter(|_| it.figure.is_none()));
    let is_current = |own: &FlashSprite| {
        wanted.is_some_and(|(id, _)| id == own.member)
            && own.playback.as_ref().map(|it| &it.reel.source) == reel.map(|it| &it.source)
    };
    if movie.flashes.sprites.get(&number).map_or(wanted.is_none(), is_current) {
        return;
    }
    let (wanted, reel) = (wanted.map(|(id, it)| (id, it.settings)), reel.cloned());
    movie.flashes.sprites.remove(&number);
    movie.flashes.wanted.retain(|it| it.0 != number);
    sound::flash::silence_sprite(vm, number);
    if let Some((member, settings)) = wanted {
        start(vm, number, FlashSprite { member, settings, playback: None }, reel);
    }
}

fn start(vm: &mut Vm, number: u16, mut sprite: FlashSprite, reel: Option<Reel>) {
    if let Some(reel) = reel {
        reel.movie.unsupported.iter().for_each(|it| vm.diagnostics.unsupported(it));
        reel.movie.damage.iter().for_each(|it| reel.warn(&mut vm.diagnostics, it));
        // Flash had a generator of its own, so Lingo's sequence is left as it is.
        let seed = ((vm.host.random.seed() as u64) << 16) ^ vm.clock.flicks() ^ u64::from(number);
        sprite.playback = Some(Playback::new(reel, vm.clock, seed));
    }
    let plays = !sprite.settings.paused_at_start;
    vm.host.movie.flashes.sprites.insert(number, sprite);
    operate(vm, number, |session| {
        session.go_to(NodeId::ROOT, 1);
        session.play(NodeId::ROOT, plays);
    });
}
